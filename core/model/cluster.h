#pragma once

#include <any>
#include <array>

#include "core/model/world.h"

namespace fairground {

enum class PodPhase : std::uint8_t { Absent, Pending, Running, Succeeded, Failed, Unknown };
enum class JobPhase : std::uint8_t {
  Absent,
  Pending,
  Inqueue,
  Accepted,
  Running,
  Unknown,
  Completed,
  Failed,
  Rejected,
  Deleted
};

inline constexpr auto podPhaseNames =
    std::to_array<std::string_view>({"Absent", "Pending", "Running", "Succeeded", "Failed", "Unknown"});
inline constexpr auto jobPhaseNames = std::to_array<std::string_view>(
    {"Absent", "Pending", "Inqueue", "Accepted", "Running", "Unknown", "Completed", "Failed", "Rejected", "Deleted"});

inline std::string_view nameOf(PodPhase phase) { return podPhaseNames[static_cast<std::size_t>(phase)]; }
inline std::string_view nameOf(JobPhase phase) { return jobPhaseNames[static_cast<std::size_t>(phase)]; }

struct PodState {
  PodPhase phase = PodPhase::Absent;
  bool terminating = false;
  bool evicted = false;      // and marked so by the scheduler
  bool firesPolicy = false;  // its job will answer to its disappearance
  NodeId node = none;
  NodeId nominated = none;
  NodeId reserved = none;  // kept free for it
  Time created{};
  std::optional<Time> scheduled;  // unknown for a stored pod without that condition
  Time ends = never;              // when it finishes or, if terminating, disappears

  bool finished() const { return phase == PodPhase::Succeeded || phase == PodPhase::Failed; }
  bool live() const { return phase != PodPhase::Absent && !finished(); }
  bool onNode() const { return live() && node != none; }
  bool operator==(const PodState&) const = default;
};

struct JobState {
  const GroupVersion* group = nullptr;
  QueueId queue = none;  // its group's, unless the scheduler has placed it elsewhere
  JobPhase phase = JobPhase::Absent;
  bool over = false;  // its PodGroup is gone for good

  Time created{};

  bool active() const { return group != nullptr && !over; }
  bool operator==(const JobState&) const = default;
};

// What the API server holds between two cycles. Copying it makes a checkpoint.
struct Cluster {
  Time now{};
  const Policy* policy = nullptr;
  std::vector<const NodeVersion*> nodes;  // null while absent, as in the four below
  std::vector<const QueueVersion*> queues;
  std::vector<const PriorityClass*> priorityClasses;
  std::vector<const Quota*> quotas;
  std::vector<const Budget*> budgets;
  std::vector<Resources> quotaUsed;
  std::vector<JobState> jobs;
  std::vector<PodState> pods;
  std::vector<bool> wanted;        // by pod: its controller counts it, whether it exists yet or not
  std::vector<JobId> liveJobs;     // sorted: those with a PodGroup or with pods
  std::vector<PodId> touched;      // changed since the scheduler's last cycle; may repeat
  std::size_t schedulerBytes = 0;  // roughly, of the following
  std::any schedulerMemory;        // what the scheduler carries from one cycle to the next
};

// Something that took effect.
struct Event {
  enum class Type : std::uint8_t {
    Submit,
    Enqueue,
    Bind,
    Evict,
    Pipeline,
    Appear,  // a pod that is applied already on a node
    Finish,
    Terminate,  // deleted by something other than the scheduler
    Gone,
    Restart,
    End,
    Accept,     // a job, into the queue that the scheduler picks
    Reject,     // a job, by the scheduler
    Fail,       // a pod, by the scheduler
    Reserve,    // a node, for a pod
    Hold,       // a placeholder takes room
    Release,    // and gives it up
    Countdown,  // until a queue that is above its limit is cut down
    CountdownEnd,
  };

  Type type = Type::Submit;
  JobId job = none;
  PodId pod = none;
  NodeId node = none;
  QueueId queue = none;
  std::string_view action;
  std::int64_t cycle = 0;
  Time time{};

  bool operator==(const Event&) const = default;
};

inline std::string_view nameOf(Event::Type type) {
  constexpr auto names = std::to_array<std::string_view>(
      {"submit", "enqueue", "bind", "evict", "pipeline", "appear", "finish", "terminate", "gone", "restart", "end",
       "accept", "reject", "fail", "reserve", "hold", "release", "countdown", "countdown-end"});
  return names[static_cast<std::size_t>(type)];
}

}  // namespace fairground
