// yunikorn-k8shim v1.9.0, pkg/cache: context.go and application.go.
#include "core/yunikorn/shim.h"

#include "core/yunikorn/accounts.h"
#include "core/yunikorn/applications.h"
#include "core/yunikorn/backlog.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule reloadRefused{"config/refused", Verdict::Fail, "YuniKorn keeps its old configuration. {text}"};
constexpr Rule accepted{"application/accepted", Verdict::Pass, "YuniKorn accepts {job} into {queue}."};
constexpr Rule rejected{"application/rejected", Verdict::Fail, "YuniKorn rejects {job}, which fails {pods}."};
constexpr Rule placeholdersMade{"gang/placeholders", Verdict::Info,
                                "It is a gang: {count:placeholder} must find room before its pods are tried"};
constexpr Rule gangComplete{"gang/complete", Verdict::Pass,
                            "Every placeholder of {job} has room, so its pods may follow."};
constexpr Rule goneAtOnce{"cluster/gone-at-once", Verdict::Info, "Gone: {pods}."};
constexpr Rule replaced{"gang/replaced", Verdict::Pass, "{pod} starts on {node}, in place of {text}."};
constexpr Rule shimOrder{"luck/ask-order", Verdict::Luck,
                         "{pods} were created in the same second, and reach the core in any order"};

Time wholeSeconds(const Core& core, Time moment) {
  return std::chrono::floor<std::chrono::seconds>(core.world.start + moment) - core.world.start;
}

// Pods that differ, and that nothing orders, reach the core as luck has it.
void submitInAnyOrder(Core& core, std::vector<PodId> pods) {
  const auto shapeOf = [&](PodId pod) { return core.shapeOf(pod); };
  if (std::ranges::adjacent_find(pods, std::not_equal_to{}, shapeOf) != pods.end()) {
    const std::vector<PodId> byName = pods;
    core.chooser->mattered(core.chooser->arrange({.topic = Question::Topic::Pods}, pods), byName);
    if (core.journal->detailed())
      core.journal->addToStep(core.journal->steps.size() - 1, {.rule = &shimOrder, .list = byName});
  }
  for (const PodId pod : pods) addAsk(core, pod);
}

// Submits those that `admits` lets through. The pods of a job that were created at one time go together.
void submitInBatches(Core& core, std::span<const PodId> pods, const auto& admits) {
  const auto batchOf = [&](PodId pod) { return std::pair(core.jobOf(pod), core.cluster->pods[pod].created); };
  std::vector<PodId> batch;
  for (const PodId pod : pods) {
    if (!batch.empty() && batchOf(batch.front()) != batchOf(pod)) submitInAnyOrder(core, std::exchange(batch, {}));
    if (admits(pod)) batch.push_back(pod);
  }
  submitInAnyOrder(core, std::move(batch));
}

void fail(Core& core, PodId pod) {
  core.ask(pod).stage = Ask::Stage::Absent;
  core.record({.type = Event::Type::Fail, .pod = pod});
  core.journal->move(pod, PodLook::Finished);
}

void remove(Core& core, PodId pod) {
  Ask& ask = core.ask(pod);
  if (ask.stage == Ask::Stage::Absent) return;
  const JobId job = core.jobOf(pod);
  if (ask.stage == Ask::Stage::Foreign) {
    vacate(core, pod);
  } else {
    release(core, pod);
  }
  ask.stage = Ask::Stage::Absent;
  if (!core.isPlaceholder(pod) || !core.app(job).withholding) return;
  --core.app(job).placeholdersLeft;
  core.app(job).placeholdersBound -= static_cast<std::size_t>(ask.bound);
  submitWithheld(core, job);
}

void makePlaceholders(Core& core, JobId job, Time originatorCreated) {
  Application& app = core.app(job);
  const auto pods = app.request->gang->pods();
  // The time that it has already waited counts, though the timer starts only with the first placeholder.
  app.timeout = std::max(app.request->gang->timeout - (core.now() - originatorCreated), Time(1));
  app.withholding = true;
  app.placeholdersLeft = pods.size();
  for (const PodId pod : pods) core.ask(pod) = {.created = wholeSeconds(core, core.now())};
  submitInAnyOrder(core, {pods.begin(), pods.end()});
}

