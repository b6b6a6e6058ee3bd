// YuniKorn v1.9.0, pkg/scheduler/objects: preemption.go and predicates.go.
#include "core/yunikorn/preemption/between_queues.h"

#include <queue>

#include "core/yunikorn/applications.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/preemption/ledger.h"
#include "core/yunikorn/preemption/victims.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule switchedOff{"preempt/off", Verdict::Fail,
                           "{pods} may not preempt: the partition has preemption turned off."};
constexpr Rule neverPreempts{"preempt/policy-never", Verdict::Fail,
                             "{pods} may not evict others: preemptionPolicy is Never."};
constexpr Rule onlyOnce{"preempt/only-once", Verdict::Fail, "{pods} may not preempt a second time."};
constexpr Rule needsHeadroom{"preempt/required-node", Verdict::Fail,
                             "{pods} may evict on the required node only within quota."};
constexpr Rule tooYoung{"preempt/delay", Verdict::Fail,
                        "{pods} may not preempt until {from:clock}: the preemption.delay is {delay:time}."};
constexpr Rule nextAttempt{"preempt/next-attempt", Verdict::Fail,
                           "{pods} would find victims, and YuniKorn next looks at {at:clock}."};
constexpr Rule noGuarantee{"preempt/no-guarantee", Verdict::Fail,
                           "{pods} may not preempt: neither {queue} nor a parent has a guarantee."};
constexpr Rule beyondGuarantee{"preempt/beyond-guarantee", Verdict::Fail,
                               "{pods} may not preempt: {queue} would go above its guarantee."};
constexpr Rule guaranteeLeft{"preempt/guarantee", Verdict::Pass,
                             "{queue} has {left:amount} of its guarantee left, and the pod needs {needs:bare}"};
constexpr Rule guaranteeShort{"preempt/guarantee-short", Verdict::Fail,
                              "{queue} has {left:amount} of its guarantee left, and the pod needs {needs:bare}"};
constexpr Rule noVictims{"preempt/no-node", Verdict::Fail, "No node has enough victims to make room for {pods}."};
constexpr Rule shortfall{"preempt/shortfall", Verdict::Fail,
                         "Preemption for {pods} is given up, as short of resources."};
constexpr Rule victimsFound{"preempt/found", Verdict::Pass, "{pod} may preempt, and YuniKorn picks {node}."};
constexpr Rule evicted{"preempt/evicted", Verdict::Pass, "YuniKorn evicts {pods}, and keeps {node} free for {pod}."};
constexpr Rule onNode{"victims/on-node", Verdict::Info, "On {node}:"};
constexpr Rule moreNodes{"victims/more-nodes", Verdict::Fail, "{nodes}: no better"};
constexpr Rule nodesClosed{"victims/nodes-closed", Verdict::Fail,
                           "{nodes}: cordoned, too small, or reserved for another pod"};
constexpr Rule nodeFiltered{"victims/node-filtered", Verdict::Fail, "{nodes}: {text}"};
constexpr Rule aboveGuarantee{"victims/above-guarantee", Verdict::MayGo, "{queue} is above its guarantee"};
constexpr Rule unguaranteed{"victims/no-guarantee", Verdict::MayGo, "no guarantee shields {queue}"};
constexpr Rule optedOutLast{"victims/opted-out", Verdict::MayGo, "opting out only puts it last"};
constexpr Rule backAtGuarantee{"victims/at-guarantee", Verdict::Protected,
                               "{queue} would be within its guarantee by then"};
constexpr Rule tooLarge{"victims/too-large", Verdict::Protected, "more than {queue} would have left of its guarantee"};
constexpr Rule hidesTheRest{"victims/hides-the-rest", Verdict::Defect,
                            "YuniKorn stops at a victim that is too large, and tries none behind it (YUNIKORN-3497)"};
