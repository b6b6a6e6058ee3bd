#pragma once

#include "core/engine/scheduler.h"

namespace fairground {

std::span<const Scheduler* const> schedulers();

// Throws InputError for an unknown name.
const Scheduler& schedulerNamed(std::string_view name, const Place& place = {});

}  // namespace fairground
