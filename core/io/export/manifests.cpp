#include <format>

#include "core/io/export/export.h"
#include "core/io/export/exporter.h"
#include "core/io/input.h"
#include "core/io/scenario_writer.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/refusals.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {
namespace {

// Admission wants a guarantee repeated as deserved, which the scheduler raises to it anyway.
Tree queueManifest(Queue queue) {
  if (!queue.created) {
    for (const auto& [name, amount] : queue.guarantee) queue.deserved[name] = std::max(queue.deserved[name], amount);
  }
  return manifestOf(queue);
}

class ManifestExport {
 public:
  explicit ManifestExport(const World& world, bool labelsSteps = true)
      : labelsSteps_(labelsSteps),
        exporter_(world),
        world_(world),
        scenario_(*world.scenario),
        refusals_(findRefusals(scenario_)) {}

  struct Manifest {
    std::string identity;
    std::string text;
  };

  // In the order in which they can be applied.
  std::vector<Manifest> manifests() {
    addNodes();
    if (!exporter_.scheduler.placesJobs()) {
      addQueues();
      for (const PodGroup& group : scenario_.groups) addGroup(group);
    }
    for (const Quota& quota : scenario_.quotas) add(Stage::Limits, quota, manifestOf(quota));
    for (const Budget& budget : scenario_.budgets) add(Stage::Limits, budget, manifestOf(budget));
    for (PodId pod = 0; pod < world_.pods.size(); ++pod) {
      if (world_.pods[pod].stored != nullptr) addPod(pod);
    }
    for (const Job& job : scenario_.jobs) addJob(job);
    addSetting();
    std::vector<Manifest> all;
    for (std::vector<Manifest>& part : parts_ | std::views::values) std::ranges::move(part, std::back_inserter(all));
    return all;
  }

  Exported run() {
    const std::vector<Manifest> all = manifests();
    if (!refusals_.empty())
      exporter_.caveats.insert(
          std::format("Admission refuses {}, left out here.", counted(std::ssize(refusals_), "object")));
    std::string text = heading();
    for (const Manifest& manifest : all) text += manifest.text;
    return {.text = std::move(text), .caveats = {exporter_.caveats.begin(), exporter_.caveats.end()}};
  }

 private:
  enum class Stage : std::uint8_t { Namespaces, Setting, Nodes, Queues, Limits, Groups, Workloads };

  // A label says when to apply each, since kubectl can select by labels only.
  void add(Stage stage, Time at, Tree manifest) {
    if (timed_ && labelsSteps_) manifest.reach("metadata.labels").set(keys::at, Tree::ofText(formatDuration(at)));
    const std::string& space = manifest["metadata"]["namespace"].text;
    parts_[{at, stage}].push_back({.identity = std::format("{} {}{}{}", manifest["kind"].text, space,
                                                           space.empty() ? "" : "/", manifest["metadata"]["name"].text),
                                   .text = "---\n" + toYaml(manifest, YamlStyle::Block)});
  }

  void add(Stage stage, const NamespacedObject& object, Tree manifest) {
    spaces_.insert(object.space);
    add(stage, object.at, std::move(manifest));
  }

  void addSetting() {
    // Its timestamp carries time 0.
    const auto start = newestCreation(scenario_) || scenario_.now ? std::optional(world_.start) : std::nullopt;
    for (const ConfigVersion& version : exporter_.scheduler.configVersions(world_))
      add(Stage::Setting, version.at, exporter_.configManifest(version, version.at == Time(0) ? start : std::nullopt));
    for (const PriorityClass& own : scenario_.priorityClasses) {
      if (std::ranges::count(Admission::systemClasses(), own.name, &PriorityClass::name) == 0)
        add(Stage::Setting, own.at, manifestOf(own));
    }
    for (const PriorityClass& made : exporter_.madeClasses | std::views::values)
      add(Stage::Setting, Time(0), manifestOf(made));
    for (const std::string& space : spaces_) {
      if (space == "default" || space == "kube-system") continue;
      Tree manifest = manifestHead("v1", "Namespace");
      manifest.reach("metadata").set("name", Tree::ofText(space));
      add(Stage::Namespaces, Time(0), std::move(manifest));
    }
  }

  void addNodes() {
    std::map<NodeId, Time> leaves;
    std::vector<std::pair<Time, Tree>> manifests;
    for (const Change& change : world_.changes | std::views::reverse) {
      const auto* version = std::get_if<const NodeVersion*>(&change.what);
      if (version == nullptr) continue;
      const auto until = leaves.extract(change.slot);
      if (*version == nullptr) {
        leaves[change.slot] = change.at;
        continue;
      }
      manifests.emplace_back(change.at, exporter_.nodeManifest(**version, change.at, (*version)->spec->created));
      if (until) annotate(manifests.back().second, keys::until, formatDuration(until.mapped()));
    }
    for (auto& [at, manifest] : manifests | std::views::reverse) add(Stage::Nodes, at, std::move(manifest));
  }

  void addQueues() {
    std::map<std::string_view, std::map<Time, const Queue*>> versions;
    for (const Queue& queue : scenario_.queues) {
      if (!refusals_.contains(&queue)) versions[queue.name][queue.at] = &queue;
    }
    std::multimap<int, const Queue*> byDepth;
    for (const Queue& queue : scenario_.queues) {
      int depth = 0;
      for (auto above = versions.find(queue.parent); above != versions.end() && depth < limits::nesting; ++depth)
        above = versions.find(above->second.begin()->second->parent);
      if (!refusals_.contains(&queue) && !queue.removed) byDepth.emplace(depth, &queue);
    }
    for (const Queue* queue : byDepth | std::views::values) {
      Tree manifest = queueManifest(*queue);
      const auto& own = versions[queue->name];
      if (const auto next = own.upper_bound(queue->at); next != own.end() && next->second->removed)
        annotate(manifest, keys::until, formatDuration(next->first));
      if (queue->state != "Open")
        exporter_.caveats.insert(std::format("Close the queue {} with vcctl: kubectl cannot.", queue->name));
      add(Stage::Queues, queue->at, std::move(manifest));
    }
  }

