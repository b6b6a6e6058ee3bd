#pragma once

#include "core/yunikorn/core.h"

namespace fairground::yunikorn {

// The queue that a rule would name for this request if every queue existed, or nothing.
std::string pathProposed(const PlacementRule& rule, const Request& request);

// The leaf for a new application, made if need be, or none. The journal gets the reasons. `forced`: it already runs.
QueueId placeApplication(Core& core, const Request& request, const User& user, bool forced);

}  // namespace fairground::yunikorn
