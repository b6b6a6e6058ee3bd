#pragma once

#include <cstdint>

#include "core/model/scenario.h"

namespace fairground::test {

// A small contended cluster with arrivals, durations and evictions. The seed decides all of it.
Scenario randomScenario(std::uint64_t seed);

}  // namespace fairground::test
