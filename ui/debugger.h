#pragma once

#include "ui/workbench.h"

namespace fairground::ui {

// The filtered journal and the breakpoints. Both outlast edits, and are searched a slice at a time.
class Debugger {
 public:
  explicit Debugger(Workbench& bench) : bench_(bench) {}

  StepFilter filter;
  std::vector<StepFilter> breakpoints;

  // Returns whether there is more to do.
  bool work(std::chrono::milliseconds budget);

  // The steps that meet the filter, as far as they are known. Only a listing that is asked for is worked on.
  const StepSearch& listing();
  bool listed();
  void listMore();

  // Sets off for the next step that meets a breakpoint, or else for the end.
  void resume();
  bool resuming() const { return resuming_; }
  void pause() { resuming_ = false; }

  // Moves as Player::move does, but not past a breakpoint. Returns false if it must wait for the run.
  bool play(Stride stride);

  // Whether the cursor is where a breakpoint stopped it.
  bool atBreakpoint() const { return brokeAt_ == bench_.player().revision(); }

 private:
  // A search, and what it is good for.
  struct Search {
    std::shared_ptr<const World> world;
    std::vector<StepFilter> filters;
    StepPlace from;
    StepSearch steps;
  };

  bool finished(const StepSearch& search) const;
  StepSearch& nextBreak();
  void breakAt(StepPlace place);

  Workbench& bench_;
  std::optional<Search> listing_;
  std::optional<Search> nextBreak_;
  bool listingWanted_ = false;
  bool resuming_ = false;
  std::uint64_t resumedAt_ = 0;
  std::uint64_t brokeAt_ = 0;
};

}  // namespace fairground::ui
