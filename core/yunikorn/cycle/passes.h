#pragma once

#include "core/yunikorn/cycle/order.h"

// The three passes of one of YuniKorn's own cycles, in order. Each allocates at most one ask.
namespace fairground::yunikorn {

Result allocateReserved(Core& core);
Result replacePlaceholder(Core& core);
Result allocateNext(Core& core);

// Whether maxapplications, on a queue or in a limit, holds this application back. The journal gets the reasons.
bool heldBack(Core& core, JobId job);

// The first check that stops a pending ask before any node is looked at.
enum class Barrier : std::uint8_t { None, AwaitsPlaceholder, UserQuota, QueueQuota };
Barrier barrierFor(const Core& core, PodId pod, const Units& accountHeadroom, const Units& headroom);

// Gives it the node, with a step.
Result start(Core& core, PodId pod, NodeId node);

// Moves on the timers of retries that skipped cycles would have made, to no effect.
void catchUpOnRetries(Core& core);

// A step for each pending ask, after a cycle that could do nothing more.
void explainWaiting(Core& core);

}  // namespace fairground::yunikorn
