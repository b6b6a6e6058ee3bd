#include "core/io/import/dump.h"

#include <format>
#include <unordered_set>

#include "core/io/import/node_line.h"
#include "core/io/import/workload_reader.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/admission.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

template <class T>
int dropRepeatsIn(std::vector<T>& objects) {
  std::unordered_set<std::string> seen(objects.size());
  return static_cast<int>(std::erase_if(objects, [&](const T& object) {
    if (!object.created) return false;
    std::string key = keyOf(object) + "\n" + std::to_string(object.at.count());
    if constexpr (std::is_same_v<T, Job>) key += object.kind;
    // A RayJob stands for its cluster, which was made a little later.
    if constexpr (!std::is_same_v<T, Job>) key += "\n" + std::to_string(object.created->time_since_epoch().count());
    return !seen.insert(std::move(key)).second;
  }));
}

void speakOf(const Job& job, Notes& notes) {
  notes.objectKind = job.behaviour().apiKind;
  notes.objectName = keyOf(job);
}

// What a workload must have been, going by its pods.
Job inferredFrom(const std::vector<const Pod*>& pods) {
  const Pod& first = *pods.front();
  Job job{static_cast<const NamespacedObject&>(first)};
  job.name = first.form->owners.front().name;
  job.kind = first.form->owners.front().kind;
  const WorkloadKind& kind = job.behaviour();
  const bool labelled =
      std::ranges::none_of(pods, [&](const Pod* pod) { return valueOf(pod->form->labels, kind.roleLabel).empty(); });
  for (const Pod* pod : pods) {
    job.created = std::min(job.created, pod->created);
    const std::string name(labelled ? valueOf(pod->form->labels, kind.roleLabel) : "pod");
    auto role = std::ranges::find(job.roles, name, &Role::name);
    if (role == job.roles.end())
      role = job.roles.insert(
          role, {.name = name, .pods = 0, .annotations = pod->form->annotations, .spec = pod->form->spec});
    if (!(kind.randomNames && pod->finished()) && !(kind.replacesAtOnce && pod->deleted)) ++role->pods;
  }
  if (kind.name == "BatchJob") job.maxRetry = 7;
  if (kind.by == Operator::Spark) addSparkRules(job);
  return job;
}

// YuniKorn's admission controller, which its chart installs, takes every pod outside kube-system.
void claimForPlacingScheduler(Job& job, Notes& notes) {
  if (job.kind.empty()) return;
  const Operator by = job.behaviour().by;
  if (by != Operator::Volcano && by != Operator::Spark) job.queue = Job{}.queue;  // it was Volcano's
  bool claimed = false;
  for (Role& role : job.roles) {
    if (role.spec.schedulerName != defaultScheduler || job.space == "kube-system") continue;
    role.spec.schedulerName.clear();
    claimed = true;
  }
  if (claimed && !job.created)
    notes.add("assumed", "schedulerName", "The scheduler's admission controller is taken to claim its pods.");
}

}  // namespace

int dropRepeats(Scenario& scenario) {
  return dropRepeatsIn(scenario.nodes) + dropRepeatsIn(scenario.queues) + dropRepeatsIn(scenario.jobs) +
         dropRepeatsIn(scenario.priorityClasses) + dropRepeatsIn(scenario.groups) + dropRepeatsIn(scenario.pods) +
         dropRepeatsIn(scenario.quotas) + dropRepeatsIn(scenario.budgets);
}

int settleWorkloads(Scenario& scenario, const std::set<std::string>& settled, Notes& notes) {
  const bool placesJobs = schedulerNamed(scenario.scheduler).placesJobs();
  std::map<std::string, const PodGroup*> groups;
  for (const PodGroup& group : scenario.groups) groups[keyOf(group)] = &group;
  const auto groupOf = [&](const Pod& pod) -> const PodGroup* {
    const auto found = groups.find(std::format("{}/{}", pod.space, valueOf(pod.form->annotations, keys::group)));
    return found != groups.end() ? found->second : nullptr;
  };
  // By workload, its pods that are this scheduler's.
  std::map<std::string, std::vector<const Pod*>> owned;
  for (const Pod& pod : scenario.pods) {
    if (pod.form->owners.empty()) continue;
    const PodOwner& owner = pod.form->owners.front();
    const bool ours = pod.form->spec.schedulerName == scenario.scheduler;
    if (!owner.name.empty() && findWorkloadKind(owner.kind) != nullptr && pod.created && pod.at == Time(0)) {
      auto& pods = owned[identityOf(owner, pod.space)];
      if (ours) pods.push_back(&pod);
    } else if (ours) {
      notes.objectKind = "Pod";
      notes.objectName = keyOf(pod);
      notes.add("not-modelled", "metadata.ownerReferences",
                "Its controller is left out: if it is evicted, it does not come back.");
    }
  }
  std::set<std::string> grouped;
  for (const PodGroup& group : scenario.groups) {
    for (const PodOwner& owner : group.owners) grouped.insert(identityOf(owner, group.space));
  }

  const auto dropped = std::erase_if(scenario.jobs, [&](const Job& job) {
    const auto found = owned.find(identityOf(job));
    return job.created && found != owned.end() && found->second.empty();
  });
  for (Job& job : scenario.jobs) {
    speakOf(job, notes);
    const auto pods = job.created ? owned.extract(identityOf(job)) : decltype(owned)::node_type();
    if (placesJobs && !settled.contains(identityOf(job))) claimForPlacingScheduler(job, notes);
    if (!job.created || job.podCount() == 0 || settled.contains(identityOf(job))) continue;
    if (!pods && !grouped.contains(identityOf(job)))
      notes.add("assumed", "pods", "Its pods are not in the input, so it starts afresh at time 0.");
    if (pods && !placesJobs && groupOf(*pods.mapped().back()) == nullptr)
      notes.add("assumed", "PodGroup", "Its PodGroup is not in the input, so the one that it would make is used.");
  }
  for (const auto& [identity, pods] : owned) {
    if (pods.empty() || settled.contains(identity)) continue;
    const PodGroup* group = groupOf(*pods.back());
    if (!placesJobs && group == nullptr && pods.back()->form->annotations.contains(keys::group)) continue;
    Job job = inferredFrom(pods);
    if (job.podCount() == 0) continue;
    if (group != nullptr) job.queue = group->queue;
    speakOf(job, notes);
    notes.add("assumed", "spec", "Only its pods are in the input. It keeps their number, and has no restart policy.");
    scenario.jobs.push_back(std::move(job));
  }
  return static_cast<int>(dropped);
}

void noteMissingObjects(const Scenario& scenario, Notes& notes) {
  notes.objectKind = "Node";
  for (std::string& name : missingNodesOf(scenario)) {
    notes.objectName = std::move(name);
    notes.add("warning", "spec.nodeName",
              "Pods run on it, but it is not in the input and adds nothing to the cluster.");
  }
  const Admission admission(scenario);
  notes.objectKind = "PodGroup";
  for (const PodGroup& group : scenario.groups) {
    if (group.priorityClass.empty() || admission.classNamed(group.priorityClass, never) != nullptr) continue;
    notes.objectName = keyOf(group);
    notes.add("warning", "spec.priorityClassName",
              std::format("The input has no PriorityClass {}, so the job has the default priority.",
                          inQuotes(group.priorityClass)));
  }
}

}  // namespace fairground
