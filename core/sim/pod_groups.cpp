#include "core/sim/pod_groups.h"

#include <algorithm>

#include "core/kube/requests.h"
#include "core/model/well_known.h"

namespace fairground {
namespace {

int minimumOf(const Role& role) { return role.min.value_or(role.pods); }

// Adds up pods until a gang's minimum is met.
class Tally {
 public:
  explicit Tally(int members) : left_(members) {}

  void take(int pods, const Resources& each) {
    const int count = std::min(pods, left_);
    if (count <= 0) return;
    add(total, each, count);
    left_ -= count;
  }

  bool met() const { return left_ <= 0; }

  Resources total;

 private:
  int left_;
};

std::vector<Role> rolesByPriority(const Job& job, const Admission& admission) {
  std::vector<Role> roles = job.allRoles();
  std::ranges::stable_sort(roles, std::greater{}, [&](const Role& role) { return admission.priorityOf(job, role); });
  return roles;
}

// Volcano v1.15.1, pkg/controllers/job/job_controller_actions.go. It reads the templates before admission, so an
// amount given only as a limit is left out.
void fillForVolcano(PodGroup& group, const Job& job, const Admission& admission) {
  const std::vector<Role> roles = rolesByPriority(job, admission);
  int roleMinimums = 0;
  for (const Role& role : roles) roleMinimums += group.minTaskMember[role.name] = minimumOf(role);
  group.minMember = job.min.value_or(0) > 0 ? job.min.value_or(0) : roleMinimums;
  const auto first = [&](const Role& role) { return group.minMember >= roleMinimums ? minimumOf(role) : role.pods; };
  Tally tally(group.minMember);
  for (const Role& role : roles) tally.take(first(role), kube::quotaUsage(specOf(job, role)));
  for (const Role& role : roles) {
    if (!tally.met()) tally.take(role.pods - first(role), kube::quotaUsage(specOf(job, role)));
  }
  group.minResources = std::move(tally.total);
}

// Volcano v1.15.1, pkg/controllers/podgroup/pg_controller_handler.go.
void fillFromPod(PodGroup& group, const PodTemplate& pod, int members) {
  group.minMember = members;
  add(group.minResources.emplace(), kube::quotaUsage(pod.spec), members);
  group.priorityClass = pod.spec.priorityClass;
  if (const std::string* queue = lookUp(pod.annotations, keys::queue)) group.queue = *queue;
  copyKey(pod.annotations, group.annotations, keys::preemptable);
  copyKey(pod.labels, group.labels, keys::preemptable);
}

// Kubeflow Training Operator v1.9.4, pkg/controller.v1/common/util.go. Limits count only where nothing is requested.
void fillForTraining(PodGroup& group, const Job& job, const Admission& admission) {
  group.minMember = job.min.value_or(static_cast<int>(job.podCount()));
  Tally tally(group.minMember);
  for (const Role& role : rolesByPriority(job, admission)) {
    Resources each;
    for (const Container& container : specOf(job, role).containers)
      add(each, container.requests.empty() ? container.limits : container.requests);
    tally.take(role.pods, each);
  }
  group.minResources = std::move(tally.total);
}

// MPI Operator v0.8.2, pkg/controller/podgroup.go. The role that ranks lower is cut to one short of the minimum.
void fillForMpi(PodGroup& group, const Job& job, const Admission& admission) {
  std::vector<Role> roles = job.allRoles();
  const auto isLauncher = [](const Role& role) { return role.name == "launcher"; };
  std::ranges::stable_partition(roles, isLauncher);
  group.minMember = 1;
  for (const Role& role : roles) {
    if (!isLauncher(role)) group.minMember += role.pods;
    if (group.priorityClass.empty()) group.priorityClass = role.spec.priorityClass;
  }
  group.minMember = job.min.value_or(group.minMember);
  if (group.minMember == 0) return;
  std::ranges::stable_sort(roles, std::greater{}, [&](const Role& role) { return admission.priorityOf(job, role); });
  if (job.podCount() > group.minMember) roles.back().pods = group.minMember - 1;
  Resources& total = group.minResources.emplace();
  for (const Role& role : roles) add(total, kube::containersRequest(specOf(job, role)), role.pods);
}

// KubeRay v1.8.0, controllers/ray/batchscheduler/volcano/volcano_scheduler.go. The submitter is booked, but is no
// member. A job has a minimum of its own where it scales by itself.
void fillForRay(PodGroup& group, const Job& job) {
  Resources& total = group.minResources.emplace();
  for (const Role& role : job.allRoles()) {
    const int pods = job.min ? minimumOf(role) : role.pods;
    add(total, kube::containersRequest(specOf(job, role)), pods);
    if (role.name != raySubmitter) group.minMember += pods;
  }
  group.minMember = job.min.value_or(group.minMember);
}

// Spark Operator v2.6.1, internal/scheduler/volcano/scheduler.go. Executors come only after the driver has started.
void fillForSpark(PodGroup& group, const Job& job) {
  fillForRay(group, job);
  group.minMember = job.min.value_or(1);
}

}  // namespace

PodGroup groupOf(const Job& job, const Admission& admission) {
  PodGroup group{static_cast<const NamespacedObject&>(job)};
  group.queue = job.queue;
  group.priorityClass = job.priorityClass;
  const Operator by = job.behaviour().by;
  if (by == Operator::Volcano) group.labels = job.labels;
  if (by != Operator::Mpi && by != Operator::Spark) group.annotations = job.annotations;
  if (by == Operator::Kubernetes)
    std::erase_if(group.annotations, [](const auto& entry) { return !entry.first.starts_with("volcano.sh/"); });
  if (job.preemptable) group.annotations[std::string(keys::preemptable)] = *job.preemptable ? "true" : "false";
  switch (by) {
    case Operator::Volcano: fillForVolcano(group, job, admission); break;
    case Operator::Kubernetes:
      fillFromPod(group, admission.podOf(job, job.allRoles().front()), job.min.value_or(1));
      break;
    case Operator::Training: fillForTraining(group, job, admission); break;
    case Operator::Mpi: fillForMpi(group, job, admission); break;
    case Operator::Ray: fillForRay(group, job); break;
    case Operator::Spark: fillForSpark(group, job); break;
  }
  if (job.minResources) group.minResources = job.minResources;
  return group;
}

PodGroup groupOf(const Pod& pod, const PodTemplate& admitted) {
  PodGroup group{static_cast<const NamespacedObject&>(pod)};
  group.name = std::string(keys::madeGroupPrefix) + (pod.uid.empty() ? pod.name : pod.uid);
  fillFromPod(group, admitted, 1);
  return group;
}

std::string groupNameOf(const Job& job) {
  switch (job.behaviour().by) {
    case Operator::Volcano: return job.name + "-";
    case Operator::Kubernetes: return std::string(keys::madeGroupPrefix) + job.name + "-";
    case Operator::Ray: return "ray-" + job.name + "-pg";
    case Operator::Spark: return "spark-" + job.name + "-pg";
    default: return job.name;
  }
}

}  // namespace fairground
