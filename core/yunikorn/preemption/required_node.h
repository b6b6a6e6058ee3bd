#pragma once

#include "core/yunikorn/core.h"

// Preemption for a DaemonSet's pod, which heeds no delay, guarantee, fence or switch.
namespace fairground::yunikorn {

void preemptOnRequiredNode(Core& core, PodId pod);

// A step on why it still waits. It changes nothing.
void explainRequiredNode(Core& core, PodId pod);

}  // namespace fairground::yunikorn
