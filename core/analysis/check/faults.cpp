#include "core/analysis/check/faults.h"

#include <format>

#include "core/analysis/why/hurdles.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

constexpr std::size_t mostCycles = 2000;
constexpr int mostEvictingCycles = 3;
constexpr double tolerance = 0.5;  // of the smallest unit

std::unique_ptr<Run> boundedRun(Scenario scenario) {
  auto run = std::make_unique<Run>(buildWorld(std::move(scenario)), RunOptions{.seekable = true});
  while (run->advance() && run->cycles().size() < mostCycles) {
  }
  return run;
}

int priorityOf(const World& world, JobId job) {
  const Job* controller = world.jobs[job].controller;
  return controller != nullptr ? controller->priority.value_or(0) : 0;
}

class Inspector {
 public:
  explicit Inspector(Run& run) : run_(run), world_(run.world()), standings_(standingsOf(run)) {}

  std::vector<Fault> run() {
    const Time end = run_.cycles().back().time;
    if (run_.ending() == Ending::Crash)
      add("crash", run_.crash(), end, none, std::format("It crashes at {}: {}.", formatClock(end), run_.crash()));
    int looked = 0;
    for (std::size_t cycle = 0; cycle < run_.cycles().size() && looked < mostEvictingCycles; ++cycle) {
      if (std::ranges::count(run_.eventsOf(cycle), Event::Type::Evict, &Event::type) == 0) continue;
      ++looked;
      checkEvictions(Scene(run_, run_.cycles()[cycle].time));
    }
    if (run_.ending() == Ending::Loop) checkLoop();
    if (run_.ending() != Ending::Settled || run_.stalledOnLuck()) return std::move(faults_);
    if (std::ranges::any_of(standings_, [](const Standing& standing) { return standing.waiting > 0; })) {
      const Scene scene(run_, end);
      for (const JobId job : scene.cluster().liveJobs) {
        checkGang(scene, job);
        checkStarvation(scene, job);
      }
    }
    return std::move(faults_);
  }

 private:
  const std::string& nameOf(JobId job) const { return world_.jobs[job].name; }

  void add(std::string_view promise, std::string cause, Time time, JobId job, std::string text) {
    Fault fault{.promise = &*std::ranges::find(promises, promise, &Promise::id),
                .cause = std::move(cause),
                .text = std::move(text),
                .time = time,
                .job = job != none ? nameOf(job) : ""};
    if (std::ranges::none_of(faults_, [&](const Fault& known) { return known.sameAs(fault); }))
      faults_.push_back(std::move(fault));
  }

  void checkLoop() {
    const Loop loop = run_.loop().value_or(Loop{});
    const auto last = std::ranges::find(run_.events() | std::views::reverse, Event::Type::Evict, &Event::type);
    const Eviction eviction = evictionsIn(Scene(run_, last->time)).front();
    add("eviction-loop", std::string(last->action), last->time, eviction.forJob != none ? eviction.forJob : last->job,
        std::format("Every {}, {} evicts pods of {}, for ever.", formatDuration(loop.period), last->action,
                    nameOf(last->job)));
  }

  void checkEvictions(const Scene& scene) {
    std::map<QueueId, Amounts> lost;
    const std::vector<Eviction> evictions = evictionsIn(scene);
    for (const Eviction& eviction : evictions | std::views::reverse) {
      const Event& event = eviction.event;
      if (eviction.forJob == none || eviction.forJob == event.job) continue;
      const std::string told = std::format("At {}, {} evicts {} for {}", formatClock(event.time), event.action,
                                           world_.pods[event.pod].name, nameOf(eviction.forJob));
      const auto helped = [&](const Event& later) {
        return later.type == Event::Type::Bind && later.job == eviction.forJob && later.time >= event.time;
      };
      if (run_.ending() == Ending::Settled && std::ranges::none_of(run_.events(), helped))
        add("useless-eviction", std::string(event.action), event.time, eviction.forJob,
            told + ", which never starts a pod afterwards.");
      if (scene.queueOf(eviction.forJob) != event.queue) {
        checkShare(scene, event, lost[event.queue], told);
      } else if (priorityOf(world_, eviction.forJob) < priorityOf(world_, event.job)) {
        add("priority-inversion", std::string(event.action), event.time, event.job,
            std::format("{}: priority {} evicts priority {}.", told, priorityOf(world_, eviction.forJob),
                        priorityOf(world_, event.job)));
      }
    }
  }

  // `later` is what the queue loses after this pod, in the same cycle.
  void checkShare(const Scene& scene, const Event& event, Amounts& later, const std::string& told) {
    const QueueLimits* limits = scene.limitsOf(event.queue);
    const Amounts& request = world_.pods[event.pod].kind->request;
    const Amounts left = scene.useOf(event.queue) + later;
    later += request;
    if (limits == nullptr) return;
    for (const ResourceId resource : request.positive().without(podSlots) & limits->deserved.positive()) {
      if (left[resource] + tolerance >= limits->deserved[resource]) continue;
      const bool borrowed = left[resource] + request[resource] > limits->deserved[resource] + tolerance;
      add("below-share", borrowed ? "a victim larger than what was borrowed" : "a queue that had borrowed nothing",
          event.time, event.job,
          std::format("{}. That leaves {} with {}, and it {} {}.", told, world_.queues[event.queue],
                      amountIn(world_, resource, left[resource]),
                      schedulerNamed(world_.scenario->scheduler).vocabulary().deserves,
                      amountIn(world_, resource, limits->deserved[resource])));
    }
  }

