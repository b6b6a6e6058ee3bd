#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/model/amounts.h"
#include "core/model/time.h"

namespace fairground {

enum class Verdict : std::uint8_t {
  Info,
  Pass,
  Fail,
  MayGo,      // on the listed pods, as victims
  Protected,  // likewise
  Luck,       // the real scheduler could have gone another way
  Defect,     // a known fault of the real scheduler, reproduced
};

// A rule of a scheduler, declared beside the code that applies it.
//
// In `text`, {queue}, {job}, {pod}, {node}, {resource} and {text} stand for a Fact's subjects, and {queues}, {jobs},
// {pods} and {nodes} for its list. Any {name:format} takes the Fact's next value; the formats are amount (with its
// unit), bare (without), number, ratio, time, clock, or a noun to count, as in {left:pod}.
struct Rule {
  std::string_view id;  // "plugin/rule"
  Verdict verdict = Verdict::Info;
  std::string_view text;
};

struct Subjects {
  QueueId queue = none;
  JobId job = none;
  PodId pod = none;
  NodeId node = none;
  ResourceId resource = none;
  std::string_view text;  // must outlive the journal

  bool operator==(const Subjects&) const = default;
};

// A rule applied to things and numbers.
struct Fact {
  using Values = std::array<double, 6>;

  const Rule* rule = nullptr;
  Subjects about;
  Values values{};
  std::vector<Id> list;
};

// How a pod stands in the middle of a cycle.
enum class PodLook : std::uint8_t {
  Absent,
  Waiting,
  Placed,     // given a node, but not yet bound
  Pipelined,  // promised room that is still being freed
  Running,
  Doomed,  // evicted in a trial that may yet be undone
  Terminating,
  Finished,
};

struct Move {
  PodId pod = none;
  PodLook look = PodLook::Absent;
  NodeId node = none;
};

struct ShareChange {
  QueueId queue = none;
  double share = 0;
};

enum class StepKind : std::uint8_t {
  Cluster,  // something that happened between cycles
  Submit,
  Open,
  Action,
  Admit,
  Refuse,
  Search,
  Place,
  Pipeline,
  Evict,
  Commit,
  Hold,
  Discard,
  Crash,
  Close,
};

// One decision or refusal, with its reasons and what it changes.
struct Step {
  StepKind kind = StepKind::Cluster;
  int action = -1;  // a position in Journal::actions
  Fact headline;
  std::vector<Fact> reasons;
  std::vector<Move> moves;
  std::vector<ShareChange> shares;
};

// What the scheduler holds a queue to during one cycle.
struct QueueLimits {
  Amounts guarantee;
  Amounts deserved;
  Amounts ceiling;
  Amounts ownCeiling;      // as set on the queue itself
  std::string_view state;  // where the queue's own spec does not have it
  Time deadline = never;   // when it will be cut down to its ceiling
};

// Something that the policy leaves undone.
struct Omission {
  enum class Kind : std::uint8_t { Placing, Evicting, Switch };

  Kind kind = Kind::Placing;
  std::string_view action;  // that a switch bears on
  Fact fact;
};

// What kubectl would show of a job or pod.
struct StatusMessage {
  enum class Kind : std::uint8_t { Condition, Event };

  Kind kind = Kind::Condition;
  JobId job = none;
  PodId pod = none;  // none where it is about the job
  std::string reason;
  std::string text;
  int detail = 0;  // of a job's messages, the one with the most says most
};

}  // namespace fairground
