// YuniKorn v1.9.0, pkg/scheduler/objects: TryAllocate in queue.go, and tryAllocate in application.go.
#include "core/yunikorn/accounts.h"
#include "core/yunikorn/applications.h"
#include "core/yunikorn/cycle/passes.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/preemption/between_queues.h"
#include "core/yunikorn/queues.h"
#include "core/yunikorn/shim.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule queueBusy{"queue/applications", Verdict::Fail,
                         "{queue} counts {running:application} as running, and its maxapplications is {limit:number}"};
constexpr Rule podBound{"allocate/bound", Verdict::Pass, "YuniKorn binds {pod} to {node}."};
constexpr Rule placeholderBound{"allocate/placeholder", Verdict::Pass,
                                "The placeholder {pod} takes room on {node} for {job}."};
constexpr Rule requiresNode{"allocate/required-node", Verdict::Info, "As a DaemonSet's pod, it requires {node}"};
constexpr Rule reservationsCancelled{"allocate/cancelled", Verdict::Info, "That cancels the reservation of {pods}"};
constexpr Rule nodeKept{"allocate/reserved", Verdict::Pass,
                        "{pod} fits no node now, so YuniKorn keeps {node} free for it."};
constexpr Rule stalls{"allocate/stalls", Verdict::Fail, "{pod} can never fit {node}, the node that it requires."};
constexpr Rule endsEveryCycle{"allocate/ends-every-cycle", Verdict::Defect,
                              "Each try to reserve the node ends the cycle, so no pod behind this one is tried"};

constexpr int preemptionsPerCycle = 10;

// One leaf's turn.
class Turn {
 public:
  Turn(Core& core, QueueId leaf)
      : core_(core),
        leaf_(core.queue(leaf)),
        headroom_(headroomOf(core, leaf)),
        mayPreempt_(mayEverPreempt(core, leaf)),
        turn_(++core.turns),
        // Otherwise a visit that starts nothing may still count a failure, try to preempt or settle a group.
        skipsIdle_(!mayPreempt_ && leaf_.settings.backoff == 0 && !core.catalog.anyLimits &&
                   core.catalog.setups.size() == 1) {}

  Result visit(JobId job) {
    if (!isIdle(core_.waiter(job))) return tryApplication(job);
    core_.stuckApplications[job] = core_.epoch;
    return Result::Nothing;
  }

  bool allStuck = true;

 private:
  // Whether trying it would do nothing at all, as with another of its shape earlier in this turn.
  bool isIdle(const Waiter& waiter) const {
    return waiter.shape != none && core_.idleShapes[waiter.shape] == turn_ &&
           core_.now() - waiter.youngest > reservationDelay;
  }

  void noteIfIdle(PodId pod) const {
    const Id shape = core_.shapeOf(pod);
    const bool nowhere = core_.stuckShapes[shape] == core_.epoch && core_.unreservableShapes[shape] == core_.epoch;
    if (nowhere || overLimit(core_.size(pod), headroom_) != none) core_.idleShapes[shape] = turn_;
  }

  Result tryApplication(JobId job) {
    const std::uint64_t epoch = core_.epoch;
    Application& app = core_.app(job);
    stuck_ = true;
    Result result = Result::Nothing;
    if (isHeldBack(job)) {
      // Nothing but an exit, which is a change, lifts this.
    } else if (core_.now() < app.pausedUntil) {
      if (app.awaitsTime || app.pausedIn != core_.state->version) core_.wakeAt(app.pausedUntil);
    } else {
      const Time wakeAt = std::exchange(core_.decisions.wakeAt, never);
      result = tryAsks(job);
      app.awaitsTime = core_.decisions.wakeAt != never;
      core_.wakeAt(wakeAt);
    }
    if (result == Result::Nothing && stuck_) core_.stuckApplications[job] = core_.epoch;
    allStuck = allStuck && stuck_;
    if (core_.epoch != epoch) turn_ = ++core_.turns;  // what was idle may no longer be
    if (result == Result::Nothing && skipsIdle_) noteIfIdle(asksOf(core_, job).front());
    return result;
  }

  bool isHeldBack(JobId job) const {
    const Journal::Quiet quiet(*core_.journal);
    return heldBack(core_, job);
  }

