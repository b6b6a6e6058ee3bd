#pragma once

#include "core/yunikorn/core.h"

// The applications of a leaf that have pending asks, in order.
namespace fairground::yunikorn {

// Call when an ask has been counted as pending.
void noteWaiting(Core& core, PodId pod);

// Call when what an application's place in its queue depends on has changed.
void rerank(Core& core, JobId job);

}  // namespace fairground::yunikorn
