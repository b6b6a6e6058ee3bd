#pragma once

#include "core/engine/scheduler.h"

// Each throws InputError for a configuration that its scheduler would refuse.
namespace fairground {

// `start` is the line before the text's first.
Policy policyFromText(const Scheduler& scheduler, std::string_view text, const Place& start = {});
Policy policyFromPreset(const Scheduler& scheduler, std::string_view name, const Place& place = {});
Policy policyFromOutline(const Scheduler& scheduler, const PolicyOutline& outline);

// Edits each of the scenario's policies, which keep their times.
void editPolicies(const Scheduler& scheduler, Scenario& scenario, const std::function<void(PolicyOutline&)>& edit);

// The scheduler that has this preset or configuration, or else the first.
const Scheduler& ownerOfPreset(std::string_view name);
const Scheduler& ownerOfPolicy(Value value);

// A preset's name or a block of text.
Policy policyFromWords(const Scheduler& scheduler, std::string_view words, const Place& place = {});

// A preset's name, a block of text, or the configuration itself as a mapping.
Policy policyFromValue(const Scheduler& scheduler, Value value);

}  // namespace fairground