constexpr Rule stillShort{"victims/too-few", Verdict::Fail,
                          "{node} would have {free:amount} free, and the pod needs {needs:bare}"};
constexpr Rule freeSpaceIgnored{
    "preempt/free-space-ignored", Verdict::Defect,
    "The victims alone must hold as much as the pod asks: free room does not count (YUNIKORN-3449)"};
constexpr Rule twoAtMost{
    "preempt/two-at-most", Verdict::Defect,
    "{pods} would have to go too, but YuniKorn stops once any one resource, pods included, is covered (YUNIKORN-3137)"};
constexpr Rule nodesRace{"luck/preemption-node", Verdict::Luck,
                         "{nodes} would do equally well, and the first to answer wins"};
constexpr Rule reservationCancelled{"preempt/cancelled", Verdict::Info,
                                    "{node} is no longer kept for {pod}: after an hour, a higher priority claims it."};

// A node, with the victims that would make room there.
struct Prospect {
  NodeId node = none;
  std::vector<PodId> victims;  // in order, beyond those needed
  std::size_t needed = 0;
  bool viable = false;
  Units free;  // with all of them gone
};

// The fewest victims that a node may need, and the place of its name.
using Hope = std::pair<std::size_t, Id>;

class Preemptor {
 public:
  Preemptor(Core& core, PodId pod, bool nodesTried, Chooser& chooser, bool forReal)
      : core_(core),
        journal_(*core.journal),
        chooser_(chooser),
        pod_(pod),
        size_(core.size(pod)),
        leaf_(core.queueOf(pod)),
        nodesTried_(nodesTried),
        forReal_(forReal),
        turn_(static_cast<std::size_t>(core.ask(pod).unluckyTries)),
        ledger_(core, leaf_) {}

  // Returns why it fails, or null. The journal gets the reasons either way.
  const Rule* plan() {
    const Units left = ledger_.remaining(leaf_);
    if (left.empty()) return &noGuarantee;
    const Reach reach(core_, pod_, ledger_);
    const Lineup lineup(core_, chooser_, reach.candidates(), [this](PodId pod) { return keyOf(pod); }, turn_);
    if (!withinGuarantee(left, lineup.pods)) return &beyondGuarantee;
    byNode_ = {core_, lineup.pods};
    listOpenNodes();
    const Prospect* best = choose();
    if (best == nullptr) {
      for (NodeId id = 0; id < core_.world.nodes.size(); ++id) lineup.noteUnequalTies(byNode_[id]);
      explainFailure(reach);
      return &noVictims;
    }
    node = best->node;
    explain(reach, node);
    std::vector<PodId> found(best->victims.begin(), best->victims.begin() + static_cast<std::ptrdiff_t>(best->needed));
    if (!addFurtherVictims(found, lineup.pods)) return &beyondGuarantee;
    if (found.empty()) return &noVictims;
    const bool enough = trim(found, best->needed);
    lineup.noteTies(victims, fitsAlready() ? std::span(lineup.pods) : byNode_[node]);
    return enough ? nullptr : &shortfall;
  }

  NodeId node = none;
  std::vector<PodId> victims;

 private:
  // Priority is no part of it.
  std::tuple<bool, bool, Time> keyOf(PodId pod) const {
    return {core_.traits(pod).optedOut, core_.ask(pod).originator, -core_.ask(pod).created};
  }

  bool fitsAlready() const { return lacking(size_, core_.node(node).available) == none; }

  bool overdrawn(const Units& left) const {
    return firstWhere(shared(size_, left), [&](ResourceId id) { return left[id] < 0; }) != none;
  }

