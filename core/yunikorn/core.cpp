#include "core/yunikorn/core.h"

#include "core/model/text.h"
#include "core/yunikorn/config/quantities.h"
#include "core/yunikorn/pods.h"

namespace fairground::yunikorn {
namespace {

bool dependsOnOtherPods(const PodKind& kind) {
  const PodSpec& spec = kind.form->spec;
  const auto hasHostPort = [](const Container& container) {
    return std::ranges::any_of(container.ports, [](const Port& port) { return port.hostPort > 0; });
  };
  return !spec.affinity.required.empty() || !spec.antiAffinity.required.empty() || !spec.spread.empty() ||
         std::ranges::any_of(spec.containers, hasHostPort) || std::ranges::any_of(spec.initContainers, hasHostPort);
}

}  // namespace

Core::Core(const World& digested)
    : world(digested),
      catalog(catalogOf(world)),
      root(world.queueId("root")),
      sortedChildren(world.queues.size()),
      stuckQueues(world.queues.size()),
      stuckApplications(world.jobs.size()),
      stuckShapes(world.kinds.size()),
      unreservableShapes(world.kinds.size()),
      idleShapes(world.kinds.size()),
      paths_(world.queues.size()),
      nodePlaces_(world.nodes.size()) {
  for (const std::string& name : world.resources) scales_.push_back(static_cast<double>(scaleOf(name)));
  sizes_.reserve(world.kinds.size());
  for (const PodKind& kind : world.kinds)
    sizes_.push_back(kind.shape < kind.id ? Units() : unitsOf(sizeOf(kind.form->spec)));
  pods_.reserve(world.pods.size());
  for (const PodInfo& pod : world.pods) pods_.push_back({pod.job, pod.kind->id, pod.kind->shape, pod.placeholder});
  if (std::ranges::any_of(world.kinds, dependsOnOtherPods)) podView.emplace(world);
  for (QueueId id = 0; id < paths_.size(); ++id) {
    for (QueueId above = id; above != none; above = world.queueVersions[above].parent) paths_[id].push_back(above);
  }
  for (NodeId id = 0; id < world.nodes.size(); ++id) nodesByName_.push_back(id);
  std::ranges::sort(nodesByName_, {}, [&](NodeId id) { return std::string_view(world.nodes[id]); });
  for (Id place = 0; place < nodesByName_.size(); ++place) nodePlaces_[nodesByName_[place]] = place;
}

void Core::attach(Cluster& current, Journal& record, Chooser& luck) {
  cluster = &current;
  journal = &record;
  chooser = &luck;
  decisions = {};
  leaving.clear();
  ++epoch;
  if (!current.schedulerMemory.has_value()) {
    Partition& fresh = current.schedulerMemory.emplace<Partition>();
    fresh.asks.resize(world.pods.size());
    fresh.applications.resize(world.jobs.size());
    fresh.waiters.resize(world.jobs.size());
    fresh.queues.resize(world.queues.size());
    fresh.nodes.resize(world.nodes.size());
    current.schedulerBytes = world.pods.size() * sizeof(Ask) +
                             world.jobs.size() * (sizeof(Application) + sizeof(Waiter)) +
                             world.queues.size() * sizeof(QueueState) + world.nodes.size() * sizeof(NodeState);
  }
  state = std::any_cast<Partition>(&current.schedulerMemory);
  if (!podView) return;
  podView->reset(current);
  for (NodeId id = 0; id < state->nodes.size(); ++id) {
    for (const PodId pod : node(id).pods) podView->add(pod, id);
  }
}

Units Core::unitsOf(const Resources& named) const {
  Units units;
  for (const auto& [name, amount] : named) {
    if (const ResourceId id = world.resourceId(name); id != none) units.at(id) = static_cast<double>(amount);
  }
  return units;
}

Amounts Core::amountsOf(const Units& units) const {
  Amounts amounts;
  for (const ResourceId id : units.named()) amounts.at(id) = units[id] * scales_[id];
  return amounts;
}

std::string_view Core::describe(const Units& units) const {
  if (!journal->detailed()) return "";
  Names parts;
  for (const ResourceId id : units.named()) parts.push_back(formatAmount(world.resources[id], units[id] * scales_[id]));
  return journal->keep(parts.empty() ? "nothing" : join(parts, " and "));
}

void Core::setPhase(JobId job, JobPhase phase) const {
  if (!cluster->jobs[job].over) cluster->jobs[job].phase = phase;
}

}  // namespace fairground::yunikorn