  // A reference to an owner that is not there would get the object deleted.
  static void moveOwner(std::vector<PodOwner>& owners, Labels& annotations) {
    if (!owners.empty()) annotations[std::string(keys::owner)] = owners.front().kind + "/" + owners.front().name;
    owners.clear();
  }

  void addGroup(const PodGroup& source) {
    if (refusals_.contains(&source)) return;
    PodGroup group = source;
    moveOwner(group.owners, group.annotations);
    add(Stage::Groups, group, manifestOf(group));
  }

  void addPod(PodId id) {
    Pod pod = *world_.pods[id].stored;
    auto form = std::make_shared<PodTemplate>(*pod.form);
    exporter_.markAsApplication(id, *form);
    exporter_.complete(form->spec, pod.at);
    moveOwner(form->owners, form->annotations);
    pod.form = std::move(form);
    Tree manifest = manifestOf(pod);
    nameContainers(manifest);
    add(Stage::Workloads, pod, std::move(manifest));
  }

  void addJob(const Job& job) {
    if (refusals_.contains(&job)) return;
    if (!job.created) {
      for (Tree& manifest : workloadManifests(job, exporter_)) add(Stage::Workloads, job, std::move(manifest));
      return;
    }
    // Its own manifest would make a second set of pods.
    exporter_.caveats.emplace(
        "Captured pods have no controllers on the test cluster, and do not come back once evicted.");
    NamespacedObject carrier = job;
    carrier.name = std::format("fairground-{}-{}", lowerCase(job.behaviour().name), job.name);
    Tree manifest = manifestOf(carrier, "v1", "ConfigMap");
    manifest.reach("data").set(capturedJobKey, Tree::ofText(toYaml(jobTree(job), YamlStyle::Compact)));
    add(Stage::Workloads, job, std::move(manifest));
  }

  std::string heading() const {
    std::string text =
        std::format("# For a test cluster with KWOK and {} {}. This replaces the scheduler's configuration.\n",
                    exporter_.scheduler.title(), exporter_.scheduler.version());
    if (!timed_) return text + "#   kubectl apply -f FILE\n";
    text += "# Apply each step at its time. Delete what has the annotation fairground/until at that time.\n";
    std::set<Time> steps;
    for (const auto& [at, stage] : parts_ | std::views::keys) steps.insert(at);
    for (const Time at : steps)
      text += std::format("#   kubectl apply -f FILE -l fairground/at={}\n", formatDuration(at));
    return text;
  }

  bool labelsSteps_;
  Exporter exporter_;
  const World& world_;
  const Scenario& scenario_;
  Refusals refusals_;
  bool timed_ = !world_.changes.empty() && world_.changes.back().at > Time(0);
  std::map<std::pair<Time, Stage>, std::vector<Manifest>> parts_;
  std::set<std::string> spaces_;
};

}  // namespace

Exported exportManifests(const World& world) {
  Exported exported = ManifestExport(world).run();
  // The short forms allow what admission does not.
  const Scenario back = readScenario(exported.text, "");
  std::set<std::string> reasons;
  for (const auto& [object, why] : findRefusals(back)) reasons.insert(std::format("\n  {}: {}", object->name, why));
  if (!reasons.empty())
    throw InputError({}, "A real cluster would refuse this scenario:" + join(reasons | std::views::take(5), ""));
  return exported;
}

std::string exportChange(const World& before, const World& after) {
  std::set<std::string> unchanged;
  std::set<std::string> gone;
  for (auto& [identity, text] : ManifestExport(before, false).manifests()) {
    unchanged.insert(std::move(text));
    gone.insert(std::move(identity));
  }
  std::string changed;
  for (const auto& [identity, text] : ManifestExport(after, false).manifests()) {
    gone.erase(identity);
    if (!unchanged.contains(text)) changed += text;
  }
  std::string deletions;
  for (const std::string& identity : gone) {
    if (!identity.starts_with("Namespace ") && !identity.starts_with("PriorityClass "))
      deletions += std::format("# Delete {}\n", printable(identity));
  }
  return deletions + changed.substr(changed.empty() ? 0 : std::string_view("---\n").size());
}

std::string exportPolicy(const World& world, Time moment) {
  const Exporter exporter(world);
  const std::vector<ConfigVersion> versions = exporter.scheduler.configVersions(world);
  const std::string& text = std::prev(std::ranges::upper_bound(versions, moment, {}, &ConfigVersion::at))->text;
  return toYaml(exporter.configManifest({.text = text}, std::nullopt), YamlStyle::Block);
}

std::string exportQueue(const World& world, std::string_view name, Time moment) {
  const Queue* inForce = nullptr;
  std::vector<std::string_view> names;
  for (const Queue& queue : world.scenario->queues) {
    names.push_back(queue.name);
    if (queue.name == name && (inForce == nullptr || (queue.at <= moment && queue.at > inForce->at))) inForce = &queue;
  }
  if (Exporter(world).scheduler.placesJobs() && world.queueId(name) != none) return exportPolicy(world, moment);
  if (inForce == nullptr)
    throw InputError({}, std::format("There is no queue {}.", inQuotes(name)), suggest(name, names));
  Queue queue = *inForce;
  queue.at = {};
  queue.created.reset();
  queue.state = Queue{}.state;
  return toYaml(queueManifest(std::move(queue)), YamlStyle::Block);
}

}  // namespace fairground
