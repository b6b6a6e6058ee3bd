// Volcano v1.15.1, pkg/controllers/job: job_controller_actions.go and state/.
#include "core/kube/requests.h"
#include "core/sim/lifecycle.h"

namespace fairground {
namespace {

constexpr Rule podsMade{"controller/pods-made", Verdict::Info, "The controller of {job} creates {pods}."};
constexpr Rule quotaRefuses{"controller/quota", Verdict::Fail,
                            "The ResourceQuota {text} refuses to let {pods} be created."};
constexpr Rule quotaEnds{"controller/gives-up", Verdict::Fail,
                         "The controller cannot create the pods of {job}, and terminates it."};
constexpr Rule jobCompletes{"controller/completed", Verdict::Info, "{job} is complete."};
constexpr Rule jobRestarts{"controller/restart", Verdict::Info,
                           "{job} answers the loss of {pod} with {text}, and must be admitted again."};
constexpr Rule retriesSpent{"controller/retries-spent", Verdict::Fail, "{job} fails, after {restarts:restart}."};
constexpr Rule policyEnds{"controller/policy-ends", Verdict::Info,
                          "{job} answers the loss of {pod} with {text}, and ends."};

}  // namespace

const Quota* Lifecycle::quotaAgainst(PodId pod) const {
  const PodKind& kind = *world_.pods[pod].kind;
  for (std::size_t i = 0; i < cluster_.quotas.size(); ++i) {
    const Quota* quota = cluster_.quotas[i];
    if (quota == nullptr || quota->space != kind.space) continue;
    for (const auto& [name, amount] : kube::quotaUsage(kind.form->spec)) {
      if (amount > 0 && quota->hard.contains(name) &&
          amount > amountOf(quota->hard, name) - amountOf(cluster_.quotaUsed[i], name)) {
        return quota;
      }
    }
  }
  return nullptr;
}

void Lifecycle::reconcile(JobId id) {
  const JobState& job = cluster_.jobs[id];
  const auto pods = world_.jobs[id].pods();
  if (job.over) liveJobsChanged_ = true;
  const auto blocked = state_.blockedByQuota.extract(id);
  if (world_.jobs[id].controller == nullptr || !job.active()) return;
  if (!pods.empty() && std::ranges::all_of(pods, [&](PodId pod) { return cluster_.pods[pod].finished(); })) {
    const bool failed = job.phase == JobPhase::Failed || job.phase == JobPhase::Rejected;
    endJob(id, failed ? job.phase : JobPhase::Completed);
    if (!failed) journal_.step(StepKind::Cluster, jobCompletes, {.job = id});
    return;
  }
  if (job.phase == JobPhase::Pending) return;  // pods are made only for an admitted PodGroup
  bool refused = false;
  for (const PodId pod : pods) {
    if (cluster_.pods[pod].phase != PodPhase::Absent) continue;
    if (const Quota* quota = quotaAgainst(pod)) {
      refused = true;
      journal_.stepFor(pod, StepKind::Cluster, quotaRefuses, {.job = id, .text = quota->name});
    } else {
      setPod(pod, {.phase = PodPhase::Pending, .created = cluster_.now});
      journal_.stepFor(pod, StepKind::Cluster, podsMade, {.job = id});
    }
  }
  if (!refused) return;
  const Time since = blocked ? blocked.mapped() : cluster_.now;
  if (since + quotaPatience > cluster_.now) {
    state_.blockedByQuota[id] = since;
  } else {
    endJob(id, JobPhase::Failed);
    journal_.step(StepKind::Cluster, quotaEnds, {.job = id});
  }
}

void Lifecycle::deletePods(JobId job, std::optional<std::string_view> role, bool finishedToo) {
  for (const PodId id : world_.jobs[job].pods()) {
    PodState& pod = cluster_.pods[id];
    if (role && world_.pods[id].kind->role != role) continue;
    pod.firesPolicy = false;
    if (pod.terminating || (pod.finished() && !finishedToo)) continue;
    if (pod.onNode()) {
      record({.type = Event::Type::Terminate, .pod = id, .node = pod.node});
      terminate(id);
    } else {
      remove(id);
    }
  }
}

void Lifecycle::endJob(JobId job, JobPhase phase) {
  cluster_.jobs[job].phase = phase;
  cluster_.jobs[job].over = true;
  changed_ = liveJobsChanged_ = true;
  record({.type = Event::Type::End, .job = job, .action = nameOf(phase)});
  deletePods(job, std::nullopt, false);
}

// The PodEvicted policy, which fires when a pod that the controller did not delete is gone.
void Lifecycle::answerEviction(PodId pod) {
  const PodInfo& info = world_.pods[pod];
  const std::string_view action = info.kind->onEviction;
  if (action.empty() || !cluster_.jobs[info.job].active()) return;
  JobState& job = cluster_.jobs[info.job];
  const Subjects about{.job = info.job, .pod = pod, .text = action};
  if (!action.starts_with("Restart")) {
    endJob(info.job, action == "CompleteJob" ? JobPhase::Completed : JobPhase::Failed);
    journal_.step(StepKind::Cluster, policyEnds, about);
  } else if (++job.restarts >= world_.jobs[info.job].controller->maxRetry) {
    endJob(info.job, JobPhase::Failed);
    journal_.step(StepKind::Cluster, retriesSpent, about, job.restarts);
  } else {
    // Every kind of restart replaces the PodGroup.
    record({.type = Event::Type::Restart, .job = info.job, .action = action});
    if (action == "RestartJob") deletePods(info.job, std::nullopt, true);
    if (action == "RestartTask") deletePods(info.job, info.kind->role, true);
    job.phase = job.group->spec->phase.empty() ? JobPhase::Pending : JobPhase::Accepted;
    job.created = cluster_.now;
    journal_.step(StepKind::Cluster, jobRestarts, about);
  }
}

}  // namespace fairground