  Result tryAsks(JobId job) {
    const Units accountHeadroom = accountHeadroomOf(core_, job);
    const std::int64_t patience = leaf_.settings.backoff;
    std::int64_t failures = 0;
    for (const PodId pod : asksOf(core_, job)) {
      if (patience > 0 && failures >= patience) {
        core_.app(job).pausedUntil = core_.now() + leaf_.settings.backoffDelay;
        core_.app(job).pausedIn = core_.state->version;
        break;
      }
      if (core_.ask(pod).stage != Ask::Stage::Pending) continue;
      const Barrier barrier = barrierFor(core_, pod, accountHeadroom, headroom_);
      if (barrier == Barrier::QueueQuota && preempts(pod, false)) return Result::Reserved;
      if (barrier != Barrier::None) continue;
      const bool pinned = core_.traits(pod).pinned;
      if (const Result result = pinned ? tryRequiredNode(pod) : tryNodes(pod); result != Result::Nothing) return result;
      if (pinned) continue;
      if (preempts(pod, true)) return Result::Reserved;
      ++failures;
    }
    return Result::Nothing;
  }

  void explainTurn(PodId pod) const {
    core_.enter(Action::Allocate);
    explainQueueTurn(core_);
    explainApplicationTurn(core_, core_.jobOf(pod));
  }

  Result keepFree(PodId pod, NodeId node) const {
    if (reserve(core_, pod, node)) {
      core_.journal->step(StepKind::Pipeline, nodeKept, core_.about(pod, node));
    } else {
      core_.journal->because(endsEveryCycle);
      core_.journal->step(StepKind::Refuse, stalls, core_.about(pod, node));
    }
    markStarting(core_, core_.jobOf(pod));
    return Result::Reserved;
  }

  Result tryRequiredNode(PodId pod) const {
    const NodeId node = core_.traits(pod).pin;
    if (node == none || core_.node(node).version == nullptr) return Result::Nothing;
    explainTurn(pod);
    core_.journal->because(requiresNode, {.node = node});
    for (const PodId other : std::vector(core_.node(node).reservations)) {
      if (core_.traits(other).pinned) continue;
      unreserve(core_, other);
      core_.journal->becauseOf(other, reservationsCancelled);
    }
    if (takes(core_, node, pod)) return start(core_, pod, node);
    return core_.ask(pod).reservedNode != none ? Result::Nothing : keepFree(pod, node);
  }

  Result tryNodes(PodId pod) {
    if (const NodeId node = firstNodeFor(core_, pod); node != none) {
      explainTurn(pod);
      explainFirstNode(core_, node);
      return start(core_, pod, node);
    }
    const Ask& ask = core_.ask(pod);
    if (ask.reservedNode != none) return Result::Nothing;
    if (core_.now() - ask.created <= reservationDelay) {
      core_.wakeAt(ask.created + reservationDelay + Time(1));
      return Result::Nothing;
    }
    const Id shape = core_.shapeOf(pod);
    if (core_.unreservableShapes[shape] == core_.epoch) return Result::Nothing;
    explainTurn(pod);
    if (core_.journal->detailed()) explainNoNode(core_, pod);
    if (const NodeId node = nodeToReserve(core_, pod, *core_.chooser); node != none) return keepFree(pod, node);
    // Any allocation can make another node the closest fit.
    stuck_ = stuck_ && core_.unreservableShapes[shape] == core_.epoch;
    return Result::Nothing;
  }

  bool preempts(PodId pod, bool nodesTried) {
    if (!mayPreempt_) return false;  // which spares a cycle for each try
    Ask& ask = core_.ask(pod);
    const Version version = core_.state->version;
    const Time due = std::max(mayPreemptFrom(core_, pod), ask.triedAt + preemptionInterval);
    if (core_.now() < due) {
      core_.wakeAt(ask.triedIn != version ? due : std::max(due, ask.worthTryingAt));
      return false;
    }
    if (attemptsLeft_ == 0) {
      core_.crowded = true;
      stuck_ = false;
      return false;
    }
    --attemptsLeft_;
    ask.triedAt = core_.now();
    if (std::exchange(ask.triedIn, version) != version) ask.unluckyTries = 0;
    const bool succeeds = preemptFor(core_, pod, nodesTried);
    if (succeeds) markStarting(core_, core_.jobOf(pod));
    core_.wakeAt(succeeds ? never : ask.worthTryingAt);
    return succeeds;
  }

