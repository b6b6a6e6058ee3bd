#pragma once

#include "core/yunikorn/core.h"

// The order in which a pass meets queues and applications.
namespace fairground::yunikorn {

// What a pass did. Anything but Nothing ends it.
enum class Result : std::uint8_t { Nothing, Reserved, Allocated };

// Its children with pending asks. Ties among those that are not `relevant` do not count.
Fork forkAt(Core& core, QueueId parent, Chooser& chooser, const std::function<bool(QueueId)>& relevant);

// Visits the relevant leaves in order, until one has a result.
Result descend(Core& core, QueueId id, Chooser& chooser, const std::function<bool(QueueId)>& relevant,
               const std::function<Result(QueueId)>& visit);

// Likewise for the applications of a leaf that have pending asks.
Result amongApplications(Core& core, QueueId leaf, Chooser& chooser, const std::function<bool(JobId)>& relevant,
                         const std::function<Result(JobId)>& visit);

// Why the walk has come to this queue, and to this application. Call before anything changes.
void explainQueueTurn(const Core& core);
void explainApplicationTurn(const Core& core, JobId job);

}  // namespace fairground::yunikorn
