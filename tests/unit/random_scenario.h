#pragma once

#include <cstdint>
#include <string>

#include "core/model/scenario.h"

namespace fairground::test {

// A small contended cluster with arrivals, durations and evictions. The seed decides all of it.
Scenario randomScenario(std::uint64_t seed);

// Dozens of jobs of a few sizes in the queues a and b, far more than can run at once, as a scenario's YAML.
std::string randomBacklog(std::uint64_t seed);

}  // namespace fairground::test
