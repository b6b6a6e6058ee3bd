#pragma once

#include "core/engine/scheduler.h"

namespace fairground::yunikorn {

const Scheduler& scheduler();

}  // namespace fairground::yunikorn
