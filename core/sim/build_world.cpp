#include "core/sim/build_world.h"

#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>

#include "core/kube/requests.h"
#include "core/model/limits.h"
#include "core/sim/schedulers.h"
#include "core/sim/world_parts.h"

namespace fairground {
namespace {

// Kinds share a shape if their specs are equal. Equal requests narrow the search.
void assignShapes(World& world) {
  constexpr std::size_t mostCompared = 8;
  std::unordered_map<std::uint64_t, std::vector<const PodKind*>> byRequest;
  for (PodKind& kind : world.kinds) {
    std::uint64_t hash = 0;
    for (const ResourceId id : kind.request.named())
      hash = mix(hash + id, static_cast<std::uint64_t>(kind.request[id]));
    auto& known = byRequest[hash];
    auto recent = known | std::views::reverse | std::views::take(mostCompared);
    const auto twin =
        std::ranges::find(recent, kind.form->spec, [](const PodKind* other) -> auto& { return other->form->spec; });
    kind.shape = twin != recent.end() ? (*twin)->shape : kind.id;
    if (kind.shape == kind.id) known.push_back(&kind);
  }
}

}  // namespace

std::optional<Timestamp> newestCreation(const Scenario& scenario) {
  std::optional<Timestamp> newest;
  const auto consider = [&](const auto&... lists) {
    const auto each = [&](const Object& object) {
      if (object.at == Time(0) && object.created > newest) newest = object.created;
    };
    (std::ranges::for_each(lists, each), ...);
  };
  consider(scenario.nodes, scenario.queues, scenario.jobs, scenario.priorityClasses, scenario.groups, scenario.pods,
           scenario.quotas, scenario.budgets);
  return newest;
}

const Refusal& addRefusal(World& world, std::string_view kind, const Object& object, const std::string& key,
                          const std::string& why) {
  world.notes.push_back({.kind = "warning",
                         .object = std::format("{} {}", kind, key),
                         .field = "refused at " + formatDuration(object.at),
                         .message = why});
  return world.refusals.emplace_back(std::format("Admission refuses the {} {}. {}", kind, object.name, why));
}

void addResources(World& world) {
  std::vector<Resources> requests;
  requests.reserve(world.kinds.size());
  for (const PodKind& kind : world.kinds) requests.push_back(kube::podRequest(kind.form->spec));
  const Names wanted = std::exchange(world.resources, {"cpu", "memory", "pods"});
  std::set<std::string_view> others(wanted.begin(), wanted.end());
  for (const std::string& name : world.resources) others.erase(name);
  const auto collect = [&](const Resources& named) {
    for (const std::string& name : named | std::views::keys) {
      if (isSchedulable(name) && world.resourceId(name) == none) others.insert(name);
    }
  };
  std::ranges::for_each(requests, collect);
  for (const Node& node : world.scenario->nodes) collect(node.size);
  for (const Queue& queue : world.scenario->queues) {
    for (const auto* named : {&queue.guarantee, &queue.deserved, &queue.capability}) collect(*named);
  }
  for (const GroupVersion& group : world.groupVersions) {
    if (const auto& named = group.spec->minResources) collect(*named);
  }
  world.resources.insert(world.resources.end(), others.begin(), others.end());
  if (world.resources.size() > limits::resourceNames) {
    throw InputError({}, std::format("The input names {} resources, and the limit is {}.", world.resources.size(),
                                     limits::resourceNames));
  }

  for (PodKind& kind : world.kinds) {
    kind.request = world.amountsOf(requests[kind.id]);
    kind.request.at(podSlots) += 1;
  }
  for (NodeVersion& node : world.nodeVersions) {
    node.size = world.amountsOf(node.spec->size);
    if (!node.spec->created && !node.size.has(podSlots)) node.size.at(podSlots) = 110;  // the kubelet's default
  }
  for (QueueVersion& queue : world.queueVersions) {
    queue.guarantee = world.amountsOf(queue.spec->guarantee);
    queue.deserved = world.amountsOf(queue.spec->deserved);
    queue.capability = world.amountsOf(queue.spec->capability);
  }
  for (GroupVersion& group : world.groupVersions) {
    if (const auto& named = group.spec->minResources) group.minResources = world.amountsOf(*named);
  }
}

std::shared_ptr<const World> buildWorld(std::shared_ptr<const Scenario> scenario) {
  validate(*scenario);
  auto world = std::make_shared<World>();
  world->start = std::max(scenario->now, newestCreation(*scenario))
                     .value_or(std::chrono::sys_days(std::chrono::year(2026) / 1 / 1));
  world->scenario = std::move(scenario);
  const Refusals refusals = findRefusals(*world->scenario);
  addInfrastructure(*world, refusals);
  addWorkload(*world, refusals);
  schedulerNamed(world->scenario->scheduler).complete(*world);
  addResources(*world);
  assignShapes(*world);
  // Within a moment: by kind, as Change lists them, and then by name, so that the order of the input never shows.
  std::ranges::stable_sort(
      world->changes, {}, [](const Change& change) { return std::tuple(change.at, change.what.index(), change.slot); });

  std::ranges::move(schedulerNamed(world->scenario->scheduler).review(*world), std::back_inserter(world->notes));
  world->notes.insert(world->notes.end(), world->scenario->notes.begin(), world->scenario->notes.end());
  std::ranges::sort(world->notes);
  world->notes.erase(std::ranges::unique(world->notes).begin(), world->notes.end());
  return world;
}

}  // namespace fairground
