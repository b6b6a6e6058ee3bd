// The changes that a scenario makes to the cluster. Those at time 0 are its starting state, and get no steps.
#include "core/kube/requests.h"
#include "core/sim/lifecycle.h"
#include "core/sim/world_parts.h"

namespace fairground {
namespace {

constexpr Rule policyChanges{"cluster/policy", Verdict::Info, "The scheduler's configuration changes."};
constexpr Rule nodesJoin{"cluster/nodes-join", Verdict::Info, "New in the cluster: {nodes}."};
constexpr Rule nodesChange{"cluster/nodes-change", Verdict::Info, "Changed: {nodes}."};
constexpr Rule nodesLeave{"cluster/nodes-leave", Verdict::Info,
                          "Removed from the cluster, with any pods there: {nodes}."};
constexpr Rule queueAdded{"cluster/queue-added", Verdict::Info, "The queue {queue} is created."};
constexpr Rule queueChanges{"cluster/queue-changes", Verdict::Info, "The settings of {queue} change."};
constexpr Rule queueRemoved{"cluster/queue-removed", Verdict::Info, "The queue {queue} is deleted."};
constexpr Rule objectApplied{"cluster/applied", Verdict::Info, "{text} is applied."};
constexpr Rule jobSubmitted{"cluster/submitted", Verdict::Info,
                            "{job} is submitted to {text}, needing {min:pod} at once."};
constexpr Rule groupChanges{"cluster/group-changes", Verdict::Info, "The PodGroup {job} changes."};
constexpr Rule podsArrive{"cluster/pods-arrive", Verdict::Info, "Created: {pods}."};
constexpr Rule jobDeleted{"cluster/deleted", Verdict::Info, "{text} is deleted."};
constexpr Rule jobScaled{"cluster/scaled", Verdict::Info, "{text} is scaled to {count:pod}."};
constexpr Rule admissionRefuses{"cluster/refused", Verdict::Fail, "{text}"};

template <class Phase>
std::optional<Phase> phaseNamed(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Phase>(found - names.begin()));
}

PodPhase phaseOf(const Pod& pod) {
  if (!pod.phase.empty() || pod.created)
    return phaseNamed<PodPhase>(podPhaseNames, pod.phase).value_or(PodPhase::Unknown);
  return pod.node.empty() ? PodPhase::Pending : PodPhase::Running;
}

}  // namespace

void Lifecycle::apply(Id /*slot*/, const Policy* policy) {
  if (std::exchange(cluster_.policy, policy) != nullptr) journal_.step(StepKind::Cluster, policyChanges);
}

void Lifecycle::apply(Id slot, const NodeVersion* node) {
  const NodeVersion* before = std::exchange(cluster_.nodes[slot], node);
  if (cluster_.now == Time(0)) return;
  if (node != nullptr) {
    if (before == nullptr) journal_.stepFor(slot, StepKind::Cluster, nodesJoin);
    const auto settings = [](const NodeVersion& of) {
      return std::tie(of.size, of.labels, of.spec->taints, of.spec->cordoned);
    };
    if (before != nullptr && settings(*before) != settings(*node))
      journal_.stepFor(slot, StepKind::Cluster, nodesChange);
    return;
  }
  std::vector<PodId> lost;
  for (PodId pod = 0; pod < cluster_.pods.size(); ++pod) {
    if (cluster_.pods[pod].node != slot || !cluster_.pods[pod].live()) continue;
    if (!cluster_.pods[pod].terminating || cluster_.pods[pod].firesPolicy) lost.push_back(pod);
    remove(pod);
  }
  journal_.stepFor(slot, StepKind::Cluster, nodesLeave);
  // A job answers once, however many of its pods were there.
  lost.erase(std::ranges::unique(lost, {}, [&](PodId pod) { return world_.pods[pod].job; }).begin(), lost.end());
  for (const PodId pod : lost) answerEviction(pod);
}

void Lifecycle::apply(Id slot, const QueueVersion* queue) {
  const Rule& ifThere = std::exchange(cluster_.queues[slot], queue) == nullptr ? queueAdded : queueChanges;
  if (cluster_.now > Time(0))
    journal_.step(StepKind::Cluster, queue == nullptr ? queueRemoved : ifThere, {.queue = slot});
}

void Lifecycle::apply(Id slot, const PriorityClass* priorityClass) {
  cluster_.priorityClasses[slot] = priorityClass;
  if (cluster_.now > Time(0)) journal_.step(StepKind::Cluster, objectApplied, {.text = priorityClass->name});
}

void Lifecycle::apply(Id slot, const Budget* budget) {
  cluster_.budgets[slot] = budget;
  if (cluster_.now > Time(0)) journal_.step(StepKind::Cluster, objectApplied, {.text = budget->name});
}

void Lifecycle::apply(Id slot, const Quota* quota) {
  cluster_.quotas[slot] = quota;
  Resources live;
  for (PodId id = 0; id < cluster_.pods.size(); ++id) {
    const PodKind& kind = *world_.pods[id].kind;
    if (cluster_.pods[id].live() && kind.space == quota->space) add(live, kube::quotaUsage(kind.form->spec));
  }
  cluster_.quotaUsed[slot] = quota->used.value_or(live);
  // A status that does not cover the pods in the input cannot fall when they leave.
  state_.quotaOmitsStoredPods[slot] = std::ranges::any_of(quota->hard | std::views::keys, [&](const std::string& name) {
    return amountOf(cluster_.quotaUsed[slot], name) < amountOf(live, name);
  });
  if (cluster_.now > Time(0)) journal_.step(StepKind::Cluster, objectApplied, {.text = quota->name});
}

