#pragma once

#include "core/engine/scheduler.h"
#include "core/yunikorn/config/config.h"

// For a switch to another scheduler: YuniKorn's settings in the scenario's own terms.
namespace fairground::yunikorn {

PolicyGist gistOfConfig(const PartitionSpec& partition, Names& lost);
void restateQueues(const World& world, Scenario& scenario);
void restatePods(const World& world, Scenario& scenario);

}  // namespace fairground::yunikorn
