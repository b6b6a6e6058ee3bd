#pragma once

#include "core/yunikorn/core.h"

// The core's applications and their asks.
namespace fairground::yunikorn {

// Places it in a queue, or returns false. The journal gets the reasons.
bool registerApplication(Core& core, JobId job, const Request& request, bool forced);

void addAsk(Core& core, PodId pod);
void addRunning(Core& core, PodId pod, NodeId node);

// It is no longer pending. allocate() also gives it the node's room and the queue's.
void takeAsk(Core& core, PodId pod);
void allocate(Core& core, PodId pod, NodeId node);

// The shim says that the pod has gone.
void release(Core& core, PodId pod);

// Returns false if the node refuses.
bool reserve(Core& core, PodId pod, NodeId node);
void unreserve(Core& core, PodId pod);

// Call after a pass has done something for it. It then counts towards maxapplications.
void markStarting(Core& core, JobId job);

// Its asks, from the first that is pending.
std::span<const PodId> asksOf(const Core& core, JobId job);

// Completes applications and times out gangs, and asks to be woken for the next.
void runTimers(Core& core);

}  // namespace fairground::yunikorn
