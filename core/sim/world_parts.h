#pragma once

#include "core/model/world.h"
#include "core/sim/refusals.h"

// The stages of buildWorld, in the order in which they run.
namespace fairground {

// Throws InputError.
void validate(const Scenario& scenario);

// Names of nodes and queues, and their changes; priority classes, quotas and budgets.
void addInfrastructure(World& world, const Refusals& refusals);

// Jobs, pods and their changes.
void addWorkload(World& world, const Refusals& refusals);

// Gives every resource an id, and every version its amounts.
void addResources(World& world);

// Notes it too. The caller adds the change.
const Refusal& addRefusal(World& world, std::string_view kind, const Object& object, const std::string& key,
                          const std::string& why);

}  // namespace fairground
