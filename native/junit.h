#pragma once

#include "core/analysis/check/check.h"

namespace fairground {

// A test for each finding, and one that passes for each promise without any.
std::string toJUnit(const Check& check);

}  // namespace fairground