  // Victims under a shared parent can bring the queue back within its guarantee.
  bool withinGuarantee(const Units& left, std::span<const PodId> candidates) {
    const ResourceId over = overActual(size_, left);
    const ResourceSet named = over == none ? shared(size_, left) : ResourceSet(std::uint64_t{1} << over);
    for (const ResourceId id : named)
      core_.weigh(over == none ? guaranteeLeft : guaranteeShort, {.queue = leaf_, .resource = id}, left[id], size_[id]);
    if (over == none) return true;
    ledger_.charge(leaf_, size_, 1);
    for (const PodId pod : candidates) ledger_.charge(core_.queueOf(pod), core_.size(pod), -1);
    return !candidates.empty() && !overdrawn(ledger_.remaining(leaf_));
  }

  // Judged before it goes, so one large victim can take its queue below the guarantee.
  bool takeable(PodId victim) const {
    const Units left = ledger_.remaining(core_.queueOf(victim));
    return left.empty() || overdrawn(left);
  }

  // Takes it off its queue's account and puts it on the claimant's, unless that would go above its guarantee.
  bool transfer(PodId victim) {
    ledger_.charge(core_.queueOf(victim), core_.size(victim), -1);
    const bool fits = overActual(core_.size(victim), ledger_.remaining(leaf_)) == none;
    ledger_.charge(fits ? leaf_ : core_.queueOf(victim), core_.size(victim), 1);
    return fits;
  }

  void transferBack(PodId victim) {
    ledger_.charge(leaf_, core_.size(victim), -1);
    ledger_.charge(core_.queueOf(victim), core_.size(victim), 1);
  }

  void judge(PodId victim, const Rule& rule, QueueId queue) const {
    journal_.becauseOf(victim, rule, {.queue = queue, .job = core_.jobOf(victim)});
  }

  // Those that lessen what the node lacks come first.
  std::vector<PodId> shortlist(NodeId id) {
    ledger_.reset();
    Units free = core_.node(id).available;
    std::vector<PodId> head;
    std::vector<PodId> tail;
    const std::span<const PodId> candidates = byNode_[id];
    for (const PodId victim : candidates) {
      if (!takeable(victim)) {
        judge(victim, backAtGuarantee, core_.queueOf(victim));
        continue;
      }
      const bool shielded = journal_.detailed() && !ledger_.remaining(core_.queueOf(victim)).empty();
      if (!transfer(victim)) {
        judge(victim, tooLarge, leaf_);
        const auto smaller = [&](PodId later) { return !covers(core_.size(later), core_.size(victim)); };
        if (journal_.detailed() && std::any_of(std::ranges::find(candidates, victim), candidates.end(), smaller))
          journal_.because(hidesTheRest);
        break;
      }
      judge(victim,
            core_.traits(victim).optedOut ? optedOutLast
            : shielded                    ? aboveGuarantee
                                          : unguaranteed,
            core_.queueOf(victim));
      const auto eases = [&](ResourceId resource) { return size_[resource] > free[resource]; };
      const bool helps = firstWhere(core_.size(victim).positive(), eases) != none;
      (helps ? head : tail).push_back(victim);
      if (helps) {
        free += core_.size(victim);
      } else {
        transferBack(victim);
      }
    }
    head.insert(head.end(), tail.begin(), tail.end());
    return head;
  }

  Prospect survey(NodeId id) {
    Prospect prospect{.node = id, .free = core_.node(id).available};
    if (lacking(size_, prospect.free) == none) {
      prospect.viable = !nodesTried_;
      return prospect;
    }
    const std::vector<PodId> candidates = shortlist(id);
    ledger_.reset();
    for (const PodId victim : candidates) {
      if (!takeable(victim)) continue;
      ledger_.charge(core_.queueOf(victim), core_.size(victim), -1);
      prospect.free += core_.size(victim);
      prospect.victims.push_back(victim);
      if (prospect.viable || lacking(size_, prospect.free) != none) continue;
      prospect.viable = true;
      prospect.needed = prospect.victims.size();
    }
    return prospect;
  }

