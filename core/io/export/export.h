#pragma once

#include "core/model/world.h"

// A scenario, taken back out to Kubernetes. Each throws InputError.
namespace fairground {

struct Exported {
  std::string text;
  Names caveats;  // what it could not say
};

// For "kubectl apply", with KWOK nodes.
Exported exportManifests(const World& world);

// The manifests that are new or changed in `after`, and a comment for each that is gone.
std::string exportChange(const World& before, const World& after);

// As JSON: what the API server holds just before the cycle at that moment.
Exported exportStored(const std::shared_ptr<const World>& world, Time moment);

// As in force at that moment. Where queues are part of the scheduler's configuration, a queue is that ConfigMap.
std::string exportQueue(const World& world, std::string_view name, Time moment);
std::string exportPolicy(const World& world, Time moment);

}  // namespace fairground
