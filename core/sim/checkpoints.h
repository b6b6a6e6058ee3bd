#pragma once

#include <span>

#include "core/sim/state.h"

namespace fairground {

// Earlier states of a run, from which a cycle can be run again. Those in a row share what did not change between
// them, and they thin out to stay within a budget.
class Checkpoints {
 public:
  // Call before each cycle. The state is only borrowed, and left as it was.
  void offer(SimState& state);
  void keepOnly(SimState& state);

  // Moves `state` to the last checkpoint at or before a moment, unless it stands between the two already.
  SimState& approach(Time moment, const World& world, std::optional<SimState>& state) const;

 private:
  template <class T>
  class Chunks {
   public:
    Chunks(std::span<const T> items, const Chunks* earlier);
    void copyTo(std::vector<T>& items) const;
    std::size_t bytesBeyond(const Chunks* earlier) const;

   private:
    std::vector<std::shared_ptr<const std::vector<T>>> chunks_;
  };

  struct Checkpoint {
    Chunks<PodState> pods;
    Chunks<JobState> jobs;
    Chunks<ControllerState> controllers;
    SimState rest;
  };

  void keep(SimState& state);
  void thinOut();
  std::size_t bytesOf(std::size_t index) const;

  std::vector<Checkpoint> kept_;
  std::size_t bytes_ = 0;
  std::int64_t cycles_ = 0;
  std::int64_t stride_ = 4;
  std::size_t jobsOpened_ = 0;  // since the last, as a measure of the time that those cycles took
};

}  // namespace fairground
