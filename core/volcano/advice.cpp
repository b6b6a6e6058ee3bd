#include "core/volcano/advice.h"

#include <format>

#include "core/model/text.h"
#include "core/volcano/plugin.h"

namespace fairground::volcano {
namespace {

constexpr Rule noReclaim{"omitted/reclaim", Verdict::Fail,
                         "The actions have no reclaim, so nothing is evicted from another queue"};
constexpr Rule noPreempt{"omitted/preempt", Verdict::Fail,
                         "The actions have no preempt, so priority evicts nothing within a queue"};
constexpr Rule noAllocate{"omitted/allocate", Verdict::Fail,
                          "The actions have no allocate, so no pod that requests anything is placed"};
constexpr Rule noBackfill{"omitted/backfill", Verdict::Fail,
                          "The actions have no backfill, so no pod that requests nothing is placed"};
constexpr Rule notAskedToPreempt{"omitted/preemptable", Verdict::Info,
                                 "{text} has enablePreemptable: false, and is not asked about victims"};
constexpr Rule notAskedToReclaim{"omitted/reclaimable", Verdict::Info,
                                 "{text} has enableReclaimable: false, and is not asked about victims"};

bool setSwitch(PolicyOutline& outline, std::string_view plugin, std::string_view name, bool on) {
  bool changed = false;
  for (PolicyOutline::Plugin& own : outline.tiers | std::views::join) {
    for (PolicyOutline::Switch& entry : own.switches) {
      if (own.name == plugin && entry.name == name) changed = std::exchange(entry.on, on) != on || changed;
    }
  }
  return changed;
}

void addActionEdits(const Config& config, std::vector<PolicyEdit>& edits) {
  for (const std::string action : {"allocate", "reclaim", "preempt", "backfill"}) {
    if (config.runs(action)) continue;
    edits.push_back(
        {"Add the action " + action, action, [action](PolicyOutline& outline) { outline.actions.push_back(action); }});
  }
  const auto evicts = [](const std::string& action) {
    return action.ends_with("reclaim") || action.ends_with("preempt");
  };
  if (config.runs("allocate") &&
      std::ranges::find_if(config.actions, evicts) < std::ranges::find(config.actions, "allocate")) {
    edits.push_back({"Move allocate before the actions that evict", "allocate", [evicts](PolicyOutline& outline) {
                       std::erase(outline.actions, "allocate");
                       outline.actions.insert(std::ranges::find_if(outline.actions, evicts), "allocate");
                     }});
  }
  if (config.runs("enqueue") && config.actions.size() > 1)
    edits.push_back({"Remove the action enqueue", "enqueue",
                     [](PolicyOutline& outline) { std::erase(outline.actions, "enqueue"); }});
}

void addPluginEdits(const PluginOption& option, bool inFirstTier, std::vector<PolicyEdit>& edits) {
  const PluginType* type = pluginType(option.name);
  if (type == nullptr) return;
  const std::string& name = option.name;
  for (const Hook hook : {Hook::Reclaimable, Hook::Preemptable, Hook::JobStarving, Hook::Enqueue}) {
    // System pods and disruption budgets are protected for reasons of their own.
    if (!type->hooks.has(hook) || name == "conformance" || name == "pdb") continue;
    const std::string_view key = switchNames[static_cast<std::size_t>(hook)];
    const bool on = option.disabled.has(hook);
    edits.push_back({std::format("Set {}: {} on {}", key, on, name), name + std::string(key),
                     [name, key, on](PolicyOutline& outline) { setSwitch(outline, name, key, on); }});
  }
  if (name == "overcommit") {
    for (const char* factor : {"1.5", "2.0", "4.0"}) {
      if (parseNumber(factor) <= numberOr(option.arguments()["overcommit-factor"], 1.2)) continue;
      edits.push_back({std::format("Set overcommit-factor: {}", factor), "overcommitenableJobEnqueued",
                       [factor](PolicyOutline& outline) {
                         for (PolicyOutline::Plugin& plugin : outline.tiers | std::views::join) {
                           if (plugin.name != "overcommit") continue;
                           Tree& arguments = plugin.rest.reach("arguments");
                           std::erase_if(arguments.children,
                                         [](const Tree& argument) { return argument.key == "overcommit-factor"; });
                           arguments.set("overcommit-factor", {.kind = Tree::Kind::Number, .text = factor});
                         }
                       }});
    }
  }
  if (inFirstTier || (name != "capacity" && name != "proportion")) return;
  edits.push_back({std::format("Move {} to the first tier", name), name + "tier", [name](PolicyOutline& outline) {
                     for (auto& tier : outline.tiers | std::views::drop(1)) {
                       const auto found = std::ranges::find(tier, name, &PolicyOutline::Plugin::name);
                       if (found == tier.end()) continue;
                       outline.tiers.front().push_back(*found);
                       tier.erase(found);
                     }
                   }});
}

}  // namespace

void noteOmissions(const Config& config, Journal& journal) {
  const auto omit = [&](bool omitted, Omission::Kind kind, const Rule& rule, std::string_view action = "",
                        std::string_view plugin = "") {
    if (omitted)
      journal.omissions.push_back({.kind = kind, .action = action, .fact = {.rule = &rule, .about = {.text = plugin}}});
  };
  omit(!config.runs("allocate"), Omission::Kind::Placing, noAllocate);
  omit(!config.runs("backfill"), Omission::Kind::Placing, noBackfill);
  omit(!config.runs("reclaim") && !config.runs("gangreclaim"), Omission::Kind::Evicting, noReclaim);
  omit(!config.runs("preempt") && !config.runs("gangpreempt"), Omission::Kind::Evicting, noPreempt);
  for (const PluginOption& option : config.tiers | std::views::join) {
    omit(config.runs("preempt") && option.disabled.has(Hook::Preemptable), Omission::Kind::Switch, notAskedToPreempt,
         "preempt", option.name);
    omit(config.runs("reclaim") && option.disabled.has(Hook::Reclaimable), Omission::Kind::Switch, notAskedToReclaim,
         "reclaim", option.name);
  }
}

std::vector<PolicyEdit> editsOf(const Config& config) {
  std::vector<PolicyEdit> edits;
  addActionEdits(config, edits);
  for (const auto& tier : config.tiers) {
    for (const PluginOption& option : tier) addPluginEdits(option, &tier == &config.tiers.front(), edits);
  }
  if (config.plugin("priority") == nullptr && !config.tiers.empty()) {
    edits.push_back({"Add the plugin priority", "priority plugin", [](PolicyOutline& outline) {
                       if (!outline.tiers.empty())
                         outline.tiers.front().insert(outline.tiers.front().begin(), {.name = "priority"});
                     }});
  }
  return edits;
}

bool liftGate(const Fact& refusal, PolicyOutline& outline) {
  const std::string_view id = refusal.rule->id;
  if (id != "queue/insufficient" && id != "overcommit/overused" && id != "resourcequota/insufficient") return false;
  return setSwitch(outline, id.starts_with("queue/") ? refusal.about.text : id.substr(0, id.find('/')),
                   "enableJobEnqueued", false);
}

}  // namespace fairground::volcano
