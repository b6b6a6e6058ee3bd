#pragma once

#include "core/model/world.h"

namespace fairground {

// Throws InputError where the scenario contradicts itself or is beyond the limits.
std::shared_ptr<const World> buildWorld(std::shared_ptr<const Scenario> scenario);

}  // namespace fairground
