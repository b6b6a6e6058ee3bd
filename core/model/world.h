#pragma once

#include <any>
#include <deque>
#include <ranges>
#include <unordered_map>
#include <variant>

#include "core/model/amounts.h"
#include "core/model/scenario.h"

namespace fairground {

// What equal pods have in common, after admission.
struct PodKind {
  Id id = 0;  // its position in World::kinds
  const PodTemplate* form = nullptr;
  std::string_view space;
  std::string_view role;

  Amounts request;
  std::optional<Time> duration;
  Time grace{};
  bool preemptable = true;
  // Equal for the pods of one ReplicaSet or StatefulSet, which Kubernetes spreads by default. Otherwise none.
  Id replicaSet = none;
  // Equal for kinds that every node treats alike.
  Id shape = 0;
};

struct PodInfo {
  std::string name;
  const PodKind* kind = nullptr;
  JobId job = none;
  const Pod* stored = nullptr;  // null where a controller makes it
  PodId replaces = none;        // an earlier pod of the same name
  ControllerId controller = none;
  Id crew = none;            // among its controller's
  bool placeholder = false;  // the scheduler makes it, to hold room for `job`
};

// One role of a workload. A slot holds one pod at a time, and there may be more slots than pods.
struct Crew {
  std::string name;
  std::string onEviction;
  Names after;
  std::string refusal;  // why the API server will not create its pods
  std::vector<PodId> slots;
};

// What makes a workload's pods.
struct ControllerInfo {
  const Job* spec = nullptr;
  JobId job = none;      // that its pods join
  bool ownsJob = false;  // or else they share it with others
  bool awaitsAdmission = false;
  std::vector<Crew> crews;

  auto pods() const { return crews | std::views::transform(&Crew::slots) | std::views::join; }
};

// Of an object, by admission.
struct Refusal {
  std::string text;
};

struct JobInfo {
  std::string name;
  std::string_view space;
  const Job* controller = nullptr;  // null for a bare PodGroup
  ControllerId owner = none;        // of the same
  const Refusal* refusal = nullptr;
  bool randomName = false;  // its real PodGroup is named after a UID
  PodId firstPod = 0;
  PodId endPod = 0;

  auto pods() const { return std::views::iota(firstPod, endPod); }
};

// One version of each kind of object, with its names turned into ids.
struct NodeVersion {
  const Node* spec = nullptr;
  std::string_view name;
  Labels labels;
  Amounts size;
};

struct QueueVersion {
  const Queue* spec = nullptr;
  QueueId parent = none;
  Time created{};
  Amounts guarantee;
  Amounts deserved;
  Amounts capability;
};

struct GroupVersion {
  const PodGroup* spec = nullptr;
  QueueId queue = none;
  Id priorityClass = none;
  std::optional<int> priority;  // given as a number, in place of a class
  Amounts minResources;
  Time created{};
};

// A scripted change: puts a version, or null, in a slot of the cluster.
struct Change {
  struct AddPod {};
  struct SubmitPod {};
  struct DeleteJob {};

  Time at{};
  Id slot = none;
  std::variant<const Policy*, const NodeVersion*, const QueueVersion*, const PriorityClass*, const Budget*,
               const GroupVersion*, AddPod, const Quota*, SubmitPod, const Refusal*, DeleteJob, const Job*>
      what;
};

// A scenario, digested once for running: everything that ever exists in it has an id. It never changes.
struct World {
  std::shared_ptr<const Scenario> scenario;
  Timestamp start;
  Names resources;
  Names nodes;
  Names queues;
  Names priorityClasses;
  Names quotas;
  Names budgets;
  std::vector<JobInfo> jobs;
  std::vector<PodInfo> pods;  // job by job, then those without one, then placeholders
  PodId firstLoosePod = 0;
  std::vector<ControllerInfo> controllers;
  std::vector<Change> changes;  // in order of time
  std::vector<Note> notes;
  std::map<std::string, QueueId, std::less<>> queueAliases;  // where the scenario's names are not the scheduler's
  std::unordered_map<std::string_view, NodeId> nodeIds;
  std::any schedulerData;  // what Scheduler::complete() worked out

  // Storage for what the tables above point to.
  std::deque<PodKind> kinds;
  std::deque<PodTemplate> templates;
  std::deque<NodeVersion> nodeVersions;
  std::deque<QueueVersion> queueVersions;
  std::deque<GroupVersion> groupVersions;
  std::deque<PodGroup> madeGroups;
  std::deque<Queue> madeQueues;
  std::deque<Refusal> refusals;

  auto loosePods() const { return std::views::iota(firstLoosePod, static_cast<PodId>(pods.size())); }
  std::string jobKey(JobId job) const { return std::string(jobs[job].space) + "/" + jobs[job].name; }
  std::string podKey(PodId pod) const { return std::string(pods[pod].kind->space) + "/" + pods[pod].name; }

  ResourceId resourceId(std::string_view name) const;
  Amounts amountsOf(const Resources& named) const;
  QueueId queueId(std::string_view name) const;
  NodeId nodeId(std::string_view name) const;

  // By "namespace/name", or by name alone.
  JobId jobId(std::string_view name) const;
};

inline Time creationOf(const World& world, const Object& object) {
  return object.created ? *object.created - world.start : object.at;
}

// The position of a name in a list sorted by naturalLess, or none.
Id indexOf(const Names& sorted, std::string_view name);

}  // namespace fairground
