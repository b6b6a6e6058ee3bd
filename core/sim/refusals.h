#pragma once

#include "core/model/scenario.h"

namespace fairground {

// By object, why admission refuses it. Stored objects, and those in a scenario's short forms, are never refused.
using Refusals = std::map<const Object*, std::string>;

Refusals findRefusals(const Scenario& scenario);

// What is wrong with the counts or the roles of a job, with the mend. Empty if nothing is.
std::string shapeFault(const Job& job);

}  // namespace fairground
