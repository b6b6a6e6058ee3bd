#include "core/analysis/check/workloads.h"

#include <format>
#include <set>

#include "core/sim/build_world.h"
#include "core/sim/run.h"

namespace fairground {
namespace {

constexpr std::int64_t mostPods = 2000;

class Draws {
 public:
  explicit Draws(std::uint64_t seed) : state_(mix(seed, 1)) {}
  std::int64_t upTo(std::int64_t most) {
    return 1 + static_cast<std::int64_t>((state_ = mix(state_, 1)) %
                                         static_cast<std::uint64_t>(std::max<std::int64_t>(most, 1)));
  }
  template <class T>
  T among(const std::vector<T>& choices) {
    return choices[static_cast<std::size_t>(upTo(std::ssize(choices)) - 1)];
  }

 private:
  std::uint64_t state_;
};

// The leaves. The scheduler's own default counts only if nobody has defined another.
Names leavesOf(const World& world, const Cluster& cluster) {
  std::set<QueueId> parents{world.queueId("root")};
  for (const QueueVersion* queue : cluster.queues) parents.insert(queue != nullptr ? queue->parent : none);
  Names leaves;
  for (QueueId id = 0; id < cluster.queues.size(); ++id) {
    if (cluster.queues[id] != nullptr && !parents.contains(id)) leaves.push_back(world.queues[id]);
  }
  const auto written = [](const Queue& queue) {
    return queue.name == "default" && (!queue.deserved.empty() || !queue.created);
  };
  if (leaves.size() > 1 && std::ranges::none_of(world.scenario->queues, written)) std::erase(leaves, "default");
  return leaves.empty() ? Names{"default"} : leaves;
}

}  // namespace

Workloads::Workloads(const World& world) : base_(*world.scenario) {
  base_ = {.scheduler = base_.scheduler,
           .policies = base_.policies,
           .variants = base_.variants,
           .seed = base_.seed,
           .nodes = base_.nodes,
           .queues = base_.queues};
  Run idle(buildWorld(base_), {.cycles = 1});
  const CycleDetail first = idle.finish().detail(0);
  const World& empty = idle.world();
  queues_ = leavesOf(empty, first.after);
  Amounts total;
  Amounts largest;
  for (const NodeVersion* node : first.after.nodes) {
    if (node == nullptr) continue;
    total += node->size;
    for (const ResourceId resource : node->size.positive())
      largest.at(resource) = std::max(largest[resource], node->size[resource]);
    tainted_ = tainted_ || !node->spec->taints.empty();
  }
  // What the queues are promised is what they contend for. Failing that, devices, or else CPUs.
  ResourceSet promised;
  for (const QueueLimits& limits : first.journal.limits | std::views::values)
    promised = promised | limits.deserved.positive() | limits.guarantee.positive();
  ResourceSet chosen = (promised & total.positive()).without(podSlots);
  for (const ResourceId resource : chosen.empty() ? total.positive() : ResourceSet()) {
    if (empty.resources[resource].contains('/')) chosen.insert(resource);
  }
  if (chosen.empty() && total[cpu] > 0) chosen.insert(cpu);
  for (const ResourceId resource : chosen) {
    Stock stock{.name = empty.resources[resource],
                .unit = resource == memory ? Amount{1} << 30U : unitOf(empty.resources[resource])};
    const auto inUnits = [&](double amount) {
      return static_cast<std::int64_t>(std::min(amount / static_cast<double>(stock.unit), 1e9));
    };
    stock.total = inUnits(total[resource]);
    stock.largestNode = inUnits(largest[resource]);
    stock.shares = {stock.total};
    for (const QueueLimits& limits : first.journal.limits | std::views::values) {
      if (inUnits(limits.deserved[resource]) > 0) stock.shares.push_back(inUnits(limits.deserved[resource]));
    }
    if (stock.largestNode > 0) stocks_.push_back(std::move(stock));
  }
  if (stocks_.empty())
    throw InputError({}, "There are no nodes with anything to contend for.",
                     "Add their manifests, or describe them with --nodes.");
}

Names Workloads::resources() const {
  Names names;
  for (const Stock& stock : stocks_) names.push_back(resourceLabel(stock.name));
  return names;
}

Scenario Workloads::make(std::uint64_t seed) const {
  constexpr Time apart = std::chrono::seconds(10);
  Draws draws(seed);
  Scenario scenario = base_;
  const Stock& stock = stocks_[static_cast<std::size_t>(draws.upTo(std::ssize(stocks_)) - 1)];
  // A few queues at a time, so that they meet.
  const Names rivals{draws.among(queues_), draws.among(queues_), draws.among(queues_)};
  Time at{};
  for (std::int64_t number = 1, count = 1 + draws.upTo(mostJobs - 1); number <= count; ++number) {
    Job job;
    job.name = std::format("job-{}", number);
    job.queue = draws.among(rivals);
    job.at = at += number > 1 && draws.upTo(4) > 1 ? apart : Time(0);
    const std::int64_t least = std::min(stock.largestNode, stock.total / mostPods + 1);
    const std::int64_t size =
        std::max(least, draws.among<std::int64_t>({1, 1, stock.largestNode / 2, draws.upTo(stock.largestNode),
                                                   draws.upTo(stock.largestNode / 2)}));
    const auto wanted = draws.among<std::int64_t>(
        {size, stock.total, draws.among(stock.shares), draws.upTo(stock.total), draws.upTo(stock.total / 2)});
    job.pods = static_cast<int>(std::clamp<std::int64_t>(wanted / size, 1, mostPods));
    job.requests[stock.name] = size * stock.unit;
    if (const auto min = static_cast<int>(draws.among<std::int64_t>({1, job.pods, draws.upTo(job.pods)}));
        min < job.pods)
      job.min = min;
    if (draws.upTo(2) == 1) job.priority = draws.among<int>({10, 100});
    if (draws.upTo(4) == 1) job.preemptable = false;
    if (draws.upTo(8) == 1) job.duration = apart * draws.upTo(6);
    if (tainted_) job.spec.tolerations.push_back({.op = "Exists"});
    scenario.jobs.push_back(std::move(job));
  }
  return scenario;
}

std::vector<Scenario> Workloads::simpler(const Scenario& scenario) {
  std::vector<Scenario> candidates;
  for (std::size_t i = 0; i < scenario.jobs.size(); ++i) {
    Scenario& fewer = candidates.emplace_back(scenario);
    fewer.jobs.erase(fewer.jobs.begin() + static_cast<std::ptrdiff_t>(i));
  }
  for (std::size_t i = 0; i < scenario.jobs.size(); ++i) {
    const auto vary = [&](const auto& change) {
      Job job = scenario.jobs[i];
      change(job);
      if (job.min >= job.pods) job.min.reset();
      if (job != scenario.jobs[i] && job.pods > 0) candidates.emplace_back(scenario).jobs[i] = std::move(job);
    };
    vary([](Job& job) { job.duration.reset(); });
    vary([](Job& job) { job.preemptable.reset(); });
    vary([](Job& job) { job.priority.reset(); });
    vary([](Job& job) { job.pods = 1; });
    vary([](Job& job) { job.pods /= 2; });
    vary([](Job& job) { job.pods -= std::max(1, job.pods / 16); });
    vary([](Job& job) { job.min.reset(); });
    vary([](Job& job) { job.min = job.min.transform([](int) { return 1; }); });
    vary([&](Job& job) { job.at = i > 0 ? scenario.jobs[i - 1].at : Time(0); });
    vary([&](Job& job) {
      job.at = std::min(job.at, i > 0 ? scenario.jobs[i - 1].at + std::chrono::seconds(10) : Time(0));
    });
  }
  return candidates;
}

}  // namespace fairground
