#include "core/volcano/review.h"

#include <format>
#include <set>

#include "core/model/text.h"
#include "core/volcano/plugin.h"

namespace fairground::volcano {
namespace {

constexpr std::string_view configObject = "volcano-scheduler.conf";

constexpr auto unmodelledPlugins = std::to_array<Choice>({
    {"deviceshare", "device sharing"},
    {"numa-aware", "NUMA placement"},
    {"network-topology-aware", "HyperNode placement"},
    {"task-topology", "affinity between roles"},
    {"tdm", "time-shared nodes"},
    {"usage", "measured node load"},
    {"rescheduling", "rebalancing by load"},
    {"extender", "calls to an extender"},
});

// Switches that Volcano reads and no modelled plugin answers to.
constexpr auto idleKeys =
    std::to_array<std::string_view>({"arguments", "enableBestNode", "enableTargetJob", "enableReservedNodes",
                                     "EnabledClusterOrder", "enabledHyperNodeOrder", "enabledSubJobReady",
                                     "enabledSubJobPipelined", "enabledSubJobOrder", "enabledHyperNodeGradient"});

class Review {
 public:
  explicit Review(const World& world) : world_(world) {}

  std::vector<Note> run() {
    for (const Policy& policy : world_.scenario->policies) reviewConfig(configOf(policy));
    for (const Queue& queue : world_.scenario->queues) reviewQueue(queue);
    const PodKind* previous = nullptr;
    for (PodId pod = 0; pod < world_.pods.size(); ++pod) {
      if (std::exchange(previous, world_.pods[pod].kind) != world_.pods[pod].kind) reviewPod(pod);
    }
    for (const Change& change : world_.changes) {
      const auto* group = std::get_if<const GroupVersion*>(&change.what);
      if (group == nullptr || world_.jobs[change.slot].refusal != nullptr) continue;
      if (anyHierarchy_ && (parents_.contains((*group)->spec->queue) || (*group)->spec->queue == "root")) {
        add("warning", "Job " + world_.jobKey(change.slot), "queue",
            std::format("{} has queues below it. With a job there, capacity refuses every job.",
                        inQuotes((*group)->spec->queue)));
      }
      if ((*group)->queue == none) {
        add("warning", "Job " + world_.jobKey(change.slot), "queue",
            std::format("There is no queue {}, so Volcano never sees this job.", inQuotes((*group)->spec->queue)));
      }
    }
    return std::move(notes_);
  }

 private:
  void add(std::string kind, std::string_view object, std::string field, std::string message) {
    notes_.push_back({.kind = std::move(kind),
                      .object = std::string(object),
                      .field = std::move(field),
                      .message = std::move(message)});
  }

  void reviewConfig(const Config& config) {
    for (const PluginOption& option : config.tiers | std::views::join) reviewPlugin(option);
    if (flagOr(config.actionArguments("preempt")["enableTopologyAwarePreemption"], false)) {
      add("not-modelled", configObject, "enableTopologyAwarePreemption", "The run uses ordinary preemption instead.");
    }
    const auto gangAction =
        std::ranges::find_if(config.actions, [](const std::string& name) { return name.starts_with("gang"); });
    if (std::find(gangAction, config.actions.end(), "allocate") != config.actions.end()) {
      add("not-modelled", configObject, "actions",
          "After a gang action, real Volcano's allocate can place the same pods a second time. The run does not.");
    }
    for (const Tree& member : config.rest.children) {
      constexpr auto known = std::to_array<std::string_view>({"actions", "tiers", "configurations", "metrics"});
      if (std::ranges::count(known, member.key) == 0)
        add("ignored", configObject, member.key, "Volcano ignores this key. " + suggest(member.key, known));
    }
    for (const Tree& entry : config.rest["configurations"].children) {
      for (const Tree& member : entry.children) {
        if (member.key != "name" && member.key != "arguments")
          add("ignored", configObject, "configurations, " + member.key,
              "Volcano ignores this key. It belongs under \"arguments\".");
      }
    }
    const PluginOption* capacity = config.plugin("capacity");
    anyCapacity_ = anyCapacity_ || capacity != nullptr;
    anyHierarchy_ = anyHierarchy_ || (capacity != nullptr && capacity->hierarchy);
    anyProportion_ = anyProportion_ || config.plugin("proportion") != nullptr;
    if (config.plugin("proportion") != nullptr && capacity != nullptr) {
      add("warning", configObject, "tiers",
          "Both proportion and capacity are on, so a pod must pass the limits of both.");
    }
  }

