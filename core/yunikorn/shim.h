#pragma once

#include "core/yunikorn/core.h"

// Between the cluster and the core.
namespace fairground::yunikorn {

// Tells the core what has happened in the cluster since its last cycle.
void deliverChanges(Core& core);

// What the core asks of the cluster. A pod that it dismisses stays until its grace period is over.
void bind(Core& core, PodId pod);
void dismiss(Core& core, PodId pod, Cause cause, std::string_view action = "");

// A gang's pods reach the core once all its placeholders are bound or, after it has given up, gone.
void submitWithheld(Core& core, JobId job);
void giveUpGang(Core& core, JobId job);

// Removes the dismissed pods that have no grace period. Returns whether there were any.
bool removeLeaving(Core& core);

}  // namespace fairground::yunikorn
