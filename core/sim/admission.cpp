// Volcano v1.15.1: pkg/webhooks/admission/jobs/mutate/mutate_job.go and pkg/controllers/job/job_controller_util.go.
// Kubernetes 1.35: plugin/pkg/admission/priority/admission.go.
#include "core/sim/admission.h"

#include <cmath>
#include <format>
#include <iterator>

#include "core/kube/requests.h"
#include "core/model/text.h"
#include "core/model/well_known.h"

namespace fairground {
namespace {

void markAsVolcanoDoes(PodTemplate& form, const Job& job) {
  for (const auto& [from, to] : {std::tie(job.labels, form.labels), std::tie(job.annotations, form.annotations)}) {
    std::ranges::copy_if(from, std::inserter(to, to.end()),
                         [](const auto& entry) { return entry.first.starts_with(keys::yunikornPrefix); });
    copyKey(from, to, keys::preemptable);
    copyKey(from, to, keys::cooldown);
  }
  form.labels["volcano.sh/job-name"] = job.name;
  form.labels["volcano.sh/job-namespace"] = job.space;
  form.labels[std::string(keys::queueLabel)] = job.queue;
}

}  // namespace

PodSpec specOf(const Job& job, const Role& role) {
  PodSpec spec = role.spec;
  if (spec.containers.empty()) spec.containers.push_back({.requests = job.requests});
  for (const auto& [name, amount] : role.requests) spec.containers.front().requests[name] = amount;
  return spec;
}

std::span<const PriorityClass> Admission::systemClasses() {
  static const std::array classes{PriorityClass{{.name = "system-cluster-critical"}, 2'000'000'000},
                                  PriorityClass{{.name = "system-node-critical"}, 2'000'001'000}};
  return classes;
}

const PriorityClass* Admission::classNamed(std::string_view name, Time moment) const {
  const PriorityClass* found = nullptr;
  for (const auto classes : {systemClasses(), std::span(scenario_.priorityClasses)}) {
    for (const PriorityClass& candidate : classes) {
      const bool matches = candidate.at <= moment && (name.empty() ? candidate.globalDefault : candidate.name == name);
      if (matches && (found == nullptr || candidate.at >= found->at)) found = &candidate;
    }
  }
  return found;
}

std::string Admission::classRefusal(std::string_view name, Time moment) const {
  if (name.empty() || classNamed(name, moment) != nullptr) return "";
  std::vector<std::string_view> names;
  for (const PriorityClass& known : scenario_.priorityClasses) {
    if (known.at <= moment) names.push_back(known.name);
  }
  return std::string(
      trim(std::format("There is no PriorityClass {}. Add that class. {}", inQuotes(name), suggest(name, names))));
}

int Admission::priorityOf(const Job& job, const Role& role) const {
  const PriorityClass* own = role.spec.priorityClass.empty() ? nullptr : classNamed(role.spec.priorityClass, job.at);
  return role.priority.value_or(own != nullptr ? own->value : 0);
}

PodTemplate Admission::admit(PodTemplate form, const Object& owner) const {
  PodSpec& spec = form.spec;
  kube::applyDefaults(spec);
  if (spec.priority) return form;
  const PriorityClass* priorityClass = classNamed(spec.priorityClass, owner.at);
  spec.priority = priorityClass != nullptr ? priorityClass->value : 0;
  if (priorityClass != nullptr && spec.preemptionPolicy.empty())
    spec.preemptionPolicy = priorityClass->preemptionPolicy;
  return form;
}

PodTemplate Admission::podOf(const Job& job, const Role& role) const {
  const WorkloadKind& kind = job.behaviour();
  PodTemplate form{.labels = role.labels, .annotations = role.annotations, .spec = specOf(job, role)};
  if (job.roles.empty()) form.labels = job.labels;
  if (job.roles.empty() && kind.by != Operator::Volcano) form.annotations = job.annotations;
  PodSpec& spec = form.spec;
  if (spec.schedulerName.empty()) spec.schedulerName = scenario_.scheduler;
  if (!spec.priority) spec.priority = role.priority;
  if (!spec.priority && spec.priorityClass.empty()) {
    spec.priority = job.priority;
    // The operators give a job's class to its PodGroup only.
    if (kind.by == Operator::Volcano || kind.by == Operator::Kubernetes) spec.priorityClass = job.priorityClass;
  }
  if (const std::string why = classRefusal(spec.priorityClass, job.at);
      !why.empty() && !spec.priority && job.kind.empty() && !job.created) {
    throw InputError(job.place, std::format("Kubernetes refuses the pods of {}.", job.name), why);
  }
  if (!job.preempts) spec.preemptionPolicy = "Never";
  if (job.grace) spec.graceSeconds = static_cast<int>(std::min(std::ceil(toSeconds(*job.grace)), 2e9));

  if (kind.by == Operator::Volcano) markAsVolcanoDoes(form, job);
  if (kind.by == Operator::Kubernetes) form.owners = {{.kind = job.kind, .name = job.name}};
  if (const auto preemptable = role.preemptable ? role.preemptable : job.preemptable)
    form.annotations[std::string(keys::preemptable)] = *preemptable ? "true" : "false";
  if (const auto duration = role.duration ? role.duration : job.duration)
    form.annotations[std::string(keys::duration)] = formatDuration(*duration);
  if (!kind.roleLabel.empty()) form.labels[std::string(kind.roleLabel)] = role.name;
  if (kind.by == Operator::Volcano || kind.by == Operator::Training || kind.by == Operator::Ray)
    form.annotations[std::string(keys::role)] = role.name;
  return admit(std::move(form), job);
}

}  // namespace fairground
