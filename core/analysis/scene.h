#pragma once

#include "core/analysis/standing.h"

namespace fairground {

// One cycle of a run with its steps, and how things stand once it is over.
struct Scene {
  // The last cycle at or before that moment. The run must have one.
  Scene(Run& whole, Time moment);

  const Cluster& cluster() const { return detail->after; }
  const Journal& journal() const { return detail->journal; }
  QueueId queueOf(JobId job) const { return cluster().jobs[job].queue; }
  // Of the queue's running pods, and those below it.
  Amounts useOf(QueueId queue) const;
  Amounts total() const;
  // What the scheduler holds the queue to. Null if it says nothing.
  const QueueLimits* limitsOf(QueueId queue) const;

  Run& run;
  const World& world;
  std::size_t cycle;
  Time time;
  std::shared_ptr<const CycleDetail> detail;
  std::span<const Event> events;  // so far
  std::vector<Standing> standings;
};

// An eviction, as the journal of its cycle tells it.
struct Eviction {
  Event event;
  JobId forJob = none;
  std::size_t commit = 0;              // the step that made it final
  std::optional<std::size_t> verdict;  // the step in which the pod was found able to go
};

std::vector<Eviction> evictionsIn(const Scene& scene);

}  // namespace fairground
