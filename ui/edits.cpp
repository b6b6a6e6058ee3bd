#include "ui/edits.h"

#include <format>
#include <set>

#include "core/model/text.h"

namespace fairground::ui {

void checkNewName(const Names& taken, const std::string& name) {
  if (name.empty()) throw InputError({}, "It needs a name.");
  if (std::ranges::count(taken, name) > 0) throw InputError({}, std::format("{} is taken.", inQuotes(name)));
}

void renameQueue(Scenario& scenario, const std::string& from, const std::string& to) {
  if (from == to) return;
  checkNewName(namesOf(scenario.queues), to);
  checkNewName({"root"}, to);
  const auto follow = [&](auto& users, auto member) {
    for (auto& user : users) {
      if (user.*member == from) user.*member = to;
    }
  };
  follow(scenario.queues, &Queue::name);
  follow(scenario.queues, &Queue::parent);
  follow(scenario.jobs, &Job::queue);
  follow(scenario.groups, &PodGroup::queue);
  follow(scenario.expectations, &Expectation::queue);
}

void renameJob(Scenario& scenario, std::size_t index, const std::string& to) {
  Job& job = scenario.jobs[index];
  if (job.name == to) return;
  checkNewName(namesOf(scenario.jobs), to);
  for (Expectation& expectation : scenario.expectations) {
    if (expectation.job == job.name) expectation.job = to;
  }
  job.name = to;
}

void removeQueue(Scenario& scenario, const std::string& name) {
  const auto jobs = std::ranges::count(scenario.jobs, name, &Job::queue) +
                    std::ranges::count(scenario.groups, name, &PodGroup::queue);
  if (jobs > 0 && name != "default") {
    throw InputError({}, std::format("{} still has {}.", name, counted(jobs, "job")),
                     "Move or remove them first, under Jobs.");
  }
  const std::string parent = entryAt(scenario.queues, name, Time(0))->parent;
  std::erase_if(scenario.queues, [&](const Queue& queue) { return queue.name == name; });
  std::erase_if(scenario.expectations, [&](const Expectation& expectation) { return expectation.queue == name; });
  for (Queue& queue : scenario.queues) {
    if (queue.parent == name) queue.parent = parent;
  }
}

void removeJob(Scenario& scenario, std::size_t index) {
  const Job& job = scenario.jobs[index];
  std::erase_if(scenario.expectations,
                [&](const Expectation& about) { return about.job == job.name || about.job == keyOf(job); });
  scenario.jobs.erase(scenario.jobs.begin() + static_cast<std::ptrdiff_t>(index));
}

Names policyLeavesOf(const World& world) {
  std::set<QueueId> others{world.queueId("root"), world.queueId("default")};
  for (const Queue& queue : world.scenario->queues) others.insert(world.queueId(queue.name));
  for (const QueueVersion& queue : world.queueVersions) others.insert(queue.parent);
  Names leaves;
  for (QueueId id = 0; id < world.queues.size(); ++id) {
    if (!others.contains(id) && !world.queues[id].contains('@')) leaves.push_back(world.queues[id]);
  }
  return leaves;
}

void setPolicyFrom(Scenario& scenario, Time moment, Policy policy) {
  policy.at = moment;
  std::erase_if(scenario.policies, [&](const Policy& other) { return other.at == moment; });
  scenario.policies.insert(std::ranges::upper_bound(scenario.policies, moment, {}, &Policy::at), std::move(policy));
}

const Policy& policyAt(const Scenario& scenario, Time moment) {
  return *std::prev(std::ranges::upper_bound(scenario.policies, moment, {}, &Policy::at));
}

std::string freshName(const Names& taken, std::string_view stem, bool lettered) {
  const std::set<std::string_view> names(taken.begin(), taken.end());
  for (int i = 0;; ++i) {
    std::string name =
        lettered && i < 26 ? std::format("{}-{}", stem, static_cast<char>('a' + i)) : std::format("{}-{}", stem, i + 1);
    if (!names.contains(name)) return name;
  }
}

}  // namespace fairground::ui
