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

std::span<Misfit> RoleMemory::of(const Task& task) {
  const auto found = byRole_.find({task.job, task.role});
  return found == byRole_.end() ? std::span<Misfit>() : found->second;
}

std::span<Misfit> RoleMemory::startFor(const Task& task, std::size_t nodeCount) {
  if (!enabled_ || task.kind->role.empty()) return {};
  return byRole_.try_emplace({task.job, task.role}, nodeCount).first->second;
}

void NodeSearch::open() {
  changed_.clear();
  for (Shelf& shelf : shelves_) shelf.shape = none;
  listed_.resize(session_.nodes.size());
  lastMisfits_.resize(session_.nodes.size());
  objectionLists_.clear();
  if (!session_.cluster->schedulerMemory.has_value()) session_.cluster->schedulerMemory = ScanPosition{};
}

Misfit NodeSearch::prepare(const Task& task) {
  bool dependsOnOtherNodes = false;
  for (const Tiers::Member& member : session_.tiers.asked(Hook::Predicate)) {
    const Plugin::Preparation preparation = member.plugin->prepare(task);
    if (preparation.objection != nullptr) return intern({preparation.objection});
    dependsOnOtherNodes = dependsOnOtherNodes || preparation.dependsOnOtherNodes;
  }
  const QueueId queue = session_.jobs[task.job].queue;
  shelf_ = &shelves_[mix(task.kind->shape, queue) % shelves_.size()];
  if (shelf_->shape != task.kind->shape || shelf_->queue != queue) {
    shelf_->shape = task.kind->shape;
    shelf_->queue = queue;
    shelf_->changesSeen = changed_.size();
    shelf_->entries.assign(session_.nodes.size(), {});
    shelf_->scores.resize(session_.nodes.size());
  } else if (dependsOnOtherNodes || shelf_->objectionsLapse) {
    for (Entry& entry : shelf_->entries) entry.objection = notAsked;
  }
  shelf_->objectionsLapse = dependsOnOtherNodes;
  return 0;
}

void NodeSearch::forgetChangedNodes() {
  const auto changed = std::span(changed_).subspan(std::exchange(shelf_->changesSeen, changed_.size()));
  if (changed.size() > shelf_->entries.size()) {
    std::ranges::fill(shelf_->entries, Entry{});
  } else {
    for (const NodeId node : changed) shelf_->entries[node] = {};
  }
}

inline void NodeSearch::gatherObjections(const Task& task, NodeId node, Objections& found) const {
  for (const Tiers::Member& member : session_.tiers.asked(Hook::Predicate)) {
    member.plugin->filter(task, session_.nodes[node], found);
    if (!found.empty()) break;
  }
}

Objections NodeSearch::objections(const Task& task, NodeId node) const {
  Objections found;
  gatherObjections(task, node, found);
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

inline Misfit NodeSearch::check(const Task& task, NodeId node, Demands demands) {
  Entry& known = shelf_->entries[node];
  if (!known.measured) {
    const NodeRecord& record = session_.nodes[node];
    const ResourceId lacking = firstExcess(task.request(), record.futureIdle);
    known.measured = true;
    known.shortage = static_cast<Misfit>(lacking == none ? 0 : 1 + lacking);
    known.fitsNow = lacking == none && (record.releasing == 0 || fitsIn(task.request(), record.idle));
  }
  if (demands.room && known.shortage != 0) return known.shortage;
  if (known.objection == notAsked) {
    objections_.clear();
    gatherObjections(task, node, objections_);
    known.objection = objections_.empty() ? 0 : intern(objections_);
  }
  return demands.everyObjection || unresolvable(known.objection) ? known.objection : 0;
}

NodeSearch::Found NodeSearch::filter(const Task& task, std::span<const NodeId> nodes, Demands demands,
                                     RoleMemory& memory) {
  Found found;
  if (nodes.empty()) return found;
  forgetChangedNodes();
  const std::size_t enough = enoughNodes(nodes.size());
  const std::size_t most = session_.chooser->takesAnyOption() ? nodes.size() : enough;
  std::span<Misfit> remembered = memory.of(task);
  const Entry* const entries = shelf_->entries.data();
  NodeId* const suitable = listed_.data();
  std::size_t count = 0;
  bool allFitNow = true;
  std::size_t& position = std::any_cast<ScanPosition&>(session_.cluster->schedulerMemory).next;
  const std::size_t start = position %= nodes.size();
  // From where the last scan stopped to the end, and then from the beginning.
  std::size_t beforeWrap = 0;
  for (const auto part : {nodes.subspan(start), nodes.first(start)}) {
    if (found.sampled) break;
    beforeWrap = count;
    for (const NodeId& node : part) {
      Misfit misfit = remembered.empty() ? 0 : remembered[node];
      const bool knownToSuit = entries[node].objection == 0 && (!demands.room || entries[node].shortage == 0);
      if (misfit == 0 && !knownToSuit) misfit = check(task, node, demands);
      if (misfit != 0) {
        lastMisfits_[node] = misfit;
        if (remembered.empty()) remembered = memory.startFor(task, session_.nodes.size());
        if (!remembered.empty()) remembered[node] = misfit;
      } else if (count == most) {
        found.sampled = true;
        position = static_cast<std::size_t>(&node + 1 - nodes.data()) % nodes.size();
        break;
      } else {
        suitable[count++] = node;
        allFitNow &= entries[node].fitsNow;
      }
    }
  }
  found.allFitNow = allFitNow;
  found.sampled = found.sampled || count > enough;
  if (found.sampled) found.mayMiss = count - enough;
  found.nodes.reserve(count);
  found.nodes.assign(suitable + beforeWrap, suitable + count);
  found.nodes.insert(found.nodes.end(), suitable, suitable + beforeWrap);
  return found;
}

FitError NodeSearch::lastError(const Task& task, std::span<const NodeId> nodes) const {
  Journal& journal = *session_.journal;
  if (nodes.empty()) journal.because(noNodes);
  FitError error;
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
