#pragma once

#include "core/sim/run.h"

namespace fairground {

// A queue's pods take or give up room on nodes.
struct UsageChange {
  Time time{};
  QueueId queue = none;
  double amount = 0;
};

// In order of time, from an empty cluster. `start` is the run's.
std::vector<UsageChange> usageChanges(const Run& run, const Cluster& start, ResourceId resource);

}  // namespace fairground