  bool yields(PodId holder, NodeId id) const {
    const Ask& ask = core_.ask(holder);
    if (core_.traits(holder).pinned || ask.hasPreempted || core_.traits(holder).priority >= core_.traits(pod_).priority)
      return false;
    const Time expiry = ask.reservedAt + reservationPatience + Time(1);
    if (!forReal_) return core_.now() >= expiry;
    if (core_.now() < expiry) {
      core_.ask(pod_).worthTryingAt = std::min(core_.ask(pod_).worthTryingAt, expiry);
      return false;
    }
    unreserve(core_, holder);
    journal_.step(StepKind::Discard, reservationCancelled, core_.about(holder, id));
    return true;
  }

  // No survey of the node needs fewer victims. Nothing, if none can make room.
  std::optional<std::size_t> fewestNeeded(NodeId id) const {
    Units largest;
    for (const PodId victim : byNode_[id]) {
      for (const ResourceId resource : size_.named())
        largest.at(resource) = std::max(largest[resource], core_.size(victim)[resource]);
    }
    Units free = core_.node(id).available;
    for (std::size_t gone = 0; gone <= byNode_[id].size(); ++gone, free += largest) {
      if (lacking(size_, free) == none) return gone;
    }
    return std::nullopt;
  }

  void listOpenNodes() {
    for (NodeId id = 0; id < core_.state->nodes.size(); ++id) {
      const NodeState& state = core_.node(id);
      if (state.version == nullptr) continue;
      bool open = state.schedulable && lacking(size_, state.capacity) == none;
      for (const PodId holder : core_.ask(pod_).reservedNode == id ? std::vector<PodId>{} : state.reservations)
        open = yields(holder, id) && open;
      (open ? open_ : closed_).push_back(id);
      if (const auto fewest = open ? fewestNeeded(id) : std::nullopt) hopeful_.emplace(*fewest, core_.placeOfName(id));
    }
  }

  Prospect& surveyed(NodeId id) {
    const Journal::Quiet quiet(journal_);
    const auto [entry, isNew] = prospects_.try_emplace(id);
    if (isNew) entry->second = survey(id);
    return entry->second;
  }

  // By how few victims they need, and then by name. YuniKorn surveys every node first, but uses only the first few.
  Prospect* nextViable() {
    while (!hopeful_.empty()) {
      const auto [fewest, place] = hopeful_.top();
      hopeful_.pop();
      Prospect& prospect = surveyed(core_.nodeInPlace(place));
      if (!prospect.viable) continue;
      if (prospect.needed == fewest) return &prospect;
      hopeful_.emplace(prospect.needed, place);
    }
    return nullptr;
  }

  // The shim evicts further victims, in thought, until the filters pass.
  const kube::Objection* objectionAfter(Prospect& prospect) const {
    if (!core_.podView) return NodeFilter(core_, pod_).objectionTo(prospect.node);
    const kube::Objection* objection = nullptr;
    std::size_t gone = 0;
    for (;; ++prospect.needed) {
      for (; gone < prospect.needed; ++gone) core_.podView->remove(prospect.victims[gone], prospect.node);
      objection = NodeFilter(core_, pod_).objectionTo(prospect.node);
      if (objection == nullptr || gone == prospect.victims.size()) break;
    }
    while (gone > 0) core_.podView->add(prospect.victims[--gone], prospect.node);
    return objection;
  }

  // Lower is better. It looks at the node's first candidates, which need not be the victims.
  std::tuple<bool, bool, bool, std::size_t> costOf(const Prospect& prospect) const {
    const auto first = byNode_[prospect.node].first(prospect.needed);
    return {byNode_[prospect.node].empty(),
            std::ranges::any_of(first, [&](PodId pod) { return core_.traits(pod).optedOut; }),
            std::ranges::any_of(first, [&](PodId pod) { return core_.ask(pod).originator; }), prospect.needed};
  }

