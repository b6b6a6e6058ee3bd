#pragma once

#include "core/analysis/answer.h"
#include "core/analysis/check/faults.h"
#include "core/analysis/check/workloads.h"

namespace fairground {

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t last = 1000;

  std::uint64_t size() const { return last - first + 1; }
};

struct Finding {
  Fault fault;
  std::uint64_t seed = 0;  // of the first workload that showed it
  int workloads = 0;       // how many did
  Scenario scenario;       // that one, shrunk
  std::vector<Line> why;
};

// Searches workloads for ones that break a promise of the policy.
class Check {
 public:
  // `only` names promises; by default, all. Throws InputError.
  Check(const World& world, SeedRange seeds, Names only = {})
      : workloads_(world), only_(std::move(only)), seeds_(seeds), next_(seeds.first), notes_(world.notes) {}

  // Tries one workload, or one step of shrinking. Returns false once the search has ended.
  bool advance();
  Check& finish();

  // In the order of the promises.
  const std::vector<Finding>& findings() const { return findings_; }
  std::uint64_t tried() const { return next_ - seeds_.first; }
  const SeedRange& seeds() const { return seeds_; }
  bool looksFor(const Promise& promise) const { return only_.empty() || std::ranges::count(only_, promise.id) > 0; }
  Line verdict() const;
  // What was tried, and what that does not show.
  std::vector<Line> coverage() const;

 private:
  void shrinkOnce();

  Workloads workloads_;
  Names only_;
  SeedRange seeds_;
  std::uint64_t next_;
  std::vector<Note> notes_;
  std::vector<Finding> findings_;
  std::vector<Finding> shrinking_;
};

// "Evictions never stop (reclaim)".
std::string titleOf(const Fault& fault);
std::vector<Line> linesOf(const Finding& finding);

}  // namespace fairground
