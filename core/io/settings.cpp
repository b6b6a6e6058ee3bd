#include "core/io/settings.h"

#include <format>

#include "core/io/input.h"
#include "core/io/scenario_writer.h"
#include "core/io/switch.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"
#include "core/yaml/resource_text.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {
namespace {

Tree scalarOf(std::string_view text) {
  if (text == "true" || text == "false") return Tree::ofFlag(text == "true");
  const Tree::Kind kind = parseInteger(text)  ? Tree::Kind::Integer
                          : parseNumber(text) ? Tree::Kind::Number
                                              : Tree::Kind::Text;
  return {.kind = kind, .text = std::string(text)};
}

void overwrite(Tree& mapping, std::string_view key, std::string_view value) {
  std::erase_if(mapping.children, [&](const Tree& member) { return member.key == key; });
  mapping.set(key, scalarOf(value));
}

std::pair<std::string_view, std::string_view> headAndRest(std::string_view path, char separator) {
  const std::size_t at = path.find(separator);
  return {path.substr(0, at), at == std::string_view::npos ? "" : path.substr(at + 1)};
}

void setInOutline(const Scheduler& scheduler, PolicyOutline& outline, std::string_view key, std::string_view value) {
  std::vector<std::string_view> known;
  for (const Setting& setting : scheduler.policySettings()) known.push_back(setting.key);
  if (std::ranges::count(known, key) > 0) {
    outline.settings[std::string(key)] = value;
    return;
  }
  if (!outline.tiers.empty()) known.emplace_back("actions");
  if (!outline.tiers.empty() && key == "actions") {
    const auto actions = split(value, '+');
    outline.actions.assign(actions.begin(), actions.end());
    return;
  }
  const auto [name, rest] = headAndRest(key, '.');
  for (PolicyOutline::Plugin& plugin : outline.tiers | std::views::join) {
    known.push_back(plugin.name);
    if (plugin.name != name || rest.empty()) continue;
    if (!rest.starts_with("enable")) return overwrite(plugin.rest.reach("arguments"), rest, value);
    const auto found = std::ranges::find(plugin.switches, rest, &PolicyOutline::Switch::name);
    if (found == plugin.switches.end() || !parseFlag(value))
      throw InputError(
          {}, std::format("{} has no switch {} that can be {}.", plugin.name, inQuotes(rest), inQuotes(value)));
    found->on = parseFlag(value) == true;
    return;
  }
  throw InputError({}, std::format("The policy has no {}.", inQuotes(key)), suggest(name, known));
}

// Through the scenario's own text, so that the reader checks the field and its value.
Scenario withField(const Scenario& scenario, std::string_view list, std::string_view path, std::string_view value) {
  Tree tree = scenarioTree(scenario);
  const auto entries = std::ranges::find(tree.children, list, &Tree::key);
  Names names;
  bool found = false;
  for (Tree& entry : entries != tree.children.end() ? std::span(entries->children) : std::span<Tree>()) {
    const std::string name = names.emplace_back(entry["name"].text);
    if (!path.starts_with(name + ".")) continue;
    found = true;
    const auto [field, key] = headAndRest(path.substr(name.size() + 1), '.');
    key.empty() ? overwrite(entry, field, value) : overwrite(entry.reach(field), shortResourceName(key), value);
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  const std::string_view name = headAndRest(path, '.').first;
  if (!found)
    throw InputError({}, std::format("The {} have no {} with a field to set.", list, inQuotes(name)),
                     suggest(name, known));
  return readScenario(toYaml(tree, YamlStyle::Compact), "");
}

Scenario withSetting(const World& world, std::string_view key, std::string_view value) {
  const Scheduler& scheduler = schedulerNamed(world.scenario->scheduler);
  const auto [head, rest] = headAndRest(key, '.');
  if (head == "queues" || head == "jobs" || head == "nodes") return withField(*world.scenario, head, rest, value);
  const Scheduler& target = key == "scheduler" ? schedulerNamed(value)
                            : key == "policy"  ? ownerOfPreset(value)
                                               : scheduler;
  Scenario scenario = &target != &scheduler ? switchedTo(target, world) : *world.scenario;
  if (key == "policy") {
    scenario.policies = {policyFromPreset(target, value)};
  } else if (head == "policy") {
    editPolicies(scheduler, scenario, [&](PolicyOutline& outline) { setInOutline(scheduler, outline, rest, value); });
  } else if (key == "variant") {
    scenario.variants = value == "none" ? Names{} : Names{std::string(value)};
  } else if (key == "seed" && parseInteger(value) >= 0) {
    scenario.seed = parseInteger(value).value_or(0);
  } else if (key != "scheduler") {
    throw InputError({}, "There is no such setting.",
                     "Use policy, scheduler, variant, seed, or a path such as queues.NAME.weight.");
  }
  scenario.ties.clear();  // they name ties of the run as it was
  return scenario;
}

}  // namespace

std::shared_ptr<const World> withSettings(std::shared_ptr<const World> world, const Names& settings) {
  for (const std::string& setting : settings) {
    const auto [key, value] = headAndRest(setting, '=');
    try {
      if (trim(value).empty()) throw InputError({}, "It has no value.", "Write KEY=VALUE.");
      world = buildWorld(withSetting(*world, trim(key), trim(value)));
    } catch (const InputError& error) {
      throw InputError({}, std::format("In {}: {}", inQuotes(setting), error.problem), error.mend);
    }
  }
  return world;
}

}  // namespace fairground
