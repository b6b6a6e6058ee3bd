#include "core/analysis/scene.h"

namespace fairground {

Scene::Scene(Run& whole, Time moment)
    : run(whole),
      world(whole.world()),
      cycle(whole.cycleAt(moment)),
      time(whole.cycles()[cycle].time),
      detail(whole.sharedDetail(cycle)),
      events(std::span(whole.events()).first(whole.cycles()[cycle].firstEvent + whole.eventsOf(cycle).size())),
      standings(standingsOf(world, detail->after, events)) {}

Amounts Scene::useOf(QueueId queue) const {
  Amounts use;
  for (const JobId job : cluster().liveJobs) {
    if (standings[job].running > 0 && isWithin(cluster(), queueOf(job), queue)) use += standings[job].uses;
  }
  return use;
}

Amounts Scene::total() const {
  Amounts sum;
  for (const NodeVersion* node : cluster().nodes) {
    if (node != nullptr) sum += node->size;
  }
  return sum;
}

const QueueLimits* Scene::limitsOf(QueueId queue) const {
  const auto found = journal().limits.find(queue);
  return found != journal().limits.end() ? &found->second : nullptr;
}

std::vector<Eviction> evictionsIn(const Scene& scene) {
  std::map<PodId, Eviction> byPod;
  std::vector<PodId> order;
  for (const Event& event : scene.run.eventsOf(scene.cycle)) {
    if (event.type == Event::Type::Evict && byPod.emplace(event.pod, Eviction{.event = event}).second)
      order.push_back(event.pod);
  }
  std::map<PodId, std::size_t> verdicts;
  const std::vector<Step>& steps = scene.journal().steps;
  for (std::size_t index = 0; index < steps.size() && !byPod.empty(); ++index) {
    const Step& step = steps[index];
    for (const Fact& reason : step.reasons) {
      if (reason.rule->verdict != Verdict::MayGo) continue;
      for (const PodId pod : reason.list) verdicts[pod] = index;
    }
    if (step.kind != StepKind::Commit) continue;
    std::vector<PodId> named = step.headline.list;
    for (const Move& move : step.moves) {
      if (move.look == PodLook::Terminating) named.push_back(move.pod);
    }
    // A step that is about its victim evicts for nobody.
    const bool forNobody = std::ranges::all_of(named, [&](PodId pod) { return pod == step.headline.about.pod; });
    if (named.empty()) named.push_back(step.headline.about.pod);
    for (const PodId pod : named) {
      const auto found = byPod.find(pod);
      if (found == byPod.end()) continue;
      found->second.commit = index;
      found->second.forJob = forNobody ? none : step.headline.about.job;
      if (verdicts.contains(pod)) found->second.verdict = verdicts[pod];
    }
  }
  std::vector<Eviction> evictions;
  evictions.reserve(order.size());
  for (const PodId pod : order) evictions.push_back(byPod[pod]);
  return evictions;
}

}  // namespace fairground
