#pragma once

#include "core/yunikorn/core.h"

// Limits on users and groups.
namespace fairground::yunikorn {

// Call after the queues have been loaded.
void loadLimits(Core& core, const QueueSpec& root);

// `ends`: the application no longer counts as running.
void chargeAccounts(Core& core, JobId job, const Units& size, int sign, bool ends = false);

Units accountHeadroomOf(Core& core, JobId job);
void explainAccountHeadroom(Core& core, PodId pod);

// Whether its user and group may run one more application. If not, the journal gets the reason.
bool accountsAdmit(Core& core, JobId job);

}  // namespace fairground::yunikorn
