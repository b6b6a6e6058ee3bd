#include "core/analysis/compare/metrics.h"

#include "core/analysis/usage.h"

namespace fairground {
namespace {

void addFates(const Run& run, Metrics& metrics) {
  const World& world = run.world();
  const Cluster start = run.start();
  const ResourceId gpu = world.resourceId(nvidiaGpu);
  std::vector<std::optional<Time>> submitted(world.jobs.size());
  std::vector<std::optional<Time>> started(world.jobs.size());
  std::vector<Time> boundAt(world.pods.size());
  std::vector<bool> ranBefore(world.jobs.size());
  for (PodId pod = 0; pod < world.firstLoosePod; ++pod) {
    if (start.pods[pod].node != none) ranBefore[world.pods[pod].job] = true;
    boundAt[pod] = start.pods[pod].scheduled.value_or(Time(0));
  }
  for (const Event& event : run.events()) {
    if (event.type == Event::Type::Submit) submitted[event.job] = event.time;
    if (event.type == Event::Type::Appear && event.job != none && !started[event.job]) ranBefore[event.job] = true;
    if (event.type == Event::Type::Bind || event.type == Event::Type::Appear) boundAt[event.pod] = event.time;
    if (event.type == Event::Type::Bind && !started[event.job]) started[event.job] = event.time;
    if (event.type != Event::Type::Evict) continue;
    ++metrics.evictions;
    if (gpu == none) continue;
    const double gpus = world.pods[event.pod].kind->request[gpu] / static_cast<double>(unitOf(nvidiaGpu));
    metrics.lostGpuHours += gpus * toSeconds(event.time - boundAt[event.pod]) / 3600;
  }
  const std::vector<Standing> standings = standingsOf(run);
  std::vector<Time> waits;
  for (JobId job = 0; job < world.jobs.size(); ++job) {
    if (run.cluster().jobs[job].group == nullptr) continue;
    Metrics::JobFate fate{.job = world.jobKey(job), .phase = run.cluster().jobs[job].phase, .standing = standings[job]};
    if (const auto first = started[job]; first && !ranBefore[job])
      waits.push_back(fate.wait.emplace(*first - submitted[job].value_or(Time(0))));
    metrics.neverStarted += static_cast<int>(!started[job] && !ranBefore[job] && !world.jobs[job].pods().empty());
    metrics.jobs.push_back(std::move(fate));
  }
  if (waits.empty()) return;
  std::ranges::sort(waits);
  const auto percentile = [&](std::size_t rank) { return waits[(waits.size() * rank + 99) / 100 - 1]; };
  metrics.medianWait = percentile(50);
  metrics.p90Wait = percentile(90);
  metrics.longestWait = waits.back();
}

void addUtilisation(const Run& run, ResourceId resource, Metrics& metrics) {
  const auto heldFor = [&](Time from) { return toSeconds(std::max(metrics.horizon - from, Time(0))); };
  double used = 0;
  for (const UsageChange& change : usageChanges(run, run.start(), resource))
    used += change.amount * heldFor(change.time);
  double offered = 0;
  std::vector<double> sizes(run.world().nodes.size());
  for (const Change& change : run.world().changes) {
    const auto* node = std::get_if<const NodeVersion*>(&change.what);
    if (node == nullptr) continue;
    const double size = *node != nullptr ? (*node)->size[resource] : 0;
    offered += (size - std::exchange(sizes[change.slot], size)) * heldFor(change.at);
  }
  metrics.utilisation = offered > 0 ? used / offered : 0;
}

// A queue is entitled to its share, as far as it has pods for it.
void addShares(Run& run, ResourceId resource, Metrics& metrics) {
  std::map<QueueId, Metrics::QueueShare> shares;
  std::optional<Scene> scene;
  for (std::size_t sample = 0; sample < Metrics::samples; ++sample) {
    const Time moment =
        metrics.horizon * static_cast<std::int64_t>(2 * sample + 1) / static_cast<std::int64_t>(2 * Metrics::samples);
    if (!scene || scene->cycle != run.cycleAt(moment)) scene.emplace(run, moment);
    std::map<QueueId, Standing> byQueue;
    for (const JobId job : scene->cluster().liveJobs) {
      if (scene->queueOf(job) != none) byQueue[scene->queueOf(job)] += scene->standings[job];
    }
    metrics.capacity = std::max(metrics.capacity, scene->total()[resource]);
    for (const auto& [queue, standing] : byQueue) {
      Metrics::QueueShare& share = shares[queue];
      share.queue = run.world().queues[queue];
      share.use.resize(Metrics::samples);
      share.use[sample] = standing.uses[resource];
      const QueueLimits* limits = scene->limitsOf(queue);
      const double entitled = std::min(limits != nullptr ? limits->deserved[resource] : 0,
                                       standing.uses[resource] + standing.wants[resource]);
      share.entitled += entitled;
      share.received += std::min(entitled, standing.uses[resource]);
    }
  }
  double entitled = 0;
  double received = 0;
  for (Metrics::QueueShare& share : shares | std::views::values) {
    entitled += share.entitled;
    received += share.received;
    metrics.queues.push_back(std::move(share));
  }
  if (entitled > 0) metrics.fairness = received / entitled;
}

}  // namespace

Time horizonOf(const std::shared_ptr<const World>& world) {
  Run run(world);
  const Time last = run.finish().cycles().back().time;
  return roundedUp(last + std::max<Time>(last / 10, std::chrono::minutes(1)), std::chrono::seconds(1));
}

std::string mainResourceOf(const World& world) {
  Amounts asked;
  Amounts offered;
  for (PodId pod = 0; pod < world.firstLoosePod; ++pod) asked += world.pods[pod].kind->request;
  for (const NodeVersion& node : world.nodeVersions) offered += node.size;
  ResourceId main = cpu;
  const auto pressure = [&](ResourceId resource) {
    return offered[resource] > 0 ? asked[resource] / offered[resource] : 0;
  };
  for (const ResourceId resource : asked.positive().without(podSlots))
    main = pressure(resource) > pressure(main) ? resource : main;
  return world.resources[main];
}

Metrics metricsOf(Run& run, const std::string& resource) {
  Metrics metrics{.resource = resource, .horizon = run.lastMoment()};
  addFates(run, metrics);
  if (const ResourceId id = run.world().resourceId(resource); id != none) {
    addUtilisation(run, id, metrics);
    addShares(run, id, metrics);
  }
  return metrics;
}

}  // namespace fairground
