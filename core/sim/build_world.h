#pragma once

#include "core/model/world.h"

namespace fairground {

// Among the objects present at the start.
std::optional<Timestamp> newestCreation(const Scenario& scenario);

// Throws InputError where the scenario contradicts itself or is beyond the limits.
std::shared_ptr<const World> buildWorld(std::shared_ptr<const Scenario> scenario);

inline std::shared_ptr<const World> buildWorld(Scenario scenario) {
  return buildWorld(std::make_shared<const Scenario>(std::move(scenario)));
}

}  // namespace fairground
