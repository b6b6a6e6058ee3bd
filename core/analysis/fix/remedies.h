#pragma once

#include <functional>

#include "core/analysis/scene.h"

namespace fairground {

// One small change to a scenario, from its start.
struct Remedy {
  // In the order in which they are offered.
  enum class Kind : std::uint8_t { Policy, Queue, Job, Deletion, Capacity };

  Kind kind = Kind::Policy;
  std::string title;
  std::string slot;  // two with the same slot set the same thing
  std::function<void(Scenario&)> apply;
};

// Those that might help this job. Only a run tells whether they do.
std::vector<Remedy> remediesFor(const Scene& scene, JobId job);

}  // namespace fairground
