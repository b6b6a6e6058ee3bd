#pragma once

#include "core/yunikorn/core.h"

// Preemption for a queue below its guarantee. `nodesTried`: the pod has the quota, and lacks only a node.
namespace fairground::yunikorn {

// When the pod is old enough, or never.
Time mayPreemptFrom(const Core& core, PodId pod);

// False if neither the leaf nor a parent has a guarantee, and no configuration is to come that could give it one.
bool mayEverPreempt(const Core& core, QueueId leaf);

// Returns whether victims were evicted and a node reserved.
bool preemptFor(Core& core, PodId pod, bool nodesTried);

// A step on why preemption does not help these equal pods now. It changes nothing.
void explainPreemption(Core& core, std::span<const PodId> pods, bool nodesTried);

}  // namespace fairground::yunikorn
