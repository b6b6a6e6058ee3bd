#pragma once

#include "core/analysis/answer.h"
#include "core/analysis/compare/metrics.h"

namespace fairground {

struct Side {
  std::string name;
  std::shared_ptr<const World> world;
};

// Two runs on one timeline.
struct Comparison {
  std::array<std::string, 2> names;
  std::array<Metrics, 2> metrics;
  std::optional<Time> partsAt;  // the first decision that differs
  Answer answer;                // its lines lead to steps of the second run
};

// By default, until both have settled.
Comparison compare(const Side& first, const Side& second, std::optional<Time> until = std::nullopt);

}  // namespace fairground
