#pragma once

#include "core/model/world.h"

namespace fairground {

// The same world with settings such as "policy=proportion" or "queues.a.weight=3", applied in order.
// docs/answers.md lists them. Throws InputError.
std::shared_ptr<const World> withSettings(std::shared_ptr<const World> world, const Names& settings);

}  // namespace fairground
