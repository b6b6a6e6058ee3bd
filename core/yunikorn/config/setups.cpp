#include "core/yunikorn/config/setups.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/model/text.h"
#include "core/yunikorn/config/quantities.h"
#include "core/yunikorn/config/validation.h"

namespace fairground::yunikorn {
namespace {

using Children = std::map<std::string_view, std::vector<const Queue*>>;

// A name such as "east.ml" tells apart queues that YuniKorn knows by their paths.
std::string lastPartOf(std::string_view name) { return std::string(name.substr(name.rfind('.') + 1)); }

std::string_view parentOf(const Queue& queue) { return queue.parent.empty() ? "root" : std::string_view(queue.parent); }

void overlay(QueueSpec& spec, const Queue& queue) {
  const auto written = [](const Resources& amounts) {
    return amounts.empty() ? std::nullopt : std::optional(writeQuantities(inUnits(amounts)));
  };
  spec.place = queue.place;
  spec.resources = {.guaranteed = written(queue.deserved), .max = written(queue.capability), .place = queue.place};
  spec.maxApplications = queue.maxApplications;
  spec.properties = queue.properties;
  if (queue.priority != 0) spec.properties.emplace(properties::priorityOffset, std::to_string(queue.priority));
  if (!queue.reclaimable) spec.properties.emplace(properties::preemptionPolicy, "disabled");
}

void addChildren(QueueSpec& parent, std::string_view name, const Children& children) {
  const auto found = children.find(name);
  if (found == children.end()) return;
  std::map<std::string, std::size_t> written;
  for (const QueueSpec& spec : parent.queues) written.emplace(lowerCase(spec.name), written.size());
  std::set<std::string> removed;
  for (const Queue* queue : found->second) {
    const std::string own = lastPartOf(queue->name);
    if (queue->removed) {
      removed.insert(lowerCase(own));
      continue;
    }
    const auto known = written.find(lowerCase(own));
    QueueSpec& spec =
        known != written.end() ? parent.queues[known->second] : parent.queues.emplace_back(QueueSpec{.name = own});
    overlay(spec, *queue);
    addChildren(spec, queue->name, children);
  }
  std::erase_if(parent.queues, [&](const QueueSpec& spec) { return removed.contains(lowerCase(spec.name)); });
}

PartitionSpec partitionAt(const Scenario& scenario, const Policy& policy, Time moment) {
  PartitionSpec partition = configOf(policy).partition();
  QueueSpec& root = partition.queues.front();
  const bool onlySwitches = root.queues.empty() && partition.rules.empty();
  std::map<std::string_view, const Queue*> inForce;
  for (const Queue& queue : scenario.queues) {
    if (queue.at > moment || queue.name == "root") continue;
    const Queue*& known = inForce[queue.name];
    if (known == nullptr || queue.at > known->at) known = &queue;
  }
  // As under Volcano, a job needs no queue of its own.
  static const Queue fallback{{.name = "default"}};
  const bool wanted = std::ranges::count(scenario.jobs, "default", &Job::queue) > 0 ||
                      std::ranges::count(scenario.groups, "default", &PodGroup::queue) > 0 ||
                      std::ranges::count(scenario.queues, "default", &Queue::parent) > 0;
  if (onlySwitches && wanted) inForce.emplace(fallback.name, &fallback);
  Children children;
  for (const Queue* queue : inForce | std::views::values) children[parentOf(*queue)].push_back(queue);
  addChildren(root, "root", children);
  return partition;
}

void check(Setup& setup) {
  const bool first = setup.at == Time(0);
  try {
    for (const PartitionSpec& other : configOf(*setup.policy).partitions) {
      validate(&other == &configOf(*setup.policy).partition() ? setup.partition : other);
    }
  } catch (const InputError& error) {
    if (first) throw;
    setup.refusal = error.what();
    return;
  }
  try {
    std::ranges::for_each(setup.partition.rules, checkBuildable);
  } catch (const InputError& error) {
    (first ? setup.brokenRule : setup.refusal) = error.what();
  }
}

}  // namespace

std::vector<Setup> setupsOf(const Scenario& scenario) {
  std::set<Time> queueChanges;
  for (const Queue& queue : scenario.queues) queueChanges.insert(queue.at);
  std::set<Time> moments = queueChanges;
  for (const Policy& policy : scenario.policies) moments.insert(policy.at);
  std::vector<Setup> setups;
  for (const Time moment : moments) {
    const Policy& policy = *std::prev(std::ranges::upper_bound(scenario.policies, moment, {}, &Policy::at));
    // YuniKorn does not load the same text twice.
    if (!setups.empty() && setups.back().policy->text == policy.text && !queueChanges.contains(moment)) continue;
    check(setups.emplace_back(
        Setup{.at = moment, .policy = &policy, .partition = partitionAt(scenario, policy, moment)}));
  }
  return setups;
}

QueuePaths pathsOf(const Scenario& scenario, std::span<const Setup> setups) {
  // A leaf of the policy goes by its last part, where no other has the same.
  std::map<std::string, std::set<std::string>> byLastPart;
  std::set<std::string> whole;
  QueuePaths paths;
  for (const Setup& setup : setups) {
    forEachQueue(setup.partition.root(), [&](const QueueSpec& queue, const std::string& path) {
      byLastPart[queue.name].insert(*whole.insert(lowerCase(path)).first);
      if (path != "root") paths[path.substr(path.find('.') + 1)] = lowerCase(path);
    });
  }
  for (const auto& [name, found] : byLastPart) {
    if (found.size() == 1) paths.emplace(name, *found.begin());
  }
  std::map<std::string_view, const Queue*> first;
  for (const Queue& queue : scenario.queues) {
    const Queue*& known = first[queue.name];
    if (known == nullptr || queue.at < known->at) known = &queue;
  }
  for (const std::string_view name : first | std::views::keys) {
    std::string path;
    std::string_view above = name;
    for (std::size_t depth = 0; above != "root" && depth <= first.size(); ++depth) {
      path.insert(0, "." + lastPartOf(above));
      above = first.contains(above) ? parentOf(*first[above]) : "root";
    }
    paths[std::string(name)] = lowerCase("root" + path);
  }
  // A queue below root may be called root too, and its short names must not hide whole paths.
  std::erase_if(paths, [&](const auto& entry) { return whole.contains(entry.first); });
  return paths;
}

}  // namespace fairground::yunikorn
