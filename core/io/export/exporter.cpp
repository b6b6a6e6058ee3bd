#include "core/io/export/exporter.h"

#include <format>

#include "core/io/report.h"
#include "core/io/task_groups.h"
#include "core/kube/requests.h"
#include "core/kube/validation.h"
#include "core/sim/schedulers.h"

namespace fairground {

Exporter::Exporter(const World& exported)
    : world(exported), scenario(*world.scenario), scheduler(schedulerNamed(scenario.scheduler)), admission(scenario) {
  // The placeholders of one task group stand together, and are of one kind.
  std::map<JobId, Tree> groups;
  for (auto first = world.pods.begin(), end = first; first != world.pods.end(); first = end) {
    end = std::find_if(first, world.pods.end(), [&](const PodInfo& pod) { return pod.kind != first->kind; });
    if (!first->placeholder) continue;
    const PodTemplate& form = *first->kind->form;
    groups[first->job].push(taskGroupOf(first->kind->role, static_cast<int>(end - first), kube::podRequest(form.spec),
                                        form.spec, form.labels));
  }
  for (const auto& [job, list] : groups) taskGroups_[job] = toJsonLine(list);
  for (const Change& change : world.changes) {
    if (const auto* job = std::get_if<const Job*>(&change.what)) controllers_[*job] = change.slot;
    if (const auto* group = std::get_if<const GroupVersion*>(&change.what))
      groups_.emplace(change.slot, (*group)->spec);
  }
  if (!scenario.variants.empty()) caveats.emplace("The real scheduler has no variants.");
  if (scenario.seed != 0 || !scenario.ties.empty())
    caveats.emplace("The real scheduler breaks ties at random, and takes no seed.");
}

std::string Exporter::classFor(const std::string& preferred, int value, bool preempts, Time moment) {
  const auto made = madeClasses.find(preferred);
  const PriorityClass* known = made != madeClasses.end() ? &made->second : admission.classNamed(preferred, moment);
  const PriorityClass given = known != nullptr ? *known : PriorityClass{};
  const bool exists = known != nullptr || preferred.empty();
  if (exists && given.value == value && (given.preemptionPolicy != "Never") == preempts) return preferred;
  const std::string name =
      std::format("{}-{}{}{}", given.annotations.empty() ? "priority" : given.name, value < 0 ? "minus-" : "",
                  std::abs(std::int64_t{value}), preempts ? "" : "-never");
  madeClasses.try_emplace(name,
                          PriorityClass{{.name = name}, value, false, preempts ? "" : "Never", given.annotations});
  return name;
}

void Exporter::complete(PodSpec& spec, Time moment) {
  if (spec.priority)
    spec.priorityClass = classFor(spec.priorityClass, *spec.priority, spec.preemptionPolicy != "Never", moment);
  if (spec.containers.empty()) spec.containers.emplace_back();
  for (auto* containers : {&spec.containers, &spec.initContainers}) {
    for (Container& container : *containers) {
      if (container.image.empty()) container.image = "pause";
      for (Port& port : container.ports)
        port.containerPort = port.containerPort != 0 ? port.containerPort : port.hostPort;
      for (const auto& [name, amount] : container.requests) {
        if (kube::needsEqualLimit(name)) container.limits[name] = amount;
        if (container.limits.contains(name)) container.limits[name] = std::max(container.limits[name], amount);
      }
    }
  }
}

std::string Exporter::queuePath(const std::string& queue) const {
  const QueueId id = world.queueId(queue);
  return id != none ? world.queues[id] : queue;
}

const ControllerInfo* Exporter::controllerOf(const Job& version) const {
  const auto found = controllers_.find(&version);
  return found != controllers_.end() ? &world.controllers[found->second] : nullptr;
}

void Exporter::markAsApplication(PodId pod, PodTemplate& form) const {
  const PodInfo& info = world.pods[pod];
  if (!scheduler.placesJobs() || info.job == none) return;
  const auto key = [](std::string_view name) { return std::string(keys::yunikornPrefix).append(name); };
  const JobInfo& job = world.jobs[info.job];
  const bool stated = job.controller != nullptr || valueOf(form.annotations, keys::group) == job.name;
  std::string queue = info.controller != none ? world.controllers[info.controller].spec->queue : "default";
  if (stated) queue = groups_.at(info.job)->queue;
  const bool namesQueue = form.labels.contains("queue") || form.annotations.contains(key("queue"));
  if (!namesQueue && (stated || queue != "default")) form.labels.emplace(key("queue"), queuePath(queue));
  if (!stated) return;
  form.annotations.erase(std::string(keys::group));
  form.labels[key("app-id")] = job.space == "default" ? job.name : std::format("{}.{}", job.space, job.name);
  if (!info.kind->preemptable) form.annotations[key("allow-preemption")] = "false";
  const auto groups = taskGroups_.find(info.job);
  if (groups != taskGroups_.end() && form.annotations.emplace(keys::taskGroups, groups->second).second)
    form.annotations[std::string(keys::taskGroup)] = info.kind->role.empty() ? "main" : info.kind->role;
}

Tree Exporter::nodeManifest(const NodeVersion& version, Time at, std::optional<Timestamp> created) const {
  Node node = *version.spec;
  node.name = version.name;
  node.at = at;
  node.created = created;
  node.labels = version.labels;
  if (version.size.has(podSlots)) node.size["pods"] = static_cast<Amount>(version.size[podSlots]);
  Tree manifest = manifestOf(node);
  annotate(manifest, "kwok.x-k8s.io/node", "fake");
  Tree& status = manifest.reach("status");
  status.set("capacity", writeValue<Dialect::Kube>(node.size));
  status.set("conditions", writeValue<Dialect::Kube>(std::vector<Condition>{{.type = "Ready", .status = "True"}}));
  return manifest;
}

Tree Exporter::configManifest(const ConfigVersion& version, std::optional<Timestamp> created) const {
  const ConfigHome home = scheduler.configHome();
  const NamespacedObject object{{.name = std::string(home.name), .at = version.at, .created = created},
                                std::string(home.space)};
  Tree manifest = manifestOf(object, "v1", "ConfigMap");
  manifest.reach("data").set(home.key, Tree::ofText(version.text));
  return manifest;
}

void nameContainers(Tree& object) {
  for (Tree& list : object.reach("spec").children) {
    if (list.key != "containers" && list.key != "initContainers") continue;
    for (std::size_t i = 0; i < list.children.size(); ++i) {
      const std::string name = (list.key == "containers" ? "main" : "init") + (i > 0 ? std::format("-{}", i) : "");
      list.children[i].children.insert(list.children[i].children.begin(),
                                       {.kind = Tree::Kind::Text, .key = "name", .text = name});
    }
  }
}

}  // namespace fairground
