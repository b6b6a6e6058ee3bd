// Volcano v1.15.1: pkg/webhooks/admission/jobs/mutate/mutate_job.go, pkg/controllers/job/job_controller_util.go and
// job_controller_actions.go, pkg/controllers/podgroup/pg_controller_handler.go.
#include "core/sim/admission.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <iterator>

#include "core/kube/requests.h"
#include "core/model/text.h"
#include "core/model/well_known.h"

namespace fairground {
namespace {

// The role's pod spec as written, with the short fields folded in.
PodSpec specOf(const Job& job, const Role& role) {
  PodSpec spec = role.spec;
  if (spec.containers.empty()) spec.containers.push_back({.requests = job.requests});
  for (const auto& [name, amount] : role.requests) spec.containers.front().requests[name] = amount;
  return spec;
}

void copyKey(const Labels& from, Labels& to, std::string_view key) {
  if (const std::string* value = lookUp(from, key)) to[std::string(key)] = *value;
}

}  // namespace

Admission::Admission(const Scenario& scenario) : scenario_(scenario) {}

std::span<const PriorityClass> Admission::systemClasses() {
  static const std::array classes{PriorityClass{{.name = "system-cluster-critical"}, 2'000'000'000},
                                  PriorityClass{{.name = "system-node-critical"}, 2'000'001'000}};
  return classes;
}

// An empty name finds the global default, if there is one.
const PriorityClass* Admission::classNamed(std::string_view name, const Object& owner) const {
  const PriorityClass* found = nullptr;
  std::vector<std::string_view> names;
  for (const auto classes : {systemClasses(), std::span(scenario_.priorityClasses)}) {
    for (const PriorityClass& candidate : classes) {
      if (candidate.at > owner.at) continue;
      names.push_back(candidate.name);
      const bool matches = name.empty() ? candidate.globalDefault : candidate.name == name;
      if (matches && (found == nullptr || candidate.at >= found->at)) found = &candidate;
    }
  }
  if (found == nullptr && !name.empty()) {
    throw InputError(
        owner.place,
        std::format("Kubernetes refuses the pods of {}: there is no PriorityClass {}.", owner.name, inQuotes(name)),
        "Add that class. " + suggest(name, names));
  }
  return found;
}

PodTemplate Admission::admit(PodTemplate form, const Object& owner) const {
  PodSpec& spec = form.spec;
  kube::applyDefaults(spec);
  if (spec.priority) return form;
  const PriorityClass* priorityClass = classNamed(spec.priorityClass, owner);
  spec.priority = priorityClass != nullptr ? priorityClass->value : 0;
  if (priorityClass != nullptr && spec.preemptionPolicy.empty())
    spec.preemptionPolicy = priorityClass->preemptionPolicy;
  return form;
}

PodTemplate Admission::podOf(const Job& job, const Role& role) const {
  PodTemplate form{.labels = role.labels, .annotations = role.annotations, .spec = specOf(job, role)};
  if (job.roles.empty()) form.labels = job.labels;
  PodSpec& spec = form.spec;
  if (spec.schedulerName.empty()) spec.schedulerName = scenario_.scheduler;
  if (!spec.priority) spec.priority = role.priority;
  if (!spec.priority && spec.priorityClass.empty()) {
    spec.priority = job.priority;
    spec.priorityClass = job.priorityClass;
  }
  if (!job.preempts) spec.preemptionPolicy = "Never";
  if (job.grace) spec.graceSeconds = static_cast<int>(std::min(std::ceil(toSeconds(*job.grace)), 2e9));
  for (const auto& [from, to] : {std::tie(job.labels, form.labels), std::tie(job.annotations, form.annotations)}) {
    std::ranges::copy_if(from, std::inserter(to, to.end()),
                         [](const auto& entry) { return entry.first.starts_with(keys::yunikornPrefix); });
  }
  for (const std::string_view key : {keys::preemptable, keys::cooldown}) {
    copyKey(job.annotations, form.annotations, key);
    copyKey(job.labels, form.labels, key);
  }
  if (const auto preemptable = role.preemptable ? role.preemptable : job.preemptable) {
    form.annotations[std::string(keys::preemptable)] = *preemptable ? "true" : "false";
  }
  if (const auto duration = role.duration ? role.duration : job.duration) {
    form.annotations[std::string(keys::duration)] = formatDuration(*duration);
  }
  form.annotations[std::string(keys::role)] = form.labels[std::string(keys::role)] = role.name;
  form.labels["volcano.sh/job-name"] = job.name;
  form.labels["volcano.sh/job-namespace"] = job.space;
  form.labels["volcano.sh/queue-name"] = job.queue;
  return admit(std::move(form), job);
}

// The controller reads the templates before admission, so an amount given only as a limit is left out.
Resources Admission::minResources(const Job& job, std::vector<Role> roles, int minMember, bool rolesBind) const {
  std::ranges::stable_sort(roles, std::greater{}, [&](const Role& role) {
    if (role.priority) return *role.priority;
    return role.spec.priorityClass.empty() ? 0 : classNamed(role.spec.priorityClass, job)->value;
  });
  Resources total;
  const auto take = [&](const Role& role, int wanted) {
    const int count = std::min(wanted, minMember);
    if (count > 0) add(total, kube::quotaUsage(specOf(job, role)), count);
    minMember -= std::max(count, 0);
  };
  const auto minimum = [&](const Role& role) { return rolesBind ? role.min.value_or(role.pods) : role.pods; };
  for (const Role& role : roles) take(role, minimum(role));
  for (const Role& role : roles) take(role, role.pods - minimum(role));
  return total;
}

PodGroup Admission::groupOf(const Job& job) const {
  PodGroup group{static_cast<const NamespacedObject&>(job)};
  group.queue = job.queue;
  group.priorityClass = job.priorityClass;
  group.labels = job.labels;
  group.annotations = job.annotations;
  if (job.preemptable) group.annotations[std::string(keys::preemptable)] = *job.preemptable ? "true" : "false";
  const std::vector<Role> roles = job.allRoles();
  int roleMinimums = 0;
  for (const Role& role : roles) roleMinimums += group.minTaskMember[role.name] = role.min.value_or(role.pods);
  group.minMember = job.min.value_or(0) > 0 ? job.min.value_or(0) : roleMinimums;
  group.minResources = minResources(job, roles, group.minMember, group.minMember >= roleMinimums);
  return group;
}

PodGroup Admission::groupOf(const Pod& pod, const PodTemplate& admitted) {
  PodGroup group{static_cast<const NamespacedObject&>(pod)};
  group.name = "podgroup-" + (pod.uid.empty() ? pod.name : pod.uid);
  group.minMember = 1;
  group.minResources = kube::quotaUsage(admitted.spec);
  group.priorityClass = admitted.spec.priorityClass;
  if (const std::string* queue = lookUp(admitted.annotations, keys::queue)) group.queue = *queue;
  copyKey(admitted.annotations, group.annotations, keys::preemptable);
  copyKey(admitted.labels, group.labels, keys::preemptable);
  return group;
}

}  // namespace fairground
