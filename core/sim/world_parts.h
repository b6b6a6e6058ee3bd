#pragma once

#include "core/model/world.h"

// The stages of buildWorld, in the order in which they run.
namespace fairground {

// Throws InputError.
void validate(const Scenario& scenario);

// Names of nodes and queues, and their changes; priority classes, quotas and budgets.
void addInfrastructure(World& world);

// Jobs, pods and their changes.
void addWorkload(World& world);

// Gives every resource an id, and every version its amounts.
void addResources(World& world);

inline Time creationOf(const World& world, const Object& object) {
  return object.created ? *object.created - world.start : object.at;
}

}  // namespace fairground
