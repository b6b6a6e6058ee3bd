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

RoleMemory::Refusals* RoleMemory::of(const Task& task, std::size_t nodeCount) {
  if (!enabled_ || task.kind->role.empty()) return nullptr;
  const auto [entry, isNew] = byRole_.try_emplace({task.job, task.role});
  if (isNew) entry->second.nodes.clear(nodeCount);
  return &entry->second;
}

void NodeSearch::Shelf::forgetObjections() {
  for (Entry& entry : entries) entry.objection = notAsked;
  for (Block& block : blocks) block.welcoming = 0;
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
  listed_.resize(session_.nodes.size());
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
    shelf_->forgetObjections();
  }
  shelf_->objectionsLapse = dependsOnOtherNodes;
  return 0;
}

void NodeSearch::updateGeneralEntries() {
  if (!changesInGeneral_) {
    mostFree_ = {};
    present_.assign(session_.nodeList, general_.size());
    generalBlocks_.resize(present_.words.size());
  }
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
    const bool open = session_.podView.host(node).takesAnyPod();
    Block& block = generalBlocks_[node / NodeSet::wordSize];
    block.forget(node);
    if (ample) block.roomy |= NodeSet::bitOf(node);
    if (open) block.welcoming |= NodeSet::bitOf(node);
    general_[node] = {
        .objection = open ? Misfit{0} : notAsked, .shortage = ample ? shortageOf(none) : unmeasured, .fitsNow = ample};
  }
}

void NodeSearch::stockShelf(const Task& task, QueueId queue) {
  updateGeneralEntries();
  shelf_->shape = task.kind->shape;
  shelf_->queue = queue;
  shelf_->changesSeen = changed_.size();
  shelf_->entries = general_;
  shelf_->scores.resize(general_.size());
  shelf_->blocks = generalBlocks_;
  if (!openHostsSuit_) shelf_->forgetObjections();
  // A node may lack another resource first, but only messages tell which.
  if (const ResourceId lacking = firstExcess(task.request(), mostFree_);
      lacking != none && !session_.journal->wantsMessages()) {
    for (Entry& entry : shelf_->entries) entry.shortage = shortageOf(lacking);
    for (Block& block : shelf_->blocks) block = {.cramped = ~NodeSet::Word{0}, .welcoming = block.welcoming};
  }
}

