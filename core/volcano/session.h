#pragma once

#include "core/volcano/arithmetic.h"
#include "core/volcano/node_search.h"
#include "core/volcano/tiers.h"

namespace fairground::volcano {

// Thrown where the real scheduler panics or hangs, once the step that says so is written.
struct Crash {
  std::string_view why;
};

// One cycle's view of the cluster, which actions change and plugins read. Its tables are reused between cycles.
class Session {
 public:
  explicit Session(const World& digested);

  void open(Cluster& current, Journal& log, Chooser& luck);

  const QueueVersion& queue(QueueId id) const { return *cluster->queues[id]; }
  const JobRecord& jobOf(PodId pod) const { return jobs[tasks[pod].job]; }
  // From the root down. Nothing where a parent is missing or the parents form a circle.
  std::optional<std::vector<QueueId>> ancestorsOf(QueueId id) const;
  std::string_view storedUid(PodId pod) const;
  std::span<Task> tasksOf(const JobRecord& job) { return {tasks.data() + job.firstPod, job.endPod - job.firstPod}; }
  std::span<const Task> tasksOf(const JobRecord& job) const { return const_cast<Session*>(this)->tasksOf(job); }

  // jobList without the backlog, unless the journal is to speak of that too.
  std::span<const JobId> busyJobs();

  // Holds queueBit() of each queue that has a running, preemptable pod on the node.
  std::uint64_t queuesOn(NodeId node) { return queuesOn_[node] != unlisted ? queuesOn_[node] : listQueuesOn(node); }
  // Beyond 63 queues, some share one.
  static std::uint64_t queueBit(QueueId queue) { return std::uint64_t{1} << (queue % queueBits); }
  static constexpr QueueId queueBits = 63;

  // Moves a task, and keeps its job, its node and the plugins in step.
  void setStatus(Task& task, Status status, NodeId node);

  // Makes a pipelined task pending again, while its room stays taken and charged for. dropGhost() gives that back.
  void leaveGhost(Task& task);
  void dropGhost(Task& task);

  // Tells the cluster.
  void enqueue(JobRecord& job);
  void bind(Task& task);
  void evict(const Task& task);

  void addFitError(Task& task, FitError error);

  // An event on a PodGroup, as kubectl would show it.
  void recordEvent(const JobRecord& job, std::string text, int detail = 3) const;

  // Asks for another cycle at that moment, even if nothing happens before.
  void wakeAt(Time moment) { decisions.wakeAt = std::min(decisions.wakeAt, moment); }

  const World& world;
  const Variants variants;
  Cluster* cluster = nullptr;
  Journal* journal = nullptr;
  Chooser* chooser = nullptr;
  const Config* config = nullptr;
  std::string_view action;

  std::vector<Task> tasks;
  std::vector<JobRecord> jobs;
  std::vector<NodeRecord> nodes;
  std::vector<JobId> jobList;         // those in the session
  std::vector<std::uint8_t> hasJobs;  // by queue
  std::vector<NodeId> nodeList;
  std::vector<FitError> fitErrors;
  Amounts total;
  kube::PodView podView;
  Tiers tiers{*this};
  NodeSearch search{*this};
  Decisions decisions;

  // Tasks that are leaving a node.
  int releasing = 0;
  // Rises with every change to a task.
  std::uint64_t changes = 0;
  // Rises with every tie between nodes.
  std::uint64_t nodeTies = 0;
  // A pod keeps room on a node that it got by a tie, which another pod may then have lacked.
  bool tiedPlacementStands = false;
  // Set by plugins under which a heap of queues can fall out of order even in allocate.
  bool queueOrderDrifts = false;
  // Set by predicates with enablePredicate off: it then reserves volumes for pods that it never prepared.
  bool placementsFail = false;

 private:
  static constexpr std::uint64_t unlisted = ~std::uint64_t{0};

  std::uint64_t listQueuesOn(NodeId node);
  void describeTasks(JobId job);
  void describeGroup(JobRecord& job, const GroupVersion& group);
  // Returns whether the job is in the session.
  bool seat(JobRecord& job, int defaultPriority);
  void openTasks(JobRecord& job, bool seated);
  void openTask(Task& task, JobRecord* job);
  void occupy(const Task& task, int sign);

  std::vector<Traits> traits_;
  std::vector<std::uint64_t> queuesOn_;
  std::vector<JobId> busyJobs_;
  bool busyJobsListed_ = false;
  std::vector<std::size_t> roleCounts_;  // per job, the roles that have pods
};

}  // namespace fairground::volcano
