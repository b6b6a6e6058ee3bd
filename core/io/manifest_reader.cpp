#include <algorithm>
#include <format>
#include <ranges>

#include "core/io/input.h"
#include "core/io/policy.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/schedulers.h"
#include "core/yaml/field_reader.h"

namespace fairground {
namespace {

// Kinds that neither make pods nor change where they go.
constexpr std::string_view irrelevantKinds =
    "Namespace Service ServiceAccount Secret Event Endpoints EndpointSlice Role RoleBinding ClusterRole "
    "ClusterRoleBinding Ingress NetworkPolicy Lease ControllerRevision CustomResourceDefinition";

// Others can hold whole manifests, secrets included.
bool affectsScheduling(std::string_view key) {
  if (key == "volcano.sh/task-index" || key == keys::at) return false;
  return key.contains("volcano.sh/") || key.starts_with(keys::yunikornPrefix) || key == keys::group ||
         key == keys::duration || key == "sla-waiting-time";
}

Labels annotationsOf(Value object) {
  Labels kept;
  for (const Value member : object.at("metadata.annotations").members()) {
    if (member.key() == keys::duration) readDuration(member);
    if (affectsScheduling(member.key())) kept.emplace(member.key(), member.text());
  }
  return kept;
}

Time arrivalOf(Value object) {
  const Value at = object.at("metadata.annotations")[keys::at];
  return at ? readDuration(at) : Time(0);
}

template <class T>
T readObject(Value object, Notes& notes) {
  T result;
  readFields<Dialect::Kube>(object, result, notes);
  result.at = arrivalOf(object);
  if (result.name.empty()) result.name = readText(object.at("metadata.generateName"));
  if constexpr (requires { result.annotations; }) result.annotations = annotationsOf(object);
  return result;
}

PodTemplate readTemplate(Value object, Notes& notes) {
  PodTemplate form{.annotations = annotationsOf(object)};
  readFields<Dialect::Kube>(object, form, notes);
  return form;
}

// The action for PodEvicted among a Volcano Job's or task's policies. Pods here never fail, so few others can fire.
std::string evictionActionOf(Value policies, Notes& notes) {
  std::string action;
  for (const Value policy : policies.items()) {
    std::vector<std::string_view> events{policy["event"].text()};
    for (const Value event : policy["events"].items()) events.push_back(event.text());
    const auto lists = [&](std::string_view event) { return std::ranges::count(events, event) > 0; };
    const bool onEviction = lists("PodEvicted") || lists("*");
    const bool known = std::ranges::count(split(evictionActions, ' '), policy["action"].text()) > 0;
    if (onEviction && known && action.empty()) action = policy["action"].text();
    if ((onEviction && (!known || policy["timeout"])) || lists("*") || lists("TaskCompleted") || lists("PodPending")) {
      notes.add("not-modelled", "policies", "The run follows only the PodEvicted policy, and without a timeout.");
    }
  }
  return action;
}

}  // namespace

void Input::addManifest(Value object) {
  const std::string_view kind = object["kind"].text();
  const std::string_view version = object["apiVersion"].text();
  if (kind.empty())
    object.fail("This object has no \"kind\".", "Add one, such as \"kind: Pod\", level with \"metadata\".");
  if (kind.ends_with("List")) {
    for (const Value item : object["items"].items()) addManifest(item);
    return;
  }
  const std::string_view space = object.at("metadata.namespace").text();
  notes_.objectKind = kind;
  notes_.objectName.assign(space).append(space.empty() ? "" : "/").append(object.at("metadata.name").text());
  const bool volcano = version.empty() || version.contains("volcano.sh/");
  if (kind == "Pod") return addPod(object);
  if (kind == "Node") return addNode(object);
  if (kind == "Queue" && volcano) return addQueue(object);
  if (kind == "PodGroup" && volcano) return addGroup(object);
  if (kind == "Job" && version.contains("volcano.sh/")) return addJob(object);
  if (kind == "ConfigMap") return addConfigMap(object);
  if (kind == "ResourceQuota") return addQuota(object);
  if (kind == "PriorityClass") return scenario_.priorityClasses.push_back(readObject<PriorityClass>(object, notes_));
  if (kind == "PodDisruptionBudget") return scenario_.budgets.push_back(readObject<Budget>(object, notes_));
  if (kind == "Namespace") {
    for (const std::string& key : annotationsOf(object) | std::views::keys) {
      if (key.starts_with(keys::yunikornPrefix))
        notes_.add("not-modelled", key, "A namespace's annotations do not reach its queue here.");
    }
  }
  if (std::ranges::count(split(irrelevantKinds, ' '), kind) == 0) {
    notes_.add("not-modelled", "kind", "The run leaves out this kind of object, and any pods that it would make.");
  }
}

void Input::addConfigMap(Value object) {
  for (const Value entry : object["data"].members()) {
    for (const Scheduler* scheduler : schedulers()) {
      if (!scheduler->ownsConfigKey(entry.key())) continue;
      Policy policy = policyFromText(*scheduler, entry.text(), entry.place());
      policy.at = arrivalOf(object);
      addPolicy(*scheduler, std::move(policy), entry);
    }
  }
}

void Input::dropUnschedulable(Resources& resources, std::string_view field) {
  std::erase_if(resources, [&](const auto& entry) {
    if (isSchedulable(entry.first)) return false;
    notes_.add("ignored", field, std::format("Schedulers drop the resource name {}.", inQuotes(entry.first)));
    return true;
  });
}

void Input::addNode(Value object) {
  Node node = readObject<Node>(object, notes_);
  // The API server's default.
  if (!object.at("status.allocatable")) node.size = readResources(object.at("status.capacity"), Dialect::Kube);
  dropUnschedulable(node.size, "status.allocatable");
  for (const char* key : {"volcano.sh/oversubscription-cpu", "volcano.sh/oversubscription-memory"}) {
    if (object.at("metadata.annotations")[key])
      notes_.add("not-modelled", key, "The run gives the node only its allocatable resources.");
  }
  scenario_.nodes.push_back(std::move(node));
}

void Input::addQueue(Value object) {
  auto queue = readObject<Queue>(object, notes_);
  if (queue.created && object.at("status.state").text().empty()) {
    queue.state = "Unknown";
    notes_.add("warning", "status.state",
               "It has a creationTimestamp but no state, and only an Open queue starts jobs.");
  }
  if (queue.state != "Open" && queue.state != "Closed" && queue.state != "Closing") queue.state = "Unknown";
  if (!queue.created && queue.weight == 0) queue.weight = 1;  // admission's default
  dropUnschedulable(queue.guarantee, "spec.guarantee");
  dropUnschedulable(queue.deserved, "spec.deserved");
  dropUnschedulable(queue.capability, "spec.capability");
  scenario_.queues.push_back(std::move(queue));
}

void Input::addGroup(Value object) {
  scenario_.groups.push_back(readObject<PodGroup>(object, notes_));
  for (const char* field : {"spec.networkTopology", "spec.subGroupPolicy"}) {
    if (object.at(field)) notes_.add("not-modelled", field, "The run places this job as one ordinary gang.");
  }
}

void Input::addPod(Value object) {
  if (scenario_.pods.size() >= limits::pods)
    object.fail(std::format("There are more pods than the limit of {}.", limits::pods));
  Pod pod = readObject<Pod>(object, notes_);
  std::erase_if(pod.conditions, [](const Condition& condition) {
    return condition.type != "PodScheduled" && condition.type != "DisruptionTarget";
  });
  PodTemplate form = readTemplate(object, notes_);
  const bool repeats = !scenario_.pods.empty() && *scenario_.pods.back().form == form;
  pod.form = repeats ? scenario_.pods.back().form : std::make_shared<const PodTemplate>(std::move(form));
  const bool ours = std::ranges::count(schedulers(), pod.form->spec.schedulerName, &Scheduler::name) > 0;
  if (!pod.form->owners.empty() && (ours || pod.form->annotations.contains(keys::group))) {
    notes_.add("not-modelled", "metadata.ownerReferences",
               "Its controller is left out: if it is evicted, it does not come back.");
  }
  scenario_.pods.push_back(std::move(pod));
}

void Input::addQuota(Value object) {
  if (object.at("spec.scopes") || object.at("spec.scopeSelector")) {
    notes_.add("not-modelled", "spec.scopes", "The run applies this quota to every pod of its namespace.");
  }
  scenario_.quotas.push_back(readObject<Quota>(object, notes_));
}

// Volcano v1.15.1, pkg/webhooks/admission/jobs/mutate/mutate_job.go.
void Input::addJob(Value object) {
  Job job = readObject<Job>(object, notes_);
  if (job.created) {
    notes_.add("not-modelled", "kind",
               "A Job from a running cluster is left out. Its PodGroup and pods are used, if given.");
    return;
  }
  const Value spec = object["spec"];
  if (job.maxRetry == 0) job.maxRetry = Job{}.maxRetry;
  job.onEviction = evictionActionOf(spec["policies"], notes_);
  for (const Value task : spec["tasks"].items()) {
    Role role{.name = std::format("default{}", job.roles.size()), .pods = 0};
    readFields<Dialect::Kube>(task, role, notes_);
    PodTemplate form = readTemplate(task["template"], notes_);
    if (form.spec.schedulerName.empty()) form.spec.schedulerName = readText(spec["schedulerName"]);
    role.labels = std::move(form.labels);
    role.annotations = std::move(form.annotations);
    role.spec = std::move(form.spec);
    role.onEviction = evictionActionOf(task["policies"], notes_);
    job.roles.push_back(std::move(role));
    for (const char* field : {"dependsOn", "partitionPolicy", "topologyPolicy"}) {
      if (task[field]) notes_.add("not-modelled", field, "The run treats this task like any other.");
    }
  }
  if (job.roles.empty())
    object.fail(std::format("The Job {} has no tasks.", inQuotes(job.name)), "List them under spec.tasks.");
  for (const char* field : {"networkTopology", "minSuccess", "volumes"}) {
    if (spec[field]) notes_.add("not-modelled", std::format("spec.{}", field), "The run leaves it out.");
  }
  scenario_.jobs.push_back(std::move(job));
}

}  // namespace fairground