bool startApplication(Core& core, PodId originator, NodeId node) {
  const JobId job = core.jobOf(originator);
  const Request& request = core.traits(originator).request;
  if (!registerApplication(core, job, request, node != none)) {
    if (core.cluster->jobs[job].phase != JobPhase::Rejected) core.record({.type = Event::Type::Reject, .job = job});
    core.setPhase(job, JobPhase::Rejected);
    if (node == none) fail(core, originator);
    core.journal->stepFor(originator, StepKind::Refuse, rejected, {.job = job});
    return false;
  }
  core.ask(originator).originator = true;
  core.cluster->jobs[job].queue = core.app(job).queue;
  core.setPhase(job, JobPhase::Accepted);
  const bool gathers = request.gang != nullptr && node == none;
  if (node != none && core.now() == Time(0)) {
    core.journal->forget();  // part of the starting state
  } else {
    if (gathers) core.journal->because(placeholdersMade, {}, request.gang->pods().size());
    core.record({.type = Event::Type::Accept, .job = job});
    core.journal->step(StepKind::Admit, accepted, {.queue = core.app(job).queue, .job = job});
  }
  if (gathers) makePlaceholders(core, job, core.ask(originator).created);
  return true;
}

// Returns whether it is an ask, to be submitted.
bool deliver(Core& core, PodId pod) {
  const PodState& seen = core.cluster->pods[pod];
  const Traits& traits = core.traits(pod);
  if (seen.node != none ? core.node(seen.node).version == nullptr : !traits.ours || traits.gated) return false;
  Ask& ask =
      core.ask(pod) = {.bound = seen.node != none, .born = seen.created, .created = wholeSeconds(core, seen.created)};
  if (!traits.ours) {
    ask.stage = Ask::Stage::Foreign;
    occupy(core, pod, seen.node);
    return false;
  }
  Application& app = core.app(core.jobOf(pod));
  if (app.state == AppState::Unregistered && !startApplication(core, pod, seen.node)) return false;
  if (seen.node != none) {
    addRunning(core, pod, seen.node);
  } else if (app.withholding) {
    ask.stage = Ask::Stage::Withheld;
    app.withheld.push_back(pod);
  }
  return ask.stage == Ask::Stage::Absent;
}

// Oldest first, and then by name.
void deliverPods(Core& core, std::vector<PodId> pods) {
  std::ranges::stable_sort(pods, [&](PodId left, PodId right) {
    const auto keyOf = [&](PodId pod) {
      const Pod* stored = core.world.pods[pod].stored;
      return std::pair(core.cluster->pods[pod].created, stored != nullptr ? std::string_view(stored->name) : "");
    };
    return keyOf(left) < keyOf(right);
  });
  submitInBatches(core, pods, [&](PodId pod) { return deliver(core, pod); });
}

// Only YuniKorn's own pods bring a node's score up to date as they leave, so among others the order counts.
void sortByStartOnNode(Core& core, std::span<PodId> pods) {
  if (std::ranges::none_of(pods, [&](PodId pod) { return core.ask(pod).stage == Ask::Stage::Foreign; })) return;
  std::ranges::stable_sort(pods, {}, [&](PodId pod) -> std::ptrdiff_t {
    if (core.ask(pod).node == none) return 0;
    const std::vector<PodId>& neighbours = core.node(core.ask(pod).node).pods;
    return std::ranges::find(neighbours, pod) - neighbours.begin();
  });
}

void removeDeparted(Core& core, std::vector<PodId> touched) {
  sortByStartOnNode(core, touched);
  for (const PodId pod : touched) {
    const Ask& ask = core.ask(pod);
    const PodState& seen = core.cluster->pods[pod];
    const bool stays = core.isPlaceholder(pod)
                           ? seen.live() || !ask.bound
                           : seen.live() && seen.created == ask.born && (seen.node != none) == ask.bound;
    if (!stays) remove(core, pod);
    // Placeholders belong to the pod that began their application, and go when its workload deletes it.
    const JobId job = core.jobOf(pod);
    const bool dropped =
        ask.originator && core.world.pods[pod].controller != none && !core.cluster->wanted[pod] && !seen.finished();
    if (job == none || (!dropped && core.cluster->jobs[job].phase != JobPhase::Deleted)) continue;
    Application& app = core.app(job);
    if (app.request == nullptr || app.request->gang == nullptr || std::exchange(app.gaveUpGang, true)) continue;
    for (const PodId placeholder : app.request->gang->pods()) {
      if (core.ask(placeholder).stage != Ask::Stage::Absent) dismiss(core, placeholder, Cause::Stopped);
    }
  }
}