  void reviewPlugin(const PluginOption& option) {
    const std::string field = "plugin " + option.name;
    if (const auto* known = std::ranges::find(unmodelledPlugins, option.name, &Choice::name);
        known != unmodelledPlugins.end()) {
      add("not-modelled", configObject, field, std::format("The run leaves out {}.", known->about));
      return;
    }
    if (pluginType(option.name) == nullptr) {
      std::vector<std::string_view> names;
      for (const PluginType* type : pluginTypes()) names.push_back(type->choice.name);
      add("ignored", configObject, field, "Volcano has no such plugin and skips it. " + suggest(option.name, names));
      return;
    }
    for (const Tree& member : option.rest.children) {
      if (std::ranges::count(idleKeys, member.key) > 0) continue;
      std::vector<std::string_view> names(switchNames.begin(), switchNames.end());
      names.insert(names.end(), {"enableHierarchy", "arguments"});
      const bool looksLikeArgument =
          member.key.find_first_of(".-") != std::string::npos || member.key == "ancestorReclaimLevel";
      add("ignored", configObject, field + ", " + member.key,
          "Volcano ignores this key. " +
              (looksLikeArgument ? "It belongs under \"arguments\"." : suggest(member.key, names)));
    }
    for (const Tree& argument : option.arguments().children) {
      if (argument.kind == Tree::Kind::Text && parseNumber(argument.text)) {
        add("ignored", configObject, field + ", " + argument.key, "Volcano ignores a number in quotes.");
      }
    }
    if (flagOr(option.arguments()["predicate.CacheEnable"], false)) {
      add("not-modelled", configObject, "predicate.CacheEnable", "The run filters every pod afresh.");
    }
  }

  void reviewQueue(const Queue& queue) {
    // Admission makes a queue with a guarantee repeat it as its deserved.
    if (anyProportion_ && !anyCapacity_ && queue.deserved != queue.guarantee && !queue.deserved.empty()) {
      add("warning", "Queue " + queue.name, "deserved",
          "Proportion ignores it, and goes by weights. The capacity plugin reads it.");
    }
    if (anyCapacity_ && !anyProportion_ && queue.weight != 1)
      add("warning", "Queue " + queue.name, "weight", "Capacity ignores it, and goes by deserved.");
    if (!queue.parent.empty() && queue.parent != "root") {
      parents_.insert(queue.parent);
      if (!anyHierarchy_ && !queue.nodeGroups && byName_.contains(queue.parent) &&
          !byName_.at(queue.parent)->nodeGroups)
        add("warning", "Queue " + queue.name, "parent",
            "Limits are nested only by capacity with enableHierarchy: true.");
    }
    if (queue.maxApplications != 0)
      add("ignored", "Queue " + queue.name, "maxApplications", "Volcano has no counterpart.");
    for (const std::string& key : queue.properties | std::views::keys)
      add("ignored", "Queue " + queue.name, key, "Volcano has no counterpart.");
    for (const auto& [field, resources] :
         {std::pair{"guarantee", &queue.guarantee}, std::pair{"deserved", &queue.deserved},
          std::pair{"capability", &queue.capability}}) {
      for (const std::string& name : *resources | std::views::keys) {
        if (name.contains("deviceclass/")) {
          add("not-modelled", "Queue " + queue.name, field,
              std::format("The run leaves out the device quota {}.", name));
        }
      }
    }
    // Go slices that share storage give cousins this deep each other's ancestors, in map order.
    constexpr int deepestSound = 6;
    const Queue* above = &queue;
    int depth = 0;
    for (; above != nullptr && above->name != "root" && depth <= deepestSound; ++depth) {
      const auto parent = byName_.find(above->parent);
      above = parent == byName_.end() ? nullptr : parent->second;
    }
    if (depth > deepestSound) {
      add("not-modelled", "Queue " + queue.name, "parent",
          "More than six levels below root, real Volcano can charge a queue's use to the wrong parent.");
    }
  }

  void reviewPod(PodId pod) {
    const PodTemplate& form = *world_.pods[pod].kind->form;
    const auto note = [&](std::string kind, std::string_view field, std::string message) {
      if (mentioned_.emplace(world_.pods[pod].job, field).second) {
        add(std::move(kind), "Pod " + world_.podKey(pod), std::string(field), std::move(message));
      }
    };
    if (form.annotations.contains("volcano.sh/resource-strategy-scoring-type")) {
      note("not-modelled", "volcano.sh/resource-strategy-scoring-type",
           "The run scores this pod by the plugin's arguments.");
    }
    if (std::ranges::count(form.spec.gates, "scheduling.volcano.sh/queue-allocation-gate", &Named::name) > 0) {
      note("not-modelled", "spec.schedulingGates", "The run never lifts Volcano's own queue-allocation gate.");
    }
    const Pod* stored = world_.pods[pod].stored;
    if (form.spec.schedulerName != "volcano" && (stored == nullptr || stored->node.empty())) {
      note("ignored", "spec.schedulerName", "Its scheduler is not volcano, so nothing in this run places it.");
    }
  }

  static std::map<std::string_view, const Queue*> index(const std::vector<Queue>& queues) {
    std::map<std::string_view, const Queue*> byName;
    for (const Queue& queue : queues) byName[queue.name] = &queue;
    return byName;
  }

  const World& world_;
  std::map<std::string_view, const Queue*> byName_ = index(world_.scenario->queues);
  std::set<std::pair<JobId, std::string_view>> mentioned_;
  std::set<std::string_view> parents_;
  bool anyProportion_ = false;  // in any of the policies
  bool anyCapacity_ = false;
  bool anyHierarchy_ = false;
  std::vector<Note> notes_;
};

}  // namespace

std::vector<Note> reviewWorld(const World& world) { return Review(world).run(); }

}  // namespace fairground::volcano
