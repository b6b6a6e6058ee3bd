#pragma once

#include "core/engine/scheduler.h"
#include "core/kube/pod_view.h"
#include "core/yunikorn/state.h"

namespace fairground::yunikorn {

// YuniKorn runs cycles until one allocates nothing, and then pauses this long. Fairground shows those as one cycle.
inline constexpr Time pause = std::chrono::milliseconds(100);
inline constexpr Time preemptionInterval = std::chrono::seconds(15);
inline constexpr Time reservationDelay = std::chrono::seconds(2);
inline constexpr Time reservationPatience = std::chrono::hours(1);

// Positions in Journal::actions.
enum class Action : std::uint8_t { Quota, Reserved, Replace, Allocate, Preempt };

inline constexpr auto actionChoices = std::to_array<Choice>({
    {"quota", "Evicts pods of a queue that has stayed above its max for its quota.preemption.delay."},
    {"reserved", "Starts pods for which a node has been kept free."},
    {"replace", "Swaps a gang's placeholders for its pods."},
    {"allocate", "Gives one pod at a time the first node with room, or reserves one."},
    {"preempt", "Evicts pods of other queues, for a queue below its guarantee."},
});

// Thrown where the real core panics.
struct Crash {
  std::string why;
};

// The order in which a walk met the children of one queue, and which it is in.
struct Fork {
  std::vector<QueueId> order;
  std::size_t taken = 0;
  bool byLuck = false;
};

// A queue's place among its siblings; lower goes first.
struct QueueKey {
  double first = 0;
  double second = 0;
  auto operator<=>(const QueueKey&) const = default;
};

struct KeyedQueue {
  QueueKey key;
  QueueId id = none;

  bool operator<(const KeyedQueue& other) const {
    if (key.first != other.key.first) return key.first < other.key.first;
    return key.second != other.key.second ? key.second < other.key.second : id < other.id;
  }
};

// The scheduler at work: its state, and what the parts of a cycle share.
class Core {
 public:
  explicit Core(const World& digested);

  // Points at the state inside `current`, made on first use.
  void attach(Cluster& current, Journal& record, Chooser& luck);

  Time now() const { return cluster->now; }
  const PartitionSpec& config() const { return state->setup->partition; }
  Ask& ask(PodId pod) const { return state->asks[pod]; }
  Application& app(JobId job) const { return state->applications[job]; }
  Waiter& waiter(JobId job) const { return state->waiters[job]; }
  QueueState& queue(QueueId id) const { return state->queues[id]; }
  NodeState& node(NodeId id) const { return state->nodes[id]; }
  JobId jobOf(PodId pod) const { return pods_[pod].job; }
  QueueId queueOf(PodId pod) const { return app(jobOf(pod)).queue; }
  bool isPlaceholder(PodId pod) const { return pods_[pod].placeholder; }
  Id shapeOf(PodId pod) const { return pods_[pod].shape; }
  const Traits& traits(PodId pod) const { return catalog.traits[pods_[pod].kind]; }
  const Units& size(PodId pod) const { return sizes_[pods_[pod].shape]; }
  Subjects about(PodId pod, NodeId on = none) const {
    return {.queue = queueOf(pod), .job = jobOf(pod), .pod = pod, .node = on};
  }

  // A queue and its ancestors, from the bottom up.
  std::span<const QueueId> pathOf(QueueId id) const { return paths_[id]; }
  Id placeOfName(NodeId id) const { return nodePlaces_[id]; }
  NodeId nodeInPlace(Id place) const { return nodesByName_[place]; }

  Units unitsOf(const Resources& named) const;
  Amounts amountsOf(const Units& units) const;

  // A reason whose values are all amounts of `subjects.resource`, in YuniKorn's units.
  void weigh(const Rule& rule, const Subjects& subjects, auto... units) const {
    journal->because(rule, subjects, (units * scales_[subjects.resource])...);
  }
  // "2 CPU, 4 GiB", for a step.
  std::string_view describe(const Units& units) const;

  void enter(Action action) const { journal->enterAction(static_cast<int>(action)); }
  void record(const Event& event) { decisions.events.push_back(event); }
  void setPhase(JobId job, JobPhase phase) const;
  void wakeAt(Time moment) { decisions.wakeAt = std::min(decisions.wakeAt, moment); }

  void changed() const { ++state->version; }
  // For a change that could let a pod start which could not.
  void loosened() {
    changed();
    ++epoch;
  }

  const World& world;
  const Catalog& catalog;
  const QueueId root;
  Cluster* cluster = nullptr;
  Journal* journal = nullptr;
  Chooser* chooser = nullptr;
  Partition* state = nullptr;
  Decisions decisions;

  std::vector<PodId> leaving;  // without a grace period, so before the clock moves on
  std::vector<Fork> trail;     // from root to the queue being walked
  Rank scratchRank;
  std::vector<std::vector<KeyedQueue>> sortedChildren;  // by parent, as last sorted; only a head start
  bool crowded = false;                  // some ask was due to try preemption, and its leaf had no attempt left
  std::optional<kube::PodView> podView;  // only where a pod's filters depend on other pods

  // Within an epoch room only shrinks, so what was found stuck in it stays so.
  std::uint64_t epoch = 0;
  std::vector<std::uint64_t> stuckQueues;
  std::vector<std::uint64_t> stuckApplications;
  std::vector<std::uint64_t> stuckShapes;
  std::vector<std::uint64_t> unreservableShapes;

  std::uint64_t turns = 0;                // of leaves
  std::vector<std::uint64_t> idleShapes;  // the turn in which each was last found to get nowhere

 private:
  // What a walk over a backlog reads of each pod, close together.
  struct PodKey {
    JobId job = none;
    Id kind = none;
    Id shape = none;
    bool placeholder = false;
  };

  std::vector<PodKey> pods_;
  std::vector<Units> sizes_;  // by shape
  std::vector<double> scales_;
  std::vector<std::vector<QueueId>> paths_;
  std::vector<NodeId> nodesByName_;
  std::vector<Id> nodePlaces_;
};

}  // namespace fairground::yunikorn
