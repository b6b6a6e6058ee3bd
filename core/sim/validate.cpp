#include <algorithm>
#include <format>
#include <set>

#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"
#include "core/sim/world_parts.h"

namespace fairground {
namespace {

template <class T>
void refuseTwins(const std::vector<T>& objects, std::string_view kind) {
  std::vector<std::pair<std::string, const T*>> keyed;
  keyed.reserve(objects.size());
  for (const T& object : objects) {
    if (object.name.empty())
      throw InputError(object.place, std::format("This {} has no name.", kind), "Give it a \"name\".");
    if constexpr (std::is_same_v<T, Job>) {
      keyed.emplace_back(identityOf(object), &object);
    } else {
      keyed.emplace_back(keyOf(object), &object);
    }
  }
  const auto identity = [](const auto& entry) { return std::tie(entry.first, entry.second->at); };
  std::ranges::stable_sort(keyed, {}, identity);
  if (const auto twin = std::ranges::adjacent_find(keyed, {}, identity); twin != keyed.end()) {
    const Place& first = twin->second->place;
    throw InputError(std::next(twin)->second->place,
                     std::format("There is already a {} {}{}.", kind, inQuotes(twin->second->name),
                                 first.line > 0 ? std::format(", at {}:{}", first.file, first.line) : ""),
                     "Rename one, or give this one a later time.");
  }
}

void checkLimit(std::int64_t count, std::int64_t limit, std::string_view things, const Place& place) {
  if (count > limit)
    throw InputError(place, std::format("That makes {} {}, and the limit is {}.", count, things, limit));
}

void checkSizes(const Scenario& scenario) {
  std::int64_t nodes = 0;
  for (const Node& node : scenario.nodes)
    checkLimit(nodes += node.count.value_or(1), limits::nodes, "nodes", node.place);
  std::int64_t pods = 0;
  for (const Pod& pod : scenario.pods) checkLimit(++pods, limits::pods, "pods", pod.place);
  // A stored workload counts its own.
  pods -= std::ranges::count_if(scenario.pods, [](const Pod& pod) { return !pod.form->owners.empty(); });
  for (const Job& job : scenario.jobs) checkLimit(pods += job.podCount(), limits::pods, "pods", job.place);
  std::int64_t queues = 0;
  for (const Queue& queue : scenario.queues) checkLimit(++queues, limits::queues, "queues", queue.place);
}

class QueueNames {
 public:
  explicit QueueNames(const Scenario& scenario) {
    for (const Queue& queue : scenario.queues) names_.insert(queue.name);
  }

  void require(const std::string& name, const Object& user) const {
    if (names_.contains(name)) return;
    const std::vector<std::string_view> known(names_.begin(), names_.end());
    throw InputError(user.place, std::format("{} names the queue {}, which does not exist.", user.name, inQuotes(name)),
                     suggest(name, known));
  }

 private:
  std::set<std::string_view> names_{"root", "default"};
};

// What admission would refuse is refused when it is applied, and not here.
void checkJob(const Job& job, const QueueNames* queues) {
  if (job.deleteAt && job.deleteAt <= job.at)
    throw InputError(job.place, job.name + " is deleted before it arrives.", "Make \"deleteAt\" later than \"at\".");
  if (!job.kind.empty() && !job.created) return;
  if (queues != nullptr && !job.created) queues->require(job.queue, job);
  if (const std::string fault = shapeFault(job); !fault.empty()) throw InputError(job.place, fault);
}

// Only for queues that no API server has stored: those are taken as they are.
void checkParents(const Scenario& scenario, const QueueNames& names) {
  std::map<std::string_view, std::string_view> parents;
  std::vector<const Queue*> inOrder;
  for (const Queue& queue : scenario.queues) inOrder.push_back(&queue);
  std::ranges::stable_sort(inOrder, {}, &Queue::at);
  for (const Queue* queue : inOrder) {
    parents[queue->name] = queue->parent;
    if (queue->created || queue->admission || queue->parent.empty()) continue;
    names.require(queue->parent, *queue);
    int depth = 0;
    for (auto above = parents.find(queue->parent); above != parents.end(); above = parents.find(above->second)) {
      if (above->first == queue->name || ++depth > limits::nesting) {
        throw InputError(
            queue->place,
            std::format("The parents of {} lead in a circle, or more than {} deep.", queue->name, limits::nesting),
            "Give it another parent.");
      }
    }
  }
}

void checkRunSettings(const Scenario& scenario) {
  const Scheduler& scheduler = schedulerNamed(scenario.scheduler);
  if (scenario.policies.empty() || scenario.policies.front().at != Time(0)) {
    throw InputError({}, "No scheduler configuration is in force at the start.", "Add one without a time.");
  }
  std::vector<std::string_view> variants;
  for (const Choice& variant : scheduler.variants()) variants.push_back(variant.name);
  for (const std::string& variant : scenario.variants) {
    if (std::ranges::count(variants, variant) == 0) {
      throw InputError({}, std::format("There is no variant {}.", inQuotes(variant)), suggest(variant, variants));
    }
  }
  if (!Luck::parseScript(scenario.ties)) {
    throw InputError({}, std::format("The tie-breaks {} cannot be read.", inQuotes(scenario.ties)),
                     "Copy them whole from --outcomes.");
  }
}

}  // namespace

void validate(const Scenario& scenario) {
  checkRunSettings(scenario);
  checkSizes(scenario);
  refuseTwins(scenario.nodes, "node");
  refuseTwins(scenario.queues, "queue");
  refuseTwins(scenario.jobs, "job");
  refuseTwins(scenario.priorityClasses, "PriorityClass");
  refuseTwins(scenario.groups, "PodGroup");
  refuseTwins(scenario.pods, "Pod");
  refuseTwins(scenario.quotas, "ResourceQuota");
  refuseTwins(scenario.budgets, "PodDisruptionBudget");
  const QueueNames queues(scenario);
  checkParents(scenario, queues);
  const bool anyQueue = schedulerNamed(scenario.scheduler).placesJobs();
  for (const Job& job : scenario.jobs) checkJob(job, anyQueue ? nullptr : &queues);
}

}  // namespace fairground
