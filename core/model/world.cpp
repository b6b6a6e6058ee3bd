#include "core/model/world.h"

#include <algorithm>

#include "core/model/text.h"

namespace fairground {

Id indexOf(const Names& sorted, std::string_view name) {
  const auto found = std::ranges::lower_bound(sorted, name, naturalLess);
  return found != sorted.end() && *found == name ? static_cast<Id>(found - sorted.begin()) : none;
}

ResourceId World::resourceId(std::string_view name) const {
  const auto found = std::ranges::find(resources, name);
  return found == resources.end() ? none : static_cast<ResourceId>(found - resources.begin());
}

Amounts World::amountsOf(const Resources& named) const {
  Amounts amounts;
  for (const auto& [name, amount] : named) {
    if (const ResourceId id = resourceId(name); id != none) amounts.at(id) = static_cast<double>(amount);
  }
  return amounts;
}

QueueId World::queueId(std::string_view name) const {
  const auto alias = queueAliases.find(name);
  return alias != queueAliases.end() ? alias->second : indexOf(queues, name);
}

NodeId World::nodeId(std::string_view name) const {
  const auto found = nodeIds.find(name);
  return found != nodeIds.end() ? found->second : none;
}

JobId World::jobId(std::string_view name) const {
  JobId found = none;
  for (JobId job = 0; job < jobs.size(); ++job) {
    if (name.contains('/') ? jobKey(job) != name : jobs[job].name != name) continue;
    if (found == none || jobs[job].space == "default") found = job;
  }
  return found;
}

}  // namespace fairground
