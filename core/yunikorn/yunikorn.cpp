#include "core/yunikorn/yunikorn.h"

#include "core/model/text.h"
#include "core/yunikorn/config/writing.h"
#include "core/yunikorn/core.h"
#include "core/yunikorn/engine.h"
#include "core/yunikorn/pods.h"
#include "core/yunikorn/restate.h"
#include "core/yunikorn/review.h"
#include "core/yunikorn/settings.h"

namespace fairground::yunikorn {
namespace {

bool isProperty(std::string_view key) { return std::ranges::count(propertyList, key, &Setting::key) > 0; }

// The mapping that holds a setting, made where missing, and the setting's key there.
std::pair<Tree*, std::string_view> homeOf(Tree& document, std::string_view key) {
  auto& partitions = std::ranges::find(document.children, "partitions", &Tree::key)->children;
  Tree& partition = *std::ranges::find_if(
      partitions, [](const Tree& one) { return one["name"].text.empty() || lowerCase(one["name"].text) == "default"; });
  if (!isProperty(key)) return {&partition.reach(key.substr(0, key.find('.'))), key.substr(key.find('.') + 1)};
  Tree& queues = *std::ranges::find(partition.children, "queues", &Tree::key);
  if (queues.children.size() != 1 || queues.children.front()["name"].text != "root") {
    Tree root;
    root.set("name", Tree::ofText("root"));
    root.set("queues", queues);
    queues.children = {std::move(root)};
  }
  return {&queues.children.front().reach("properties"), key};
}

class YuniKorn final : public Scheduler {
 public:
  std::string_view name() const override { return "yunikorn"; }
  std::string_view title() const override { return "YuniKorn"; }
  std::string_view version() const override { return "1.9.0"; }
  Time cyclePeriod() const override { return pause; }

  std::span<const Preset> presets() const override { return presetList; }
  std::span<const Choice> actions() const override { return actionChoices; }
  std::span<const Setting> policySettings() const override { return policySettingList; }
  std::span<const Setting> queueSettings() const override { return queueSettingList; }
  std::span<const Setting> queueProperties() const override { return propertyList; }
  const Vocabulary& vocabulary() const override { return words; }

  bool ownsConfigKey(std::string_view key) const override { return key == "queues.yaml"; }
  bool ownsDocument(Value document) const override { return document["partitions"].exists(); }

  std::shared_ptr<const PolicyRules> readPolicy(Value document) const override {
    return std::make_shared<Config>(readConfig(document));
  }

  PolicyOutline outline(const Policy& policy) const override {
    PolicyOutline result{.rest = configOf(policy).document};
    Tree scratch = result.rest;
    for (const Setting& setting : policySettingList) {
      const auto [home, key] = homeOf(scratch, setting.key);
      if (const std::string& value = (*home)[key].text; !value.empty()) result.settings.emplace(setting.key, value);
    }
    return result;
  }

  Tree policyDocument(const PolicyOutline& outline) const override {
    Tree document = outline.rest;
    for (const Setting& setting : policySettingList) {
      const std::string_view value = valueOf(outline.settings, setting.key);
      Tree edited = document;
      const auto [home, key] = homeOf(edited, setting.key);
      if ((*home)[key].text == value) continue;
      std::erase_if(home->children, [&](const Tree& member) { return member.key == key; });
      const auto flag = setting.options == "true false" ? parseFlag(value) : std::nullopt;
      if (!value.empty()) home->set(key, flag ? Tree::ofFlag(*flag) : Tree::ofText(value));
      document = std::move(edited);
    }
    return document;
  }

  std::vector<PolicyEdit> policyEdits(const Policy& policy) const override {
    const Labels settings = outline(policy).settings;
    std::vector<PolicyEdit> edits;
    const auto offer = [&](const std::string& key, const std::string& value, std::string_view unset) {
      if (valueOf(settings, key) == value || (!settings.contains(key) && value == unset)) return;
      edits.push_back({"Set " + key + ": " + value, key, [=](PolicyOutline& own) { own.settings[key] = value; }});
    };
    offer("preemption.enabled", "true", "true");
    offer(std::string(properties::preemptionDelay), "5s", "30s");
    offer("nodesortpolicy.type", "binpacking", "fair");
    offer("nodesortpolicy.type", "fair", "fair");
    return edits;
  }

  std::vector<std::string_view> queueFields(const Policy& /*policy*/) const override {
    std::vector<std::string_view> fields;
    std::ranges::transform(queueSettingList, std::back_inserter(fields), &Setting::key);
    return fields;
  }

  ConfigHome configHome() const override {
    return {.space = "yunikorn", .name = "yunikorn-configs", .key = "queues.yaml"};
  }

  std::vector<ConfigVersion> configVersions(const World& world) const override {
    std::vector<ConfigVersion> versions;
    for (const Setup& setup : catalogOf(world).setups) versions.push_back({.at = setup.at, .text = textOf(setup)});
    return versions;
  }

  Tree renamedPolicy(const Policy& policy, const Rename& rename) const override {
    return renamed(configOf(policy), rename);
  }

  PolicyGist gistOf(const Policy& policy, Names& lost) const override {
    return gistOfConfig(configOf(policy).partition(), lost);
  }

  std::string policyFor(const PolicyGist& gist) const override {
    std::string text(presetList.front().text);
    if (!gist.reclaims) text += "  preemption:\n    enabled: false\n";
    if (gist.packs) text += "  nodesortpolicy:\n    type: binpacking\n";
    return text;
  }

  void restateQueues(const World& world, Scenario& scenario) const override {
    yunikorn::restateQueues(world, scenario);
  }
  void restatePods(const World& world, Scenario& scenario) const override { yunikorn::restatePods(world, scenario); }

  bool placesJobs() const override { return true; }
  std::string jobNameOf(const PodTemplate& pod, std::string_view space) const override {
    return applicationIdOf(pod, space);
  }
  void complete(World& world) const override { completeWorld(world); }

  std::vector<Note> review(const World& world) const override { return reviewWorld(world); }
  std::unique_ptr<Engine> start(const World& world) const override { return startEngine(world); }
};

}  // namespace

const Scheduler& scheduler() {
  static const YuniKorn yuniKorn;
  return yuniKorn;
}

}  // namespace fairground::yunikorn
