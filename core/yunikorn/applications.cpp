// YuniKorn v1.9.0: pkg/scheduler/objects/application.go, application_state.go and sorted_asks.go, and
// pkg/scheduler/partition.go.
#include "core/yunikorn/applications.h"

#include "core/yunikorn/accounts.h"
#include "core/yunikorn/backlog.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/placement.h"
#include "core/yunikorn/preemption/quota.h"
#include "core/yunikorn/queues.h"
#include "core/yunikorn/shim.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule badUser{"application/bad-user", Verdict::Fail, "{text} is not a valid user name"};
constexpr Rule gangNeedsFifo{"gang/not-fifo", Verdict::Fail,
                             "{queue} sorts applications by fair, and a gang needs fifo"};
constexpr Rule gangTooLarge{"gang/too-large", Verdict::Fail,
                            "Its gang needs {needs:amount}, and {queue} has a max of {max:bare}"};
constexpr Rule completes{"application/completed", Verdict::Info, "{job} has had no pods for 30s, and is complete."};
constexpr Rule leftoversGo{"gang/leftovers", Verdict::Info, "The unused placeholders of {job} time out."};
constexpr Rule softTimeout{"gang/soft-timeout", Verdict::Info,
                           "The gang of {job} times out. Its style is Soft, so its pods now start one by one."};
constexpr Rule hardTimeout{"gang/hard-timeout", Verdict::Fail,
                           "The gang of {job} times out. Its style is Hard, so it fails."};
constexpr Rule placeholdersShort{"gang/short", Verdict::Fail,
                                 "{placed:placeholder} of {needs:number} found room in {timeout:time}"};
constexpr Rule timeoutCrashes{
    "gang/crash", Verdict::Defect,
    "YuniKorn crashes here: the gang of {job} times out while {pod}, of no task group, is pending."};

constexpr Time completingTime = std::chrono::seconds(30);
constexpr Time groupsRemembered = std::chrono::minutes(5);

void setTimer(Core& core, JobId job, Time Application::* timer, Time span) {
  core.app(job).*timer = core.now() + span;
  core.state->timers.emplace(core.now() + span, job);
}

void moveTo(Core& core, JobId job, AppState state) {
  Application& app = core.app(job);
  const AppState before = std::exchange(app.state, state);
  if (before == state) return;
  app.completesAt = never;
  // Such a change can lift a limit on applications, or the need to check it.
  if (before != AppState::New && (before != AppState::Accepted || state != AppState::Running)) core.loosened();
  for (const QueueId id : core.pathOf(app.queue)) {
    QueueState& queue = core.queue(id);
    if (before == AppState::Running) queue.running = std::max<std::int64_t>(queue.running - 1, 0);
    if (state != AppState::Running) continue;
    queue.starting.erase(job);
    // The count stops at the limit, but falls with every exit.
    if (queue.maxApplications != 0 && queue.running >= queue.maxApplications) {
      queue.running = queue.maxApplications;
      core.loosened();
    } else {
      ++queue.running;
    }
  }
  if (state == AppState::Running) core.setPhase(job, JobPhase::Running);
  if (state == AppState::Completing) setTimer(core, job, &Application::completesAt, completingTime);
}

void run(Core& core, JobId job) {
  const AppState state = core.app(job).state;
  if (state == AppState::New || state == AppState::Resuming) moveTo(core, job, AppState::Accepted);
  if (state == AppState::Accepted || state == AppState::Completing) moveTo(core, job, AppState::Running);
}

void complete(Core& core, JobId job) {
  const AppState state = core.app(job).state;
  if (state == AppState::Accepted || state == AppState::Running) moveTo(core, job, AppState::Completing);
  if (state != AppState::Completing) return;
  moveTo(core, job, AppState::Ended);
  if (core.world.jobs[job].controller != nullptr) return;  // which decides that itself
  core.setPhase(job, JobPhase::Completed);
}

void setPriority(Core& core, JobId job, int priority) {
  Application& app = core.app(job);
  auto& counts = core.queue(app.queue).priorities;
  if (const int before = std::exchange(app.priority, priority); before != priority) {
    if (before != noPriority && --counts[before] == 0) counts.erase(before);
    if (priority != noPriority) ++counts[priority];
  }
  refreshPriority(core, app.queue);
}

// Only the leaf forgets that it was starting.
void retireIfEnded(Core& core, JobId job) {
  Application& app = core.app(job);
  if (app.state != AppState::Ended) return;
  setPriority(core, job, noPriority);
  core.queue(app.queue).applications.erase(job);
  core.queue(app.queue).starting.erase(job);
  for (const PodId pod : app.asks) core.ask(pod).listed = false;
  app = {};
}

