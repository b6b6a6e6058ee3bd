#pragma once

#include "core/engine/scheduler.h"
#include "core/sim/state.h"

namespace fairground {

struct CycleReport {
  bool changed = false;
  bool decided = false;  // the scheduler changed something
  bool retry = false;    // the cycle before changed nothing, and this one drew its ties afresh
  bool countingDown = false;
  Time wakeAt = never;
  std::string crash;

  // Such a cycle is left out of the record, like those that are skipped.
  bool idleRetry() const { return retry && !changed; }
};

// Takes a state from one cycle to the next in which something can change.
class Simulation {
 public:
  // The real scheduler draws its ties again every cycle, for ever. A run gives up after this many.
  static constexpr int mostRetries = 20;

  explicit Simulation(const World& world);

  Time period() const { return period_; }

  // `opened`, if given, receives the cluster as the scheduler finds it.
  CycleReport runCycle(SimState& state, Journal& journal, Chooser& chooser, std::vector<Event>& events,
                       Cluster* opened = nullptr);

  // The starting state, before the scheduler has seen it.
  Cluster start() const;

 private:
  const World& world_;
  Time period_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace fairground
