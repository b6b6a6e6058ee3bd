#pragma once

#include "core/model/cluster.h"

// A session's working copy of the cluster. Volcano v1.15.1, api/job_info.go and api/node_info.go.
namespace fairground::volcano {

enum class Status : std::uint8_t {
  Pending,
  Allocated,
  Pipelined,
  Binding,
  Bound,
  Running,
  Releasing,
  Succeeded,
  Failed,
  Unknown,
  Absent,
};
inline constexpr auto statusNames =
    std::to_array<std::string_view>({"Pending", "Allocated", "Pipelined", "Binding", "Bound", "Running", "Releasing",
                                     "Succeeded", "Failed", "Unknown"});

// Jobs and queues are charged for these.
inline bool isHeld(Status status) {
  return status == Status::Allocated || status == Status::Binding || status == Status::Bound ||
         status == Status::Running;
}

// What Volcano reads from a pod's template.
struct Traits {
  int priority = 1;
  bool ours = true;
  bool bestEffort = false;
  bool neverPreempts = false;
  bool gated = false;

  explicit Traits(const PodKind& kind);
};

struct Task {
  // Fixed for the run.
  PodId id = none;
  const PodKind* kind = nullptr;
  const Traits* traits = nullptr;
  Id role = 0;                          // within its job
  std::optional<std::int64_t> ordinal;  // the number that ends a name such as job-role-3

  struct Placing {
    Status status = Status::Absent;
    bool causedEviction = false;
    NodeId node = none;
  };

  JobId job = none;  // none where its job is not in the session
  Placing now;
  std::optional<Placing> undone;  // the last attempt that was discarded
  Id fitError = none;

  // A gang action pipelines a copy of the task, and leaves the original in the list of pending tasks that it reads.
  bool stillListedPending = false;
  NodeId ghost = none;  // where that copy holds room, once the original has been taken up again

  const Amounts& request() const { return kind->request; }
};

// How many tasks of a job or role stand where.
struct Tally {
  std::array<int, statusNames.size()> byStatus{};
  int pendingBestEffort = 0;

  int operator[](Status status) const { return byStatus[static_cast<std::size_t>(status)]; }

  void add(const Task& task, int count) {
    byStatus[static_cast<std::size_t>(task.now.status)] += count;
    if (task.now.status == Status::Pending && task.traits->bestEffort) pendingBestEffort += count;
  }

  int held() const {
    return (*this)[Status::Allocated] + (*this)[Status::Binding] + (*this)[Status::Bound] + (*this)[Status::Running];
  }
  int ready() const { return held() + (*this)[Status::Succeeded]; }
  int readyOrBestEffort() const { return ready() + pendingBestEffort; }
  int promised() const { return ready() + (*this)[Status::Pipelined]; }
  int promisedOrBestEffort() const { return promised() + pendingBestEffort; }
  int usable() const { return promised() + (*this)[Status::Pending]; }
};

struct RoleRecord {
  std::string_view name;
  int minimum = 0;
  bool listed = false;  // in minTaskMember
  bool failed = false;  // one of its tasks has a fit error
  Tally tally;
};

// What is read of every job in every cycle comes first, and fills one cache line.
struct alignas(64) JobRecord {
  JobId id = none;
  Id seat = none;  // its position in the session's list of jobs
  const GroupVersion* group = nullptr;
  Time created{};
  PodId firstPod = 0;
  PodId endPod = 0;
  QueueId queue = none;
  Id priorityClass = none;
  int priority = 0;
  int minMember = 0;
  int taskCount = 0;
  JobPhase phase = JobPhase::Absent;
  bool ownPriority = false;  // given as a number
  bool rolesBind = true;     // role minimums count only if minMember covers their sum
  bool hasMinResources = false;
  bool randomName = false;
  bool podless = false;  // when it was last opened
  Tally tally;
  std::vector<RoleRecord> roles;
  Amounts allocated;
  Amounts pending;  // as the session opened, like the next
  Amounts gated;
  bool mixedNames = false;  // with and without ordinals, which makes task order circular
  bool mixedShapes = false;

  // It waits for admission and has no pods yet, so only enqueue has anything to do with it.
  bool isBacklog() const { return taskCount == 0 && phase == JobPhase::Pending && minMember > 0; }
  bool isReady() const { return tally.readyOrBestEffort() >= minMember; }
};

struct NodeRecord {
  NodeId id = none;
  const NodeVersion* version = nullptr;
  Amounts used;
  Amounts idle;
  Amounts futureIdle;  // idle, plus what is being released, less what is pipelined
  std::vector<PodId> tasks;
};

}  // namespace fairground::volcano
