// YuniKorn v1.9.0, pkg/scheduler/objects: quota_preemptor.go, preemption_utilities.go, and setPreemptionTime in
// queue.go.
#include "core/yunikorn/preemption/quota.h"

#include <cmath>

#include "core/yunikorn/preemption/victims.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule isOver{"quota/over", Verdict::Fail, "It holds {holds:amount}, and its max is {max:bare}"};
constexpr Rule armed{"quota/armed", Verdict::Info,
                     "{queue} is above its max. Unless that ends, YuniKorn evicts at {at:clock}."};
constexpr Rule disarmed{"quota/disarmed", Verdict::Info, "{queue} is within its max again, so its countdown stops."};
constexpr Rule notArmed{"quota/not-armed", Verdict::Info, "{queue} is above its new max, but no countdown starts."};
constexpr Rule switchOff{"quota/off", Verdict::Fail, "The partition does not have quotapreemptionenabled"};
constexpr Rule noDelay{"quota/no-delay", Verdict::Fail, "It has no quota.preemption.delay"};
constexpr Rule notLowered{"quota/not-lowered", Verdict::Defect,
                          "Only a max that falls, in one resource and with none raised or added, starts it"};
constexpr Rule delayOver{"quota/due", Verdict::Info, "The delay of {queue} is over, and {text} may be preempted."};
constexpr Rule amountOver{"quota/amount", Verdict::Info,
                          "Used {used:amount}, less {preempting:bare} already being preempted, less max {max:bare}, "
                          "leaves {preemptable:bare}"};
constexpr Rule notInMax{"quota/not-in-max", Verdict::Info,
                        "Its max does not name {resource}, so that does not count (YUNIKORN-3142)"};
constexpr Rule capped{"quota/capped", Verdict::Info,
                      "Guarantees cap that at {cap:amount}, the most that it or a parent holds above one"};
constexpr Rule splitCrashes{"quota/crash", Verdict::Defect,
                            "YuniKorn crashes here, sharing out nothing among the children of {queue}."};
constexpr Rule splits{"quota/split", Verdict::Info, "{queue} shares out {text} among its children."};
constexpr Rule childPart{"quota/part", Verdict::Info,
                         "{queue} counts for {weight:amount} of {total:bare}, and gives up at most {part:bare}"};
constexpr Rule childSpared{"quota/child-spared", Verdict::Info, "Left out, being idle or within a guarantee: {queues}"};
constexpr Rule countsThoughBelow{"quota/below-guarantee", Verdict::Defect,
                                 "{queue} is below its guarantee of {resource}, and the gap counts as excess"};
constexpr Rule victimTaken{"quota/taken", Verdict::Pass, "YuniKorn evicts {pod} from {queue}."};
constexpr Rule runningTotal{"quota/total", Verdict::Pass,
                            "That makes {total:amount}, of the {preemptable:bare} that may be preempted"};
constexpr Rule protectedFirst{"quota/protected-first", Verdict::Defect,
                              "Originators and pods that opted out go first here, not last"};
constexpr Rule skipped{"quota/skipped", Verdict::Info,
                       "YuniKorn skips {pods}: {size:amount} is more than the {left:bare} left to preempt."};
constexpr Rule staysOver{"quota/stays-over", Verdict::Fail,
                         "{queue} stays above its max, and YuniKorn will not try again."};
constexpr Rule willHold{"quota/will-hold", Verdict::Fail, "It will hold {holds:amount}, and its max is {max:bare}"};
constexpr Rule endsWithin{"quota/ends-within", Verdict::Pass,
                          "{queue} will be within its max once those pods have gone."};

constexpr Time checkInterval = std::chrono::seconds(1);

bool isAbove(const QueueState& queue) { return !contains(queue.max, queue.allocated); }

void sayExcess(const Core& core, const Rule& rule, const Units& used, const Units& max) {
  for (const ResourceId id : deficits(minus(max, used)).named()) core.weigh(rule, {.resource = id}, used[id], max[id]);
}

void setDeadline(Core& core, QueueId id, Time deadline) {
  QueueState& queue = core.queue(id);
  if (std::exchange(queue.quotaDeadline, deadline) == deadline) return;
  const bool on = core.config().preemption.onQuotaChange;
  if (on) core.record({.type = deadline == never ? Event::Type::CountdownEnd : Event::Type::Countdown, .queue = id});
  if (deadline == never) return core.journal->step(StepKind::Cluster, disarmed, {.queue = id});
  sayExcess(core, isOver, queue.allocated, queue.max);
  if (!on) core.journal->because(switchOff);
  core.journal->step(StepKind::Cluster, on ? armed : notArmed, {.queue = id},
                     roundedUp(deadline, checkInterval).count());
}