void NodeSearch::forgetChangedNodes() {
  const auto changed = std::span(changed_).subspan(std::exchange(shelf_->changesSeen, changed_.size()));
  if (changed.size() > shelf_->entries.size()) {
    std::ranges::fill(shelf_->entries, Entry{});
    std::ranges::fill(shelf_->blocks, Block{});
    return;
  }
  for (const NodeId node : changed) {
    shelf_->entries[node] = {};
    shelf_->blocks[node / NodeSet::wordSize].forget(node);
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
  Block& block = shelf_->blocks[node / NodeSet::wordSize];
  (lacking == none ? block.roomy : block.cramped) |= NodeSet::bitOf(node);
}

Misfit NodeSearch::check(const Task& task, NodeId node, Demands demands) {
  Entry& known = shelf_->entries[node];
  if (demands.room && !hasRoom(task, node)) return static_cast<Misfit>(known.shortage);
  if (known.objection == notAsked) {
    const bool suits = openHostsSuit_ && session_.podView.host(node).takesAnyPod();
    if (!suits) objections_ = objections(task, node, std::move(objections_));
    known.objection = suits ? 0 : intern(objections_);
    if (known.objection == 0) shelf_->blocks[node / NodeSet::wordSize].welcoming |= NodeSet::bitOf(node);
  }
  return demands.everyObjection || unresolvable(known.objection) ? known.objection : 0;
}

// It asks about no node that lies beyond the last one wanted.
NodeSet::Word NodeSearch::suitableAmong(std::size_t index, NodeSet::Word nodes, const Scan& scan) {
  const Block& block = shelf_->blocks[index];
  NodeSet::Word& refused = scan.refusals.nodes.words[index];
  // Where few are wanted, some of these lie beyond the last.
  if (scan.demands.room && scan.wanted > NodeSet::wordSize && !session_.journal->wantsMessages())
    refused |= nodes & block.cramped;
  nodes &= ~refused;
  NodeSet::Word suitable = nodes & block.welcoming & (scan.demands.room ? block.roomy : nodes);
  NodeSet::forEach(index, nodes & ~suitable, [&](NodeId node) {
    const NodeSet::Word bit = NodeSet::bitOf(node);
    if (scan.wanted < NodeSet::wordSize && std::cmp_greater_equal(std::popcount(suitable & (bit - 1)), scan.wanted))
      return;
    const Misfit misfit = check(scan.task, node, scan.demands);
    if (misfit == 0) {
      suitable |= bit;
    } else {
      refused |= bit;
      scan.refusals.misfits.emplace_back(node, misfit);
    }
  });
  return suitable;
}

// Adds the nodes that suit to `found_`, until no more are wanted. Returns how many it looked at.
std::size_t NodeSearch::scanOver(std::span<const NodeId> nodes, Scan& scan) {
  if (nodes.empty()) return 0;
  const auto upTo = [](NodeSet::Word bit) { return bit | (bit - 1); };
  const std::size_t first = nodes.front() / NodeSet::wordSize;
  const std::size_t last = nodes.back() / NodeSet::wordSize;
  std::size_t seen = 0;
  for (std::size_t index = first; index <= last && scan.wanted > 0; ++index) {
    NodeSet::Word range = scan.members.words[index];
    if (index == first) range &= ~(NodeSet::bitOf(nodes.front()) - 1);
    if (index == last) range &= upTo(NodeSet::bitOf(nodes.back()));
    NodeSet::Word suitable = suitableAmong(index, range, scan);
    if (const auto count = static_cast<std::size_t>(std::popcount(suitable)); count < scan.wanted) {
      scan.wanted -= count;
    } else {
      NodeSet::Word rest = suitable;
      while (--scan.wanted > 0) rest &= rest - 1;
      const NodeSet::Word oneTooMany = rest & ~(rest - 1);
      range &= upTo(oneTooMany);
      suitable &= oneTooMany - 1;
    }
    found_.words[index] |= suitable;
    seen += static_cast<std::size_t>(std::popcount(range));
  }
  return seen;
}

NodeSearch::Found NodeSearch::filter(const Task& task, std::span<const NodeId> nodes, Demands demands,
                                     RoleMemory& memory) {
  Found found;
  if (nodes.empty()) return found;
  updateGeneralEntries();
  forgetChangedNodes();
  const std::size_t enough = enoughNodes(nodes.size());
  const std::size_t most = session_.chooser->takesAnyOption() ? nodes.size() : enough;
  const bool all = nodes.size() == session_.nodeList.size();
  if (!all) some_.assign(nodes, general_.size());
  found_.clear(general_.size());
  RoleMemory::Refusals* refusals = memory.of(task, general_.size());
  if (refusals == nullptr) {
    refusals = &forgotten_;
    forgotten_.nodes.clear(general_.size());
    forgotten_.misfits.clear();
  }
  Scan scan{
      .task = task, .demands = demands, .members = all ? present_ : some_, .refusals = *refusals, .wanted = most + 1};
  std::size_t& position = std::any_cast<ScanPosition&>(session_.cluster->schedulerMemory).next;
  position %= nodes.size();
  // From where the last scan stopped, round to the one that is one too many.
  std::size_t seen = scanOver(nodes.subspan(position), scan);
  seen += scanOver(nodes.first(position), scan);
  position = (position + seen) % nodes.size();
  const std::size_t count = most + 1 - scan.wanted;
  foundCount_ = std::min(count, most);
  found.sampled = count > enough;
  if (found.sampled) found.mayMiss = foundCount_ - enough;
  if (count == 0) {
    std::ranges::fill(lastMisfits_, static_cast<Misfit>(shortageOf(cpu)));
    for (const auto& [node, misfit] : refusals->misfits) lastMisfits_[node] = misfit;
  }
  found.nodes.resize(foundCount_);
  auto next = found.nodes.begin();
  for (std::size_t index = 0; index < found_.words.size(); ++index)
    NodeSet::forEach(index, found_.words[index], [&](NodeId node) { *next++ = node; });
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