  // Nodes are asked ten at a time, until one will do that spares opted-out pods and originators.
  const Prospect* choose() {
    constexpr std::size_t batch = 10;
    std::vector<Prospect*> best;
    std::size_t bestBatch = 0;
    for (std::size_t i = 0;; ++i) {
      if (i % batch == 0 && !best.empty() && costOf(*best.front()) < std::tuple(false, false, true, std::size_t{0}))
        break;
      Prospect* next = nextViable();
      if (next == nullptr) break;
      if (const kube::Objection* objection = objectionAfter(*next)) {
        filtered_.emplace_back(next->node, objection);
      } else if (best.empty() || costOf(*next) < costOf(*best.front())) {
        best = {next};
        bestBatch = i / batch;
      } else if (i / batch == bestBatch && costOf(*next) == costOf(*best.front())) {
        best.push_back(next);
      }
    }
    if (best.size() < 2) return best.empty() ? nullptr : best.front();
    std::vector<NodeId> nodes;
    for (const Prospect* prospect : best) nodes.push_back(prospect->node);
    journal_.becauseOfAll(nodes, nodesRace);
    return best[(chooser_.pick({.topic = Question::Topic::Node, .pod = pod_}, nodes) + turn_) % best.size()];
  }

  // For the quota, from any node. Returns whether the queue ends within its guarantee.
  bool addFurtherVictims(std::vector<PodId>& found, std::span<const PodId> candidates) {
    ledger_.reset();
    const std::vector<PodId> onTheNode = found;
    for (const PodId victim : onTheNode) ledger_.charge(core_.queueOf(victim), core_.size(victim), -1);
    for (const PodId victim : candidates) {
      if (std::ranges::count(onTheNode, victim) > 0 || !takeable(victim)) continue;
      // What the claimant has left is read after the victim has gone, so only its own charge changes it.
      const bool counts = !(core_.size(victim).positive() & ledger_.remaining(leaf_).named()).empty();
      if (!transfer(victim)) break;
      if (counts) {
        found.push_back(victim);
      } else {
        transferBack(victim);
      }
    }
    return found.size() == onTheNode.size() || !overdrawn(ledger_.remaining(leaf_));
  }

  bool trim(std::span<const PodId> found, std::size_t needed) {
    Units total;
    for (const PodId& victim : found) {
      if (core_.ask(victim).node != node && !fitsAlready()) continue;
      if (containsMoreThan(size_, total)) {
        victims.push_back(victim);
      } else if (&victim < found.data() + needed) {
        journal_.becauseOf(victim, twoAtMost);
      }
      total += core_.size(victim);
    }
    if (!containsMoreThan(size_, total)) return true;
    if (needed > 0) journal_.because(freeSpaceIgnored);
    return false;
  }

  void explain(const Reach& reach, NodeId id) {
    if (!journal_.detailed()) return;
    for (const PodId pod : core_.node(id).pods) reach.includes(pod);
    const Prospect prospect = survey(id);
    if (const ResourceId lacks = lacking(size_, prospect.free); lacks != none)
      core_.weigh(stillShort, {.node = id, .resource = lacks}, prospect.free[lacks], size_[lacks]);
  }

  void explainFailure(const Reach& reach) {
    constexpr std::size_t mostExplained = 3;
    if (!journal_.detailed()) return;
    if (!closed_.empty()) journal_.becauseOfAll(closed_, nodesClosed);
    for (const auto& [id, objection] : filtered_) journal_.becauseOf(id, nodeFiltered, {.text = objection->message});
    std::vector<const Prospect*> hopeless;
    for (const NodeId id : open_) {
      if (const Prospect& prospect = surveyed(id); !prospect.viable) hopeless.push_back(&prospect);
    }
    std::ranges::stable_sort(hopeless, std::greater{},
                             [](const Prospect* prospect) { return prospect->victims.size(); });
    for (const Prospect* prospect : hopeless | std::views::take(mostExplained)) {
      journal_.because(onNode, {.node = prospect->node});
      explain(reach, prospect->node);
    }
    for (const Prospect* prospect : hopeless | std::views::drop(mostExplained))
      journal_.becauseOf(prospect->node, moreNodes);
  }

