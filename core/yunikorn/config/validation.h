#pragma once

#include "core/yunikorn/config/config.h"

namespace fairground::yunikorn {

// Throws InputError for what YuniKorn refuses.
void validate(const PartitionSpec& partition);

// Throws InputError for a rule that passes validation, but that YuniKorn then cannot build.
void checkBuildable(const PlacementRule& rule);

}  // namespace fairground::yunikorn
