#pragma once

#include <deque>
#include <set>

#include "core/analysis/fix/remedies.h"

namespace fairground {

// Edits under which all of a job's waiting pods run, and stay running.
struct Fix {
  Names edits;
  Remedy::Kind kind = Remedy::Kind::Policy;  // the last in order among its edits
  std::shared_ptr<const World> world;
  Time startsAt{};      // when its last pod does
  int leftWaiting = 0;  // above its gang minimum; only where no change of settings starts them all
  Names costs;          // to other jobs
};

// Tries single remedies, and then up to three together, a run at a time. A combination grows only from one that changed
// what stands in the job's way.
class FixSearch {
 public:
  static constexpr std::size_t mostEdits = 3;

  FixSearch(const Scene& scene, JobId job);

  // Tries one combination. Returns false once the search has ended.
  bool advance();
  FixSearch& finish();

  // Smallest first, with deletions and then added capacity last.
  const std::vector<Fix>& fixes() const { return fixes_; }
  int tried() const { return tried_; }
  // Where the job starts by itself later, a fix must start it sooner.
  std::optional<Time> startsAnyway() const { return startsAnyway_; }

 private:
  using Combination = std::vector<std::size_t>;

  struct Trial {
    std::optional<Time> startsAt;
    std::optional<Time> gangStartsAt;
    std::vector<Standing> standings;
    std::string obstacles;
  };

  Trial tryOut(const std::shared_ptr<const World>& world, std::uint64_t seed, std::int64_t* ties = nullptr);
  static Trial judge(const Run& run, JobId job);
  std::shared_ptr<const World> worldUnder(const Combination& combination) const;
  Fix fixOf(const Combination& combination, std::shared_ptr<const World> world, const Trial& trial) const;
  void keep(Fix fix);
  bool tryNext();
  void grow(const Combination& combination);

  std::shared_ptr<const World> world_;
  std::string key_;
  Time moment_;
  std::vector<Remedy> remedies_;
  Trial before_;
  std::optional<Time> startsAnyway_;
  std::deque<Combination> toTry_;
  std::set<Combination> proposed_;
  std::vector<Combination> working_;
  std::map<std::string, int> obstaclesSeen_;
  std::vector<Fix> fixes_;
  std::vector<Fix> gangStarters_;
  int tried_ = 0;
  std::size_t work_ = 0;
  std::size_t cyclesBefore_ = 0;
};

}  // namespace fairground