void countPending(Core& core, PodId pod, int sign) {
  core.app(core.jobOf(pod)).pending += sign;
  for (const QueueId id : core.pathOf(core.queueOf(pod))) {
    core.queue(id).pending.add(core.size(pod), sign);
    core.queue(id).pendingAsks += sign;
  }
}

void refreshAskPriority(Core& core, PodId gone) {
  const JobId job = core.jobOf(gone);
  Application& app = core.app(job);
  while (app.firstPending < app.asks.size() && core.ask(app.asks[app.firstPending]).stage != Ask::Stage::Pending)
    ++app.firstPending;
  if (core.traits(gone).priority < app.priority) return;
  setPriority(core, job, app.pending > 0 ? core.traits(app.asks[app.firstPending]).priority : noPriority);
}

void completeIfIdle(Core& core, JobId job) {
  const Application& app = core.app(job);
  if (app.pending == 0 && app.running == 0 && app.placeholders.empty() && app.state != AppState::Completing)
    complete(core, job);
}

void removeAsk(Core& core, PodId pod) {
  Ask& ask = core.ask(pod);
  Application& app = core.app(core.jobOf(pod));
  unreserve(core, pod);
  if (ask.stage == Ask::Stage::Pending) countPending(core, pod, -1);
  ask.stage = Ask::Stage::Dropped;
  app.listed -= static_cast<std::size_t>(std::exchange(ask.listed, false));
  refreshAskPriority(core, pod);
  rerank(core, core.jobOf(pod));
  core.loosened();
}

Units placeholderTotalOf(const Core& core, const Application& app) {
  Units total;
  for (const PodId pod : app.placeholders) total += core.size(pod);
  return total;
}

// `replaces`: the first pod to do so leaves the state as it is.
void hold(Core& core, PodId pod, bool replaces) {
  const JobId job = core.jobOf(pod);
  Application& app = core.app(job);
  core.ask(pod).held = true;
  chargeAccounts(core, job, core.size(pod), 1);
  if (core.isPlaceholder(pod)) {
    if (app.placeholders.empty() && app.timesOutAt == never && app.state == AppState::Accepted)
      setTimer(core, job, &Application::timesOutAt, app.timeout);
    app.placeholders.push_back(pod);
    for (const QueueId id : core.pathOf(app.queue)) ++core.queue(id).placeholders;
    const Gang& gang = *app.request->gang;
    if (app.placeholders.size() == gang.pods().size() &&
        sameAmounts(placeholderTotalOf(core, app), core.unitsOf(gang.total)))
      run(core, job);
  } else {
    if (!replaces || app.running > 0 || app.state == AppState::Completing) run(core, job);
    ++app.running;
    app.allocated += core.size(pod);
  }
  app.submitted = std::min(app.submitted, core.ask(pod).created);
  rerank(core, job);
}

void letGo(Core& core, PodId pod) {
  const JobId job = core.jobOf(pod);
  Application& app = core.app(job);
  core.ask(pod).held = false;
  if (core.isPlaceholder(pod)) {
    --app.unspent[core.traits(pod).taskGroup];
    if (const auto place = std::ranges::find(app.placeholders, pod); place != app.placeholders.end())
      app.placeholders.erase(place);
    if (app.releasedAtFront > 0) --app.releasedAtFront;
    for (const QueueId id : core.pathOf(app.queue)) --core.queue(id).placeholders;
    if (app.placeholders.empty()) app.timesOutAt = never;
  } else {
    --app.running;
    app.allocated -= core.size(pod);
  }
  const bool last = !core.isPlaceholder(pod) || app.placeholders.empty();
  const bool resumes = last && app.state == AppState::Resuming;
  const bool ends = last && !resumes && ((app.pending == 0 && app.running == 0) || app.state == AppState::Failing);
  chargeAccounts(core, job, core.size(pod), -1, ends);
  if (resumes) run(core, job);
  if (ends) app.state == AppState::Failing ? moveTo(core, job, AppState::Ended) : complete(core, job);
}

void dismissPlaceholders(Core& core, JobId job) {
  for (const PodId pod : core.app(job).placeholders) {
    Ask& ask = core.ask(pod);
    if (!ask.preempted && !std::exchange(ask.released, true)) dismiss(core, pod, Cause::TimedOut);
  }
}

