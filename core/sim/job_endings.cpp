// How controllers delete pods, and answer evictions. Volcano v1.15.1: pkg/controllers/job/state. Kubernetes 1.35,
// pkg/controller: controller_utils.go and job/backoff_utils.go.
#include "core/sim/lifecycle.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

constexpr Rule jobRestarts{"controller/restart", Verdict::Info,
                           "{job} answers the loss of {pod} with {text}, and must be admitted again."};
constexpr Rule retriesSpent{"controller/retries-spent", Verdict::Fail, "{job} fails, after {restarts:restart}."};
constexpr Rule policyEnds{"controller/policy-ends", Verdict::Info,
                          "{job} answers the loss of {pod} with {text}, and ends."};
constexpr Rule backoffSpent{"controller/backoff-limit", Verdict::Fail,
                            "{job} fails: {failures:eviction} are more than its backoffLimit allows."};

bool countsEvictions(const Job& job) { return job.kind == "BatchJob" && job.onEviction.empty(); }

}  // namespace

void Lifecycle::deletePod(PodId id) {
  PodState& pod = cluster_.pods[id];
  pod.firesPolicy = false;
  if (pod.terminating) return;
  if (!pod.onNode()) return remove(id);
  record({.type = Event::Type::Terminate, .pod = id, .node = pod.node});
  terminate(id);
}

// Pods with random names go if they are not running, and then the newest. Others go from the last.
void Lifecycle::shrink(const ControllerInfo& controller, const Crew& crew, int pods) {
  std::vector<PodId> wanted;
  std::ranges::copy_if(crew.slots, std::back_inserter(wanted), [&](PodId pod) { return cluster_.wanted[pod]; });
  if (controller.spec->behaviour().randomNames) {
    std::ranges::stable_sort(wanted, {}, [&](PodId id) {
      const PodState& pod = cluster_.pods[id];
      return std::tuple(pod.node == none, pod.phase == PodPhase::Absent, pod.scheduled.value_or(pod.created));
    });
  }
  for (const PodId pod : wanted | std::views::drop(pods)) {
    cluster_.wanted[pod] = false;
    deletePod(pod);
  }
}

void Lifecycle::endJob(JobId job, JobPhase phase) {
  cluster_.jobs[job].phase = phase;
  cluster_.jobs[job].over = true;
  changed_ = state_.liveJobsChanged = true;
}

void Lifecycle::retire(ControllerId id, JobPhase phase) {
  const ControllerInfo& controller = world_.controllers[id];
  state_.controllers[id].version = nullptr;
  state_.stalled.erase(id);
  if (controller.ownsJob) {
    endJob(controller.job, phase);
    record({.type = Event::Type::End, .job = controller.job, .action = nameOf(phase)});
  }
  for (const PodId pod : controller.pods()) {
    cluster_.wanted[pod] = false;
    if (!cluster_.pods[pod].finished()) deletePod(pod);
  }
}

// A batch Job waits 10 s after a failed pod, and twice as long after each further one, up to 10 minutes.
void Lifecycle::countEviction(PodId pod) {
  constexpr int longestStreak = 7;
  const ControllerId id = world_.pods[pod].controller;
  if (id == none || !countsEvictions(*world_.controllers[id].spec)) return;
  ControllerState& own = state_.controllers[id];
  ++own.restarts;
  own.streak = std::min(own.streak + 1, longestStreak);
  own.resumesAt = cluster_.now + std::chrono::seconds(std::min(5 << own.streak, 600));
}

bool Lifecycle::failsOnEvictions(ControllerId id) {
  const ControllerState& own = state_.controllers[id];
  if (!countsEvictions(*own.version) || own.restarts < own.version->maxRetry) return false;
  retire(id, JobPhase::Failed);
  journal_.step(StepKind::Cluster, backoffSpent, {.job = world_.controllers[id].job}, own.restarts);
  return true;
}

// The PodEvicted policy, which fires when a pod that the controller did not delete is gone.
void Lifecycle::answerEviction(PodId pod) {
  const PodInfo& info = world_.pods[pod];
  if (info.controller == none || info.job == none) return;
  const ControllerInfo& controller = world_.controllers[info.controller];
  ControllerState& own = state_.controllers[info.controller];
  const Crew& crew = controller.crews[info.crew];
  const std::string_view action = crew.onEviction;
  if (action.empty() || own.version == nullptr) return;
  const Subjects about{.job = info.job, .pod = pod, .text = action};
  if (!action.starts_with("Restart")) {
    retire(info.controller, action == "CompleteJob" ? JobPhase::Completed : JobPhase::Failed);
    return journal_.step(StepKind::Cluster, policyEnds, about);
  }
  if (++own.restarts >= own.version->maxRetry) {
    retire(info.controller, JobPhase::Failed);
    return journal_.step(StepKind::Cluster, retriesSpent, about, own.restarts);
  }
  record({.type = Event::Type::Restart, .job = info.job, .action = action});
  for (const PodId other : controller.pods()) {
    if (action == "RestartJob" || (action == "RestartTask" && world_.pods[other].crew == info.crew)) deletePod(other);
  }
  // Every kind of restart replaces the PodGroup.
  if (controller.ownsJob) {
    JobState& job = cluster_.jobs[info.job];
    job.phase = schedulerNamed(world_.scenario->scheduler).placesJobs() ? JobPhase::Accepted : JobPhase::Pending;
    job.created = cluster_.now;
  }
  journal_.step(StepKind::Cluster, jobRestarts, about);
}

}  // namespace fairground
