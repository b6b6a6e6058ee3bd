#pragma once

#include "core/volcano/plugins/queue_plugin.h"

namespace fairground::volcano {

class Capacity final : public QueuePlugin {
 public:
  Capacity(Session& session, Hooks declared, const PluginOption& option);

  Ranking rankQueues(QueueId left, QueueId right) const override;
  int rankVictimQueues(QueueId left, QueueId right, QueueId claimant) const override;
  Vote vote(Hook hook, const JobRecord& job) override;
  bool allows(Hook hook, QueueId queue, const Amounts& request) const override;
  void approve(Ballot& ballot) const override;

 private:
  using Holdings = std::map<QueueId, Amounts>;

  double shareOf(const Ledger& ledger) const override;

  bool buildTree();
  void limitChildren(QueueId parent, const Amounts& capability, const std::vector<std::vector<QueueId>>& children);
  std::size_t sharedDepth(QueueId left, QueueId right) const;

  // Those within ancestorReclaimLevel, nearest first, without the root.
  std::vector<QueueId> nearAncestors(QueueId queue) const;

  bool treeIsSound() const;
  bool owedSomething(QueueId queue, const Amounts& request) const;
  void judge(Ballot& ballot, PodId pod, Holdings& holdings) const;
  std::optional<std::vector<QueueId>> ancestorsThatCanSpare(Ballot& ballot, PodId pod, Holdings& holdings) const;

  bool hierarchical_;
  std::size_t reclaimLevel_;
  std::optional<Fact> treeFault_;
};

}  // namespace fairground::volcano