void loadSetups(Core& core) {
  Partition& state = *core.state;
  const auto& setups = core.catalog.setups;
  for (; state.nextSetup < setups.size() && setups[state.nextSetup].at <= core.now(); ++state.nextSetup) {
    const Setup& setup = setups[state.nextSetup];
    if (!setup.refusal.empty()) {
      core.journal->step(StepKind::Cluster, reloadRefused, {.text = setup.refusal});
      continue;
    }
    state.setup = &setup;
    loadNodeSorting(core);
    loadQueues(core, setup.partition.root());
    loadLimits(core, setup.partition.root());
    for (const QueueState& queue : state.queues) {
      for (const JobId job : queue.applications) rerank(core, job);
    }
    core.loosened();
  }
}

}  // namespace

void deliverChanges(Core& core) {
  std::vector<PodId> touched = core.cluster->touched;
  std::ranges::sort(touched);
  touched.erase(std::ranges::unique(touched).begin(), touched.end());
  removeDeparted(core, touched);
  removeLeaving(core);
  loadSetups(core);
  const std::vector<NodeId> added = updateNodes(core);
  std::erase_if(touched, [&](PodId pod) {
    return core.isPlaceholder(pod) || !core.cluster->pods[pod].live() || core.ask(pod).stage != Ask::Stage::Absent;
  });
  // Any that this cycle has failed or removed still seem alive.
  for (const Event& event : core.decisions.events) {
    if (event.type == Event::Type::Fail) std::erase(touched, event.pod);
  }
  deliverPods(core, std::move(touched));
  for (const NodeId id : added) openNode(core, id);
}

void bind(Core& core, PodId pod) {
  Ask& ask = core.ask(pod);
  ask.bound = true;
  core.record({.type = core.isPlaceholder(pod) ? Event::Type::Hold : Event::Type::Bind, .pod = pod, .node = ask.node});
  core.journal->move(pod, PodLook::Running, ask.node);
  if (core.isPlaceholder(pod)) ++core.app(core.jobOf(pod)).placeholdersBound;
}

void submitWithheld(Core& core, JobId job) {
  Application& app = core.app(job);
  if (!app.withholding) return;
  if (app.gaveUpGang ? app.placeholdersLeft > 0 : app.placeholdersBound < app.request->gang->pods().size()) return;
  if (!app.gaveUpGang) core.journal->step(StepKind::Admit, gangComplete, {.job = job});
  app.withholding = false;
  submitInBatches(core, std::exchange(app.withheld, {}), [&](PodId pod) {
    Ask::Stage& stage = core.ask(pod).stage;
    if (stage != Ask::Stage::Withheld) return false;
    stage = Ask::Stage::Dropped;  // one that was made again is in the list twice
    return true;
  });
}

void dismiss(Core& core, PodId pod, Cause cause, std::string_view action) {
  Ask& ask = core.ask(pod);
  ask.cause = cause;
  core.changed();
  if (!core.isPlaceholder(pod))
    core.record({.type = Event::Type::Evict, .pod = pod, .node = ask.node, .action = action});
  if (ask.bound) core.journal->move(pod, PodLook::Terminating, ask.node);
  if (core.world.pods[pod].kind->grace <= Time(0)) core.leaving.push_back(pod);
}

void giveUpGang(Core& core, JobId job) {
  Application& app = core.app(job);
  app.gaveUpGang = true;
  if (app.state != AppState::Failing) return;
  app.withholding = false;
  core.setPhase(job, JobPhase::Failed);
  for (const PodId pod : std::exchange(app.withheld, {})) {
    if (core.ask(pod).stage == Ask::Stage::Withheld) fail(core, pod);
  }
}

bool removeLeaving(Core& core) {
  const std::vector<PodId> pods = std::exchange(core.leaving, {});
  for (const PodId pod : pods) {
    const Ask& ask = core.ask(pod);
    if (ask.stage == Ask::Stage::Absent || !ask.bound) continue;
    core.record(
        {.type = core.isPlaceholder(pod) ? Event::Type::Release : Event::Type::Gone, .pod = pod, .node = ask.node});
  }
  for (const PodId pod : pods) {
    const Ask ask = core.ask(pod);
    if (ask.stage == Ask::Stage::Absent) continue;
    core.journal->move(pod, PodLook::Absent);
    remove(core, pod);
    if (ask.cause == Cause::Replaced) {
      bind(core, ask.successor);
      core.enter(Action::Replace);
      Subjects about = core.about(ask.successor, core.ask(ask.successor).node);
      about.text = core.world.pods[pod].name;
      core.journal->step(StepKind::Commit, replaced, about);
    } else if (ask.bound) {
      core.journal->enterAction(-1);
      core.journal->stepFor(pod, StepKind::Cluster, goneAtOnce, {.job = core.jobOf(pod)});
    }
  }
  return !pods.empty();
}

}  // namespace fairground::yunikorn
