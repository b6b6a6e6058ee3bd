#include <algorithm>
#include <format>
#include <utility>

#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/admission.h"
#include "core/sim/schedulers.h"
#include "core/sim/world_parts.h"

namespace fairground {
namespace {

Names sortedSet(Names names) {
  std::ranges::sort(names, naturalLess);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

template <class T>
std::vector<const T*> inOrderOfTime(const std::vector<T>& objects) {
  std::vector<const T*> ordered;
  ordered.reserve(objects.size());
  for (const T& object : objects) ordered.push_back(&object);
  std::ranges::stable_sort(ordered, {}, &T::at);
  return ordered;
}

Names membersOf(const Node& pool) {
  if (pool.removed) return {};
  if (!pool.count) return {pool.name};
  Names names;
  for (int i = 0; i < *pool.count; ++i) names.push_back(pool.name + "-" + std::to_string(i));
  return names;
}

void addNodes(World& world) {
  Names names;
  for (const Node& pool : world.scenario->nodes) std::ranges::move(membersOf(pool), std::back_inserter(names));
  for (const Pod& pod : world.scenario->pods) {
    for (const std::string* node : {&pod.node, &pod.nominatedNode}) {
      if (!node->empty() && (names.empty() || names.back() != *node)) names.push_back(*node);
    }
  }
  world.nodes = sortedSet(std::move(names));
  world.nodeIds.reserve(world.nodes.size());
  for (NodeId id = 0; id < world.nodes.size(); ++id) world.nodeIds.emplace(world.nodes[id], id);

  std::map<std::string_view, std::vector<NodeId>> members;
  std::vector<const Node*> owners(world.nodes.size());
  for (const Node* pool : inOrderOfTime(world.scenario->nodes)) {
    const std::vector<NodeId> before = std::exchange(members[pool->name], {});
    for (const NodeId id : before) owners[id] = nullptr;
    for (const std::string& name : membersOf(*pool)) {
      const NodeId id = world.nodeId(name);
      if (std::exchange(owners[id], pool) != nullptr) {
        throw InputError(pool->place, std::format("There is already a node {}.", inQuotes(name)), "Rename one.");
      }
      members[pool->name].push_back(id);
      NodeVersion& version =
          world.nodeVersions.emplace_back(NodeVersion{.spec = pool, .name = world.nodes[id], .labels = pool->labels});
      if (!pool->created) version.labels.emplace(keys::hostname, name);  // as the kubelet does
      world.changes.push_back({.at = pool->at, .slot = id, .what = &version});
    }
    for (const NodeId id : before) {
      if (owners[id] == nullptr)
        world.changes.push_back({.at = pool->at, .slot = id, .what = static_cast<const NodeVersion*>(nullptr)});
    }
  }
}

void addQueues(World& world, const Refusals& refusals) {
  std::vector<const Queue*> queues;
  Names names;
  for (const Queue* queue : inOrderOfTime(world.scenario->queues)) {
    const auto refused = refusals.find(queue);
    if (refused == refusals.end()) {
      queues.push_back(queue);
      continue;
    }
    world.changes.push_back(
        {.at = queue->at, .what = &addRefusal(world, "Queue", *queue, queue->name, refused->second)});
  }
  // Volcano makes these two when it starts, before any other.
  for (const char* name : {"default", "root"}) {
    const auto atStart = [&](const Queue* queue) { return queue->name == name && queue->at == Time(0); };
    if (std::ranges::any_of(queues, atStart)) continue;
    queues.insert(queues.begin(), &world.madeQueues.emplace_back(Queue{{.name = name, .created = Timestamp{}}}));
  }
  for (const Queue* queue : queues) names.push_back(queue->name);
  world.queues = sortedSet(std::move(names));

  std::vector<const QueueVersion*> current(world.queues.size());
  for (const Queue* queue : queues) {
    const QueueId id = world.queueId(queue->name);
    const QueueVersion* before = std::exchange(current[id], nullptr);
    if (!queue->removed) {
      current[id] = &world.queueVersions.emplace_back(QueueVersion{
          .spec = queue,
          .parent = queue->name == "root" ? none : world.queueId(queue->parent.empty() ? "root" : queue->parent),
          .created = before != nullptr ? before->created : creationOf(world, *queue)});
    }
    world.changes.push_back({.at = queue->at, .slot = id, .what = current[id]});
  }
}

template <class T>
Names addVersions(World& world, const std::vector<const T*>& objects) {
  Names names;
  for (const T* object : objects) names.push_back(keyOf(*object));
  names = sortedSet(std::move(names));
  for (const T* object : objects)
    world.changes.push_back({.at = object->at, .slot = indexOf(names, keyOf(*object)), .what = object});
  return names;
}

}  // namespace

void addInfrastructure(World& world, const Refusals& refusals) {
  const Scenario& scenario = *world.scenario;
  for (const Policy& policy : scenario.policies) world.changes.push_back({.at = policy.at, .what = &policy});
  addNodes(world);
  if (!schedulerNamed(scenario.scheduler).placesJobs()) addQueues(world, refusals);
  std::vector<const PriorityClass*> classes = inOrderOfTime(scenario.priorityClasses);
  for (const PriorityClass& builtIn : Admission::systemClasses()) classes.insert(classes.begin(), &builtIn);
  world.priorityClasses = addVersions(world, classes);
  world.quotas = addVersions(world, inOrderOfTime(scenario.quotas));
  world.budgets = addVersions(world, inOrderOfTime(scenario.budgets));
}

}  // namespace fairground
