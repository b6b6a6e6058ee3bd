#include <cmath>
#include <format>

#include "core/io/export/export.h"
#include "core/io/export/exporter.h"
#include "core/io/report.h"
#include "core/kube/budgets.h"
#include "core/sim/pod_groups.h"
#include "core/sim/run.h"

namespace fairground {
namespace {

class StoredExport {
 public:
  StoredExport(const World& world, Cluster cluster, Time moment)
      : exporter_(world), world_(world), cluster_(std::move(cluster)), now_(moment) {}

  Exported run() {
    const bool placesJobs = exporter_.scheduler.placesJobs();
    const std::vector<ConfigVersion> versions = exporter_.scheduler.configVersions(world_);
    const auto later = std::ranges::upper_bound(versions, now_, {}, &ConfigVersion::at);
    add(exporter_.configManifest({.text = std::prev(later)->text}, stamp(now_)));
    for (const NodeVersion* node : cluster_.nodes) {
      if (node != nullptr) add(exporter_.nodeManifest(*node, Time(0), stamp(now_)));
    }
    if (!placesJobs) addQueuesAndGroups();
    for (PodId pod = 0; pod < cluster_.pods.size(); ++pod) {
      if (cluster_.pods[pod].phase != PodPhase::Absent && !world_.pods[pod].placeholder)
        addPod(pod, cluster_.pods[pod], now_);
    }
    // YuniKorn's oracle follows a timeline. Volcano's would take all of it as present.
    for (const ConfigVersion& version : std::span(later, placesJobs ? versions.end() : later))
      add(exporter_.configManifest({.at = version.at - now_, .text = version.text}, std::nullopt));
    for (const Change& change : world_.changes) {
      if (change.at > now_) placesJobs ? addLater(change) : lose("what is applied after " + formatDuration(now_));
    }
    for (const PriorityClass* own : cluster_.priorityClasses) {
      if (own != nullptr) add(manifestOf(present(*own)));
    }
    for (const PriorityClass& made : exporter_.madeClasses | std::views::values) add(manifestOf(made));
    return {.text = R"({"apiVersion": "v1", "kind": "List", "items": [)" + items_ + "\n]}\n",
            .caveats = {exporter_.caveats.begin(), exporter_.caveats.end()}};
  }

 private:
  void add(const Tree& manifest) { items_.append(items_.empty() ? "\n" : ",\n").append(toJsonLine(manifest)); }
  void lose(const std::string& what) { exporter_.caveats.insert(std::format("The list leaves out {}.", what)); }
  Timestamp stamp(Time moment) const { return world_.start + moment; }

  template <class T>
  static T present(T object) {
    object.at = {};
    return object;
  }

  static Tree withNamespace(Tree manifest) {
    Tree& metadata = manifest.reach("metadata");
    if (metadata["namespace"].text.empty()) metadata.set("namespace", Tree::ofText("default"));
    return manifest;
  }

  // The random ending sorts before any other name that starts alike.
  std::string groupName(JobId job) const {
    const Job* controller = world_.jobs[job].controller;
    const PodGroup& group = *cluster_.jobs[job].group->spec;
    if (controller == nullptr || group.name != controller->name) return group.name;
    const std::string name = groupNameOf(*controller);
    return name.ends_with('-') ? name + "0" : name;
  }

  void addQueuesAndGroups() {
    for (const QueueVersion* version : cluster_.queues) {
      if (version == nullptr) continue;
      Queue queue = present(*version->spec);
      queue.created = stamp(version->created);
      add(manifestOf(queue));
    }
    for (const JobId id : cluster_.liveJobs) {
      const JobState& job = cluster_.jobs[id];
      if (!job.active()) continue;
      PodGroup group = present(*job.group->spec);
      group.name = groupName(id);
      group.created = stamp(job.created);
      group.phase = nameOf(job.phase);
      group.owners.clear();
      if (const auto priority = job.group->priority)
        group.priorityClass = exporter_.classFor("", *priority, true, now_);
      Tree manifest = withNamespace(manifestOf(group));
      if (group.queue == PodGroup{}.queue) manifest.reach("spec").set("queue", Tree::ofText(group.queue));
      add(manifest);
    }
    for (std::size_t i = 0; i < cluster_.quotas.size(); ++i) {
      if (cluster_.quotas[i] == nullptr) continue;
      Quota quota = present(*cluster_.quotas[i]);
      quota.used.emplace();
      for (const std::string& name : quota.hard | std::views::keys)
        (*quota.used)[name] = amountOf(cluster_.quotaUsed[i], name);
      Tree manifest = withNamespace(manifestOf(quota));
      manifest.reach("status").set("hard", writeValue<Dialect::Kube>(quota.hard));
      add(manifest);
    }
    for (const Budget* source : cluster_.budgets) {
      if (source == nullptr) continue;
      Budget budget = present(*source);
      budget.allowed = kube::disruptionsAllowed(*source, world_, cluster_);
      budget.desiredHealthy.reset();
      add(withNamespace(manifestOf(budget)));
    }
  }