  Core& core_;
  Journal& journal_;
  Chooser& chooser_;
  PodId pod_;
  const Units& size_;
  QueueId leaf_;
  bool nodesTried_;
  bool forReal_;
  std::size_t turn_;  // moves ties on, so that a try differs from the last even without a seed
  Ledger ledger_;
  PodsByNode byNode_;
  std::vector<NodeId> open_;
  std::vector<NodeId> closed_;
  std::priority_queue<Hope, std::vector<Hope>, std::greater<>> hopeful_;
  std::map<NodeId, Prospect> prospects_;
  std::vector<std::pair<NodeId, const kube::Objection*>> filtered_;
};

const Rule* barredFromPreempting(const Core& core, PodId pod) {
  if (core.traits(pod).pinned) return &needsHeadroom;
  if (!core.config().preemption.betweenQueues) return &switchedOff;
  if (!core.traits(pod).mayPreempt) return &neverPreempts;
  return core.ask(pod).hasPreempted ? &onlyOnce : nullptr;
}

}  // namespace

Time mayPreemptFrom(const Core& core, PodId pod) {
  if (barredFromPreempting(core, pod) != nullptr) return never;
  return core.ask(pod).created + core.queue(core.queueOf(pod)).settings.preemptionDelay;
}

bool mayEverPreempt(const Core& core, QueueId leaf) {
  return core.state->nextSetup < core.catalog.setups.size() ||
         std::ranges::any_of(core.pathOf(leaf), [&](QueueId id) { return !core.queue(id).guaranteed.empty(); });
}

bool preemptFor(Core& core, PodId pod, bool nodesTried) {
  core.enter(Action::Preempt);
  core.ask(pod).worthTryingAt = never;
  Preemptor preemptor(core, pod, nodesTried, *core.chooser, true);
  const std::int64_t ties = core.chooser->ties();
  if (preemptor.plan() != nullptr) {
    // The real scheduler draws again with every try, for ever.
    constexpr int mostUnlucky = 20;
    Ask& ask = core.ask(pod);
    if (core.chooser->ties() != ties && ++ask.unluckyTries < mostUnlucky)
      ask.worthTryingAt = core.now() + preemptionInterval;
    return false;
  }
  const Subjects about = core.about(pod, preemptor.node);
  core.journal->step(StepKind::Search, victimsFound, about);
  for (const PodId victim : preemptor.victims) evict(core, victim, "preempt");
  core.ask(pod).hasPreempted = true;
  reserve(core, pod, preemptor.node);
  core.journal->stepOfAll(preemptor.victims, StepKind::Commit, evicted, about);
  return true;
}

void explainPreemption(Core& core, std::span<const PodId> pods, bool nodesTried) {
  const PodId pod = pods.front();
  const Subjects about{.queue = core.queueOf(pod), .job = core.jobOf(pod)};
  core.enter(Action::Preempt);
  Chooser chooser;
  const Rule* obstacle = barredFromPreempting(core, pod);
  if (obstacle == nullptr) obstacle = Preemptor(core, pod, nodesTried, chooser, false).plan();
  if (obstacle != nullptr) return core.journal->stepOfAll(pods, StepKind::Refuse, *obstacle, about);
  core.journal->forget();
  if (const Time from = mayPreemptFrom(core, pod); from > core.now())
    return core.journal->stepOfAll(pods, StepKind::Refuse, tooYoung, about, from.count(),
                                   (from - core.ask(pod).created).count());
  const Time next =
      std::max({core.ask(pod).triedAt + preemptionInterval, core.app(about.job).pausedUntil, core.now() + pause});
  core.journal->stepOfAll(pods, StepKind::Refuse, nextAttempt, about, next.count());
}

}  // namespace fairground::yunikorn
