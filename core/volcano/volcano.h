#pragma once

#include "core/engine/scheduler.h"

namespace fairground::volcano {

const Scheduler& scheduler();

}  // namespace fairground::volcano