  Core& core_;
  const QueueState& leaf_;
  Units headroom_;
  bool mayPreempt_;
  std::uint64_t turn_;
  bool skipsIdle_;
  int attemptsLeft_ = preemptionsPerCycle;
  bool stuck_ = true;
};

void catchUp(Core& core, JobId job, Time backoffDelay) {
  Application& app = core.app(job);
  const Version version = core.state->version;
  // To the last of the moments `from`, `from + period` and so on that lies before now.
  const auto latest = [&](Time from, Time period) {
    return from + period > core.state->lastCycle ? from + (core.now() - Time(1) - from) / period * period : from;
  };
  Time interval = preemptionInterval;
  if (app.pausedIn == version) {
    const Time period = roundedUp(backoffDelay, pause);
    app.pausedUntil = latest(app.pausedUntil - backoffDelay, period) + backoffDelay;
    interval = roundedUp(interval, period);
  }
  for (const PodId pod : asksOf(core, job)) {
    Ask& ask = core.ask(pod);
    if (ask.triedIn == version) ask.triedAt = latest(ask.triedAt, interval);
  }
}

}  // namespace

bool heldBack(Core& core, JobId job) {
  const bool admitted = accountsAdmit(core, job);  // asked of every application, which settles its group
  if (core.app(job).state != AppState::Accepted) return false;
  const QueueId full = fullOfApplications(core, job);
  if (full == none) return !admitted;
  const QueueState& queue = core.queue(full);
  core.journal->because(queueBusy, {.queue = full}, queue.running + std::ssize(queue.starting), queue.maxApplications);
  return true;
}

Barrier barrierFor(const Core& core, PodId pod, const Units& accountHeadroom, const Units& headroom) {
  const auto& unspent = core.app(core.jobOf(pod)).unspent;
  const auto group =
      unspent.empty() || core.isPlaceholder(pod) ? unspent.end() : unspent.find(core.traits(pod).taskGroup);
  if (group != unspent.end() && group->second > 0) return Barrier::AwaitsPlaceholder;
  if (overLimit(core.size(pod), accountHeadroom) != none) return Barrier::UserQuota;
  return overLimit(core.size(pod), headroom) != none ? Barrier::QueueQuota : Barrier::None;
}

Result start(Core& core, PodId pod, NodeId node) {
  allocate(core, pod, node);
  markStarting(core, core.jobOf(pod));
  bind(core, pod);
  core.journal->step(StepKind::Commit, core.isPlaceholder(pod) ? placeholderBound : podBound, core.about(pod, node));
  submitWithheld(core, core.jobOf(pod));
  return Result::Allocated;
}

Result allocateNext(Core& core) {
  const auto hopefulQueue = [&](QueueId id) { return core.stuckQueues[id] != core.epoch; };
  const auto hopefulJob = [&](JobId job) { return core.stuckApplications[job] != core.epoch; };
  return descend(core, core.root, *core.chooser, hopefulQueue, [&](QueueId leaf) {
    const std::uint64_t epoch = core.epoch;
    Turn turn(core, leaf);
    const Result result =
        amongApplications(core, leaf, *core.chooser, hopefulJob, [&](JobId job) { return turn.visit(job); });
    if (result == Result::Nothing && turn.allStuck) core.stuckQueues[leaf] = epoch;
    return result;
  });
}

void catchUpOnRetries(Core& core) {
  if (core.now() - core.state->lastCycle <= pause) return;
  for (QueueId id = 0; id < core.state->queues.size(); ++id) {
    const QueueState& queue = core.queue(id);
    if (queue.waiting.empty() || (queue.settings.backoff == 0 && !mayEverPreempt(core, id))) continue;
    for (const JobId job : queue.waiting | std::views::values) catchUp(core, job, queue.settings.backoffDelay);
  }
}

}  // namespace fairground::yunikorn
