#include <format>

#include "core/analysis/why/why.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

// Those that the queue asks for or is promised, without pod slots.
ResourceSet resourcesOf(const Scene& scene, QueueId queue, const Amounts& demand) {
  const QueueVersion& spec = *scene.cluster().queues[queue];
  ResourceSet wanted =
      demand.positive() | spec.deserved.positive() | spec.guarantee.positive() | spec.capability.positive();
  if (const QueueLimits* limits = scene.limitsOf(queue); limits != nullptr && wanted.without(podSlots).empty())
    wanted = limits->deserved.positive();
  return wanted.without(podSlots);
}

// What it and its siblings are promised together, against what there is to give.
void addBrokenPromises(const Scene& scene, QueueId queue, ResourceId resource, std::vector<Line>& lines) {
  const QueueLimits& own = *scene.limitsOf(queue);
  const Vocabulary& words = schedulerNamed(scene.world.scenario->scheduler).vocabulary();
  const auto shown = [&](double amount) { return amountIn(scene.world, resource, amount); };
  const auto broken = [&](std::string text) {
    lines.push_back({.text = std::move(text), .verdict = Verdict::Fail, .rule = "queue/promise"});
  };
  const double total = scene.total()[resource];
  const QueueId parent = scene.cluster().queues[queue]->parent;
  double guaranteed = 0;
  double deserved = 0;
  for (const auto& [other, limits] : scene.journal().limits) {
    if (scene.cluster().queues[other] == nullptr || scene.cluster().queues[other]->parent != parent) continue;
    guaranteed += limits.guarantee[resource];
    deserved += limits.deserved[resource];
  }
  const QueueLimits* above = scene.limitsOf(parent);
  const bool capped = above != nullptr && above->ownCeiling[resource] > 0 && above->ownCeiling[resource] < total;
  const double room = capped ? above->ownCeiling[resource] : total;
  const std::string giver =
      capped ? std::format("{} can have only", scene.world.queues[parent]) : "the cluster has only";
  constexpr double tolerance = 0.5;  // of the smallest unit
  if (own.guarantee[resource] > 0 && guaranteed > room + tolerance) {
    broken(
        std::format("It and its siblings are guaranteed {} in all, and {} {}.", shown(guaranteed), giver, shown(room)));
  } else if (own.deserved[resource] > 0 && deserved > room + tolerance) {
    broken(std::format("It and its siblings have {} {} in all, and {} {}.", shown(deserved), words.deserved, giver,
                       shown(room)));
  }
  const double written = std::max(scene.cluster().queues[queue]->deserved[resource], own.deserved[resource]);
  if (own.ceiling.has(resource) && own.ceiling[resource] > 0 && written > own.ceiling[resource] + tolerance)
    broken(std::format("It {} {}, but can never have more than {}.", words.deserves, shown(written),
                       shown(own.ceiling[resource])));
}

}  // namespace

Answer whyQueue(const Scene& scene, QueueId queue) {
  constexpr std::size_t mostJobs = 8;
  const World& world = scene.world;
  Answer answer{.title = std::format("What {} may have, at {}", world.queues[queue], formatClock(scene.time))};
  if (scene.cluster().queues[queue] == nullptr)
    return {.title = answer.title, .summary = {{.text = "It does not exist at this moment."}}};
  Amounts waiting;
  Section jobs{.title = "Its jobs that wait"};
  std::size_t waitingJobs = 0;
  for (const JobId job : scene.cluster().liveJobs) {
    if (scene.standings[job].waiting == 0 || !isWithin(scene.cluster(), scene.queueOf(job), queue)) continue;
    waiting += scene.standings[job].wants;
    if (++waitingJobs > mostJobs) continue;
    Line& line = jobs.lines.emplace_back(firstObstacleOf(scene, job));
    line.text.insert(0, world.jobs[job].name + ": ");
  }
  if (waitingJobs > mostJobs) jobs.lines.push_back({.text = std::format("And {} more.", waitingJobs - mostJobs)});

  const Amounts use = scene.useOf(queue);
  const QueueLimits* limits = scene.limitsOf(queue);
  const Vocabulary& words = schedulerNamed(world.scenario->scheduler).vocabulary();
  std::vector<Line> promises;
  std::vector<Section> sums;
  for (const ResourceId resource : resourcesOf(scene, queue, use + waiting)) {
    const auto bare = [&](double amount) { return formatAmount(world.resources[resource], amount, false); };
    std::string text = std::format("It holds {}, and waits for {} more.", amountIn(world, resource, use[resource]),
                                   bare(waiting[resource]));
    if (limits != nullptr) {
      const bool unlimited = !limits->ceiling.has(resource) || limits->ceiling[resource] <= 0 ||
                             limits->ceiling[resource] > scene.total()[resource];
      text += std::format(
          " It {} {}, and can have up to {}.", words.deserves, bare(limits->deserved[resource]),
          unlimited ? std::format("the cluster's {}", bare(scene.total()[resource])) : bare(limits->ceiling[resource]));
      addBrokenPromises(scene, queue, resource, promises);
    }
    const bool owed = limits != nullptr && waiting[resource] > 0 && use[resource] < limits->deserved[resource];
    answer.summary.push_back({.text = std::move(text),
                              .verdict = owed ? Verdict::Fail : Verdict::Info,
                              .resource = world.resources[resource]});
    Section& sum = sums.emplace_back(
        Section{.title = std::format("From settings to share: {}", resourceLabel(world.resources[resource]))});
    for (const Fact& fact : scene.journal().arithmetic) {
      if (fact.about.resource == resource && (fact.about.queue == queue || fact.about.queue == none))
        sum.lines.push_back(lineOf(world, fact, fact.rule->verdict == Verdict::Fail ? 1 : 0));
    }
  }
  if (answer.summary.empty())
    answer.summary.push_back({.text = "It holds nothing, waits for nothing and is promised nothing."});
  if (limits == nullptr) answer.summary.push_back({.text = "Nothing in this policy holds it to a share or a limit."});
  answer.summary.insert(answer.summary.end(), promises.begin(), promises.end());
  answer.sections = std::move(sums);
  answer.sections.push_back(std::move(jobs));
  return answer;
}

}  // namespace fairground
