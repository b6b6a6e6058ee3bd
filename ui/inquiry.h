#pragma once

#include "core/analysis/why/why.h"
#include "core/io/answers/replies.h"
#include "ui/workbench.h"

namespace fairground::ui {

// The questions being asked of the workbench's run. Each answer is worked out when first wanted, and kept while it
// holds.
class Inquiry {
 public:
  explicit Inquiry(Workbench& bench) : bench_(bench) {}

  // Returns whether a search has more to do.
  bool work(std::chrono::milliseconds budget);

  void ask(Subject subject);
  // What was asked about, if it still exists. Otherwise a job that waits, or else a queue.
  std::optional<Subject> subject();
  const Answer& answer();
  // At the cursor's cycle.
  const std::vector<JobId>& waitingJobs();

  bool fixable();
  void findFixes();
  const FixSearch* fixes() const { return fixes_.get(); }
  bool findingFixes() const { return findingFixes_; }
  void stopFindingFixes() { findingFixes_ = false; }
  // As an edit, which undo takes back. Throws InputError.
  void apply(const Fix& fix);
  Reply reply();

  void pin() {
    pinned_ = bench_.player().run().sharedWorld();
    compared_.reset();
  }
  void unpin() { pinned_.reset(); }
  const World* pinned() const { return pinned_.get(); }
  // Of the pinned run with the present one.
  const Comparison& comparison();

  // Throws InputError.
  void startCheck();
  const Check* check() const { return check_.get(); }
  bool checking() const { return checking_; }
  void stopChecking() { checking_ = false; }
  // Whether the nodes, queues or policy have changed since the check began.
  bool checkIsStale() const;

 private:
  void refresh();

  Workbench& bench_;
  std::string asked_;  // by name, which outlasts an edit
  std::shared_ptr<const World> answered_;
  Time answeredAt_ = never;
  std::optional<Subject> subject_;
  std::vector<JobId> waiting_;
  JobId toFix_ = none;
  Answer answer_;
  std::unique_ptr<FixSearch> fixes_;
  bool findingFixes_ = false;

  std::shared_ptr<const World> pinned_;
  std::shared_ptr<const World> compared_;
  Comparison comparison_;

  std::unique_ptr<Check> check_;
  std::shared_ptr<const Scenario> checked_;
  bool checking_ = false;
};

}  // namespace fairground::ui