void timeOut(Core& core, JobId job) {
  Application& app = core.app(job);
  app.timesOutAt = never;
  dismissPlaceholders(core, job);
  if (app.state == AppState::Running || app.state == AppState::Completing) {
    core.journal->step(StepKind::Cluster, leftoversGo, {.job = job});
    return;
  }
  const Gang& gang = *app.request->gang;
  core.journal->because(placeholdersShort, {}, app.placeholders.size(), gang.pods().size(), app.timeout.count());
  moveTo(core, job, gang.hard ? AppState::Failing : AppState::Resuming);
  for (const PodId pod : std::vector(app.asks)) {
    if (core.ask(pod).stage != Ask::Stage::Pending) continue;
    const auto group = app.unspent.find(core.traits(pod).taskGroup);
    if (group == app.unspent.end()) {
      core.journal->step(StepKind::Crash, timeoutCrashes, core.about(pod));
      throw Crash{"a gang times out while a pod of no task group is pending"};
    }
    --group->second;
    removeAsk(core, pod);
    dismiss(core, pod, Cause::TimedOut);
  }
  for (const PodId pod : std::exchange(app.asks, {})) core.ask(pod).listed = false;
  app.listed = app.firstPending = 0;
  giveUpGang(core, job);
  core.journal->step(StepKind::Cluster, gang.hard ? hardTimeout : softTimeout, {.job = job});
}

void finishCompleting(Core& core, JobId job) {
  Application& app = core.app(job);
  app.completesAt = never;
  if (app.placeholders.empty()) {
    complete(core, job);
    retireIfEnded(core, job);
    if (core.cluster->jobs[job].active()) core.journal->step(StepKind::Cluster, completes, {.job = job});
  } else {
    dismissPlaceholders(core, job);
    core.journal->step(StepKind::Cluster, leftoversGo, {.job = job});
  }
}

// pkg/common/security/usergroup.go. A user who gives no groups has those that they last gave, or one of their own name.
const Names* groupsOf(const Core& core, const User& user) {
  auto& [groups, learnt] = core.state->knownGroups.try_emplace(user.name, nullptr, longAgo).first->second;
  if (!user.groups.empty() || core.now() - learnt >= groupsRemembered) {
    groups = user.groups.empty() ? nullptr : &user.groups;
    learnt = core.now();
  }
  return groups;
}

bool gangFits(const Core& core, const Gang& gang, QueueId leaf) {
  if (core.queue(leaf).settings.fairSort) {
    core.journal->because(gangNeedsFifo, {.queue = leaf});
    return false;
  }
  const Units total = core.unitsOf(gang.total);
  return std::ranges::all_of(core.pathOf(leaf), [&](QueueId id) {
    const ResourceId over = id == core.root ? none : overLimit(total, core.queue(id).max);
    if (over != none) core.weigh(gangTooLarge, {.queue = id, .resource = over}, total[over], core.queue(id).max[over]);
    return over == none;
  });
}

}  // namespace

bool registerApplication(Core& core, JobId job, const Request& request, bool forced) {
  if (!request.user.groups.empty() && !isUserName(request.user.name)) {
    core.journal->because(badUser, {.text = request.user.name});
    return false;
  }
  const Names* groups = groupsOf(core, request.user);
  const User user{.name = request.user.name, .groups = groups != nullptr ? *groups : Names{request.user.name}};
  const QueueId leaf = placeApplication(core, request, user, forced);
  if (leaf == none || (request.gang != nullptr && !gangFits(core, *request.gang, leaf))) return false;
  core.app(job) = {.state = AppState::New,
                   .queue = leaf,
                   .request = &request,
                   .groups = groups,
                   .submitted = core.now(),
                   .arrival = ++core.state->arrivals};
  core.queue(leaf).applications.insert(job);
  return true;
}

void addAsk(Core& core, PodId pod) {
  const JobId job = core.jobOf(pod);
  Application& app = core.app(job);
  asksOf(core, job);  // drops any earlier entry of this pod
  Ask& ask = core.ask(pod);
  app.submitted = std::min(app.submitted, ask.created);
  if (app.state == AppState::New || app.state == AppState::Completing) run(core, job);
  ask.stage = Ask::Stage::Pending;
  ask.listed = true;
  ++app.listed;
  countPending(core, pod, 1);
  noteWaiting(core, pod);
  if (core.isPlaceholder(pod)) ++app.unspent[core.traits(pod).taskGroup];

  // One that ties with the last goes after it, and one that ties with others goes before them.
  const auto keyOf = [&](PodId id) { return std::pair(-std::int64_t{core.traits(id).priority}, core.ask(id).created); };
  const bool last = app.asks.empty() || keyOf(pod) >= keyOf(app.asks.back());
  const auto place =
      app.asks.insert(last ? app.asks.end() : std::ranges::lower_bound(app.asks, keyOf(pod), {}, keyOf), pod);
  app.firstPending = std::min(app.firstPending, static_cast<std::size_t>(place - app.asks.begin()));
  if (core.traits(pod).priority > app.priority) setPriority(core, job, core.traits(pod).priority);
  rerank(core, job);
  core.loosened();
}

// Nothing is checked.
void addRunning(Core& core, PodId pod, NodeId node) {
  const JobId job = core.jobOf(pod);
  core.ask(pod).stage = Ask::Stage::Allocated;
  charge(core, core.queueOf(pod), core.size(pod), 1);
  armOnArrival(core, core.queueOf(pod));
  occupy(core, pod, node);
  if (core.app(job).state == AppState::New) run(core, job);
  hold(core, pod, false);
}

