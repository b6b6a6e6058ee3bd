#pragma once

#include "core/model/scenario.h"

namespace fairground {

// The same scenario under other names, which sort as the old ones do, so that no decision changes. Throws InputError.
Scenario anonymized(Scenario scenario);

}  // namespace fairground