Units usedBy(const QueueState& queue) { return minus(queue.allocated, queue.preempting); }

Units preemptableOf(const Core& core, QueueId id) {
  const QueueState& queue = core.queue(id);
  const Units used = usedBy(queue);
  Units preemptable = deficits(minus(queue.max, used));
  for (const ResourceId resource : queue.max.named()) {
    core.weigh(amountOver, {.resource = resource}, queue.allocated[resource], queue.preempting[resource],
               queue.max[resource], preemptable[resource]);
  }
  for (const ResourceId resource : used.named().without(podSlots)) {
    if (!queue.max.has(resource)) core.journal->because(notInMax, {.resource = resource});
  }
  Units margin;
  for (const QueueId above : core.pathOf(id))
    margin = lowest(margin, minus(core.queue(above).guaranteed, core.queue(above).allocated));
  const Units cap = deficits(margin);
  for (const ResourceId resource : shared(preemptable, cap)) {
    if (cap[resource] >= preemptable[resource]) continue;
    preemptable.at(resource) = cap[resource];
    core.weigh(capped, {.resource = resource}, cap[resource]);
  }
  return preemptable;
}

// Fences, preemption.policy and guarantees have no say.
Lineup lineupOf(Core& core, QueueId leaf, const Units& preemptable) {
  std::vector<PodId> candidates;
  const auto consider = [&](PodId pod) {
    if (core.ask(pod).held && !shared(core.size(pod), preemptable).empty() && mayBeVictim(core, pod))
      candidates.push_back(pod);
  };
  for (const JobId job : core.queue(leaf).applications) {
    std::ranges::for_each(core.world.jobs[job].pods(), consider);
    std::ranges::for_each(core.app(job).placeholders, consider);
  }
  const auto keyOf = [&core, &preemptable, leaf](PodId pod) {
    const Units& size = core.size(pod);
    const auto hour = std::chrono::floor<std::chrono::hours>(core.world.start + core.ask(pod).created);
    std::vector<double> shares;
    appendShares(shares, size, core.queue(leaf).max, preemptable.named());
    return std::tuple(!core.traits(pod).optedOut, !core.ask(pod).originator,
                      -(shared(size, preemptable).size() * 100 / size.named().size()), core.traits(pod).priority,
                      -hour.time_since_epoch(), std::move(shares));
  };
  return {core, *core.chooser, std::move(candidates), keyOf};
}

// It never takes more than the amount, so a pod that is too large survives.
void cutLeaf(Core& core, QueueId leaf, const Units& preemptable) {
  if (preemptable.positive().empty()) return;
  const Lineup lineup = lineupOf(core, leaf, preemptable);
  std::vector<PodId> victims;
  Units total;
  for (const PodId pod : lineup.pods) {
    const Units left = minus(preemptable, total);
    if (const ResourceId over = overActual(core.size(pod), left); over != none) {
      core.journal->stepFor(pod, StepKind::Refuse, skipped, {.queue = leaf, .job = core.jobOf(pod), .resource = over},
                            core.amountsOf(core.size(pod))[over], core.amountsOf(left)[over]);
      continue;
    }
    total += core.size(pod);
    victims.push_back(pod);
    evict(core, pod, "quota");
    for (const ResourceId id : preemptable.named())
      core.weigh(runningTotal, {.resource = id}, total[id], preemptable[id]);
    if (core.traits(pod).optedOut || core.ask(pod).originator) core.journal->because(protectedFirst);
    core.journal->step(StepKind::Commit, victimTaken, core.about(pod, core.ask(pod).node));
  }
  lineup.noteTies(victims, lineup.pods);
}

// By how far each is from its guarantee. What rounding leaves over is not shared out.
std::vector<std::pair<QueueId, Units>> weightsOf(const Core& core, QueueId parent) {
  std::vector<std::pair<QueueId, Units>> weights;
  for (const QueueId id : core.queue(parent).children) {
    const QueueState& child = core.queue(id);
    if (child.allocated.empty() || contains(child.guaranteed, child.allocated)) {
      core.journal->becauseOf(id, childSpared);
      continue;
    }
    Units weight = child.guaranteed.empty() ? child.allocated : minus(child.guaranteed, child.allocated);
    for (const ResourceId resource : weight.named()) weight.at(resource) = std::abs(weight[resource]);
    weights.emplace_back(id, std::move(weight));
  }
  return weights;
}