void takeAsk(Core& core, PodId pod) {
  unreserve(core, pod);
  core.ask(pod).stage = Ask::Stage::Allocated;
  countPending(core, pod, -1);
  refreshAskPriority(core, pod);
  core.changed();
}

void allocate(Core& core, PodId pod, NodeId node) {
  takeAsk(core, pod);
  occupy(core, pod, node);
  charge(core, core.queueOf(pod), core.size(pod), 1);
  hold(core, pod, false);
}

void release(Core& core, PodId pod) {
  const JobId job = core.jobOf(pod);
  const Ask ask = core.ask(pod);
  if (core.app(job).state == AppState::Unregistered || ask.stage == Ask::Stage::Withheld) return;
  if (ask.held) {
    const QueueId leaf = core.queueOf(pod);
    letGo(core, pod);
    vacate(core, pod);
    charge(core, leaf, core.size(pod), -1);
    for (const QueueId id : core.pathOf(leaf).first(ask.preempted ? core.pathOf(leaf).size() : 0))
      core.queue(id).preempting -= core.size(pod);
    if (ask.cause == Cause::Replaced) {
      charge(core, leaf, core.size(ask.successor), 1);
      if (core.ask(ask.successor).node == none) occupy(core, ask.successor, ask.node);
      hold(core, ask.successor, true);
    }
    rerank(core, job);
  }
  if (ask.cause != Cause::TimedOut && core.app(job).state != AppState::Ended) {
    removeAsk(core, pod);
    completeIfIdle(core, job);
  }
  retireIfEnded(core, job);
}

bool reserve(Core& core, PodId pod, NodeId node) {
  Ask& ask = core.ask(pod);
  if (ask.reservedNode == node) return true;
  unreserve(core, pod);
  auto& others = core.node(node).reservations;
  const auto mayShare = [&](PodId other) { return core.traits(pod).pinned && core.traits(other).pinned; };
  if (!std::ranges::all_of(others, mayShare) || lacking(core.size(pod), core.node(node).capacity) != none) return false;
  others.push_back(pod);
  ask.reservedNode = node;
  ask.reservedAt = core.now();
  core.app(core.jobOf(pod)).reservations.push_back(pod);
  core.queue(core.queueOf(pod)).reserving.insert(core.jobOf(pod));
  for (const QueueId id : core.pathOf(core.queueOf(pod))) ++core.queue(id).reservations;
  core.decisions.reservations.emplace_back(pod, node);
  core.record({.type = Event::Type::Reserve, .pod = pod, .node = node});
  core.journal->move(pod, PodLook::Pipelined, node);
  core.changed();
  return true;
}

void unreserve(Core& core, PodId pod) {
  const NodeId node = std::exchange(core.ask(pod).reservedNode, none);
  if (node == none) return;
  Application& app = core.app(core.jobOf(pod));
  std::erase(core.node(node).reservations, pod);
  std::erase(app.reservations, pod);
  if (app.reservations.empty()) core.queue(app.queue).reserving.erase(core.jobOf(pod));
  for (const QueueId id : core.pathOf(app.queue)) --core.queue(id).reservations;
  core.decisions.reservations.emplace_back(pod, none);
  const bool waits = core.cluster->pods[pod].phase == PodPhase::Pending;
  core.journal->move(pod, waits ? PodLook::Waiting : PodLook::Absent);
  core.loosened();
}

void markStarting(Core& core, JobId job) {
  if (core.app(job).state != AppState::Accepted) return;
  for (const QueueId id : core.pathOf(core.app(job).queue)) {
    if (core.queue(id).starting.insert(job).second) core.changed();
  }
}

std::span<const PodId> asksOf(const Core& core, JobId job) {
  Application& app = core.app(job);
  if (app.listed != app.asks.size()) {
    std::erase_if(app.asks, [&](PodId pod) { return !core.ask(pod).listed; });
    const auto pending = [&](PodId pod) { return core.ask(pod).stage == Ask::Stage::Pending; };
    app.firstPending = static_cast<std::size_t>(std::ranges::find_if(app.asks, pending) - app.asks.begin());
  }
  return std::span(app.asks).subspan(app.firstPending);
}

void runTimers(Core& core) {
  auto& timers = core.state->timers;
  while (!timers.empty()) {
    const auto [moment, job] = *timers.begin();
    const Application& app = core.app(job);
    if (moment > core.now() && (app.timesOutAt == moment || app.completesAt == moment)) {
      core.decisions.countingDown = true;
      return core.wakeAt(moment);
    }
    timers.erase(timers.begin());
    if (app.timesOutAt == moment) timeOut(core, job);
    if (app.completesAt == moment) finishCompleting(core, job);
  }
}

}  // namespace fairground::yunikorn
