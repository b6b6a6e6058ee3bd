#pragma once

#include "core/yunikorn/core.h"

// Quota-change preemption: evicting pods of a queue that stays above its max.
namespace fairground::yunikorn {

// Each may start, move or stop a queue's countdown.
void armOnReload(Core& core, QueueId id, const Units& oldMax, Time oldDelay);
void armOnArrival(Core& core, QueueId leaf);

// A step, where a reload leaves a queue above a new max with no countdown.
void explainUnarmed(const Core& core, QueueId id, const Units& oldMax);

// YuniKorn does this once a second.
void enforceQuotas(Core& core);
void wakeForQuotas(Core& core);

}  // namespace fairground::yunikorn