  void checkGang(const Scene& scene, JobId job) {
    const Standing& standing = standings_[job];
    const int minimum = scene.cluster().jobs[job].group->spec->minMember;
    if (standing.evictions == 0 || standing.running == 0 || standing.running + standing.finished >= minimum) return;
    const auto last = std::ranges::find_if(run_.events() | std::views::reverse, [&](const Event& event) {
      return event.type == Event::Type::Evict && event.job == job;
    });
    add("broken-gang", std::string(last->action), last->time, job,
        std::format("After {} evicts from it at {}, {} runs {} for ever, and needs {}.", last->action,
                    formatClock(last->time), nameOf(job), counted(standing.running, "pod"), minimum));
  }

  // Whether one of these jobs starts more pods once the scenario has been changed.
  bool startsIf(const std::function<bool(const Job&)>& counts, const std::function<void(Scenario&)>& change) const {
    Scenario scenario = *world_.scenario;
    change(scenario);
    const auto run = boundedRun(std::move(scenario));
    const std::vector<Standing> after = standingsOf(*run);
    return std::ranges::any_of(run->world().scenario->jobs, [&](const Job& job) {
      return counts(job) && after[run->world().jobId(job.name)].running > standings_[world_.jobId(job.name)].running;
    });
  }

  // The queue that holds most above its share, with the resource.
  std::pair<QueueId, ResourceId> borrowerAgainst(const Scene& scene, QueueId queue, const Amounts& wanted) const {
    const QueueLimits& own = *scene.limitsOf(queue);
    const Amounts use = scene.useOf(queue);
    std::pair<QueueId, ResourceId> found{none, none};
    double most = tolerance;
    for (const ResourceId resource : wanted.positive().without(podSlots)) {
      if (use[resource] + wanted[resource] > own.deserved[resource] + tolerance) return {none, none};
      for (const JobId other : scene.cluster().liveJobs) {
        const QueueId theirs = scene.queueOf(other);
        if (theirs == queue || scene.limitsOf(theirs) == nullptr) continue;
        const double borrowed = scene.useOf(theirs)[resource] - scene.limitsOf(theirs)->deserved[resource];
        if (borrowed > most) found = {theirs, resource};
        most = std::max(most, borrowed);
      }
    }
    return found;
  }

  void checkStarvation(const Scene& scene, JobId job) {
    const Standing& standing = standings_[job];
    const QueueId queue = scene.queueOf(job);
    if (standing.waiting == 0 || scene.limitsOf(queue) == nullptr) return;
    const int minimum = scene.cluster().jobs[job].group->spec->minMember;
    const Amounts next =
        standing.wants * (std::max(1, minimum - standing.running) / static_cast<double>(standing.waiting));
    const auto [borrower, resource] = borrowerAgainst(scene, queue, next);
    if (borrower == none) return;
    const auto inQueue = [&](const Job& other) { return scene.queueOf(world_.jobId(other.name)) == queue; };
    const auto isIt = [&](const Job& other) { return other.name == nameOf(job); };
    if (!startsIf(isIt, [&](Scenario& scenario) { std::erase_if(scenario.jobs, std::not_fn(inQueue)); })) return;

    double shielded = 0;
    for (const JobId other : scene.cluster().liveJobs) {
      if (scene.queueOf(other) == borrower && world_.jobs[other].controller->preemptable == false)
        shielded += standings_[other].uses[resource];
    }
    const double deserved = scene.limitsOf(borrower)->deserved[resource];
    const auto unshield = [](Scenario& scenario) {
      for (Job& other : scenario.jobs) other.preemptable.reset();
    };
    const std::vector<Hurdle> hurdles = hurdlesOf(scene, job);
    const bool gated = scene.cluster().jobs[job].phase == JobPhase::Pending;
    std::string cause =
        hurdles.empty() ? "untried" : std::string(decisiveFactOf(gated ? hurdles.front() : hurdles.back()).rule->id);
    if (cause.starts_with("victims/not-") || cause.ends_with("-queue")) cause = "victims/too-few";
    if (shielded > deserved + tolerance && startsIf(inQueue, unshield)) cause = "non-preemptable pods that borrow";
    if (cause.contains('/')) cause = "held by the rule " + cause;
    const std::string_view deserves = schedulerNamed(world_.scenario->scheduler).vocabulary().deserves;
    const auto standingOf = [&](QueueId id) {
      return std::format("{} holds {} and {} {}", world_.queues[id],
                         amountIn(world_, resource, scene.useOf(id)[resource]), deserves,
                         formatAmount(world_.resources[resource], scene.limitsOf(id)->deserved[resource], false));
    };
    add("starvation", std::move(cause), scene.time, job,
        std::format("{} waits for ever, though {}, while {}.", nameOf(job), standingOf(queue), standingOf(borrower)));
  }

  Run& run_;
  const World& world_;
  std::vector<Standing> standings_;
  std::vector<Fault> faults_;
};

}  // namespace

std::vector<Fault> faultsOf(const Scenario& scenario) { return Inspector(*boundedRun(scenario)).run(); }

}  // namespace fairground
