#include "core/io/import/workload_reader.h"

#include <format>
#include <set>

#include "core/io/import/misspellings.h"
#include "core/kube/selectors.h"
#include "core/model/text.h"
#include "core/model/well_known.h"

namespace fairground {
namespace {

bool isAmong(std::string_view word, std::string_view words) { return std::ranges::count(split(words, ' '), word) > 0; }

void refuse(Job& job, std::string why) {
  if (!job.created && job.refused.empty()) job.refused = std::move(why);
}

void noteUnmodelledFields(Value map, std::string_view fields, std::string_view message, Notes& notes) {
  for (const std::string_view field : split(fields, ' ')) {
    if (map[field]) notes.add("not-modelled", field, message);
  }
}

// The action for PodEvicted among a Volcano Job's or task's policies. Pods here never fail, so few others can fire.
// Volcano v1.15.1, pkg/webhooks/admission/jobs/validate/util.go.
std::string evictionActionOf(Job& job, Value policies, Notes& notes) {
  std::string action;
  std::set<std::string_view> seen;
  for (const Value policy : policies.items()) {
    std::set<std::string_view> events;
    if (policy["event"]) events.insert(policy["event"].text());
    for (const Value event : policy["events"].items()) events.insert(event.text());
    const std::string named = readText(policy["action"]);
    const bool known = isAmong(named, evictionActions);
    for (const std::string_view event : events) {
      if (!isAmong(event, "* PodFailed PodEvicted PodPending Unknown TaskCompleted TaskFailed JobUpdated"))
        refuse(job, std::format("A policy cannot have the event {}.", printable(inQuotes(event))));
      if (!known && !isAmong(named, "RestartPartition ResumeJob"))
        refuse(job, std::format("A policy cannot have the action {}.", inQuotes(named)));
      if (!seen.insert(event).second || (seen.contains("*") && seen.size() > 1))
        refuse(job, "Two policies answer the same event.");
    }
    const bool onEviction = events.contains("PodEvicted") || events.contains("*");
    if (onEviction && known && action.empty()) action = named;
    if ((onEviction && (!known || policy["timeout"])) || events.contains("*") || events.contains("TaskCompleted") ||
        events.contains("PodPending")) {
      notes.add("not-modelled", "policies", "The run follows only the PodEvicted policy, and without a timeout.");
    }
  }
  return action;
}

// Volcano v1.15.1, pkg/webhooks/admission/jobs/mutate/mutate_job.go.
void readVolcanoJob(Job& job, Value object, Notes& notes) {
  const Value spec = object["spec"];
  readFields<Dialect::Kube>(object, job, notes);
  if (job.maxRetry == 0) job.maxRetry = Job{}.maxRetry;
  job.maxRetry = std::max(1, job.maxRetry - countOr(object.at("status.retryCount"), 0));
  job.onEviction = evictionActionOf(job, spec["policies"], notes);
  for (const Value task : spec["tasks"].items()) {
    Role& role = addRole(job, std::format("default{}", job.roles.size()), 0, task["template"], notes);
    readFields<Dialect::Kube>(task, role, notes);
    if (role.spec.schedulerName.empty()) role.spec.schedulerName = readText(spec["schedulerName"]);
    role.onEviction = evictionActionOf(job, task["policies"], notes);
    if (task.at("dependsOn.iteration").text() == "any")
      notes.add("not-modelled", "dependsOn.iteration", "The task waits for all of those that it names.");
    if (!task["replicas"]) notes.add("warning", "replicas", "A task without replicas has no pods.");
    noteUnmodelledFields(task, "partitionPolicy topologyPolicy", "The run treats this task like any other.", notes);
  }
  if (job.roles.empty())
    object.fail(std::format("The Job {} has no tasks.", inQuotes(job.name)), "List them under spec.tasks.");
  for (const Value plugin : spec["plugins"].members()) {
    if (!isAmong(plugin.key(), "ssh env svc tensorflow mpi pytorch hcclrank ray"))
      refuse(job, std::format("There is no job plugin {}.", printable(inQuotes(plugin.key()))));
  }
  if (!spec["queue"]) notes.add("defaulted", "spec.queue", "It goes to the queue default.");
  if (!spec["minAvailable"]) notes.add("defaulted", "spec.minAvailable", "It needs the sum of its tasks' minimums.");
  noteUnmodelledFields(spec, "networkTopology minSuccess volumes", "The run leaves it out.", notes);
}

// Kubernetes 1.35, pkg/apis/batch/v1/defaults.go.
void readBatchCounts(Job& job, Value object, Notes& notes) {
  constexpr int usualBackoffLimit = 6;
  const Value spec = object["spec"];
  const int parallelism = countOr(spec["parallelism"], 1);
  int& pods = job.roles.front().pods;
  pods = std::max(0, countOr(spec["completions"], parallelism) - countOr(object.at("status.succeeded"), 0));
  if (parallelism < pods) job.atOnce = parallelism;
  const int limit = std::min(countOr(spec["backoffLimit"], usualBackoffLimit), std::numeric_limits<int>::max() - 1);
  job.maxRetry = std::max(1, limit + 1 - countOr(object.at("status.failed"), 0));
  if (!isAmong(spec.at("template.spec.restartPolicy").text(), "Never OnFailure"))
    refuse(job, "The template of a Job must have the restartPolicy Never or OnFailure.");
  noteUnmodelledFields(spec, "podFailurePolicy backoffLimitPerIndex",
                       "Every eviction counts against backoffLimit, and the pod is replaced after the back-off.",
                       notes);
  if (spec["podReplacementPolicy"].text() == "Failed")
    notes.add("not-modelled", "podReplacementPolicy", "The replacement does not wait for the evicted pod to be gone.");
  noteUnmodelledFields(spec, "activeDeadlineSeconds successPolicy", "The run leaves it out.", notes);
}

// Volcano v1.15.1, pkg/controllers/podgroup/pg_controller_handler.go: the queue is the template's to name, and the
// minimum its owner's.
void readKubernetesWorkload(Job& job, Value object, Notes& notes) {
  const Value spec = object["spec"];
  Role& role = addRole(job, "pod", countOr(spec["replicas"], 1), spec["template"], notes);
  if (role.spec.schedulerName.empty()) role.spec.schedulerName = defaultScheduler;
  if (auto queue = role.annotations.extract(std::string(keys::queue))) {
    job.queue = readText(spec.at("template.metadata.annotations")[keys::queue]);
  } else if (job.annotations.contains(keys::queue)) {
    notes.add("warning", keys::queue, "Volcano reads this only from the pod template, so the queue is default.");
  }
  if (role.annotations.contains(keys::minMember))
    notes.add("warning", keys::minMember, "Volcano does not read this from the pod template, but from its owner.");
  if (job.annotations.contains(keys::preemptable) && !role.annotations.contains(keys::preemptable))
    notes.add("warning", keys::preemptable, "This does not reach the pods. Preempt and reclaim read the template's.");
  if (const auto written = job.annotations.extract(std::string(keys::minMember))) {
    const auto members = parseInteger(written.mapped()).value_or(-1);
    if (members >= 0 && std::in_range<int>(members)) job.min = static_cast<int>(members);
    if (!job.min) notes.add("warning", keys::minMember, "It is not a count, so the minimum is 1.");
  }
  job.priorityClass = std::exchange(role.spec.priorityClass, "");
  if (job.kind == "BatchJob") return readBatchCounts(job, object, notes);

  job.inOrder = job.kind == "StatefulSet" && spec["podManagementPolicy"].text() != "Parallel";
  noteUnmodelledFields(spec, "volumeClaimTemplates", "The run takes every volume to be available on every node.",
                       notes);
  std::optional<LabelSelector> selector;
  if (spec["selector"]) readInto<Dialect::Kube>(spec["selector"], selector, notes);
  if (selector == LabelSelector{} || !kube::matches(selector, role.labels))
    refuse(job, "It needs a selector that matches the labels of its template.");
  if (!isAmong(spec.at("template.spec.restartPolicy").text(), " Always"))
    refuse(job, "Its template can only have the restartPolicy Always.");
}

bool hasEnded(Value object) {
  for (const char* path : {"spec.suspend", "spec.runPolicy.suspend"}) {
    if (object.at(path) && object.at(path).boolean()) return true;
  }
  const Value status = object["status"];
  if (object.at("metadata.deletionTimestamp")) return true;
  for (const Value condition : status["conditions"].items()) {
    if (condition["status"].text() == "True" && isAmong(condition["type"].text(), "Complete Succeeded Failed"))
      return true;
  }
  const auto isFinal = [](Value state) {
    return isAmong(lowerCase(state.text()),
                   "complete completed completing failed failing aborted aborting terminated terminating succeeding");
  };
  return (status["state"].isMap() && isFinal(status.at("state.phase"))) ||
         isFinal(status.at("applicationState.state")) || isFinal(status["jobDeploymentStatus"]);
}

}  // namespace

int countOr(Value count, int otherwise) {
  return count ? static_cast<int>(readInteger(count, 0, std::numeric_limits<int>::max())) : otherwise;
}

Role& addRole(Job& job, std::string name, int pods, Value podTemplate, Notes& notes) {
  PodTemplate form = readTemplate(podTemplate, notes);
  if (!job.created) {
    noteUnknownPodFields(podTemplate, notes);
    noteDefaults(form.spec, notes);
  }
  if (form.spec.containers.empty() && job.behaviour().by != Operator::Spark)
    refuse(job, "A template has no containers. Check the indentation.");
  if (podTemplate.at("spec.nodeName")) notes.add("not-modelled", "nodeName", "Its pods go through the scheduler.");
  return job.roles.emplace_back(Role{.name = std::move(name),
                                     .pods = pods,
                                     .labels = std::move(form.labels),
                                     .annotations = std::move(form.annotations),
                                     .spec = std::move(form.spec)});
}

std::optional<Job> readWorkload(const WorkloadKind& kind, Value object, Notes& notes) {
  if (hasEnded(object)) {
    if (!object.at("metadata.creationTimestamp"))
      notes.add("ignored", "suspend", "It is suspended, and makes no pods.");
    return std::nullopt;
  }
  Job job{readObject<NamespacedObject>(object, notes)};
  job.kind = kind.name;
  job.annotations = annotationsOf(object);
  job.deleteAt = departureOf(object);
  if (const auto duration = job.annotations.extract(std::string(keys::duration)))
    job.duration = parseDuration(duration.mapped());
  switch (kind.by) {
    case Operator::Volcano: readVolcanoJob(job, object, notes); break;
    case Operator::Kubernetes: readKubernetesWorkload(job, object, notes); break;
    case Operator::Training:
    case Operator::Mpi: readKubeflowJob(job, object, notes); break;
    case Operator::Ray: readRayWorkload(job, object, notes); break;
    case Operator::Spark: readSparkApplication(job, object, notes); break;
  }
  std::erase_if(job.labels, [](const auto& label) {
    return !label.first.contains("volcano.sh/") && !label.first.starts_with(keys::yunikornPrefix);
  });
  return job;
}

}  // namespace fairground
