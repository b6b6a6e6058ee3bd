#pragma once

#include "core/model/world.h"

namespace fairground::yunikorn {

std::vector<Note> reviewWorld(const World& world);

}  // namespace fairground::yunikorn
