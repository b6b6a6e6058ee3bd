#include "core/io/input.h"

#include <algorithm>
#include <format>

#include "core/io/policy.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"
#include "core/yaml/yaml_reader.h"

namespace fairground {
namespace {

bool looksLikeScenario(Value document) {
  return std::ranges::any_of(split("fairground policy nodes queues jobs", ' '),
                             [&](std::string_view key) { return document[key].exists(); });
}

}  // namespace

void Input::add(std::string text, const std::string& file) {
  if (std::ssize(text) > limits::fileBytes)
    throw InputError({.file = file}, "This file is larger than the limit of 2 GB.");
  bool any = false;
  const auto document = [&](Value value) {
    any = true;
    ++documents_;
    addDocument(value);
  };
  readYaml(std::move(text), {.file = file}, {.document = document, .item = [&](Value item) { addManifest(item); }});
  if (!any) throw InputError({.file = file}, "This file is empty.");
}

void Input::addDocument(Value document) {
  if (document.isList()) return;  // its items have been read
  if (document.isMap()) {
    if (document["items"].exists()) return;
    if (document["kind"].exists() || document["apiVersion"].exists()) return addManifest(document);
    if (looksLikeScenario(document)) return addScenario(document);
    for (const Scheduler* scheduler : schedulers()) {
      if (scheduler->ownsDocument(document))
        return addPolicy(*scheduler, policyFromValue(*scheduler, document), document);
    }
  }
  document.fail("This is not a scenario, a Kubernetes object or a scheduler's configuration.",
                "A scenario starts with \"fairground: 1\". From a cluster, use \"kubectl get ... -o yaml\".");
}

void Input::addPolicy(const Scheduler& scheduler, Policy policy, Value source) {
  const auto [earlier, isNew] = policyPlaces_.try_emplace(policy.at, source.place());
  if (!scenario_.scheduler.empty() && scenario_.scheduler != scheduler.name()) {
    source.fail(std::format("This configuration is {}'s, and the rest of the input is for {}.", scheduler.title(),
                            schedulerNamed(scenario_.scheduler).title()),
                "Give one scheduler's at a time.");
  }
  if (!isNew) {
    const Place& first = earlier->second;
    source.fail(std::format("There is already a scheduler configuration, at {}:{}.", first.file, first.line),
                "Remove one, or give this one a later time.");
  }
  scenario_.scheduler = scheduler.name();
  scenario_.policies.insert(std::ranges::upper_bound(scenario_.policies, policy.at, {}, &Policy::at),
                            std::move(policy));
}

Scenario Input::finish(std::string_view preset) {
  if (!preset.empty()) {
    const Scheduler& scheduler =
        scenario_.scheduler.empty() ? ownerOfPreset(preset) : schedulerNamed(scenario_.scheduler);
    scenario_.scheduler = scheduler.name();
    scenario_.policies = {policyFromPreset(scheduler, preset)};
  }
  if (scenario_.policies.empty()) {
    std::string presets;
    for (const Scheduler* each : schedulers()) {
      for (const Preset& known : each->presets())
        presets += std::format("\n  {:<17} {}: {}", known.name, each->title(), known.about);
    }
    throw NoPolicy(
        {}, "The input has no scheduler configuration.",
        "Add the scheduler's ConfigMap, or name a preset with --policy (in a scenario, \"policy:\"):" + presets);
  }
  for (Note& note : notes_.take()) {
    if (std::ranges::count(scenario_.notes, note) == 0) scenario_.notes.push_back(std::move(note));
  }
  return std::move(scenario_);
}

Scenario readScenario(std::string text, const std::string& file) {
  Input input;
  input.add(std::move(text), file);
  return input.finish();
}

}  // namespace fairground