  void addPod(PodId id, const PodState& state, Time arrives) {
    const PodInfo& info = world_.pods[id];
    auto form = std::make_shared<PodTemplate>(*info.kind->form);
    exporter_.markAsApplication(id, *form);
    exporter_.complete(form->spec, arrives);
    if (info.kind->replicaSet != none && state.node == none && !exporter_.scheduler.placesJobs())
      lose("Deployments and StatefulSets, whose pods nodeorder would spread");
    std::erase_if(form->owners, [](const PodOwner& owner) { return !owner.name.empty(); });
    if (!exporter_.scheduler.placesJobs() && info.job != none && cluster_.jobs[info.job].group != nullptr)
      form->annotations[std::string(keys::group)] = groupName(info.job);
    // The oracles do not read deletionTimestamp. One gives such a pod its grace period, and the other its duration.
    const int secondsLeft = state.terminating ? static_cast<int>(std::ceil(toSeconds(state.ends - now_))) : 0;
    const Time ends = state.terminating ? now_ + std::chrono::seconds(secondsLeft) : state.ends;
    if (state.terminating) form->spec.graceSeconds = secondsLeft;
    if (state.ends != never && (!state.terminating || exporter_.scheduler.placesJobs())) {
      const Time from = exporter_.scheduler.placesJobs() ? now_ : state.scheduled.value_or(now_);
      form->annotations[std::string(keys::duration)] = formatDuration(ends - from);
    }
    Pod pod{
        {{.name = info.name, .at = arrives - now_, .created = stamp(state.created)}, std::string(info.kind->space)}};
    // By name, as the run breaks ties between UIDs.
    const bool original = info.stored != nullptr && state.created == creationOf(world_, *info.stored);
    pod.uid = original && !info.stored->uid.empty() ? info.stored->uid : std::format("{:08}", id);
    pod.form = std::move(form);
    pod.phase = nameOf(state.phase);
    if (state.node != none) pod.node = world_.nodes[state.node];
    if (state.nominated != none) pod.nominatedNode = world_.nodes[state.nominated];
    if (state.scheduled && !exporter_.scheduler.placesJobs())
      pod.conditions.push_back({.type = "PodScheduled", .status = "True", .since = stamp(*state.scheduled)});
    if (state.evicted)
      pod.conditions.push_back({.type = "DisruptionTarget", .status = "True", .reason = "PreemptionByScheduler"});
    if (state.terminating) {
      pod.deleted = stamp(ends);
      pod.deletionGrace = secondsLeft;
    }
    Tree manifest = withNamespace(manifestOf(pod));
    nameContainers(manifest);
    add(manifest);
  }

  void addLater(const Change& change) {
    const Time delay = change.at - now_;
    if (const auto* node = std::get_if<const NodeVersion*>(&change.what)) {
      *node != nullptr ? add(exporter_.nodeManifest(**node, delay, std::nullopt)) : lose("the removal of nodes");
    } else if (const auto* own = std::get_if<const PriorityClass*>(&change.what)) {
      PriorityClass priorityClass = **own;
      priorityClass.at = delay;
      add(manifestOf(priorityClass));
    } else if (std::holds_alternative<Change::AddPod>(change.what) ||
               std::holds_alternative<Change::SubmitPod>(change.what)) {
      const Pod& pod = *world_.pods[change.slot].stored;
      const NodeId host = pod.node.empty() ? none : world_.nodeId(pod.node);
      addPod(change.slot,
             {.phase = host != none ? PodPhase::Running : PodPhase::Pending,
              .node = host,
              .created = creationOf(world_, pod)},
             change.at);
    } else if (const auto* job = std::get_if<const Job*>(&change.what)) {
      addPodsOf(world_.controllers[change.slot], **job);
    } else if (std::holds_alternative<Change::DeleteJob>(change.what)) {
      lose("the deletion of jobs");
    }
  }

  void addPodsOf(const ControllerInfo& controller, const Job& job) {
    if (&job != controller.spec) return lose("scaling");
    if (job.inOrder || job.atOnce ||
        std::ranges::any_of(job.roles, [](const Role& role) { return !role.after.empty(); }))
      lose("the order in which controllers make pods");
    for (std::size_t i = 0; const Crew& crew : controller.crews) {
      for (const PodId pod : crew.slots | std::views::take(job.podsOfRole(i++)))
        addPod(pod, {.phase = PodPhase::Pending, .created = job.at}, job.at);
    }
  }

  Exporter exporter_;
  const World& world_;
  Cluster cluster_;
  Time now_;
  std::string items_;
};

}  // namespace

Exported exportStored(const std::shared_ptr<const World>& world, Time moment) {
  Run run(world, {.until = moment});
  const std::size_t cycle = run.finish().cycleAt(moment);
  CycleDetail detail = run.detail(cycle);
  return StoredExport(*world, std::move(run.cycles()[cycle].time == moment ? detail.opened : detail.after), moment)
      .run();
}

}  // namespace fairground
