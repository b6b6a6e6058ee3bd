#pragma once

#include "core/sim/run.h"

namespace fairground {

// How one role of a job ends. Which replicas, and on which nodes, is left out.
struct Fate {
  JobId job = none;
  std::string_view role;
  int running = 0;
  int waiting = 0;
  int finished = 0;
  int evictions = 0;
  bool churns = false;  // it is caught in an eviction loop, and the counts are 0
  auto operator<=>(const Fate&) const = default;
};

struct Outcome {
  Ending ending = Ending::Settled;
  std::vector<Fate> fates;
  Luck luck;  // gives this outcome
};

// Finds the distinct ends of a run across tie-breaks: by seeds, and by trying every combination while there are few.
class OutcomeSearch {
 public:
  static constexpr std::size_t mostOutcomes = 24;
  static constexpr int thorough = 3000;

  // It stops sooner on large inputs.
  OutcomeSearch(std::shared_ptr<const World> world, const RunOptions& options, int mostRuns = thorough);
  ~OutcomeSearch();

  // Works through one cycle of one run. Returns false once the search has ended.
  bool advance();
  OutcomeSearch& finish();

  const std::vector<Outcome>& outcomes() const { return outcomes_; }
  bool complete() const { return complete_; }
  int runs() const { return runs_; }

  // The fates in one outcome that are not the same in all.
  std::vector<Fate> differences(const Outcome& outcome) const;

 private:
  class Tracker;

  void record();
  bool chooseNextLuck();

  std::shared_ptr<const World> world_;
  RunOptions options_;
  int mostRuns_;
  Luck luck_;
  std::unique_ptr<Tracker> tracker_;
  std::unique_ptr<Run> run_;
  std::vector<Outcome> outcomes_;
  std::uint64_t lastSeed_ = 0;
  int runs_ = 0;
  std::size_t work_ = 0;
  bool enumerable_ = true;
  bool complete_ = false;
};

std::vector<Fate> fatesOf(const Run& run);

// "train: 4 running, 1 waiting, 2 evictions".
std::string describe(const World& world, const Fate& fate);

}  // namespace fairground
