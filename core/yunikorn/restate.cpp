#include "core/yunikorn/restate.h"

#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/yunikorn/config/quantities.h"
#include "core/yunikorn/placement.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

// The scenario's name for each queue that it has, or would have, by path.
class QueueNames {
 public:
  explicit QueueNames(const World& world) {
    for (const std::string& path : world.queues) ++uses_[lastPartOf(path)];
    for (const Queue& queue : world.scenario->queues) {
      if (const QueueId id = world.queueId(queue.name); id != none) given_.emplace(world.queues[id], queue.name);
    }
  }

  std::string operator()(const std::string& path) const {
    if (const auto found = given_.find(path); found != given_.end()) return found->second;
    return uses_.at(lastPartOf(path)) == 1 ? lastPartOf(path) : path.substr(path.find('.') + 1);
  }

  std::string parentOf(const std::string& path) const {
    const std::string parent = path.substr(0, path.rfind('.'));
    return parent == "root" ? "" : (*this)(parent);
  }

 private:
  static std::string lastPartOf(const std::string& path) { return path.substr(path.rfind('.') + 1); }

  std::map<std::string, int> uses_;
  std::map<std::string, std::string> given_;
};

Queue queueOf(const Quotas& quotas, std::int64_t maxApplications, Labels given) {
  const auto amounts = [](const std::optional<Labels>& written) {
    Resources resources = fromUnits(readQuantities(written.value_or(Labels{})));
    std::erase_if(resources, [](const auto& entry) { return !isSchedulable(entry.first); });
    return resources;
  };
  Queue queue;
  queue.deserved = amounts(quotas.guaranteed);
  queue.capability = amounts(quotas.max);
  queue.maxApplications = static_cast<int>(std::min<std::int64_t>(maxApplications, std::numeric_limits<int>::max()));
  const auto offset = parseInteger(valueOf(given, properties::priorityOffset)).value_or(0);
  if (offset != 0 && std::in_range<int>(offset)) {
    queue.priority = static_cast<int>(offset);
    given.erase(std::string(properties::priorityOffset));
  }
  queue.reclaimable = lowerCase(valueOf(given, properties::preemptionPolicy)) != "disabled";
  if (!queue.reclaimable) given.erase(std::string(properties::preemptionPolicy));
  queue.properties = std::move(given);
  return queue;
}

// Places applications as the rules would on an idle cluster.
class Rehearsal {
 public:
  Rehearsal(const World& world, Scenario& scenario) : world_(world), scenario_(scenario), names_(world), core_(world) {
    cluster_.queues.resize(world.queues.size());
    core_.attach(cluster_, journal_, chooser_);
    for (const Queue& queue : scenario.queues) listed_.insert(queue.name);
  }

  // The scenario's name for the queue, unless the application would be rejected.
  std::optional<std::string> queueFor(const Request& request, bool running, Time moment) {
    const Setup* inForce = &core_.catalog.setups.front();
    for (const Setup& setup : core_.catalog.setups)
      inForce = setup.at <= moment && setup.refusal.empty() ? &setup : inForce;
    if (std::exchange(core_.state->setup, inForce) != inForce) loadQueues(core_, inForce->partition.root());
    const User user{.name = request.user.name,
                    .groups = request.user.groups.empty() ? Names{request.user.name} : request.user.groups};
    try {
      const QueueId leaf = placeApplication(core_, request, user, running);
      return leaf == none ? std::nullopt : std::optional(list(leaf));
    } catch (const Crash&) {
      return std::nullopt;
    }
  }

 private:
  // A queue that a rule has made becomes one of the scenario's, with its parents.
  std::string list(QueueId id) {
    const std::string& path = world_.queues[id];
    if (id == core_.root || !listed_.insert(names_(path)).second) return names_(path);
    const QueueState& state = core_.queue(id);
    list(state.parent);
    const ChildTemplate* form = state.leaf ? core_.queue(state.parent).childTemplate : nullptr;
    Queue queue = form != nullptr ? queueOf(form->resources, form->maxApplications, form->properties) : Queue{};
    queue.name = names_(path);
    queue.parent = names_.parentOf(path);
    return scenario_.queues.emplace_back(std::move(queue)).name;
  }

  const World& world_;
  Scenario& scenario_;
  QueueNames names_;
  std::set<std::string> listed_;
  Cluster cluster_;
  Journal journal_;
  Chooser chooser_;
  Core core_;
};

