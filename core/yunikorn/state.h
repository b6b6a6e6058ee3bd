#pragma once

#include <set>

#include "core/yunikorn/arithmetic.h"
#include "core/yunikorn/catalog.h"

// All that YuniKorn and its shim remember from one cycle to the next. Copying it makes a checkpoint.
namespace fairground::yunikorn {

inline constexpr int noPriority = std::numeric_limits<int>::min();
inline constexpr Time longAgo = -never / 2;

// Rises with everything that could change a decision, time apart.
using Version = std::uint64_t;

enum class Cause : std::uint8_t { Stopped, TimedOut, Preempted, Replaced };

// One pod.
struct Ask {
  enum class Stage : std::uint8_t {
    Absent,
    Foreign,   // another scheduler's, on a node
    Withheld,  // by the shim, until its gang has room
    Dropped,   // by the core, though the pod still exists
    Pending,
    Allocated,
  };

  Stage stage = Stage::Absent;
  Cause cause = Cause::Stopped;  // of its going
  bool listed = false;           // in Application::asks
  bool held = false;             // counted as its application's; not yet for one that replaces a placeholder
  bool bound = false;
  bool originator = false;
  bool released = false;
  bool preempted = false;
  bool hasPreempted = false;
  NodeId node = none;
  NodeId reservedNode = none;
  PodId successor = none;  // of a placeholder
  Time born{};             // as the cluster has it
  Time created{};          // in whole seconds
  Time reservedAt{};
  Time triedAt = longAgo;  // preemption
  Version triedIn = 0;
  int unluckyTries = 0;        // in a row, that failed and met ties
  Time worthTryingAt = never;  // even if nothing else changes
};

enum class AppState : std::uint8_t { Unregistered, New, Accepted, Running, Completing, Resuming, Failing, Ended };

// Its place in its queue; lower goes first.
using Rank = std::vector<double>;

struct Application {
  AppState state = AppState::Unregistered;
  QueueId queue = none;
  const Request* request = nullptr;
  const Names* groups = nullptr;              // null stands for the user's own name
  std::optional<std::string_view> chargedTo;  // the group whose limits it counts in; empty for none
  Time submitted{};
  int priority = noPriority;
  Rank rank;  // empty unless it has pending asks
  std::uint64_t arrival = 0;

  std::vector<PodId> asks;  // in the order in which they are tried; may have some that are no longer listed
  std::size_t firstPending = 0;
  std::size_t listed = 0;
  int pending = 0;
  int running = 0;
  Units allocated;  // without placeholders
  std::vector<PodId> reservations;

  std::vector<PodId> placeholders;          // that hold room
  std::size_t releasedAtFront = 0;          // of those, at least so many
  std::map<std::string_view, int> unspent;  // by task group: placeholders neither replaced nor timed out
  Time timeout{};
  Time timesOutAt = never;
  Time completesAt = never;

  // The shim's side of a gang.
  bool withholding = false;
  std::size_t placeholdersLeft = 0;
  std::size_t placeholdersBound = 0;
  bool gaveUpGang = false;
  std::vector<PodId> withheld;

  Time pausedUntil = longAgo;
  Version pausedIn = 0;
  bool awaitsTime = false;  // its last turn asked to be woken
};

// What a walk over a long backlog reads of an application with pending asks, close together.
struct Waiter {
  JobId next = none;  // in its leaf's order
  bool tiesWithNext = false;
  Id shape = none;  // of all its pending asks; none if they may differ, or require a node
  Time youngest{};  // none of them was created later
};

struct QueueSettings {
  bool fairSort = false;
  bool byPriority = true;
  bool priorityFence = false;
  bool preemptionFence = false;
  bool preemptionDisabled = false;
  int priorityOffset = 0;
  std::int64_t backoff = 0;
  Time backoffDelay = std::chrono::seconds(30);
  Time preemptionDelay = std::chrono::seconds(30);
  Time quotaDelay{};
};

struct QueueState {
  bool exists = false;
  bool leaf = true;
  bool managed = false;  // configured, rather than made by a placement rule
  bool draining = false;
  QueueId parent = none;
  std::vector<QueueId> children;  // in the order in which they came
  const QueueSpec* spec = nullptr;
  const ChildTemplate* childTemplate = nullptr;
  Labels properties;
  QueueSettings settings;
  std::span<const Limit> limits;

  Units guaranteed;
  Units max;
  Units fairMax;  // for each resource, the nearest max on the way to root
  Units allocated;
  Units preempting;
  Units pending;
  double share = 0;
  Time quotaDeadline = never;

  // Each with those of the queues below it.
  int pendingAsks = 0;
  int reservations = 0;
  int placeholders = 0;

  std::int64_t maxApplications = 0;
  std::int64_t running = 0;
  std::set<JobId> starting;  // not yet Running, but with a placeholder or a reservation

  int topPriority = noPriority;
  int reportedPriority = noPriority;  // to its parent, which a reload does not refresh
  std::map<int, int> priorities;      // how many of its applications have each
  std::set<JobId> applications;
  std::set<JobId> reserving;
  // By rank, then arrival: of those that tie, a Go map most often yields the first that came.
  std::map<std::pair<Rank, std::uint64_t>, JobId> waiting;
};

struct NodeState {
  const NodeVersion* version = nullptr;
  bool schedulable = false;
  double score = 0;  // as last worked out, which foreign pods do not prompt
  Units capacity;
  Units available;
  std::vector<PodId> pods;
  std::vector<PodId> reservations;
};

// What one user or group has in one queue and below it.
struct Account {
  struct Key {
    bool group = false;
    std::string_view name;
    QueueId queue = none;
    auto operator<=>(const Key&) const = default;
  };

  struct Allowance {
    Units resources;
    std::int64_t applications = 0;
    bool wildcard = false;
  };

  Units used;
  std::set<JobId> applications;
  std::set<JobId> grouped;             // in a user's account at root: the applications whose group has been chosen
  std::optional<Allowance> allowance;  // a copy of the queue's limit, which reloads do not always keep right
};

struct Partition {
  const Setup* setup = nullptr;
  std::size_t nextSetup = 0;
  std::vector<Ask> asks;
  std::vector<Application> applications;
  std::vector<Waiter> waiters;  // by application
  std::vector<QueueState> queues;
  std::vector<NodeState> nodes;
  std::set<std::pair<double, Id>> nodeOrder;  // by score, then by the place of its name
  Units nodeWeights;
  std::map<Account::Key, Account> accounts;
  std::map<std::string_view, std::pair<const Names*, Time>> knownGroups;  // by user, with when they were learnt
  std::set<std::pair<Time, JobId>> timers;  // stale where the application has neither at that time
  Version version = 1;
  std::uint64_t arrivals = 0;
  Time lastCycle = longAgo;
  Time lastSweep = longAgo;
  int crowdedCycles = 0;  // in a row, in which some leaf had more asks to preempt for than attempts
};

}  // namespace fairground::yunikorn
