// Volcano v1.15.1, pkg/scheduler/util.go: UnmarshalSchedulerConf.
#include "core/volcano/config.h"

#include <algorithm>
#include <format>

#include "core/model/text.h"
#include "core/volcano/actions/actions.h"

namespace fairground::volcano {
namespace {

bool readSwitch(Value value) {
  if (const auto flag = value.plainBoolean()) return *flag;
  value.fail(std::format("Volcano refuses this configuration: {} must be true or false.", value.subject()),
             "Write it without quotes.");
}

PluginOption readPlugin(Value entry) {
  if (entry.isScalar()) {
    entry.fail("A plugin must be a mapping.", std::format("Write \"- name: {}\".", entry.text()));
  }
  PluginOption option{.name = std::string(entry["name"].text())};
  for (const Value member : entry.members()) {
    if (!member || member.key() == "name") continue;
    if (const auto* known = std::ranges::find(switchNames, member.key()); known != switchNames.end()) {
      option.disabled.set(static_cast<Hook>(known - switchNames.begin()), !readSwitch(member));
    } else if (member.key() == "enableHierarchy") {
      option.hierarchy = readSwitch(member);
    } else {
      if (member.key() == "arguments") member.members();  // refuses anything but a mapping
      option.rest.set(member.key(), Tree::of(member));
    }
  }
  return option;
}

std::vector<PluginOption> readTier(Value tier) {
  std::vector<PluginOption> plugins;
  for (const Value entry : tier["plugins"].items()) plugins.push_back(readPlugin(entry));
  const auto hierarchicalDrf = [](const PluginOption& option) { return option.name == "drf" && option.hierarchy; };
  if (std::ranges::any_of(plugins, hierarchicalDrf) &&
      std::ranges::count(plugins, "proportion", &PluginOption::name) > 0) {
    tier.fail("Volcano refuses this configuration: proportion conflicts with hierarchical drf.", "Remove one of them.");
  }
  return plugins;
}

Names readActions(Value document) {
  const Value actions = document["actions"];
  constexpr const char* example = "Write them on one line: actions: \"enqueue, allocate, backfill\".";
  if (actions.isList()) actions.fail("Volcano refuses a list of actions.", example);
  if (trim(actions.text()).empty()) (actions.exists() ? actions : document).fail("The policy has no actions.", example);
  std::vector<std::string_view> known;
  for (const ActionType& type : actionTypes()) known.push_back(type.choice.name);
  Names names;
  for (const std::string_view name : split(actions.text(), ',')) {
    if (name.empty()) actions.fail("Volcano refuses an empty action name.", "Remove the extra comma.");
    if (std::ranges::count(known, name) == 0) {
      actions.fail(std::format("Volcano has no action {}.", inQuotes(name)), suggest(name, known));
    }
    names.emplace_back(name);
  }
  return names;
}

}  // namespace

Config readConfig(Value document) {
  Config config;
  config.actions = readActions(document);
  for (const Value tier : document["tiers"].items()) config.tiers.push_back(readTier(tier));
  for (const Value entry : document["configurations"].items()) entry["arguments"].members();  // as above
  for (const Value member : document.members()) {
    if (member.key() != "actions" && member.key() != "tiers") config.rest.set(member.key(), Tree::of(member));
  }
  return config;
}

bool Config::runs(std::string_view action) const { return std::ranges::count(actions, action) > 0; }

const PluginOption* Config::plugin(std::string_view name) const {
  for (const PluginOption& option : tiers | std::views::join) {
    if (option.name == name) return &option;
  }
  return nullptr;
}

const Tree& Config::actionArguments(std::string_view action) const {
  static const Tree absent;
  for (const Tree& entry : rest["configurations"].children) {
    if (entry["name"].text == action) return entry["arguments"];
  }
  return absent;
}

std::int64_t integerOr(const Tree& argument, std::int64_t otherwise) {
  return argument.kind == Tree::Kind::Integer ? parseInteger(argument.text).value_or(otherwise) : otherwise;
}

double numberOr(const Tree& argument, double otherwise) {
  const bool numeric = argument.kind == Tree::Kind::Integer || argument.kind == Tree::Kind::Number;
  return numeric ? parseNumber(argument.text).value_or(otherwise) : otherwise;
}

bool flagOr(const Tree& argument, bool otherwise) {
  return argument.kind == Tree::Kind::Integer ? otherwise : parseFlag(argument.text).value_or(otherwise);
}

std::string_view textOf(const Tree& argument) {
  return argument.kind == Tree::Kind::Text ? std::string_view(argument.text) : "";
}

Variants::Variants(const Names& chosen)
    : onlyPreemptableBorrow(std::ranges::count(chosen, variantChoices[0].name) > 0),
      stopAtFirstUnfitPod(std::ranges::count(chosen, variantChoices[1].name) > 0),
      ignorePreemptionPolicy(std::ranges::count(chosen, variantChoices[2].name) > 0) {}

}  // namespace fairground::volcano
