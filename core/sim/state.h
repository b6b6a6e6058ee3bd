#pragma once

#include <queue>

#include "core/model/cluster.h"

namespace fairground {

struct ControllerState {
  const Job* version = nullptr;  // null before it is submitted, and once it has ended
  int restarts = 0;
  int streak = 0;  // failed pods since the last that succeeded
  Time resumesAt{};
  Time refusedSince = never;

  bool operator==(const ControllerState&) const = default;
};

// A run between two cycles. Copying it makes a checkpoint.
struct SimState {
  using Timer = std::pair<Time, PodId>;

  Cluster cluster;
  Time nextCycle{};  // never, once nothing more can change
  std::size_t nextChange = 0;
  std::priority_queue<Timer, std::vector<Timer>, std::greater<>> timers;  // stale where the pod's `ends` differs
  std::vector<ControllerState> controllers;
  std::vector<ControllerId> toReconcile;
  std::map<ControllerId, Time> stalled;  // those with pods that they cannot make yet, and when that changes by itself
  bool liveJobsChanged = false;
  std::vector<bool> quotaOmitsStoredPods;
  bool luckFailed = false;  // in the last cycle
  int retries = 0;          // idle cycles in a row that another tie-break might have changed

  explicit SimState(const World& world)
      : controllers(world.controllers.size()), quotaOmitsStoredPods(world.quotas.size()) {
    cluster.nodes.resize(world.nodes.size());
    cluster.queues.resize(world.queues.size());
    cluster.priorityClasses.resize(world.priorityClasses.size());
    cluster.quotas.resize(world.quotas.size());
    cluster.quotaUsed.resize(world.quotas.size());
    cluster.budgets.resize(world.budgets.size());
    cluster.jobs.resize(world.jobs.size());
    cluster.pods.resize(world.pods.size());
    cluster.wanted.resize(world.pods.size());
  }
};

}  // namespace fairground
