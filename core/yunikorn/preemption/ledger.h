#pragma once

#include "core/yunikorn/core.h"

namespace fairground::yunikorn {

// What queues would use, as a preemption for one leaf is thought through.
class Ledger {
 public:
  Ledger(const Core& core, QueueId claimant) : core_(core), claimant_(claimant) {}

  void charge(QueueId leaf, const Units& size, int sign);
  void reset() { changes_.clear(); }

  // How much of its guarantee, and of its parents', a queue has left. Empty where none applies.
  Units remaining(QueueId id) const;

 private:
  const Core& core_;
  QueueId claimant_;
  std::map<QueueId, Units> changes_;
};

// The leaves that a pod may take victims from, each with the highest priority that a victim there may have.
class Reach {
 public:
  // The journal gets the reason why the search stops below root.
  Reach(const Core& core, PodId pod, const Ledger& ledger);

  // If not, the journal gets the reason.
  bool includes(PodId victim) const;

  std::vector<PodId> candidates() const;

 private:
  struct Leaf {
    const Rule* shield = nullptr;
    std::int64_t highest = 0;
  };

  QueueId climb(PodId pod);
  void descend(QueueId id, std::int64_t priority, bool fenced, const Rule* shield);

  const Core& core_;
  const Ledger& ledger_;
  QueueId claimant_;
  std::map<QueueId, std::int64_t> onTheWayUp_;
  std::map<QueueId, Leaf> leaves_;
};

}  // namespace fairground::yunikorn
