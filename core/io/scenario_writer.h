#pragma once

#include "core/model/scenario.h"
#include "core/model/tree.h"

namespace fairground {

Tree scenarioTree(const Scenario& scenario);
Tree jobTree(const Job& job);

// Reading it gives the same scenario again.
std::string writeScenario(const Scenario& scenario);

// Like writeScenario(after), but keeps the wording of `source`, which was read as `before`, wherever nothing changed,
// and its comments everywhere.
std::string rewriteScenario(const std::string& source, const Scenario& before, const Scenario& after);

// The JSON Schema of the format.
Tree scenarioSchema();

}  // namespace fairground
