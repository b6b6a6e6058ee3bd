// YuniKorn v1.9.0, pkg/scheduler: scheduler.go, and schedule in context.go.
#include "core/yunikorn/engine.h"

#include "core/yunikorn/applications.h"
#include "core/yunikorn/cycle/passes.h"
#include "core/yunikorn/preemption/quota.h"
#include "core/yunikorn/queues.h"
#include "core/yunikorn/shim.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule noPreemption{"omitted/preemption", Verdict::Fail,
                            "Preemption is disabled, so nothing is evicted from another queue"};
constexpr Rule guaranteeSet{"share/guaranteed", Verdict::Info,
                            "It is guaranteed {guaranteed:amount}. That holds nothing back: it may preempt up to this"};
constexpr Rule maxSet{"share/max", Verdict::Info, "Its own max is {max:amount}"};
constexpr Rule maxInherited{"share/max-above", Verdict::Info,
                            "A queue above it, or the cluster, limits it to {max:amount}"};

void reckonLimits(Journal& journal, QueueId queue) {
  const QueueLimits& limits = journal.limits[queue];
  for (const ResourceId resource : limits.deserved.named() | limits.ceiling.named()) {
    if (limits.deserved.has(resource)) journal.reckon(guaranteeSet, queue, resource, limits.deserved[resource]);
    if (limits.ownCeiling.has(resource)) journal.reckon(maxSet, queue, resource, limits.ownCeiling[resource]);
    if (limits.ceiling.has(resource) &&
        (!limits.ownCeiling.has(resource) || limits.ceiling[resource] < limits.ownCeiling[resource]))
      journal.reckon(maxInherited, queue, resource, limits.ceiling[resource]);
  }
}

constexpr Rule wakes{"open/begins", Verdict::Info, "YuniKorn has {asks:pending ask} and {nodes:node}."};
constexpr Rule restsIdle{"close/idle", Verdict::Info, "YuniKorn can do nothing more for now."};
constexpr Rule restsDone{"close/done", Verdict::Info, "Nothing is pending."};
constexpr Rule restsOnReservation{"close/reserved", Verdict::Info, "After a reservation, YuniKorn pauses for 100 ms."};

class YuniKornEngine final : public Engine {
 public:
  explicit YuniKornEngine(const World& world) : core_(world) {}

  void observe(Cluster& cluster, Journal& journal, Chooser& chooser) override {
    core_.attach(cluster, journal, chooser);
    if (journal.detailed()) std::ranges::transform(actionChoices, std::back_inserter(journal.actions), &Choice::name);
    catchUpOnRetries(core_);
    versionAtRest_ = core_.state->version;
    guarded([&] {
      runTimers(core_);
      if (core_.state->setup != nullptr) sweepQueues(core_);
      deliverChanges(core_);
    });
  }

  Decisions runCycle(Cluster& /*cluster*/, Journal& journal, Chooser& /*chooser*/) override {
    guarded([&] {
      open();
      enforceQuotas(core_);
      const Result last = schedule();
      const bool pending = core_.queue(core_.root).pendingAsks > 0;
      const bool reserved = last == Result::Reserved && core_.state->version != versionBeforeLast_;
      if (!reserved) explainWaiting(core_);
      journal.enterAction(-1);
      journal.step(StepKind::Close, reserved ? restsOnReservation : pending ? restsIdle : restsDone);
      planWaking();
    });
    return std::move(core_.decisions);
  }

 private:
  void guarded(const auto& work) {
    try {
      if (core_.decisions.crash.empty()) work();
    } catch (const Crash& crash) {
      core_.trail.clear();
      core_.decisions.crash = crash.why;
    }
  }

  void open() {
    Journal& journal = *core_.journal;
    if (!journal.detailed()) return;
    for (QueueId id = 0; id < core_.state->queues.size(); ++id) {
      const QueueState& queue = core_.queue(id);
      if (!queue.exists) continue;
      journal.share(id, queue.share);
      journal.limits[id] = {.deserved = core_.amountsOf(queue.guaranteed),
                            .ceiling = core_.amountsOf(maxOf(core_, id)),
                            .ownCeiling = core_.amountsOf(queue.max),
                            .state = queue.draining ? "Draining" : "",
                            .deadline = core_.config().preemption.onQuotaChange ? queue.quotaDeadline : never};
      reckonLimits(journal, id);
    }
    if (!core_.config().preemption.betweenQueues)
      journal.omissions.push_back({.kind = Omission::Kind::Evicting, .fact = {.rule = &noPreemption}});
    journal.enterAction(-1);
    journal.step(StepKind::Open, wakes, {}, core_.queue(core_.root).pendingAsks, core_.state->nodeOrder.size());
  }

  // One of YuniKorn's own cycles. Only an allocation in the first pass keeps the others from running.
  Result runPasses() {
    versionBeforeLast_ = core_.state->version;
    core_.crowded = false;
    if (core_.queue(core_.root).max.empty()) return Result::Nothing;
    for (const auto pass : {allocateReserved, replacePlaceholder, allocateNext}) {
      if (const Result result = pass(core_); result != Result::Nothing) return result;
    }
    return Result::Nothing;
  }

  Result schedule() {
    for (;;) {
      const Result result = runPasses();
      if (result != Result::Allocated && !removeLeaving(core_)) return result;
    }
  }

  void planWaking() {
    // With this many, the asks at the head of a queue use every attempt, for ever.
    constexpr int mostCrowded = 2 * preemptionInterval / pause;
    Partition& state = *core_.state;
    const bool changed = state.version != versionAtRest_;
    state.crowdedCycles = core_.crowded && !changed ? state.crowdedCycles + 1 : 0;
    state.lastCycle = core_.now();
    if (changed || (core_.crowded && state.crowdedCycles <= mostCrowded)) core_.wakeAt(core_.now() + pause);
    runTimers(core_);
    sweepQueues(core_);
    wakeForQuotas(core_);
  }

  Core core_;
  Version versionAtRest_ = 0;
  Version versionBeforeLast_ = 0;
};

}  // namespace

std::unique_ptr<Engine> startEngine(const World& world) { return std::make_unique<YuniKornEngine>(world); }

}  // namespace fairground::yunikorn