void Lifecycle::apply(Id slot, const GroupVersion* group) {
  JobState& job = cluster_.jobs[slot];
  const bool isNew = std::exchange(job.group, group) == nullptr;
  job.created = group->created;
  job.queue = group->queue;
  if (isNew || !group->spec->phase.empty()) {
    job.phase = phaseNamed<JobPhase>(jobPhaseNames, group->spec->phase).value_or(JobPhase::Pending);
  }
  markLive(slot);

  if (!isNew) {
    journal_.step(StepKind::Cluster, groupChanges, {.job = slot});
  } else if (cluster_.now > Time(0) || (world_.jobs[slot].controller != nullptr && !group->spec->created)) {
    record({.type = Event::Type::Submit, .job = slot});
    journal_.step(StepKind::Submit, jobSubmitted, {.job = slot, .text = group->spec->queue}, group->spec->minMember);
  }
}

void Lifecycle::apply(Id slot, Change::AddPod /*arrival*/) {
  const PodInfo* info = &world_.pods[slot];
  if (info->replaces != none) remove(info->replaces);
  const Pod& stored = *info->stored;
  PodState pod{.phase = phaseOf(stored),
               .node = stored.node.empty() ? none : world_.nodeId(stored.node),
               .nominated = stored.nominatedNode.empty() ? none : world_.nodeId(stored.nominatedNode),
               .created = creationOf(world_, stored)};
  if (!stored.created && pod.node != none) pod.scheduled = cluster_.now;
  for (const Condition& condition : stored.conditions) {
    if (condition.status != "True") continue;
    if (condition.type == "PodScheduled" && condition.since) pod.scheduled = *condition.since - world_.start;
    if (condition.type == "DisruptionTarget") pod.evicted = condition.reason == "PreemptionByScheduler";
  }
  if (const auto duration = info->kind->duration; duration && pod.onNode()) {
    endAfter(pod, pod.scheduled.value_or(cluster_.now), *duration);
  }
  setPod(slot, pod);
  if (stored.deleted) {
    // Part of the grace period has passed already.
    if (stored.deletionGrace) endAfter(cluster_.pods[slot], Time(0), *stored.deleted - world_.start);
    const Time ends = cluster_.pods[slot].ends;
    if (ends != never) state_.timers.emplace(ends, slot);
    cluster_.pods[slot].firesPolicy = pod.evicted;
    terminate(slot);
  }
  markLive(info->job);
  if (cluster_.now == Time(0)) return;
  if (pod.onNode()) record({.type = Event::Type::Appear, .pod = slot, .node = pod.node});
  journal_.stepFor(slot, StepKind::Cluster, podsArrive, {.job = info->job});
}

void Lifecycle::apply(Id slot, Change::SubmitPod /*submission*/) {
  if (world_.pods[slot].replaces != none) remove(world_.pods[slot].replaces);
  if (!refusedByQuota({&slot, 1})) return apply(slot, Change::AddPod{});
  // Its PodGroup would have been made for it, and books nothing now.
  const JobId job = world_.pods[slot].job;
  if (job != none && world_.jobs[job].randomName && world_.jobs[job].owner == none) endJob(job, JobPhase::Rejected);
}

void Lifecycle::apply(Id slot, const Refusal* refusal) {
  if (slot != none) {
    endJob(slot, JobPhase::Rejected);
    record({.type = Event::Type::Reject, .job = slot, .action = "admission"});
  }
  journal_.step(slot != none ? StepKind::Refuse : StepKind::Cluster, admissionRefuses,
                {.job = slot, .text = refusal->text});
}

void Lifecycle::apply(Id slot, Change::DeleteJob /*deletion*/) {
  if (state_.controllers[slot].version == nullptr) return;
  retire(slot, JobPhase::Deleted);
  const ControllerInfo& controller = world_.controllers[slot];
  journal_.step(StepKind::Cluster, jobDeleted, {.job = controller.job, .text = controller.spec->name});
}

void Lifecycle::apply(Id slot, const Job* version) {
  const ControllerInfo& controller = world_.controllers[slot];
  ControllerState& own = state_.controllers[slot];
  if (version != controller.spec && own.version == nullptr) return;  // it has ended
  own.version = version;
  state_.toReconcile.push_back(slot);
  if (version == controller.spec) {
    for (const PodId id : controller.pods()) {
      const PodState& pod = cluster_.pods[id];
      cluster_.wanted[id] = version->behaviour().randomNames ? pod.live() : pod.phase != PodPhase::Absent;
    }
    return;
  }
  for (std::size_t i = 0; const Crew& crew : controller.crews) shrink(controller, crew, version->podsOfRole(i++));
  journal_.step(StepKind::Cluster, jobScaled, {.job = controller.job, .text = version->name}, version->podCount());
}

}  // namespace fairground
