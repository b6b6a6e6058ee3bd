#include "core/io/policy.h"

#include <format>

#include "core/io/yaml_reader.h"
#include "core/io/yaml_writer.h"
#include "core/model/text.h"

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
  throw InputError(place, std::format("There is no preset {}.", inQuotes(name)), suggest(name, names));
}

Policy policyFromOutline(const Scheduler& scheduler, const PolicyOutline& outline) {
  return policyFromText(scheduler, toYaml(scheduler.policyDocument(outline), YamlStyle::Block));
}

Policy policyFromValue(const Scheduler& scheduler, Value value) {
  if (!value.isScalar())
    return {.text = toYaml(Tree::of(value), YamlStyle::Block), .rules = scheduler.readPolicy(value)};
  return value.text().contains(':') ? policyFromText(scheduler, value.text(), value.place())
                                    : policyFromPreset(scheduler, trim(value.text()), value.place());
}

}  // namespace fairground
