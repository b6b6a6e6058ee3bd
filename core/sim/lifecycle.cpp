#include "core/sim/lifecycle.h"

#include "core/kube/requests.h"

namespace fairground {
namespace {

constexpr Rule podsFinish{"cluster/finished", Verdict::Info, "Finished: {pods}."};
constexpr Rule podsGone{"cluster/gone", Verdict::Info, "Gone, now that the grace period is over: {pods}."};

// Volcano marks a victim with a DisruptionTarget condition. A stored pod with no conditions at all, as a harness
// without a kubelet makes them, gains none. docs/fidelity.md says what follows from that.
bool keepsConditions(const PodInfo& pod) {
  return pod.stored == nullptr || !pod.stored->created || !pod.stored->conditions.empty();
}

}  // namespace

PodLook lookOf(const PodState& pod) {
  if (pod.phase == PodPhase::Absent) return PodLook::Absent;
  if (pod.finished()) return PodLook::Finished;
  if (pod.terminating) return PodLook::Terminating;
  return pod.node == none ? PodLook::Waiting : PodLook::Running;
}

void Lifecycle::record(Event event) {
  if (event.pod != none) event.job = world_.pods[event.pod].job;
  if (event.job != none) event.queue = cluster_.jobs[event.job].queue;
  event.time = cluster_.now;
  event.cycle = cluster_.now / period_ + 1;
  events_.push_back(event);
}

void Lifecycle::markLive(JobId job) {
  if (job == none || (!cluster_.liveJobs.empty() && cluster_.liveJobs.back() == job)) return;
  cluster_.liveJobs.push_back(job);
  state_.liveJobsChanged = true;
}

// Every change to a pod goes through here.
void Lifecycle::setPod(PodId id, PodState pod) {
  const PodInfo& info = world_.pods[id];
  const PodState before = std::exchange(cluster_.pods[id], pod);
  changed_ = true;
  cluster_.touched.push_back(id);
  if (pod.ends != never && pod.ends != before.ends) state_.timers.emplace(pod.ends, id);
  journal_.move(id, lookOf(pod), pod.node);
  if (info.controller != none && (!pod.live() || pod.terminating)) state_.toReconcile.push_back(info.controller);
  if (before.live() == pod.live()) return;
  for (std::size_t i = 0; i < cluster_.quotas.size(); ++i) {
    const Quota* quota = cluster_.quotas[i];
    if (quota == nullptr || quota->space != info.kind->space) continue;
    const bool counted = info.stored == nullptr || info.stored->submitted() || info.stored->at > quota->at;
    if (state_.quotaOmitsStoredPods[i] && !counted) continue;
    add(cluster_.quotaUsed[i], kube::quotaUsage(info.kind->form->spec), pod.live() ? 1 : -1);
  }
  if (info.job != none && cluster_.jobs[info.job].over) state_.liveJobsChanged = true;
}

// No sooner than the next cycle.
void Lifecycle::endAfter(PodState& pod, Time from, Time span) const {
  pod.ends = std::max(from + span, cluster_.now + period_);
}

void Lifecycle::terminate(PodId id) {
  PodState pod = cluster_.pods[id];
  pod.terminating = true;
  const Time finishes = pod.ends;
  endAfter(pod, cluster_.now, world_.pods[id].kind->grace);
  pod.ends = std::min(pod.ends, finishes);
  setPod(id, pod);
}

void Lifecycle::remove(PodId id) {
  const PodState before = cluster_.pods[id];
  if (before.phase == PodPhase::Absent) return;
  record({.type = Event::Type::Gone, .pod = id, .node = before.onNode() ? before.node : none});
  setPod(id, {});
}

void Lifecycle::expire(PodId id) {
  PodState pod = cluster_.pods[id];
  const Subjects job{.job = world_.pods[id].job};
  if (pod.terminating) {
    remove(id);
    journal_.stepFor(id, StepKind::Cluster, podsGone, job);
    if (pod.firesPolicy) answerEviction(id);
    return;
  }
  record({.type = Event::Type::Finish, .pod = id, .node = pod.node});
  if (const ControllerId controller = world_.pods[id].controller; controller != none) {
    state_.controllers[controller].streak = 0;
    state_.controllers[controller].resumesAt = {};
  }
  pod.phase = PodPhase::Succeeded;
  pod.ends = never;
  setPod(id, pod);
  journal_.stepFor(id, StepKind::Cluster, podsFinish, job);
}

bool Lifecycle::catchUp() {
  const auto& changes = world_.changes;
  for (; state_.nextChange < changes.size() && changes[state_.nextChange].at <= cluster_.now; ++state_.nextChange) {
    const Change& change = changes[state_.nextChange];
    std::visit([&](auto what) { apply(change.slot, what); }, change.what);
    changed_ = true;
  }
  while (!state_.timers.empty() && state_.timers.top().first <= cluster_.now) {
    const auto [moment, pod] = state_.timers.top();
    state_.timers.pop();
    if (cluster_.pods[pod].ends == moment) expire(pod);
  }
  std::ranges::copy(state_.stalled | std::views::keys, std::back_inserter(state_.toReconcile));
  while (!state_.toReconcile.empty()) {
    std::vector<ControllerId> due = std::exchange(state_.toReconcile, {});
    std::ranges::sort(due);
    due.erase(std::ranges::unique(due).begin(), due.end());
    for (const ControllerId controller : due) reconcile(controller);
  }
  if (std::exchange(state_.liveJobsChanged, false)) {
    std::vector<JobId>& live = cluster_.liveJobs;
    const auto added = std::ranges::is_sorted_until(live);
    std::sort(added, live.end());
    std::ranges::inplace_merge(live, added);
    live.erase(std::ranges::unique(live).begin(), live.end());
    std::erase_if(live, [&](JobId job) {
      const auto isLive = [&](PodId pod) { return cluster_.pods[pod].live(); };
      return cluster_.jobs[job].over && std::ranges::none_of(world_.jobs[job].pods(), isLive);
    });
  }
  return changed_;
}

void Lifecycle::carryOut(const Event& event) {
  record(event);
  if (event.pod == none) return;
  PodState pod = cluster_.pods[event.pod];
  switch (event.type) {
    case Event::Type::Bind:
    case Event::Type::Hold:
      pod = {.phase = PodPhase::Running, .node = event.node, .created = pod.created, .scheduled = cluster_.now};
      if (const auto duration = world_.pods[event.pod].kind->duration) endAfter(pod, cluster_.now, *duration);
      return setPod(event.pod, pod);
    case Event::Type::Evict:
      cluster_.pods[event.pod].evicted = keepsConditions(world_.pods[event.pod]);
      cluster_.pods[event.pod].firesPolicy = true;
      countEviction(event.pod);
      return terminate(event.pod);
    case Event::Type::Gone:
    case Event::Type::Release:
      setPod(event.pod, {});
      if (pod.firesPolicy) answerEviction(event.pod);
      return;
    case Event::Type::Fail: return setPod(event.pod, {.phase = PodPhase::Failed, .created = pod.created});
    default: return;
  }
}

bool Lifecycle::carryOut(const Decisions& decisions) {
  for (const Event& event : decisions.events) carryOut(event);
  for (const auto& [pod, node] : decisions.reservations) cluster_.pods[pod].reserved = node;
  for (const auto& [job, phase] : decisions.phases) {
    const ControllerId owner = world_.jobs[job].owner;
    if (std::exchange(cluster_.jobs[job].phase, phase) == JobPhase::Pending && owner != none)
      state_.toReconcile.push_back(owner);
  }
  for (const auto& [pod, node] : decisions.nominations) cluster_.pods[pod].nominated = node;
  return changed_ || !decisions.phases.empty() || !decisions.nominations.empty() || !decisions.reservations.empty();
}

Time Lifecycle::nextHappening() {
  auto& timers = state_.timers;
  while (!timers.empty() && cluster_.pods[timers.top().second].ends != timers.top().first) timers.pop();
  Time next = timers.empty() ? never : timers.top().first;
  if (state_.nextChange < world_.changes.size()) next = std::min(next, world_.changes[state_.nextChange].at);
  for (const Time deadline : state_.stalled | std::views::values) next = std::min(next, deadline);
  return next;
}

}  // namespace fairground
