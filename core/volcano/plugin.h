#pragma once

#include "core/kube/filters.h"
#include "core/volcano/config.h"
#include "core/volcano/records.h"

namespace fairground::volcano {

class Session;

// Which of two goes first, and on what numbers.
struct Ranking {
  int sign = 0;  // negative: the left one
  const Rule* rule = nullptr;
  double left = 0;
  double right = 0;
};

inline Ranking lowerFirst(const Rule& rule, double left, double right) {
  return {.sign = static_cast<int>(left > right) - static_cast<int>(left < right),
          .rule = &rule,
          .left = left,
          .right = right};
}

inline Ranking higherFirst(const Rule& rule, double left, double right) {
  Ranking ranking = lowerFirst(rule, left, right);
  ranking.sign = -ranking.sign;
  return ranking;
}

enum class Vote : std::int8_t { Reject = -1, Abstain = 0, Permit = 1 };

// One plugin's say on which candidates may be evicted.
struct Ballot {
  Hook hook = Hook::Preemptable;
  const Task* claimant = nullptr;  // null in shuffle
  std::span<const PodId> candidates;
  std::vector<PodId> approved;
  std::vector<PodId> orderCounts;  // candidates whose order among themselves affects the answer
  int partialAnswers = 0;          // plugins that approved some but not all
};

// Volcano sums the first part of each plugin's score, then the second, and the order shows in the last bit.
struct Score {
  double fractional = 0;
  double whole = 0;

  Score& operator+=(const Score& other) {
    fractional += other.fractional;
    whole += other.whole;
    return *this;
  }
};

using Objections = std::vector<const kube::Objection*>;

// A plugin lives for one session. It is asked only the hooks that it declares.
class Plugin {
 public:
  Plugin(Session& session, Hooks declared) : hooks(declared), session_(session) {}
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  virtual ~Plugin() = default;

  virtual Ranking rankQueues(QueueId /*left*/, QueueId /*right*/) const { return {}; }
  virtual int rankVictimQueues(QueueId /*left*/, QueueId /*right*/, QueueId /*claimant*/) const { return 0; }
  virtual Ranking rankJobs(const JobRecord& /*left*/, const JobRecord& /*right*/) const { return {}; }
  virtual int rankTasks(const Task& /*left*/, const Task& /*right*/) const { return 0; }

  // Hooks Enqueue and JobPipelined.
  virtual Vote vote(Hook /*hook*/, const JobRecord& /*job*/) { return Vote::Abstain; }
  // Whether its vote on enqueueing would be to reject, with no other effect, whichever jobs are admitted before.
  virtual bool surelyRefuses(const JobRecord& /*job*/) const { return false; }
  virtual void enqueued(const JobRecord& /*job*/) {}

  // Hooks JobValid, JobReady and JobStarving.
  virtual bool holds(Hook /*hook*/, const JobRecord& /*job*/) const { return true; }

  virtual bool overused(QueueId /*queue*/) const { return false; }

  // Hooks Allocatable, Preemptive and Borrow.
  virtual bool allows(Hook /*hook*/, QueueId /*queue*/, const Amounts& /*request*/) const { return true; }

  // Hooks Preemptable, Reclaimable, GangPreemptable, GangReclaimable and Shuffle.
  virtual void approve(Ballot& /*ballot*/) const {}

  // Hook Predicate. prepare() comes first, and may rule out every node.
  struct Preparation {
    const kube::Objection* objection = nullptr;
    bool dependsOnOtherNodes = false;  // so filter()'s answers cannot be kept
    bool acceptsOpenHosts = false;     // so filter() need not be asked about a host that takes any pod
  };
  virtual Preparation prepare(const Task& /*task*/) { return {}; }
  virtual void filter(const Task& /*task*/, const NodeRecord& /*node*/, Objections& /*found*/) const {}

  // Hook NodeOrder. score() adds to the sum of each node, and may depend on that node alone; compare() gives whole
  // points that depend on the others.
  virtual void score(const Task& /*task*/, std::span<const NodeId> /*nodes*/, std::span<Score> /*sums*/) const {}
  virtual std::vector<double> compare(const Task& /*task*/, std::span<const NodeId> /*nodes*/) const { return {}; }

  // A task was allocated or pipelined (+1), or evicted or taken back (-1).
  virtual void charge(const Task& /*task*/, int /*sign*/) {}

  Hooks hooks;

 protected:
  Session& session_;
};

struct PluginType {
  Choice choice;
  Hooks hooks;
  bool hasHierarchy = false;
  std::unique_ptr<Plugin> (*open)(Session& session, const PluginType& type, const PluginOption& option) = nullptr;
};

template <class Concrete>
std::unique_ptr<Plugin> openPlugin(Session& session, const PluginType& type, const PluginOption& option) {
  return std::make_unique<Concrete>(session, type.hooks, option);
}

// Those that are modelled.
std::span<const PluginType* const> pluginTypes();
const PluginType* pluginType(std::string_view name);

}  // namespace fairground::volcano