// The pods of an application in one namespace become a PodGroup.
void restateApplication(const World& world, JobId job, Rehearsal& rehearsal, Scenario& scenario) {
  const JobInfo& info = world.jobs[job];
  const auto storedOf = [&](PodId pod) -> const Pod& { return *world.pods[pod].stored; };
  auto stored = info.pods() | std::views::filter([&](PodId pod) { return world.pods[pod].stored != nullptr; });
  if (stored.empty()) return;
  const PodId first =
      std::ranges::min(stored, {}, [&](PodId pod) { return std::pair(storedOf(pod).at, storedOf(pod).created); });
  const auto traitsOf = [&](PodId pod) -> const Traits& { return catalogOf(world).traits[world.pods[pod].kind->id]; };
  const Request& request = traitsOf(first).request;
  PodGroup group{static_cast<const NamespacedObject&>(storedOf(first))};
  group.name = info.name;
  group.queue = rehearsal.queueFor(request, !storedOf(first).node.empty(), group.at)
                    .value_or(request.queue.empty() ? "default" : request.queue);
  group.minMember = request.gang != nullptr ? static_cast<int>(request.gang->pods().size()) : 1;
  group.priorityClass = storedOf(first).form->spec.priorityClass;
  group.phase = nameOf(storedOf(first).node.empty() ? JobPhase::Pending : JobPhase::Running);
  std::set<std::string_view> spaces;
  std::map<const PodKind*, std::shared_ptr<PodTemplate>> forms;
  for (const PodId pod : stored) {
    group.space = storedOf(pod).space;
    if (spaces.insert(storedOf(pod).space).second) scenario.groups.push_back(group);
    auto& form = forms[world.pods[pod].kind];
    if (!form) {
      form = std::make_shared<PodTemplate>(*storedOf(pod).form);
      form->annotations[std::string(keys::group)] = info.name;
      if (traitsOf(pod).optedOut) form->annotations[std::string(keys::preemptable)] = "false";
    }
    scenario.pods[static_cast<std::size_t>(&storedOf(pod) - world.scenario->pods.data())].form = form;
  }
}

}  // namespace

PolicyGist gistOfConfig(const PartitionSpec& partition, Names& lost) {
  const auto mention = [&](bool present, std::string what) {
    if (present) lost.push_back(std::move(what));
  };
  mention(!partition.rules.empty(), "placementrules");
  mention(partition.preemption.onQuotaChange, "quotapreemptionenabled");
  mention(!partition.nodeSorting.weights.empty(), "resourceweights");
  for (const std::string& key : partition.root().properties | std::views::keys) lost.push_back(key);
  mention(partition.root().maxApplications != 0, "maxapplications");
  forEachQueue(partition.root(), [&](const QueueSpec& queue, const std::string& /*path*/) {
    const auto restricts = [](const std::string& acl) { return !acl.empty() && acl != "*"; };
    mention(restricts(queue.submitAcl) || restricts(queue.adminAcl), "ACLs");
    mention(!queue.limits.empty(), "user and group limits");
  });
  return {.reclaims = partition.preemption.betweenQueues, .packs = partition.nodeSorting.type == "binpacking"};
}

void restateQueues(const World& world, Scenario& scenario) {
  const QueueNames names(world);
  std::map<std::string, Queue> current;  // by path
  std::vector<Queue> entries;
  for (const Setup& setup : catalogOf(world).setups) {
    if (!setup.refusal.empty()) continue;
    std::map<std::string, Queue> unlisted = current;
    forEachQueue(setup.partition.root(), [&](const QueueSpec& spec, const std::string& written) {
      const std::string path = lowerCase(written);
      if (path == "root") return;
      unlisted.erase(path);
      Queue queue = queueOf(spec.resources, spec.maxApplications, spec.properties);
      queue.name = names(path);
      queue.parent = names.parentOf(path);
      if (std::ranges::count(scenario.queues, queue.name, &Queue::name) > 0 ||
          std::exchange(current[path], queue) == queue)
        return;
      entries.push_back(std::move(queue));
      entries.back().at = setup.at;
    });
    for (auto& [path, queue] : unlisted) {
      current.erase(path);
      queue.at = setup.at;
      queue.removed = true;
      entries.push_back(std::move(queue));
    }
  }
  scenario.queues.insert(scenario.queues.end(), entries.begin(), entries.end());
}

void restatePods(const World& world, Scenario& scenario) {
  Rehearsal rehearsal(world, scenario);
  for (const ControllerInfo& controller : world.controllers) {
    const std::vector<PodId>& slots = controller.crews.front().slots;
    if (slots.empty() || controller.job == none) continue;
    Job& own = scenario.jobs[static_cast<std::size_t>(controller.spec - world.scenario->jobs.data())];
    const Request& request = catalogOf(world).traits[world.pods[slots.front()].kind->id].request;
    own.queue = rehearsal.queueFor(request, false, own.at).value_or(own.queue);
  }
  for (JobId job = 0; job < world.jobs.size(); ++job) {
    const JobInfo& info = world.jobs[job];
    if (info.pods().empty() || info.controller != nullptr) continue;
    if (valueOf(world.pods[info.firstPod].kind->form->annotations, keys::group) != info.name)
      restateApplication(world, job, rehearsal, scenario);
  }
}

}  // namespace fairground::yunikorn
