#include "core/volcano/volcano.h"

#include "core/model/text.h"
#include "core/volcano/actions/actions.h"
#include "core/volcano/advice.h"
#include "core/volcano/close.h"
#include "core/volcano/review.h"
#include "core/volcano/settings.h"

namespace fairground::volcano {
namespace {

constexpr Rule cycleOpens{"open/begins", Verdict::Info, "Volcano opens a cycle, with {jobs:job} on {nodes:node}."};
constexpr std::string_view hierarchySwitch = "enableHierarchy";

// Volcano v1.15.1, pkg/scheduler/scheduler.go: runOnce.
class VolcanoEngine final : public Engine {
 public:
  explicit VolcanoEngine(const World& world) : session_(world) {}

  Decisions runCycle(Cluster& cluster, Journal& journal, Chooser& chooser) override {
    try {
      session_.open(cluster, journal, chooser);
      journal.step(StepKind::Open, cycleOpens, {}, session_.jobList.size(), session_.nodeList.size());
      const Names& actions = session_.config->actions;
      if (journal.detailed()) {
        journal.actions.assign(actions.begin(), actions.end());
        noteOmissions(*session_.config, journal);
      }
      for (std::size_t i = 0; i < actions.size(); ++i) {
        const auto type =
            std::ranges::find(actionTypes(), actions[i], [](const ActionType& t) { return t.choice.name; });
        session_.action = type->choice.name;
        journal.enterAction(static_cast<int>(i));
        type->run(session_);
      }
      journal.enterAction(-1);
      closeSession(session_);
    } catch (const Crash& crash) {
      session_.decisions.crash = crash.why;
      // Binds and evictions went out at once, but phases are written only on closing.
      std::erase_if(session_.decisions.events, [&](const Event& event) {
        return event.type == Event::Type::Enqueue && session_.decisions.phases.empty();
      });
    }
    return std::move(session_.decisions);
  }

 private:
  Session session_;
};

PolicyOutline::Plugin outlineOf(const PluginOption& option) {
  PolicyOutline::Plugin plugin{.name = option.name, .rest = option.rest};
  const PluginType* type = pluginType(option.name);
  if (option.hierarchy || (type != nullptr && type->hasHierarchy)) {
    plugin.switches.push_back({.name = hierarchySwitch, .on = option.hierarchy, .byDefault = false});
  }
  for (std::size_t i = 0; i < switchNames.size(); ++i) {
    const bool off = option.disabled.has(static_cast<Hook>(i));
    if (off || (type != nullptr && type->hooks.has(static_cast<Hook>(i)))) {
      plugin.switches.push_back({.name = switchNames[i], .on = !off});
    }
  }
  return plugin;
}

class Volcano final : public Scheduler {
 public:
  Volcano() {
    for (const ActionType& type : actionTypes()) actions_.push_back(type.choice);
    for (const PluginType* type : pluginTypes()) plugins_.push_back(type->choice);
  }

  std::string_view name() const override { return "volcano"; }
  std::string_view title() const override { return "Volcano"; }
  std::string_view version() const override { return "1.15.1"; }
  Time cyclePeriod() const override { return std::chrono::seconds(1); }

  std::span<const Preset> presets() const override { return presetList; }
  std::span<const Choice> variants() const override { return variantChoices; }
  std::span<const Choice> actions() const override { return actions_; }
  std::span<const Choice> plugins() const override { return plugins_; }
  std::span<const Setting> queueSettings() const override { return queueSettingList; }
  const Vocabulary& vocabulary() const override { return words; }

  bool ownsConfigKey(std::string_view key) const override {
    return key.starts_with("volcano-scheduler") && key.ends_with(".conf");
  }
  bool ownsDocument(Value document) const override {
    return document["actions"].exists() || document["tiers"].exists();
  }

  std::shared_ptr<const PolicyRules> readPolicy(Value document) const override {
    return std::make_shared<Config>(readConfig(document));
  }

  PolicyOutline outline(const Policy& policy) const override {
    const Config& config = configOf(policy);
    PolicyOutline result{.actions = config.actions, .rest = config.rest};
    for (const auto& tier : config.tiers)
      std::ranges::transform(tier, std::back_inserter(result.tiers.emplace_back()), outlineOf);
    return result;
  }

