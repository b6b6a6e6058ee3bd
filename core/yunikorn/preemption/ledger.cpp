// YuniKorn v1.9.0, pkg/scheduler/objects: FindEligiblePreemptionVictims in queue.go, and the snapshots in
// preemption.go.
#include "core/yunikorn/preemption/ledger.h"

#include "core/yunikorn/preemption/victims.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule stopsAtFence{"preempt/fence", Verdict::Info,
                            "{queue} is a preemption fence, so victims must be inside it"};
constexpr Rule stopsAtMax{"preempt/own-max", Verdict::Info,
                          "The pod would take {queue} above its max, so victims must be inside it"};
constexpr Rule sameLeaf{"victims/same-queue", Verdict::Protected, "same queue; a leaf never preempts itself"};
constexpr Rule outside{"victims/outside", Verdict::Protected, "{queue} is outside the search"};
constexpr Rule disabled{"victims/disabled", Verdict::Protected, "{queue} has preemption.policy: disabled"};
constexpr Rule withinGuarantee{"victims/within-guarantee", Verdict::Protected, "{queue} is within its guarantee"};
constexpr Rule behindFence{"victims/priority-fence", Verdict::Protected, "{queue} is behind a higher priority fence"};
constexpr Rule outranks{"victims/priority", Verdict::Protected,
                        "priority {theirs:number} is above {ours:number}, after offsets"};

}  // namespace

void Ledger::charge(QueueId leaf, const Units& size, int sign) {
  for (const QueueId id : core_.pathOf(leaf)) {
    if (!core_.queue(id).guaranteed.empty()) changes_[id].add(size, sign);
  }
}

Units Ledger::remaining(QueueId id) const {
  if (id == core_.root) return {};
  const QueueState& queue = core_.queue(id);
  Units above = remaining(queue.parent);
  if (queue.guaranteed.empty()) return above;
  Units used = queue.allocated;
  used -= queue.preempting;
  if (const auto change = changes_.find(id); change != changes_.end()) used += change->second;
  const Units own = minus(queue.guaranteed, used);
  if (id == claimant_) return overriding(above, own);
  // Meant for the claimant's ancestors, but root.a passes this test for root.ab too.
  const bool ancestor = core_.world.queues[claimant_].starts_with(core_.world.queues[id]);
  return ancestor && !core_.queue(claimant_).guaranteed.empty() ? Units{} : lowest(own, above);
}

Reach::Reach(const Core& core, PodId pod, const Ledger& ledger)
    : core_(core), ledger_(ledger), claimant_(core.queueOf(pod)) {
  const QueueId top = climb(pod);
  descend(top, onTheWayUp_[top], false, nullptr);
}

QueueId Reach::climb(PodId pod) {
  std::int64_t priority = core_.traits(pod).priority;
  for (const QueueId id : core_.pathOf(claimant_)) {
    const QueueState& queue = core_.queue(id);
    onTheWayUp_[id] = priority = (queue.settings.priorityFence ? 0 : priority) + queue.settings.priorityOffset;
    if (id == core_.root) break;
    Units wanted = queue.allocated;
    wanted += core_.size(pod);
    const Units max = maxOf(core_, id);
    if (!queue.settings.preemptionFence && (max.empty() || contains(max, wanted))) continue;
    core_.journal->because(queue.settings.preemptionFence ? stopsAtFence : stopsAtMax, {.queue = id});
    return id;
  }
  return core_.root;
}

void Reach::descend(QueueId id, std::int64_t priority, bool fenced, const Rule* shield) {
  const QueueState& queue = core_.queue(id);
  if (queue.leaf) {
    const Units left = ledger_.remaining(id);
    if (shield == nullptr && queue.settings.preemptionDisabled) shield = &disabled;
    if (shield == nullptr && !left.empty() && covers(left, {})) shield = &withinGuarantee;
    leaves_[id] = {.shield = id == claimant_ ? &sameLeaf : shield,
                   .highest = fenced ? std::numeric_limits<int>::max() : priority};
    return;
  }
  for (const QueueId child : queue.children) {
    const QueueSettings& settings = core_.queue(child).settings;
    if (const auto known = onTheWayUp_.find(child); known != onTheWayUp_.end()) {
      descend(child, known->second, fenced, shield);
    } else if (settings.priorityFence) {
      descend(child, priority, true, settings.priorityOffset > priority ? &behindFence : shield);
    } else {
      descend(child, priority - settings.priorityOffset, fenced, shield);
    }
  }
}

bool Reach::includes(PodId victim) const {
  if (!mayBeVictim(core_, victim)) return false;
  const Subjects about{.queue = core_.queueOf(victim), .job = core_.jobOf(victim)};
  const auto leaf = leaves_.find(about.queue);
  const Rule* shield = leaf == leaves_.end() ? &outside : leaf->second.shield;
  const int priority = core_.traits(victim).priority;
  if (shield != nullptr) {
    core_.journal->becauseOf(victim, *shield, about);
  } else if (priority > leaf->second.highest) {
    core_.journal->becauseOf(victim, outranks, about, priority, leaf->second.highest);
  }
  return shield == nullptr && priority <= leaf->second.highest;
}

std::vector<PodId> Reach::candidates() const {
  const Journal::Quiet quiet(*core_.journal);
  std::vector<PodId> found;
  if (std::ranges::all_of(leaves_, [](const auto& leaf) { return leaf.second.shield != nullptr; })) return found;
  for (const NodeState& node : core_.state->nodes)
    std::ranges::copy_if(node.pods, std::back_inserter(found), [&](PodId pod) { return includes(pod); });
  return found;
}

}  // namespace fairground::yunikorn
