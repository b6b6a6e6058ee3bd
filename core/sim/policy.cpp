#include "core/sim/policy.h"

#include <format>

#include "core/model/text.h"
#include "core/sim/schedulers.h"
#include "core/yaml/yaml_reader.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {

Policy policyFromText(const Scheduler& scheduler, std::string_view text, const Place& start) {
  Policy policy{.text = std::string(text)};
  std::erase(policy.text, '\r');
  policy.text.erase(policy.text.find_last_not_of(" \n") + 1);
  policy.text += '\n';
  const auto readFirst = [&](Value document) {
    if (!policy.rules) policy.rules = scheduler.readPolicy(document);
  };
  readYaml(policy.text, start, {.document = readFirst, .allowRepeatedKeys = true});
  if (!policy.rules)
    throw InputError(start, "The scheduler's configuration is empty.", "Fill it in, or name a preset.");
  return policy;
}

Policy policyFromPreset(const Scheduler& scheduler, std::string_view name, const Place& place) {
  std::vector<std::string_view> names;
  for (const Preset& preset : scheduler.presets()) {
    names.push_back(preset.name);
    if (preset.name != name) continue;
    Policy policy = policyFromText(scheduler, preset.text);
    policy.preset = name;
    return policy;
  }
  if (const Scheduler& owner = ownerOfPreset(name); std::ranges::count(owner.presets(), name, &Preset::name) > 0) {
    throw InputError(place,
                     std::format("The preset {} is {}'s, not {}'s.", inQuotes(name), owner.title(), scheduler.title()),
                     "Switch the scheduler, or name another preset.");
  }
  throw InputError(place, std::format("There is no preset {}.", inQuotes(name)), suggest(name, names));
}

Policy policyFromOutline(const Scheduler& scheduler, const PolicyOutline& outline) {
  return policyFromText(scheduler, toYaml(scheduler.policyDocument(outline), YamlStyle::Block));
}

void editPolicies(const Scheduler& scheduler, Scenario& scenario, const std::function<void(PolicyOutline&)>& edit) {
  for (Policy& policy : scenario.policies) {
    PolicyOutline outline = scheduler.outline(policy);
    edit(outline);
    const Time at = policy.at;
    (policy = policyFromOutline(scheduler, outline)).at = at;
  }
}

Policy policyFromValue(const Scheduler& scheduler, Value value) {
  if (!value.isScalar())
    return {.text = toYaml(Tree::of(value), YamlStyle::Block), .rules = scheduler.readPolicy(value)};
  return policyFromWords(scheduler, value.text(), value.place());
}

Policy policyFromWords(const Scheduler& scheduler, std::string_view words, const Place& place) {
  return words.contains(':') ? policyFromText(scheduler, words, place)
                             : policyFromPreset(scheduler, trim(words), place);
}

const Scheduler& ownerOfPreset(std::string_view name) {
  const auto has = [&](const Scheduler* one) { return std::ranges::count(one->presets(), name, &Preset::name) > 0; };
  const auto found = std::ranges::find_if(schedulers(), has);
  return found != schedulers().end() ? **found : *schedulers().front();
}

const Scheduler& ownerOfPolicy(Value value) {
  const Scheduler* owner = &ownerOfPreset(value.isScalar() ? trim(value.text()) : "");
  const auto ask = [&](Value document) {
    for (const Scheduler* scheduler : schedulers()) {
      if (document.isMap() && scheduler->ownsDocument(document)) owner = scheduler;
    }
  };
  ask(value);
  if (value.isScalar())
    readYaml(std::string(value.text()), value.place(), {.document = ask, .allowRepeatedKeys = true});
  return *owner;
}

}  // namespace fairground
