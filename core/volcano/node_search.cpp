// Volcano v1.15.1, util/predicate_helper.go.
#include "core/volcano/node_search.h"

#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/volcano/session.h"

namespace fairground::volcano {
namespace {

constexpr Rule tooLittleFree{"fit/too-little-free", Verdict::Fail,
                             "{nodes}: the pod needs {needs:amount}, and the most that is free is {free:bare}"};
constexpr Rule refusedByPlugin{"fit/predicate", Verdict::Fail, "{nodes}: {text}"};
constexpr Rule ruledOutBefore{"fit/ruled-out", Verdict::Fail,
                              "{nodes}: allocate found an obstacle that no eviction would lift"};
constexpr Rule noNodes{"fit/no-nodes", Verdict::Fail, "The cluster has no nodes"};

constexpr Misfit firstObjectionList = 1 + limits::resourceNames;

std::int8_t shortageOf(ResourceId lacking) { return static_cast<std::int8_t>(lacking == none ? 0 : 1 + lacking); }

// Where the scan of nodes goes on from, kept between cycles.
struct ScanPosition {
  std::size_t next = 0;
};

// util/scheduler_helper.go: CalculateNumOfFeasibleNodesToFind, with the default flags.
std::size_t enoughNodes(std::size_t count) {
  if (count <= 100) return count;
  const std::size_t percentage = 50 - std::min<std::size_t>(count / 125, 45);
  return std::max<std::size_t>(100, count * percentage / 100);
}

}  // namespace

std::span<Misfit> RoleMemory::of(const Task& task, std::size_t nodeCount) {
  if (!enabled_ || task.kind->role.empty()) return {};
  return byRole_.try_emplace({task.job, task.role}, nodeCount).first->second;
}

NodeSearch::NodeSearch(Session& session)
    : session_(session),
      general_(session.world.nodes.size()),
      fills_(general_.size() * session.world.resources.size()) {
  for (const PodKind& kind : session.world.kinds) largestRequest_ = raisedTo(std::move(largestRequest_), kind.request);
}

void NodeSearch::open() {
  changesInGeneral_.reset();
  changed_.clear();
  for (Shelf& shelf : shelves_) shelf.shape = none;
  listed_.resize(session_.nodes.size() + 1);
  noMisfits_.resize(session_.nodes.size());
  lastMisfits_.resize(session_.nodes.size());
  objectionLists_.clear();
  if (!session_.cluster->schedulerMemory.has_value()) session_.cluster->schedulerMemory = ScanPosition{};
}

Misfit NodeSearch::prepare(const Task& task) {
  bool dependsOnOtherNodes = false;
  openHostsSuit_ = true;
  for (const Tiers::Member& member : session_.tiers.asked(Hook::Predicate)) {
    const Plugin::Preparation preparation = member.plugin->prepare(task);
    if (preparation.objection != nullptr) return intern({preparation.objection});
    dependsOnOtherNodes = dependsOnOtherNodes || preparation.dependsOnOtherNodes;
    openHostsSuit_ = openHostsSuit_ && preparation.acceptsOpenHosts;
  }
  const QueueId queue = session_.jobs[task.job].queue;
  shelf_ = &shelves_[mix(task.kind->shape, queue) % shelves_.size()];
  if (shelf_->shape != task.kind->shape || shelf_->queue != queue) {
    stockShelf(task, queue);
  } else if (dependsOnOtherNodes || shelf_->objectionsLapse) {
    for (Entry& entry : shelf_->entries) entry.objection = notAsked;
  }
  shelf_->objectionsLapse = dependsOnOtherNodes;
  return 0;
}

void NodeSearch::updateGeneralEntries() {
  if (!changesInGeneral_) mostFree_ = {};
  const std::span<const NodeId> stale =
      changesInGeneral_ ? std::span(changed_).subspan(*changesInGeneral_) : std::span(session_.nodeList);
  changesInGeneral_ = changed_.size();
  for (NodeId last = none; const NodeId node : stale) {
    if (std::exchange(last, node) == node) continue;
    const NodeRecord& record = session_.nodes[node];
    bool ample = true;
    for (const ResourceId id : largestRequest_.named()) {
      ample = ample && largestRequest_[id] <= std::min(record.futureIdle[id], record.idle[id]);
      mostFree_.at(id) = std::max(mostFree_[id], record.futureIdle[id]);
      fills_[id * general_.size() + node] = {.size = record.version->size[id], .used = record.used[id]};
    }
    general_[node] = {.objection = session_.podView.host(node).takesAnyPod() ? Misfit{0} : notAsked,
                      .shortage = ample ? shortageOf(none) : unmeasured,
                      .fitsNow = ample};
  }
}

void NodeSearch::stockShelf(const Task& task, QueueId queue) {
  updateGeneralEntries();
  shelf_->shape = task.kind->shape;
  shelf_->queue = queue;
  shelf_->changesSeen = changed_.size();
  shelf_->entries = general_;
  shelf_->scores.resize(general_.size());
  if (!openHostsSuit_) {
    for (Entry& entry : shelf_->entries) entry.objection = notAsked;
  }
  // A node may lack another resource first, but only messages tell which.
  if (const ResourceId lacking = firstExcess(task.request(), mostFree_);
      lacking != none && !session_.journal->wantsMessages()) {
    for (Entry& entry : shelf_->entries) entry.shortage = shortageOf(lacking);
  }
}

void NodeSearch::forgetChangedNodes() {
  const auto changed = std::span(changed_).subspan(std::exchange(shelf_->changesSeen, changed_.size()));
  if (changed.size() > shelf_->entries.size()) {
    std::ranges::fill(shelf_->entries, Entry{});
  } else {
    for (const NodeId node : changed) shelf_->entries[node] = {};
  }
}

Objections NodeSearch::objections(const Task& task, NodeId node, Objections found) const {
  found.clear();
  for (const Tiers::Member& member : session_.tiers.asked(Hook::Predicate)) {
    member.plugin->filter(task, session_.nodes[node], found);
    if (!found.empty()) break;
  }
  return found;
}

Misfit NodeSearch::intern(const Objections& found) {
  if (found.empty()) return 0;
  auto list = std::ranges::find(objectionLists_, found);
  if (list == objectionLists_.end()) list = objectionLists_.insert(list, found);
  return static_cast<Misfit>(firstObjectionList + (list - objectionLists_.begin()));
}

bool NodeSearch::unresolvable(Misfit misfit) const {
  return misfit >= firstObjectionList && objectionLists_[misfit - firstObjectionList].back()->unresolvable;
}

void NodeSearch::measure(const Task& task, NodeId node) {
  Entry& known = shelf_->entries[node];
  const NodeRecord& record = session_.nodes[node];
  const ResourceId lacking = firstExcess(task.request(), record.futureIdle);
  known.fitsNow = lacking == none && (session_.releasing == 0 || fitsIn(task.request(), record.idle));
  known.shortage = shortageOf(lacking);
}

Misfit NodeSearch::check(const Task& task, NodeId node, Demands demands) {
  Entry& known = shelf_->entries[node];
  if (demands.room && !hasRoom(task, node)) return static_cast<Misfit>(known.shortage);
  if (known.objection == notAsked) {
    const bool suits = openHostsSuit_ && session_.podView.host(node).takesAnyPod();
    if (!suits) objections_ = objections(task, node, std::move(objections_));
    known.objection = suits ? 0 : intern(objections_);
  }
  return demands.everyObjection || unresolvable(known.objection) ? known.objection : 0;
}

// Adds the nodes that suit to `listed_`, until that holds `most`. Returns how many it looked at.
std::size_t NodeSearch::scan(const Task& task, std::span<const NodeId> nodes, Demands demands,
                             std::span<Misfit> remembered, std::size_t& listed, std::size_t most) {
  // This is the hottest loop of a large cycle. It branches only for what is not known yet.
  const Entry* const entries = shelf_->entries.data();
  const Misfit* const earlier = remembered.empty() ? noMisfits_.data() : remembered.data();
  Misfit* const misfits = remembered.empty() ? lastMisfits_.data() : remembered.data();
  const unsigned shortageMask = demands.room ? 0xFFFF : 0;
  const unsigned needsCheck = demands.everyObjection ? notAsked : firstObjectionList;
  constexpr std::ptrdiff_t run = 16;
  const auto noneObjects = [](const Entry* known, const Misfit* before) {
    unsigned any = 0;
    for (std::ptrdiff_t i = 0; i < run; ++i) any |= known[i].objection | before[i];
    return any == 0;
  };
  NodeId* next = listed_.data() + listed;
  const NodeId* const full = listed_.data() + most;
  auto node = nodes.begin();
  for (; node != nodes.end() && next != full; ++node) {
    // Where room does not count, most nodes suit, and those go by in runs.
    while (!demands.room && std::min(nodes.end() - node, full - next) > run && node[run - 1] - *node == run - 1 &&
           noneObjects(entries + *node, earlier + *node)) {
      std::fill_n(misfits + *node, run, 0);
      next = std::copy_n(node, run, next);
      node += run;
    }
    const NodeId id = *node;
    const unsigned shortage = static_cast<Misfit>(entries[id].shortage) & shortageMask;
    const unsigned objection = entries[id].objection;
    const unsigned before = earlier[id];
    unsigned misfit = shortage != 0 ? shortage : objection;
    misfit = before != 0 ? before : misfit;
    if (misfit >= needsCheck && before == 0) misfit = check(task, id, demands);
    misfits[id] = static_cast<Misfit>(misfit);
    *next = id;
    next += static_cast<std::ptrdiff_t>(misfit == 0);
  }
  listed = static_cast<std::size_t>(next - listed_.data());
  return static_cast<std::size_t>(node - nodes.begin());
}

NodeSearch::Found NodeSearch::filter(const Task& task, std::span<const NodeId> nodes, Demands demands,
                                     RoleMemory& memory) {
  Found found;
  if (nodes.empty()) return found;
  updateGeneralEntries();
  forgetChangedNodes();
  const std::size_t enough = enoughNodes(nodes.size());
  const std::size_t most = session_.chooser->takesAnyOption() ? nodes.size() : enough;
  const std::span<Misfit> remembered = memory.of(task, session_.nodes.size());
  std::size_t& position = std::any_cast<ScanPosition&>(session_.cluster->schedulerMemory).next;
  position %= nodes.size();
  // From where the last scan stopped, round to the one that is one too many.
  std::size_t count = 0;
  std::size_t seen = scan(task, nodes.subspan(position), demands, remembered, count, most + 1);
  const std::size_t beforeWrap = std::min(count, most);
  seen += scan(task, nodes.first(position), demands, remembered, count, most + 1);
  position = (position + seen) % nodes.size();
  found.sampled = count > enough;
  count = std::min(count, most);
  if (found.sampled) found.mayMiss = count - enough;
  if (count == 0 && !remembered.empty()) std::ranges::copy(remembered, lastMisfits_.begin());
  found.nodes.reserve(count);
  found.nodes.assign(listed_.data() + beforeWrap, listed_.data() + count);
  found.nodes.insert(found.nodes.end(), listed_.data(), listed_.data() + beforeWrap);
  return found;
}

FitError NodeSearch::lastError(const Task& task, std::span<const NodeId> nodes) const {
  Journal& journal = *session_.journal;
  if (nodes.empty()) journal.because(noNodes);
  FitError error;
  if (objectionLists_.empty() && !journal.wantsMessages()) return error;
  for (const NodeId node : nodes) {
    if (journal.wantsMessages()) ++error.counts[lastMisfits_[node]];
    if (unresolvable(lastMisfits_[node])) error.unresolvable.push_back(node);
  }
  if (!journal.detailed()) return error;
  for (const Misfit misfit : error.counts | std::views::keys) {
    std::vector<NodeId> alike;
    std::ranges::copy_if(nodes, std::back_inserter(alike), [&](NodeId node) { return lastMisfits_[node] == misfit; });
    if (misfit >= firstObjectionList) {
      journal.becauseOfAll(alike, refusedByPlugin, {.text = journal.keep(join(messages(misfit), "; "))});
      continue;
    }
    const ResourceId lacking = misfit - 1U;
    const auto free = [&](NodeId node) { return session_.nodes[node].futureIdle[lacking]; };
    journal.becauseOfAll(alike, tooLittleFree, {.resource = lacking}, task.request()[lacking],
                         std::ranges::max(alike | std::views::transform(free)));
  }
  return error;
}

void NodeSearch::explainHopeless(const Task& task, std::span<const NodeId> nodes) const {
  if (!session_.journal->detailed()) return;
  if (nodes.size() < session_.nodeList.size()) {
    session_.journal->becauseOfAll(session_.fitErrors[task.fitError].unresolvable, ruledOutBefore);
    if (nodes.empty()) return;
  }
  lastError(task, nodes);
}

FitError NodeSearch::errorEverywhere(Misfit misfit) const {
  const auto& nodes = session_.nodeList;
  session_.journal->becauseOfAll(nodes, refusedByPlugin,
                                 {.text = objectionLists_[misfit - firstObjectionList][0]->message});
  return {.counts = {{misfit, static_cast<int>(nodes.size())}}};
}

Names NodeSearch::messages(Misfit misfit) const {
  if (misfit < firstObjectionList) return {"Insufficient " + session_.world.resources[misfit - 1U]};
  Names texts;
  for (const auto* objection : objectionLists_[misfit - firstObjectionList]) texts.emplace_back(objection->message);
  return texts;
}

}  // namespace fairground::volcano
