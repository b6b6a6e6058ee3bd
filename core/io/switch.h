#pragma once

#include "core/engine/scheduler.h"

namespace fairground {

// The same cluster and workload under another scheduler. What has no counterpart there is listed in its notes.
// Throws InputError.
Scenario switchedTo(const Scheduler& target, const World& world);

}  // namespace fairground
