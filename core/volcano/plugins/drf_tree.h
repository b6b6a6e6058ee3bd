#pragma once

#include "core/volcano/session.h"

namespace fairground::volcano {

// Hierarchical drf's tree: queues by their volcano.sh/hierarchy paths, with jobs as leaves.
class DrfTree {
 public:
  DrfTree(const Session& session, std::span<const Amounts> heldByJob);

  // Gives a job more or less. Call update() before comparing.
  void charge(JobId job, const Amounts& request, int sign);
  void update();

  // At the first level where their paths differ in standing.
  Ranking rank(QueueId left, QueueId right) const;

 private:
  struct Branch {
    std::string_view name;
    double weight = 1;
    bool isJob = false;
    std::vector<Id> children;
    Amounts held;
    Amounts request;
    double share = 0;
    bool saturated = false;
  };

  std::vector<Id> pathOf(const Queue& queue);
  void updateBranch(Branch& branch) const;

  const Amounts* total_;
  Amounts totalHeld_;
  std::vector<Branch> branches_;  // parents before children
  std::map<QueueId, std::vector<Id>> paths_;
  std::map<JobId, Id> leaves_;
};

}  // namespace fairground::volcano
