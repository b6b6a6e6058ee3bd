#pragma once

#include <span>
#include <unordered_map>

#include "core/sim/simulation.h"

namespace fairground {

struct Loop {
  Time from{};
  Time period{};
  int evictions = 0;     // in each period
  bool endless = false;  // nothing that is still to come can break it
};

// Recognises a run that keeps returning to the same state.
class LoopWatch {
 public:
  // Call after each cycle that changed something.
  void observe(const World& world, const SimState& state, std::span<const Event> events, const CycleReport& report);

  const std::optional<Loop>& loop() const { return loop_; }

 private:
  struct Sighting {
    int count = 0;
    Time last{};
    Time gap{};
    std::int64_t evictionsBefore = 0;
  };

  // Returns the loop, if this is the third sighting at equal gaps.
  std::optional<Loop> sight(std::uint64_t fingerprint, Time now, int enoughAtAnyGap);

  std::unordered_map<std::uint64_t, Sighting> sightings_;
  std::int64_t evictions_ = 0;
  int cyclesWithoutEvents_ = 0;
  std::size_t changesApplied_ = 0;
  std::optional<Loop> loop_;
};

}  // namespace fairground
