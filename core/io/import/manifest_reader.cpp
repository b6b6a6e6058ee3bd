#include <format>

#include "core/io/import/misspellings.h"
#include "core/io/import/workload_reader.h"
#include "core/io/input.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"
#include "core/yaml/yaml_reader.h"

namespace fairground {
namespace {

// Kinds that neither make pods nor change where they go.
constexpr std::string_view irrelevantKinds =
    "Namespace Service ServiceAccount Secret Event Endpoints EndpointSlice Role RoleBinding ClusterRole "
    "ClusterRoleBinding Ingress NetworkPolicy Lease ControllerRevision CustomResourceDefinition ConfigMap "
    "Kustomization ServiceMonitor PodMonitor";

// A stored object whose pods, or whose owner, say all that matters.
bool isCovered(Value object) {
  if (!object.at("metadata.creationTimestamp")) return false;
  const std::string_view kind = object["kind"].text();
  for (const Value owner : object.at("metadata.ownerReferences").items()) {
    if (kind == "ReplicaSet" || (kind == "Job" && owner["kind"].text() == "MPIJob")) return true;
  }
  return kind == "DaemonSet";
}

void count(ImportReport::Counts& counts, std::string_view what) {
  const auto found = counts.find(what);
  ++(found != counts.end() ? found->second : counts[std::string(what)]);
}

template <class T>
void addWithDeparture(std::vector<T>& objects, T object, Value source) {
  objects.push_back(object);
  const auto until = departureOf(source);
  if (!until) return;
  object.at = *until;
  object.removed = true;
  objects.push_back(std::move(object));
}

}  // namespace

void Input::addManifest(Value object) {
  const std::string_view kind = object["kind"].text();
  if (kind.empty())
    object.fail("This object has no \"kind\".", "Add one, such as \"kind: Pod\", level with \"metadata\".");
  if (kind.ends_with("List")) {
    for (const Value item : object["items"].items()) addManifest(item);
    return;
  }
  for (const Scheduler* scheduler : schedulers()) {
    if (scheduler->ownsDocument(object))
      object.fail("A scheduler's configuration runs into this object.", "Put a line with \"---\" between them.");
  }
  const Value metadata = object["metadata"];
  const std::string_view space = metadata["namespace"].text();
  notes_.objectKind = kind;
  notes_.objectName.assign(space).append(space.empty() ? "" : "/").append(metadata["name"].text());

  const bool stored = static_cast<bool>(metadata["creationTimestamp"]);
  const bool known = !isCovered(object) && addKnownKind(object);
  if (known && kind != "ConfigMap" && !stored) noteUnknownFields(object, notes_);
  if (!inScenario_) {
    anyManifest_ = true;
    if (stored && arrivalOf(object) == Time(0)) newest_ = std::max(newest_, newestTimeOf(object, known));
  }
  if (known) return;
  if (isCovered(object) || std::ranges::count(split(irrelevantKinds, ' '), kind) > 0)
    return count(report_.ignored, kind);
  notes_.add("not-modelled", "kind", "The run leaves out this kind of object, and any pods that it would make.");
}

bool Input::addKnownKind(Value object) {
  const std::string_view kind = object["kind"].text();
  const std::string_view version = object["apiVersion"].text();
  const bool volcano = version.empty() || version.contains("volcano.sh/");
  if (kind == "ConfigMap") return addConfigMap(object);
  if (const WorkloadKind* workload = workloadKindOf(version, kind)) {
    addWorkload(*workload, object);
    return true;
  }
  if (kind == "Pod") {
    addPod(object);
  } else if (kind == "Node") {
    addNode(object);
  } else if (kind == "Queue" && volcano) {
    addQueue(object);
  } else if (kind == "PodGroup" && volcano) {
    addGroup(object);
  } else if (kind == "ResourceQuota") {
    if (object.at("spec.scopes") || object.at("spec.scopeSelector"))
      notes_.add("not-modelled", "spec.scopes", "The run applies this quota to every pod of its namespace.");
    scenario_.quotas.push_back(readObject<Quota>(object, notes_));
  } else if (kind == "PriorityClass") {
    scenario_.priorityClasses.push_back(readObject<PriorityClass>(object, notes_));
  } else if (kind == "PodDisruptionBudget") {
    scenario_.budgets.push_back(readObject<Budget>(object, notes_));
  } else {
    const Labels annotations = kind == "Namespace" ? annotationsOf(object) : Labels();
    for (const std::string& key : annotations | std::views::keys) {
      if (key.starts_with(keys::yunikornPrefix))
        notes_.add("not-modelled", key, "A namespace's annotations do not reach its queue here.");
    }
    return false;
  }
  if (kind != "Node" && kind != "Queue" && departureOf(object))
    notes_.add("not-modelled", keys::until, "Only nodes, queues and workloads can be deleted.");
  count(report_.read, kind);
  return true;
}

bool Input::addConfigMap(Value object) {
  bool used = false;
  for (const Value entry : object["data"].members()) {
    if (entry.key() == capturedJobKey) {
      readYaml(std::string(entry.text()), entry.place(), {.document = [&](Value job) { addJobEntry(job); }});
      used = true;
    }
    if (entry.key() == "service.disableGangScheduling" && entry.text() == "true")
      notes_.add("not-modelled", entry.key(), "The run schedules gangs all the same.");
    for (const Scheduler* scheduler : schedulers()) {
      if (!scheduler->ownsConfigKey(entry.key())) continue;
      refuseTemplate(entry);
      Policy policy = policyFromText(*scheduler, entry.text(), entry.place());
      policy.at = arrivalOf(object);
      used = true;
      // YuniKorn's chart writes this one, and the other ConfigMap overrides it.
      if (object.at("metadata.name").text() == "yunikorn-defaults") {
        fallback_ = {scheduler, std::move(policy)};
      } else {
        addPolicy(*scheduler, std::move(policy), entry);
      }
    }
  }
  return used;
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
  if (!object.at("status.allocatable")) {
    node.size = readResources(object.at("status.capacity"), Dialect::Kube);
    notes_.add("defaulted", "status.allocatable", "It is the node's capacity.");
  }
  if (node.size.empty()) notes_.add("warning", "status.allocatable", "It has no resources, so nothing fits there.");
  dropUnschedulable(node.size, "status.allocatable");
  for (const char* key : {"volcano.sh/oversubscription-cpu", "volcano.sh/oversubscription-memory"}) {
    if (object.at("metadata.annotations")[key])
      notes_.add("not-modelled", key, "The run gives the node only its allocatable resources.");
  }
  addWithDeparture(scenario_.nodes, std::move(node), object);
}

// Volcano v1.15.1, pkg/webhooks/admission/queues/mutate/mutate_queue.go.
void Input::addQueue(Value object) {
  auto queue = readObject<Queue>(object, notes_);
  queue.admission = !queue.created;
  if (object.at("status.state").text().empty() && queue.created) {
    queue.state = "Unknown";
    notes_.add("warning", "status.state",
               "It has a creationTimestamp but no state, and only an Open queue starts jobs.");
  } else if (object.at("status.state").text().empty()) {
    notes_.add("defaulted", "status.state", "It is Open.");
  }
  if (queue.state != "Open" && queue.state != "Closed" && queue.state != "Closing") queue.state = "Unknown";
  if (queue.admission && queue.weight == 0) queue.weight = 1;
  const auto path = queue.annotations.find("volcano.sh/hierarchy");
  const auto weights = queue.annotations.find("volcano.sh/hierarchy-weights");
  if (queue.admission && path != queue.annotations.end() && weights != queue.annotations.end() &&
      !path->second.starts_with("root")) {
    path->second.insert(0, "root/");
    weights->second.insert(0, "1/");
  }
  dropUnschedulable(queue.guarantee, "spec.guarantee");
  dropUnschedulable(queue.deserved, "spec.deserved");
  dropUnschedulable(queue.capability, "spec.capability");
  addWithDeparture(scenario_.queues, std::move(queue), object);
}

void Input::addGroup(Value object) {
  PodGroup& group = scenario_.groups.emplace_back(readObject<PodGroup>(object, notes_));
  group.owners = ownersOf(object, {});
  std::erase_if(group.owners, [](const PodOwner& owner) { return owner.name.empty(); });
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
  pod.conditions.shrink_to_fit();
  PodTemplate form = readTemplate(object, notes_);
  if (!pod.created) {
    noteUnknownPodFields(object, notes_);
    noteDefaults(form.spec, notes_);
  }
  if (inScenario_ && !form.owners.empty()) settled_.insert(identityOf(form.owners.front(), pod.space));
  const bool repeats = !scenario_.pods.empty() && *scenario_.pods.back().form == form;
  pod.form = repeats ? scenario_.pods.back().form : std::make_shared<const PodTemplate>(std::move(form));
  scenario_.pods.push_back(std::move(pod));
}

void Input::addWorkload(const WorkloadKind& kind, Value object) {
  if (auto job = readWorkload(kind, object, notes_)) {
    scenario_.jobs.push_back(std::move(*job));
    return count(report_.read, kind.by == Operator::Volcano ? "Volcano Job" : object["kind"].text());
  }
  Job ended{readObject<NamespacedObject>(object, notes_)};
  ended.kind = kind.name;
  settled_.insert(identityOf(ended));
  count(report_.ignored, "finished or suspended workloads");
}

}  // namespace fairground
