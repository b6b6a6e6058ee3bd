#pragma once

#include "core/engine/scheduler.h"

namespace fairground::yunikorn {

std::unique_ptr<Engine> startEngine(const World& world);

}  // namespace fairground::yunikorn
