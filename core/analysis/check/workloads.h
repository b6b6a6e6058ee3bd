#pragma once

#include "core/model/world.h"

namespace fairground {

// Makes small workloads that contend for one cluster's queues, and smaller ones from those.
class Workloads {
 public:
  static constexpr int mostJobs = 5;

  // Takes the policy, nodes and queues of `world`, and leaves its jobs. Throws InputError if there is nothing to
  // contend for.
  explicit Workloads(const World& world);

  Scenario make(std::uint64_t seed) const;
  // Each a little simpler than the one given, the boldest first.
  static std::vector<Scenario> simpler(const Scenario& scenario);

  const Names& queues() const { return queues_; }
  Names resources() const;

 private:
  struct Stock {
    std::string name;
    Amount unit = 0;
    std::int64_t total = 0;  // in units, as are the two below
    std::int64_t largestNode = 0;
    std::vector<std::int64_t> shares;
  };

  Scenario base_;
  Names queues_;
  std::vector<Stock> stocks_;
  bool tainted_ = false;
};

}  // namespace fairground
