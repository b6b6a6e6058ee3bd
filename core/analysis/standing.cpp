#include "core/analysis/standing.h"

#include "core/sim/lifecycle.h"

namespace fairground {
namespace {

// What an action said of one job among the many that it left out.
std::vector<const Fact*> reasonsAbout(const Step& step, JobId job) {
  std::vector<const Fact*> reasons;
  for (const Fact& reason : step.reasons) {
    const bool listed = reason.rule->text.contains("{jobs}") && std::ranges::count(reason.list, job) > 0;
    if (listed || reason.about.job == job) reasons.push_back(&reason);
  }
  return reasons;
}

}  // namespace

Standing& Standing::operator+=(const Standing& other) {
  running += other.running;
  waiting += other.waiting;
  terminating += other.terminating;
  finished += other.finished;
  failed += other.failed;
  evictions += other.evictions;
  uses += other.uses;
  wants += other.wants;
  return *this;
}

PodLook lookInJob(const Cluster& cluster, PodId pod) {
  const PodLook look = lookOf(cluster.pods[pod]);
  return look == PodLook::Absent && cluster.wanted[pod] ? PodLook::Waiting : look;
}

std::vector<Standing> standingsOf(const Run& run) { return standingsOf(run.world(), run.cluster(), run.events()); }

std::vector<Standing> standingsOf(const World& world, const Cluster& cluster, std::span<const Event> events) {
  std::vector<Standing> standings(world.jobs.size());
  for (PodId pod = 0; pod < world.firstLoosePod; ++pod) {
    Standing& standing = standings[world.pods[pod].job];
    const PodLook look = lookInJob(cluster, pod);
    standing.waiting += static_cast<int>(look == PodLook::Waiting);
    standing.terminating += static_cast<int>(look == PodLook::Terminating);
    (cluster.pods[pod].phase == PodPhase::Failed ? standing.failed : standing.finished) +=
        static_cast<int>(look == PodLook::Finished);
    if (look == PodLook::Waiting) standing.wants += world.pods[pod].kind->request;
    if (look != PodLook::Running) continue;
    ++standing.running;
    standing.uses += world.pods[pod].kind->request;
  }
  for (const Event& event : events) {
    if (event.type == Event::Type::Evict) ++standings[event.job].evictions;
  }
  return standings;
}

bool isWithin(const Cluster& cluster, QueueId queue, QueueId ancestor) {
  for (std::size_t steps = 0; queue != none && steps <= cluster.queues.size(); ++steps) {
    if (queue == ancestor) return true;
    queue = cluster.queues[queue] != nullptr ? cluster.queues[queue]->parent : none;
  }
  return false;
}

std::vector<std::size_t> stepsAbout(const Journal& journal, JobId job, QueueId queue) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < journal.steps.size(); ++i) {
    const Step& step = journal.steps[i];
    const Subjects& about = step.headline.about;
    const bool wholeQueue = step.kind == StepKind::Refuse && about.job == none && about.queue == queue;
    if (about.job == job || wholeQueue || (step.kind == StepKind::Action && !reasonsAbout(step, job).empty()))
      found.push_back(i);
  }
  return found;
}

std::string_view stageOf(const Journal& journal, const Step& step) {
  return step.action < 0 ? "controller" : journal.actions[static_cast<std::size_t>(step.action)];
}

std::vector<Obstacle> obstaclesOf(const Journal& journal, JobId job, QueueId queue) {
  std::vector<Obstacle> obstacles;
  for (const std::size_t index : stepsAbout(journal, job, queue)) {
    const Step& step = journal.steps[index];
    if (step.action < 0 && step.kind != StepKind::Cluster) continue;
    if (step.headline.rule->verdict == Verdict::Fail || step.kind == StepKind::Hold)
      obstacles.push_back({index, &step.headline});
    for (const Fact* reason : step.kind == StepKind::Action ? reasonsAbout(step, job) : std::vector<const Fact*>{}) {
      if (reason->rule->verdict == Verdict::Fail) obstacles.push_back({index, reason});
    }
  }
  return obstacles;
}

}  // namespace fairground
