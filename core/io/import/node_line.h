#pragma once

#include "core/model/scenario.h"

namespace fairground {

inline constexpr std::string_view nodeLineExample = "2x cpu=32,memory=256Gi,nvidia.com/gpu=8";

// Nodes for a scenario, from a line like the example. A semicolon starts another group, and label:KEY=VALUE adds a
// label. Where pods run on nodes that the scenario lacks, the new nodes take those names. Throws InputError.
std::vector<Node> nodesFromLine(std::string_view line, const Scenario& scenario);

// Those that pods run on and the scenario lacks, in order of name.
Names missingNodesOf(const Scenario& scenario);

}  // namespace fairground
