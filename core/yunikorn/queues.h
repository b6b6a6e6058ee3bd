#pragma once

#include "core/yunikorn/core.h"

// The queue tree: loading it, and keeping its sums.
namespace fairground::yunikorn {

void loadQueues(Core& core, const QueueSpec& root);
void addDynamicQueue(Core& core, QueueId id, bool leaf);

// Removes empty queues that are dynamic or draining, as YuniKorn does every ten seconds.
void sweepQueues(Core& core);

// Call after the max of this queue, or of one above it, has changed.
void refreshShares(Core& core, QueueId id);
double shareOf(const QueueState& queue, const Units& fairMax);
void charge(Core& core, QueueId leaf, const Units& size, int sign);

inline int priorityOf(const QueueState& queue) {
  if (queue.topPriority == noPriority) return noPriority;
  const std::int64_t own = queue.settings.priorityFence ? 0 : queue.topPriority;
  return static_cast<int>(
      std::clamp<std::int64_t>(own + queue.settings.priorityOffset, noPriority, std::numeric_limits<int>::max()));
}

void refreshPriority(Core& core, QueueId id);

// The least that any max on the way to root leaves, and the least of those maxima.
Units headroomOf(const Core& core, QueueId leaf);
Units maxOf(const Core& core, QueueId id);

// The queue whose maxapplications keeps this application from starting, or none.
QueueId fullOfApplications(const Core& core, JobId job);

}  // namespace fairground::yunikorn
