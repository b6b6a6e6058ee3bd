#include "core/yunikorn/catalog.h"

#include <format>
#include <set>

#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/yunikorn/config/quantities.h"
#include "core/yunikorn/placement.h"
#include "core/yunikorn/pods.h"

namespace fairground::yunikorn {
namespace {

void addResourceNames(World& world, const Labels& quantities) {
  for (const std::string& key : quantities | std::views::keys) {
    if (world.resourceId(resourceNamed(key)) == none && world.resources.size() <= limits::resourceNames)
      world.resources.emplace_back(resourceNamed(key));
  }
}

void addConfigured(World& world, Catalog& catalog, std::set<std::string>& paths) {
  for (const Setup& setup : catalog.setups) {
    if (setup.at > setup.policy->at) world.changes.push_back({.at = setup.at, .what = setup.policy});
    if (!setup.refusal.empty()) continue;
    forEachQueue(setup.partition.root(), [&](const QueueSpec& queue, const std::string& path) {
      paths.insert(lowerCase(path));
      for (const Quotas* quotas : {&queue.resources, &queue.childTemplate.resources}) {
        for (const auto* part : {&quotas->guaranteed, &quotas->max}) addResourceNames(world, part->value_or(Labels{}));
      }
      for (const Limit& limit : queue.limits) addResourceNames(world, limit.maxResources);
      catalog.anyLimits = catalog.anyLimits || !queue.limits.empty();
    });
  }
}

void addDynamic(const Catalog& catalog, std::set<std::string>& paths) {
  paths.emplace(recoveryQueue);
  const Policy* seen = nullptr;
  for (const Setup& setup : catalog.setups) {
    if (!setup.refusal.empty() || !setup.brokenRule.empty() || std::exchange(seen, setup.policy) == setup.policy)
      continue;
    for (const PlacementRule& rule : setup.partition.rules) {
      for (const Traits& traits : catalog.traits | std::views::take(rule.create ? catalog.traits.size() : 0)) {
        std::string path = traits.ours ? lowerCase(pathProposed(rule, traits.request)) : "";
        if (std::ranges::count(path, '.') > limits::nesting)
          throw InputError(rule.place, std::format("This rule would make queues more than {} deep.", limits::nesting));
        while (path.starts_with("root.") && paths.insert(path).second) path.erase(path.rfind('.'));
      }
    }
  }
}

void addQueues(World& world, const std::set<std::string>& paths) {
  if (paths.size() > limits::queues + 2)
    throw InputError({}, std::format("That makes {} queues, and the limit is {}.", paths.size() - 2, limits::queues));
  world.queues.assign(paths.begin(), paths.end());
  std::ranges::sort(world.queues, naturalLess);
  // One version each, at the position of its id. The engine says which exist.
  for (const std::string& path : world.queues) {
    const QueueId parent = path == "root" ? none : indexOf(world.queues, path.substr(0, path.rfind('.')));
    world.queueVersions.push_back({.spec = &world.madeQueues.emplace_back(Queue{{.name = path}}), .parent = parent});
  }
}

}  // namespace

void completeWorld(World& world) {
  const auto catalog = std::make_shared<Catalog>();
  catalog->setups = setupsOf(*world.scenario);
  const QueuePaths aliases = pathsOf(*world.scenario, catalog->setups);
  describePods(world, *catalog, aliases);

  std::set<std::string> paths;
  addConfigured(world, *catalog, paths);
  addDynamic(*catalog, paths);
  addQueues(world, paths);
  for (const auto& [name, path] : aliases) world.queueAliases[name] = indexOf(world.queues, path);
  for (GroupVersion& group : world.groupVersions) group.queue = world.queueId(lowerCase(group.spec->queue));
  world.schedulerData = std::shared_ptr<const Catalog>(catalog);
}

}  // namespace fairground::yunikorn
