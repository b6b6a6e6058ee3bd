#pragma once

#include <set>

#include "core/sim/run.h"

namespace fairground {

// A condition on a step: what the journal is filtered by, and what a breakpoint waits for.
struct StepFilter {
  enum class Kind : std::uint8_t { Any, Change, Eviction, Refusal, PassesShare };

  Kind kind = Kind::Any;
  std::string name;   // of the evicted pod or its job, of the plugin, or of the queue. Empty stands for any
  std::string words;  // all must be in the step's sentences, or among the names that they list

  bool operator==(const StepFilter&) const = default;
};

struct StepPlace {
  std::size_t cycle = 0;
  std::size_t step = 0;

  auto operator<=>(const StepPlace&) const = default;
};

struct FoundStep {
  StepPlace place;
  Verdict verdict = Verdict::Info;
  std::string sentence;
};

bool takesEffect(const Step& step);

// Finds the steps that meet any of some filters, a cycle at a time.
class StepSearch {
 public:
  StepSearch(std::vector<StepFilter> filters, StepPlace from, std::size_t most);

  // Always with the same run. Returns false when it has enough, or has caught up with the run.
  bool advance(Run& run);

  const std::vector<FoundStep>& found() const { return found_; }
  bool full() const { return found_.size() >= most_; }
  // The first step that has not been looked at.
  StepPlace reached() const { return next_; }
  void wantMore(std::size_t more) { most_ += more; }

  // What has refused anything so far, by the names that a filter takes.
  const std::set<std::string, std::less<>>& refusers() const { return refusers_; }

 private:
  std::vector<StepFilter> filters_;
  StepPlace next_;
  std::size_t most_;
  std::optional<std::size_t> watchedUpTo_;  // the cycle at whose start aboveShare_ holds
  std::set<QueueId> aboveShare_;
  std::vector<FoundStep> found_;
  std::set<std::string, std::less<>> refusers_;
};

}  // namespace fairground