void cut(Core& core, QueueId id, const Units& preemptable, bool atTheTop) {
  if (core.queue(id).leaf) return cutLeaf(core, id, preemptable);
  auto parts = weightsOf(core, id);
  if (atTheTop && preemptable.empty() && !parts.empty()) {
    core.journal->step(StepKind::Crash, splitCrashes, {.queue = id});
    throw Crash{"quota preemption finds nothing to share out among a parent's children"};
  }
  Units total;
  for (const Units& weight : parts | std::views::values) total += weight;
  for (auto& [child, weight] : parts) {
    Units part;
    for (const ResourceId resource : shared(weight, preemptable)) {
      part.at(resource) =
          weight[resource] == 0 ? 0 : std::floor(weight[resource] / total[resource] * preemptable[resource]);
      const Subjects about{.queue = child, .resource = resource};
      core.weigh(childPart, about, weight[resource], total[resource], part[resource]);
      if (core.queue(child).guaranteed[resource] > core.queue(child).allocated[resource])
        core.journal->because(countsThoughBelow, about);
    }
    weight = part;
  }
  core.journal->step(StepKind::Search, splits, {.queue = id, .text = core.describe(preemptable)});
  for (const auto& [child, part] : parts) cut(core, child, part, false);
}

// A queue that is due runs once, whatever it achieves, and those below it wait for the next second.
void enforce(Core& core, QueueId id) {
  QueueState& queue = core.queue(id);
  if (!isAbove(queue)) setDeadline(core, id, never);
  if (queue.quotaDeadline > core.now()) {
    for (const QueueId child : queue.children | std::views::take(queue.leaf ? 0 : queue.children.size()))
      enforce(core, child);
    return;
  }
  queue.quotaDeadline = never;
  core.record({.type = Event::Type::CountdownEnd, .queue = id});
  const Units preemptable = preemptableOf(core, id);
  core.journal->step(StepKind::Search, delayOver, {.queue = id, .text = core.describe(preemptable)});
  cut(core, id, preemptable, true);
  sayExcess(core, willHold, usedBy(queue), queue.max);
  core.journal->step(StepKind::Hold, overActual(usedBy(queue), queue.max) != none ? staysOver : endsWithin,
                     {.queue = id});
}

}  // namespace

void armOnReload(Core& core, QueueId id, const Units& oldMax, Time oldDelay) {
  const QueueState& queue = core.queue(id);
  const Time delay = queue.settings.quotaDelay;
  if (delay == Time(0)) return;
  const bool same = !oldMax.empty() && sameAmounts(oldMax, queue.max);
  if (queue.max.empty() || !isAbove(queue)) {
    setDeadline(core, id, never);
  } else if (queue.quotaDeadline != never) {
    if (covers(oldMax, queue.max) || covers(queue.max, oldMax))
      setDeadline(core, id, queue.quotaDeadline + delay - oldDelay);
  } else if (exceeds(oldMax, queue.max) || (same && oldDelay == Time(0))) {
    setDeadline(core, id, core.now() + delay);
  }
}

void explainUnarmed(const Core& core, QueueId id, const Units& oldMax) {
  const QueueState& queue = core.queue(id);
  if (id == core.root || queue.max.empty() || !isAbove(queue) || queue.quotaDeadline != never ||
      sameAmounts(oldMax, queue.max))
    return;
  sayExcess(core, isOver, queue.allocated, queue.max);
  const bool delayed = queue.settings.quotaDelay > Time(0);
  if (!core.config().preemption.onQuotaChange) core.journal->because(switchOff);
  core.journal->because(delayed ? notLowered : noDelay);
  core.journal->step(StepKind::Cluster, notArmed, {.queue = id});
}

void armOnArrival(Core& core, QueueId leaf) {
  if (!core.config().preemption.onQuotaChange) return;
  for (const QueueId id : core.pathOf(leaf)) {
    const QueueState& queue = core.queue(id);
    const bool armable = queue.managed && queue.settings.quotaDelay > Time(0) && !queue.max.empty();
    if (armable && queue.quotaDeadline == never && isAbove(queue))
      setDeadline(core, id, core.now() + queue.settings.quotaDelay);
  }
}

void enforceQuotas(Core& core) {
  if (!core.config().preemption.onQuotaChange || core.now() == Time(0) || core.now() % checkInterval != Time(0)) return;
  core.enter(Action::Quota);
  enforce(core, core.root);
}

void wakeForQuotas(Core& core) {
  if (!core.config().preemption.onQuotaChange) return;
  for (const QueueState& queue : core.state->queues) {
    if (queue.quotaDeadline == never) continue;
    const Time next = core.now() + pause;
    core.wakeAt(roundedUp(isAbove(queue) ? std::max(queue.quotaDeadline, next) : next, checkInterval));
    core.decisions.countingDown = true;
  }
}

}  // namespace fairground::yunikorn
