#pragma once

#include "core/analysis/frame.h"
#include "core/analysis/step_search.h"
#include "ui/history.h"

namespace fairground::ui {

enum class Stride : std::uint8_t { Decision, Action, Cycle };

// A run and a cursor in it. A long run is worked out a slice at a time.
class Player {
 public:
  using Cursor = History::Cursor;
  static constexpr std::size_t lastStep = std::numeric_limits<std::size_t>::max();

  Player(std::shared_ptr<const World> world, Cursor cursor);

  // Returns whether there is more to do.
  bool work(std::chrono::milliseconds budget);
  bool working() const { return run_.ending() == Ending::Unfinished && !stopped_; }
  void stopWorking();

  const World& world() const { return run_.world(); }
  const Scheduler& scheduler() const { return scheduler_; }
  Run& run() { return run_; }
  const Run& run() const { return run_; }
  const Cluster& start() const { return start_; }
  const CycleDetail& cycle() const { return *detail_; }
  const CycleRecord& record() const { return run_.cycles()[cycle_]; }
  const Step& step() const { return detail_->journal.steps[step_]; }
  std::size_t stepIndex() const { return step_; }
  StepPlace place() const { return {.cycle = cycle_, .step = step_}; }
  const Frame& frame() const { return frame_; }

  // May lie after the cycle shown, in a stretch where nothing changes.
  Time time() const { return time_; }
  Cursor cursor() const { return wanted_ && wanted_->time != never ? *wanted_ : Cursor{.time = time_, .step = step_}; }

  // The first whole second at which something can be added without changing what has been shown.
  Time now() const;

  bool atStart() const { return cycle_ == 0 && step_ == 0 && time_ == Time(0); }
  bool atEnd() const;

  // Differs after every move, and between players.
  std::uint64_t revision() const { return revision_; }

  void seek(Cursor cursor);
  void seekStep(StepPlace place) { seek({.time = run_.cycles()[place.cycle].time, .step = place.step}); }
  void seekEnd();
  void seekSubmission(JobId job, Time at);
  void move(Stride stride, int direction);
  void moveToChange(int direction);

 private:
  void load(std::size_t cycle);
  void show(std::size_t step);
  void moveToStep(int direction, bool changedCyclesOnly, const auto& stopsAt);

  Run run_;
  const Scheduler& scheduler_;
  Cluster start_;
  bool stopped_ = false;
  std::optional<Cursor> wanted_;  // the run has yet to get there; at never, it stands for the end
  std::size_t cycle_ = 0;
  std::size_t step_ = 0;
  Time time_{};
  std::shared_ptr<const CycleDetail> detail_;
  std::shared_ptr<const CycleDetail> dearest_;  // the last cycle of very many steps, kept for going back to
  Frame frame_;
  std::uint64_t revision_ = 0;
};

}  // namespace fairground::ui
