// How controllers make pods. Volcano v1.15.1: pkg/controllers/job/job_controller_actions.go. Kubernetes 1.35,
// pkg/controller: replicaset/replica_set.go, statefulset/stateful_set_control.go and job/job_controller.go.
#include "core/kube/requests.h"
#include "core/kube/validation.h"
#include "core/sim/lifecycle.h"

namespace fairground {
namespace {

constexpr Rule podsMade{"controller/pods-made", Verdict::Info, "The controller of {job} creates {pods}."};
constexpr Rule podsRefused{"controller/pods-refused", Verdict::Fail, "Kubernetes refuses to create {pods}. {text}"};
constexpr Rule quotaRefuses{"controller/quota", Verdict::Fail,
                            "The ResourceQuota {text} refuses to let {pods} be created."};
constexpr Rule quotaFull{"controller/quota-full", Verdict::Fail,
                         "It allows {hard:number} of {text}; {used:number} are taken, and a pod needs {more:number}"};
constexpr Rule quotaUnstated{"controller/quota-unstated", Verdict::Fail,
                             "It limits {text}, which every container must then state"};
constexpr Rule quotaEnds{"controller/gives-up", Verdict::Fail,
                         "The controller cannot create the pods of {job}, and terminates it."};
constexpr Rule awaitsRole{"controller/after", Verdict::Fail,
                          "{pods} cannot be created until {needed:pod} of the role {text} can run."};
constexpr Rule awaitsTurn{
    "controller/in-order", Verdict::Fail,
    "{pods} cannot be created until {pod} is ready: the StatefulSet's podManagementPolicy is OrderedReady."};
constexpr Rule awaitsRoom{"controller/at-once", Verdict::Fail,
                          "{pods} cannot be created yet: the Job's parallelism allows {most:pod} at once."};
constexpr Rule backsOff{"controller/back-off", Verdict::Fail,
                        "The Job counts an eviction as a failure, and creates no pod until {until:clock}."};
constexpr Rule jobCompletes{"controller/completed", Verdict::Info, "{job} is complete."};

// Volcano's controller retries a refused pod 15 times, backing off from 5 ms, and then terminates the job.
constexpr Time refusalPatience = std::chrono::seconds(164);

bool isReady(const PodState& pod) {
  return pod.phase == PodPhase::Succeeded || (pod.phase == PodPhase::Running && !pod.terminating);
}

}  // namespace

bool Lifecycle::refusedByQuota(std::span<const PodId> pods) {
  const PodInfo& pod = world_.pods[pods.front()];
  const PodSpec& spec = pod.kind->form->spec;
  // A job in the short form has no containers to state anything in.
  const bool written = pod.controller == none || !world_.controllers[pod.controller].spec->kind.empty();
  for (std::size_t i = 0; i < cluster_.quotas.size(); ++i) {
    const Quota* quota = cluster_.quotas[i];
    if (quota == nullptr || quota->space != pod.kind->space) continue;
    const auto refuse = [&] {
      journal_.stepOfAll(pods, StepKind::Cluster, quotaRefuses, {.job = pod.job, .text = quota->name});
      return true;
    };
    if (const std::string_view name = kube::unstatedFor(*quota, spec); written && !name.empty()) {
      journal_.because(quotaUnstated, {.text = name});
      return refuse();
    }
    const Resources usage = kube::quotaUsage(spec);
    for (const auto& [name, hard] : quota->hard) {
      const Amount used = amountOf(cluster_.quotaUsed[i], name);
      const Amount more = amountOf(usage, name);
      if (more == 0 || more <= hard - used) continue;
      const auto units = [&](Amount amount) { return static_cast<double>(amount) / static_cast<double>(unitOf(name)); };
      journal_.because(quotaFull, {.text = name}, units(hard), units(used), units(more));
      return refuse();
    }
  }
  return false;
}

// Marks as wanted as many slots as the role has pods.
void Lifecycle::fillSlots(const ControllerInfo& controller, const Crew& crew, int pods) {
  const bool replacesAtOnce = controller.spec->behaviour().replacesAtOnce && crew.onEviction.empty();
  for (const PodId pod : crew.slots) {
    if (replacesAtOnce && cluster_.pods[pod].terminating) cluster_.wanted[pod] = false;
    if (cluster_.wanted[pod]) --pods;
  }
  for (auto pod = crew.slots.begin(); pod != crew.slots.end() && pods > 0; ++pod) {
    if (cluster_.wanted[*pod] || cluster_.pods[*pod].phase != PodPhase::Absent) continue;
    cluster_.wanted[*pod] = true;
    --pods;
  }
}

bool Lifecycle::awaitsRoles(ControllerId id, const Crew& crew, std::span<const PodId> missing) {
  const ControllerInfo& controller = world_.controllers[id];
  const Job& job = *state_.controllers[id].version;
  for (const std::string& name : crew.after) {
    const auto index = static_cast<std::size_t>(std::ranges::find(job.roles, name, &Role::name) - job.roles.begin());
    const Role& role = job.roles.at(index);
    const int needed = job.behaviour().by == Operator::Volcano ? role.min.value_or(role.pods) : role.pods;
    const auto ready = [&](PodId pod) { return isReady(cluster_.pods[pod]); };
    if (std::ranges::count_if(controller.crews[index].slots, ready) >= needed) continue;
    journal_.stepOfAll(missing, StepKind::Cluster, awaitsRole, {.job = controller.job, .text = name}, needed);
    return true;
  }
  return false;
}

Lifecycle::Progress Lifecycle::makePods(ControllerId id, const Crew& crew) {
  const ControllerState& own = state_.controllers[id];
  const Job& job = *own.version;
  Subjects about{.job = world_.controllers[id].job, .text = crew.refusal};
  std::vector<PodId> missing;
  std::size_t active = 0;
  for (const PodId pod : crew.slots) {
    if (!cluster_.wanted[pod]) continue;
    if (cluster_.pods[pod].phase == PodPhase::Absent) missing.push_back(pod);
    if (cluster_.pods[pod].live()) ++active;
    if (about.pod == none && !isReady(cluster_.pods[pod])) about.pod = pod;
  }
  if (missing.empty()) return Progress::Done;
  if (awaitsRoles(id, crew, missing)) return Progress::Waiting;
  if (!crew.refusal.empty()) {
    journal_.stepOfAll(missing, StepKind::Cluster, podsRefused, {.job = about.job, .text = about.text});
    return Progress::Refused;
  }
  if (own.resumesAt > cluster_.now) {
    journal_.step(StepKind::Cluster, backsOff, {.job = about.job}, own.resumesAt.count());
    return Progress::Waiting;
  }
  const auto most = static_cast<std::size_t>(job.atOnce.value_or(std::numeric_limits<int>::max()));
  for (std::span<const PodId> left = missing; !left.empty(); left = left.subspan(1), ++active) {
    if (job.inOrder && left.front() != about.pod) {
      journal_.stepOfAll(left, StepKind::Cluster, awaitsTurn, {.job = about.job, .pod = about.pod});
      return Progress::Waiting;
    }
    if (active >= most) {
      journal_.stepOfAll(left, StepKind::Cluster, awaitsRoom, {.job = about.job}, most);
      return Progress::Waiting;
    }
    if (refusedByQuota(left)) return Progress::Refused;
    setPod(left.front(), {.phase = PodPhase::Pending, .created = cluster_.now});
    journal_.stepFor(left.front(), StepKind::Cluster, podsMade, {.job = about.job});
  }
  return Progress::Done;
}

void Lifecycle::reconcile(ControllerId id) {
  const ControllerInfo& controller = world_.controllers[id];
  ControllerState& own = state_.controllers[id];
  const Time refusedSince = std::exchange(own.refusedSince, never);
  state_.stalled.erase(id);
  if (own.version == nullptr) return;
  const Journal::Quiet quiet(journal_, controller.job == none);
  if (failsOnEvictions(id)) return;

  int wanted = 0;
  int finished = 0;
  for (std::size_t i = 0; const Crew& crew : controller.crews) {
    wanted += own.version->podsOfRole(i);
    fillSlots(controller, crew, own.version->podsOfRole(i++));
    for (const PodId pod : crew.slots)
      finished += static_cast<int>(cluster_.wanted[pod] && cluster_.pods[pod].finished());
  }
  const JobPhase phase = controller.job != none ? cluster_.jobs[controller.job].phase : JobPhase::Absent;
  if (wanted > 0 && finished >= wanted) {
    const bool failed = phase == JobPhase::Failed || phase == JobPhase::Rejected;
    retire(id, failed ? phase : JobPhase::Completed);
    if (!failed && controller.ownsJob) journal_.step(StepKind::Cluster, jobCompletes, {.job = controller.job});
    return;
  }
  if (controller.awaitsAdmission && phase == JobPhase::Pending) return;

  Progress progress = Progress::Done;
  for (const Crew& crew : controller.crews) progress = std::max(progress, makePods(id, crew));
  if (progress == Progress::Done) return;
  state_.stalled[id] = own.resumesAt > cluster_.now ? own.resumesAt : never;
  if (progress != Progress::Refused || controller.spec->behaviour().by != Operator::Volcano) return;
  own.refusedSince = std::min(refusedSince, cluster_.now);
  if (state_.stalled[id] = own.refusedSince + refusalPatience; state_.stalled[id] > cluster_.now) return;
  retire(id, JobPhase::Failed);
  journal_.step(StepKind::Cluster, quotaEnds, {.job = controller.job});
}

}  // namespace fairground