  PolicyOutline::Plugin newPlugin(std::string_view name) const override {
    return outlineOf({.name = std::string(name)});
  }

  Tree policyDocument(const PolicyOutline& outline) const override {
    Tree document;
    document.set("actions", Tree::ofText(join(outline.actions, ", ")));
    Tree& tiers = document.set("tiers", {.kind = Tree::Kind::List});
    for (const auto& tier : outline.tiers) {
      Tree& entries = tiers.push({}).set("plugins", {.kind = Tree::Kind::List});
      for (const PolicyOutline::Plugin& plugin : tier) {
        Tree& entry = entries.push({});
        entry.set("name", Tree::ofText(plugin.name));
        for (const auto& [key, on, byDefault] : plugin.switches) {
          if (on != byDefault) entry.set(key, Tree::ofFlag(on));
        }
        for (const Tree& member : plugin.rest.children) entry.set(member.key, member);
      }
    }
    for (const Tree& member : outline.rest.children) document.set(member.key, member);
    return document;
  }

  std::vector<PolicyEdit> policyEdits(const Policy& policy) const override { return editsOf(configOf(policy)); }
  bool lift(const Fact& refusal, PolicyOutline& outline) const override { return liftGate(refusal, outline); }

  std::vector<std::string_view> queueFields(const Policy& policy) const override {
    const Config& config = configOf(policy);
    const PluginOption* capacity = config.plugin("capacity");
    const bool byWeight = config.plugin("proportion") != nullptr;
    std::vector<std::string_view> fields;
    if (byWeight || capacity != nullptr) fields = {"guarantee", "capability", "priority", "state"};
    if (byWeight) fields.emplace_back("weight");
    if (capacity != nullptr) fields.emplace_back("deserved");
    if (capacity != nullptr && capacity->hierarchy) fields.emplace_back("parent");
    if (config.runs("reclaim") || config.runs("gangreclaim")) fields.emplace_back("reclaimable");
    return fields;
  }

  ConfigHome configHome() const override {
    return {.space = "volcano-system", .name = "volcano-scheduler-configmap", .key = "volcano-scheduler.conf"};
  }

  std::vector<ConfigVersion> configVersions(const World& world) const override {
    std::vector<ConfigVersion> versions;
    for (const Policy& policy : world.scenario->policies) versions.push_back({.at = policy.at, .text = policy.text});
    return versions;
  }

  // It names no queue, but what is not modelled may name servers.
  Tree renamedPolicy(const Policy& policy, const Rename& /*rename*/) const override {
    PolicyOutline bare = outline(policy);
    std::erase_if(bare.rest.children, [](const Tree& member) { return member.key != "configurations"; });
    for (PolicyOutline::Plugin& plugin : bare.tiers | std::views::join) {
      if (pluginType(plugin.name) == nullptr) plugin.rest = {};
    }
    return policyDocument(bare);
  }

  PolicyGist gistOf(const Policy& policy, Names& lost) const override {
    const Config& config = configOf(policy);
    for (const std::string& action : config.actions) {
      if (action.ends_with("preempt") || action == "shuffle") lost.push_back("the action " + action);
    }
    for (const PluginOption& option : config.tiers | std::views::join) {
      if (std::ranges::count(split("priority gang capacity predicates nodeorder binpack", ' '), option.name) == 0)
        lost.push_back("the plugin " + option.name);
    }
    return {.reclaims = config.runs("reclaim") || config.runs("gangreclaim"),
            .packs = config.plugin("binpack") != nullptr};
  }

  std::string policyFor(const PolicyGist& gist) const override {
    std::string text(std::ranges::find(presetList, gist.nested ? "hierarchy" : "capacity", &Preset::name)->text);
    const auto replace = [&](std::string_view from, std::string_view to) {
      text.replace(text.find(from), from.size(), to);
    };
    if (!gist.reclaims) replace("reclaim, ", "");
    if (gist.packs) replace("nodeorder", "binpack");
    return text;
  }

  std::vector<Note> review(const World& world) const override { return reviewWorld(world); }
  std::unique_ptr<Engine> start(const World& world) const override { return std::make_unique<VolcanoEngine>(world); }

 private:
  std::vector<Choice> actions_;
  std::vector<Choice> plugins_;
};

}  // namespace

const Scheduler& scheduler() {
  static const Volcano volcano;
  return volcano;
}

}  // namespace fairground::volcano
