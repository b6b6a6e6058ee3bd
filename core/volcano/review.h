#pragma once

#include "core/model/world.h"

namespace fairground::volcano {

// What in a world the engine does not model, and what real Volcano would silently ignore.
std::vector<Note> reviewWorld(const World& world);

}  // namespace fairground::volcano
