#pragma once

#include "core/engine/scheduler.h"
#include "core/yunikorn/config/setups.h"

namespace fairground::yunikorn {

// The queues.yaml that gives this setup: the policy's, with the scenario's queues written in.
std::string textOf(const Setup& setup);

// With other names for its queues, users and groups. Throws InputError where a pattern would stop matching them.
Tree renamed(const Config& config, const Rename& rename);

}  // namespace fairground::yunikorn
