// Volcano v1.15.1: cache/cache.go (Snapshot), framework/session.go, api/job_info.go and api/node_info.go.
#include "core/volcano/session.h"

#include "core/model/text.h"

namespace fairground::volcano {
namespace {

Status statusOf(const PodState& pod, const Traits& traits) {
  if (pod.phase == PodPhase::Absent || (!traits.ours && pod.node == none)) return Status::Absent;
  if (pod.phase == PodPhase::Succeeded) return Status::Succeeded;
  if (pod.phase == PodPhase::Failed) return Status::Failed;
  if (pod.phase == PodPhase::Unknown) return Status::Unknown;
  if (pod.terminating) return Status::Releasing;
  if (pod.phase == PodPhase::Running) return Status::Running;
  return pod.node == none ? Status::Pending : Status::Bound;
}

PodLook lookOf(Status status) {
  switch (status) {
    case Status::Pending: return PodLook::Waiting;
    case Status::Allocated: return PodLook::Placed;
    case Status::Pipelined: return PodLook::Pipelined;
    case Status::Releasing: return PodLook::Doomed;
    default: return PodLook::Running;
  }
}

std::optional<std::int64_t> ordinalOf(std::string_view name) {
  if (std::ranges::count(name, '-') < 2) return std::nullopt;
  return parseInteger(name.substr(name.rfind('-') + 1));
}

RoleRecord& roleNamed(JobRecord& job, std::string_view name) {
  const auto found = std::ranges::find(job.roles, name, &RoleRecord::name);
  return found != job.roles.end() ? *found : job.roles.emplace_back(RoleRecord{.name = name});
}

}  // namespace

Traits::Traits(const PodKind& kind)
    : priority(kind.form->spec.priority.value_or(1)),
      ours(kind.form->spec.schedulerName == "volcano"),
      bestEffort(isEmpty(kind.request)),
      neverPreempts(kind.form->spec.preemptionPolicy == "Never"),
      gated(!kind.form->spec.gates.empty()) {
  const auto own = parseInteger(valueOf(kind.form->annotations, "volcano.sh/task-priority"));
  if (own && std::in_range<int>(*own)) priority = static_cast<int>(*own);
}

Session::Session(const World& digested)
    : world(digested),
      variants(world.scenario->variants),
      tasks(world.pods.size()),
      jobs(world.jobs.size()),
      nodes(world.nodes.size()),
      podView(world),
      traits_(world.kinds.begin(), world.kinds.end()) {
  for (PodId id = 0; id < tasks.size(); ++id) {
    const PodInfo& pod = world.pods[id];
    tasks[id] = {.id = id, .kind = pod.kind, .traits = &traits_[pod.kind->id], .ordinal = ordinalOf(pod.name)};
  }
  for (JobId id = 0; id < jobs.size(); ++id) describeTasks(id);
}

void Session::describeTasks(JobId job) {
  JobRecord& record = jobs[job];
  record.id = job;
  record.firstPod = world.jobs[job].firstPod;
  record.endPod = world.jobs[job].endPod;
  record.randomName = world.jobs[job].randomName;
  std::map<std::string_view, Id> roleIds;
  const auto own = tasksOf(record);
  for (Task& task : own) {
    const auto [role, isNew] = roleIds.try_emplace(task.kind->role, static_cast<Id>(roleIds.size()));
    if (isNew) record.roles.push_back({.name = task.kind->role});
    task.role = role->second;
    record.mixedNames = record.mixedNames || task.ordinal.has_value() != own.front().ordinal.has_value();
    record.mixedShapes = record.mixedShapes || task.kind->shape != own.front().kind->shape;
  }
  roleCounts_.push_back(record.roles.size());
}

std::span<const JobId> Session::busyJobs() {
  if (journal->wantsMessages()) return jobList;
  if (std::exchange(busyJobsListed_, true)) return busyJobs_;
  busyJobs_.clear();
  std::ranges::copy_if(jobList, std::back_inserter(busyJobs_), [&](JobId job) { return !jobs[job].isBacklog(); });
  return busyJobs_;
}

std::optional<std::vector<QueueId>> Session::ancestorsOf(QueueId id) const {
  std::vector<QueueId> ancestors;
  while (queue(id).spec->name != "root") {
    id = queue(id).parent;
    if (id == none || cluster->queues[id] == nullptr || ancestors.size() == world.queues.size()) return std::nullopt;
    ancestors.push_back(id);
  }
  std::ranges::reverse(ancestors);
  return ancestors;
}

std::string_view Session::storedUid(PodId pod) const {
  const Pod* stored = world.pods[pod].stored;
  // A controller may have made another pod in its place.
  const bool same = stored != nullptr && cluster->pods[pod].created == creationOf(world, *stored);
  return same ? std::string_view(stored->uid) : "";
}

void Session::open(Cluster& current, Journal& log, Chooser& luck) {
  cluster = &current;
  journal = &log;
  chooser = &luck;
  config = &configOf(*current.policy);
  decisions = {};
  fitErrors.clear();
  jobList.clear();
  hasJobs.assign(world.queues.size(), 0);
  queueOrderDrifts = placementsFail = tiedPlacementStands = false;
  total = {};
  releasing = 0;
  busyJobsListed_ = false;

  podView.reset(current);
  nodeList = podView.nodes;
  for (const NodeId id : nodeList) {
    NodeRecord& node = nodes[id];
    node.id = id;
    node.version = current.nodes[id];
    node.used = {};
    node.idle = node.futureIdle = node.version->size;
    node.tasks.clear();
    total += node.version->size;
  }
  queuesOn_.assign(nodes.size(), unlisted);
  search.open();

  int defaultPriority = 0;
  for (const PriorityClass* priorityClass : current.priorityClasses) {
    if (priorityClass != nullptr && priorityClass->globalDefault) defaultPriority = priorityClass->value;
  }
  for (const JobId id : current.liveJobs) {
    JobRecord& record = jobs[id];
    const bool seated = seat(record, defaultPriority);
    // A backlog is mostly jobs without pods, which have nothing to reset.
    PodId pod = record.firstPod;
    while (record.podless && pod < record.endPod && current.pods[pod].phase == PodPhase::Absent) ++pod;
    if (!seated || !record.podless || pod < record.endPod) openTasks(record, seated);
  }
  for (const PodId id : world.loosePods()) openTask(tasks[id], nullptr);
  podView.listAffinityHosts();
  tiers.close();
  tiers.open();
}

std::uint64_t Session::listQueuesOn(NodeId node) {
  std::uint64_t queues = 0;
  for (const PodId id : nodes[node].tasks) {
    const Task& task = tasks[id];
    const bool running = task.now.status == Status::Running || task.now.status == Status::Bound;
    if (running && task.job != none && task.kind->preemptable) queues |= queueBit(jobs[task.job].queue);
  }
  return queuesOn_[node] = queues;
}

void Session::describeGroup(JobRecord& job, const GroupVersion& group) {
  job.group = &group;
  job.queue = group.queue;
  job.priorityClass = group.priorityClass;
  job.ownPriority = group.priority.has_value();
  job.priority = group.priority.value_or(0);
  job.minMember = group.spec->minMember;
  job.hasMinResources = group.spec->minResources.has_value();
  job.roles.resize(roleCounts_[job.id]);
  for (RoleRecord& role : job.roles) role = {.name = role.name};
  std::int64_t roleMinimums = 0;
  for (const auto& [name, minimum] : group.spec->minTaskMember) {
    roleNamed(job, name) = {.name = name, .minimum = minimum, .listed = true};
    roleMinimums += minimum;
  }
  job.rolesBind = job.minMember >= roleMinimums;
}

[[gnu::always_inline]] inline bool Session::seat(JobRecord& job, int defaultPriority) {
  const JobState& state = cluster->jobs[job.id];
  if (!state.active() || state.queue == none || cluster->queues[state.queue] == nullptr) return false;
  job.seat = static_cast<Id>(jobList.size());
  jobList.push_back(job.id);
  hasJobs[state.queue] = 1;
  if (job.group != state.group) describeGroup(job, *state.group);
  if (!job.ownPriority) {
    const PriorityClass* named = job.priorityClass == none ? nullptr : cluster->priorityClasses[job.priorityClass];
    job.priority = named != nullptr ? named->value : defaultPriority;
  }
  job.created = state.created;
  job.phase = state.phase;
  return true;
}

void Session::openTasks(JobRecord& job, bool seated) {
  if (seated && std::exchange(job.taskCount, 0) > 0) {
    job.tally = {};
    job.allocated = {};
    job.pending = {};
    job.gated = {};
    for (RoleRecord& role : job.roles) {
      role.failed = false;
      role.tally = {};
    }
  }
  for (Task& task : tasksOf(job)) openTask(task, seated ? &job : nullptr);
  job.podless = seated && job.taskCount == 0;
}

void Session::openTask(Task& task, JobRecord* job) {
  const PodState& pod = cluster->pods[task.id];
  task.job = job != nullptr ? job->id : none;
  task.now = {.status = statusOf(pod, *task.traits), .node = pod.node};
  task.undone.reset();
  task.fitError = task.ghost = none;
  task.stillListedPending = false;
  if (task.now.status == Status::Absent) return;
  if (pod.onNode() && cluster->nodes[pod.node] != nullptr) {
    occupy(task, 1);
    nodes[pod.node].tasks.push_back(task.id);
    podView.add(task.id, pod.node);
  }
  if (job == nullptr) return;
  ++job->taskCount;
  job->tally.add(task, 1);
  job->roles[task.role].tally.add(task, 1);
  if (isHeld(task.now.status)) job->allocated += task.request();
  if (task.now.status == Status::Pending) job->pending += task.request();
  if (task.traits->gated) job->gated += task.request();
}

void Session::occupy(const Task& task, int sign) {
  NodeRecord& node = nodes[task.now.node];
  if (task.now.status != Status::Pipelined) {
    node.used.add(task.request(), sign);
    node.idle.add(task.request(), -sign);
  }
  if (task.now.status == Status::Releasing) {
    releasing += sign;
  } else {
    node.futureIdle.add(task.request(), -sign);
  }
}

void Session::setStatus(Task& task, Status status, NodeId node) {
  JobRecord& job = jobs[task.job];
  const auto count = [&](int sign) {
    job.tally.add(task, sign);
    job.roles[task.role].tally.add(task, sign);
    if (isHeld(task.now.status)) job.allocated.add(task.request(), sign);
    if (task.now.node != none && cluster->nodes[task.now.node] != nullptr) {
      occupy(task, sign);
      search.nodeChanged(task.now.node);
      queuesOn_[task.now.node] = unlisted;
    }
  };
  const auto charged = [](Status of) { return static_cast<int>(isHeld(of) || of == Status::Pipelined); };
  const int charge = charged(status) - charged(task.now.status);
  const NodeId from = task.now.node;
  count(-1);
  if (charge < 0) tiers.charge(task, -1);
  task.now.status = status;
  task.now.node = node;
  count(1);
  if (charge > 0) tiers.charge(task, 1);
  if (from != node) {
    if (from != none) std::erase(nodes[from].tasks, task.id);
    if (node != none) nodes[node].tasks.push_back(task.id);
  }
  ++changes;
  journal->move(task.id, lookOf(status), node);
}

void Session::leaveGhost(Task& task) {
  JobRecord& job = jobs[task.job];
  const auto count = [&](int sign) {
    job.tally.add(task, sign);
    job.roles[task.role].tally.add(task, sign);
  };
  task.ghost = task.now.node;
  task.undone = task.now;
  task.stillListedPending = false;
  std::erase(nodes[task.ghost].tasks, task.id);
  count(-1);
  task.now = {.status = Status::Pending};
  count(1);
  journal->move(task.id, PodLook::Waiting);
}

void Session::dropGhost(Task& task) {
  const NodeId node = std::exchange(task.ghost, none);
  nodes[node].futureIdle += task.request();
  search.nodeChanged(node);
  tiers.charge(task, -1);
  ++changes;
}

void Session::enqueue(JobRecord& job) {
  busyJobsListed_ = busyJobsListed_ && !job.isBacklog();
  job.phase = JobPhase::Inqueue;
  decisions.events.push_back({.type = Event::Type::Enqueue, .job = job.id});
}

void Session::bind(Task& task) {
  setStatus(task, Status::Binding, task.now.node);
  decisions.events.push_back({.type = Event::Type::Bind, .pod = task.id, .node = task.now.node});
}

void Session::evict(const Task& task) {
  journal->move(task.id, PodLook::Terminating, task.now.node);
  decisions.events.push_back({.type = Event::Type::Evict, .pod = task.id, .node = task.now.node, .action = action});
}

void Session::addFitError(Task& task, FitError error) {
  task.fitError = static_cast<Id>(fitErrors.size());
  fitErrors.push_back(std::move(error));
  decisions.luckMayHelp = decisions.luckMayHelp || tiedPlacementStands;
  jobs[task.job].roles[task.role].failed = true;
}

void Session::recordEvent(const JobRecord& job, std::string text, int detail) const {
  journal->messages.push_back({.kind = StatusMessage::Kind::Event,
                               .job = job.id,
                               .reason = "Unschedulable",
                               .text = std::move(text),
                               .detail = detail});
}

}  // namespace fairground::volcano
