#include "core/analysis/fix/remedies.h"

#include <cmath>
#include <format>
#include <set>

#include "core/analysis/answer.h"
#include "core/kube/filters.h"
#include "core/kube/requests.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

using Kind = Remedy::Kind;
constexpr std::size_t mostRivals = 5;

std::string listed(const Resources& amounts) {
  Names parts;
  for (const auto& [name, amount] : amounts) parts.push_back(formatAmount(name, static_cast<double>(amount)));
  return join(parts, ", ");
}

// A job's objects, by what identifies them in any edited copy of its scenario.
struct JobParts {
  std::set<std::string> workloads;
  std::set<std::string> pods;
  std::string group;

  JobParts(const Scene& scene, JobId job) : group(keyOf(*scene.cluster().jobs[job].group->spec)) {
    for (const PodId id : scene.world.jobs[job].pods()) {
      const PodInfo& pod = scene.world.pods[id];
      if (pod.controller != none) workloads.insert(identityOf(*scene.world.controllers[pod.controller].spec));
      if (pod.stored != nullptr) pods.insert(keyOf(*pod.stored));
    }
  }

  void change(Scenario& scenario, const std::function<void(Job&)>& ofJob,
              const std::function<void(PodTemplate&)>& ofPod) const {
    for (Job& job : scenario.jobs) {
      if (workloads.contains(identityOf(job))) ofJob(job);
    }
    for (Pod& pod : scenario.pods) {
      if (pods.empty() || !pods.contains(keyOf(pod))) continue;
      auto form = std::make_shared<PodTemplate>(*pod.form);
      ofPod(*form);
      pod.form = std::move(form);
    }
  }
};

class Proposer {
 public:
  Proposer(const Scene& scene, JobId job)
      : scene_(scene),
        world_(scene.world),
        scheduler_(schedulerNamed(world_.scenario->scheduler)),
        job_(job),
        name_(world_.jobs[job].name),
        fields_(scheduler_.queueFields(*scene.cluster().policy)) {
    for (const PodId pod : world_.jobs[job].pods()) {
      if (lacksRoom(pod)) wants_ += world_.pods[pod].kind->request;
    }
    wants_.drop(podSlots);
    Scenario restated{.queues = world_.scenario->queues};
    scheduler_.restateQueues(world_, restated);
    queues_ = std::make_shared<const std::vector<Queue>>(std::move(restated.queues));
    for (const JobId other : scene.cluster().liveJobs) {
      const JobPhase phase = scene.cluster().jobs[other].phase;
      if (other != job && scene.cluster().jobs[other].active() && phase != JobPhase::Pending) rivals_.push_back(other);
    }
    // Those that hold or book most of what it wants, for their size.
    std::ranges::stable_sort(rivals_, std::greater{}, [&](JobId other) {
      const Amounts held = scene.standings[other].uses + scene.standings[other].wants;
      double part = 0;
      for (const ResourceId resource : wants_.positive()) part += std::min(1.0, held[resource] / wants_[resource]);
      return part;
    });
    rivals_.resize(std::min(rivals_.size(), mostRivals));
  }

  std::vector<Remedy> run() {
    for (PolicyEdit& edit : scheduler_.policyEdits(*scene_.cluster().policy)) {
      add(Kind::Policy, edit.title, edit.slot,
          [scheduler = &scheduler_, change = std::move(edit.apply)](Scenario& scenario) {
            editPolicies(*scheduler, scenario, change);
          });
    }
    proposeForQueues();
    proposeForQuotas();
    proposeForOwnJob();
    for (const JobId rival : rivals_) proposeForRival(rival);
    proposeNodes();
    std::ranges::stable_sort(remedies_, {}, &Remedy::kind);
    return std::move(remedies_);
  }

 private:
  void add(Kind kind, std::string title, std::string slot, std::function<void(Scenario&)> apply) {
    if (std::ranges::count(remedies_, title, &Remedy::title) > 0) return;
    remedies_.push_back({.kind = kind, .title = std::move(title), .slot = std::move(slot), .apply = std::move(apply)});
  }

  // A pod that has been evicted will wait once it is gone.
  bool lacksRoom(PodId pod) const {
    const PodLook look = lookInJob(scene_.cluster(), pod);
    return look == PodLook::Waiting || look == PodLook::Terminating;
  }

  bool heeds(std::string_view field) const { return std::ranges::count(fields_, field) > 0; }

  std::string_view titleOf(std::string_view field) const {
    return field == "deserved"     ? scheduler_.vocabulary().deserved
           : field == "capability" ? scheduler_.vocabulary().capability
                                   : field;
  }

  // As it stands. A queue that the scheduler makes by itself has the defaults.
  Queue specOf(QueueId id) const {
    Queue spec{{.name = world_.queues[id]}};
    for (const Queue& queue : *queues_) {
      if (world_.queueId(queue.name) == id && queue.at <= scene_.time) spec = queue;
    }
    return spec;
  }

  // Queues that only the policy defines are listed in the scenario first.
  std::function<void(Scenario&)> changing(const Queue& spec, std::function<void(Queue&)> change) const {
    return [all = queues_, listedBefore = world_.scenario->queues.size(), spec,
            change = std::move(change)](Scenario& scenario) {
      if (scenario.queues.size() == listedBefore && all->size() > listedBefore) scenario.queues = *all;
      if (std::ranges::count(scenario.queues, spec.name, &Queue::name) == 0) scenario.queues.push_back(spec);
      for (Queue& queue : scenario.queues) {
        if (queue.name == spec.name) change(queue);
      }
    };
  }

  template <class Member>
  void set(const Queue& spec, std::string_view field, Member Queue::* member, Member value, std::string_view shown) {
    if (!heeds(field) || spec.*member == value) return;
    add(Kind::Queue, std::format("Set the {} of {} to {}", titleOf(field), spec.name, shown),
        spec.name + std::string(field),
        changing(spec, [member, value = std::move(value)](Queue& queue) { queue.*member = value; }));
  }

  // Enough for what the queue holds and what waits there. `onlyNamed` leaves alone what the field does not limit.
  Resources enoughFor(QueueId queue, Resources field, const Amounts& more, bool onlyNamed) const {
    const Amounts needs = scene_.useOf(queue) + more;
    for (const ResourceId resource : more.positive().without(podSlots)) {
      const std::string& name = world_.resources[resource];
      if (field.contains(name) || !onlyNamed)
        field[name] = std::max(amountOf(field, name), static_cast<Amount>(std::min(std::ceil(needs[resource]), 9e18)));
    }
    return field;
  }

  void proposeForOwnQueue(QueueId id) {
    const Queue spec = specOf(id);
    Amounts booked = wants_;
    for (const JobId other : scene_.cluster().liveJobs) {
      if (other != job_ && isWithin(scene_.cluster(), scene_.queueOf(other), id))
        booked += scene_.standings[other].wants;
    }
    const GroupVersion& group = *scene_.cluster().jobs[job_].group;
    for (const Amounts& more : {wants_, booked, wants_ + group.minResources, booked + group.minResources}) {
      const Resources capability = enoughFor(id, spec.capability, more, true);
      set(spec, "capability", &Queue::capability, capability, listed(capability));
    }
    for (const Amounts& more : {wants_, booked}) {
      const Resources deserved = enoughFor(id, spec.deserved, more, false);
      set(spec, "deserved", &Queue::deserved, deserved, listed(deserved));
    }
    for (const int factor : {2, 10}) {
      const auto weight = static_cast<int>(std::clamp<std::int64_t>(std::int64_t{spec.weight} * factor, 1, 65535));
      set(spec, "weight", &Queue::weight, weight, std::to_string(weight));
    }
    int highest = 0;
    for (const Queue& queue : *queues_) highest = std::max(highest, std::min(queue.priority, 1'000'000));
    set(spec, "priority", &Queue::priority, highest + 10, std::to_string(highest + 10));
    set(spec, "state", &Queue::state, std::string("Open"), "Open");
    if (spec.maxApplications > 0) set(spec, "maxApplications", &Queue::maxApplications, 0, "no limit");
  }

  void proposeForQueues() {
    const QueueId own = scene_.queueOf(job_);
    if (own == none && !scheduler_.placesJobs()) {
      const Queue missing{{.name = scene_.cluster().jobs[job_].group->spec->queue}};
      add(Kind::Queue, "Create the queue " + missing.name, missing.name, changing(missing, [](Queue&) {}));
    }
    int depth = 0;
    for (QueueId id = own;
         id != none && scene_.cluster().queues[id] != nullptr && world_.queues[id] != "root" && depth++ < 8;
         id = scene_.cluster().queues[id]->parent)
      proposeForOwnQueue(id);
    for (const JobId rival : rivals_) {
      const QueueId id = scene_.queueOf(rival);
      if (id == own || id == none) continue;
      const Queue spec = specOf(id);
      set(spec, "reclaimable", &Queue::reclaimable, true, "true");
      set(spec, "guarantee", &Queue::guarantee, {}, "none");
      // What it would be left with.
      Resources left;
      const Amounts use = scene_.useOf(id);
      for (const ResourceId resource : wants_.positive() & use.positive())
        left[world_.resources[resource]] = static_cast<Amount>(std::clamp(use[resource] - wants_[resource], 0.0, 9e18));
      Resources deserved = spec.deserved;
      for (auto& [name, amount] : deserved) amount = left.contains(name) ? std::min(amount, left[name]) : amount;
      set(spec, "deserved", &Queue::deserved, deserved, listed(deserved));
    }
  }

  void proposeForQuotas() {
    for (std::size_t i = 0; i < scene_.cluster().quotas.size(); ++i) {
      const Quota* quota = scene_.cluster().quotas[i];
      if (quota == nullptr || quota->space != world_.jobs[job_].space) continue;
      Resources needs = scene_.cluster().quotaUsed[i];
      for (const PodId pod : world_.jobs[job_].pods()) {
        if (scene_.cluster().wanted[pod] && scene_.cluster().pods[pod].phase == PodPhase::Absent)
          fairground::add(needs, kube::quotaUsage(world_.pods[pod].kind->form->spec));
      }
      std::erase_if(needs, [&](const auto& need) {
        return !quota->hard.contains(need.first) || need.second <= amountOf(quota->hard, need.first);
      });
      if (needs.empty()) continue;
      add(Kind::Queue, std::format("Raise the ResourceQuota {} to {}", quota->name, listed(needs)), keyOf(*quota),
          [key = keyOf(*quota), needs](Scenario& scenario) {
            for (Quota& own : scenario.quotas) {
              for (const auto& [name, amount] : keyOf(own) == key ? needs : Resources{}) own.hard[name] = amount;
            }
          });
    }
  }

  void proposeForOwnJob() {
    const JobParts parts(scene_, job_);
    int highest = 0;
    bool mayPreempt = true;
    for (const PodKind& kind : world_.kinds) {
      if (const int priority = kind.form->spec.priority.value_or(0); priority < 1'000'000'000)
        highest = std::max(highest, priority);
    }
    for (const PodId pod : world_.jobs[job_].pods())
      mayPreempt = mayPreempt && world_.pods[pod].kind->form->spec.preemptionPolicy != "Never";
    const PriorityClass raised{{.name = std::format("priority-{}", highest + 1)}, highest + 1};
    add(Kind::Job, std::format("Give {} the priority {}", name_, raised.value), "priority",
        [parts, raised](Scenario& scenario) {
          if (std::ranges::count(scenario.priorityClasses, raised.name, &PriorityClass::name) == 0)
            scenario.priorityClasses.push_back(raised);
          for (PodGroup& group : scenario.groups)
            group.priorityClass = keyOf(group) == parts.group ? raised.name : group.priorityClass;
          const auto raise = [&](PodSpec& spec) {
            std::tie(spec.priorityClass, spec.priority) = std::pair(raised.name, raised.value);
          };
          parts.change(
              scenario,
              [&](Job& job) {
                job.priority.reset();
                job.priorityClass = raised.name;
                for (Role& role : job.roles) raise(role.spec);
              },
              [&](PodTemplate& form) { raise(form.spec); });
        });
    if (!mayPreempt) {
      add(Kind::Job, std::format("Let {} evict others", name_), "preempts", [parts](Scenario& scenario) {
        const auto allow = [](PodSpec& spec) { spec.preemptionPolicy = "PreemptLowerPriority"; };
        parts.change(
            scenario,
            [&](Job& job) {
              job.preempts = true;
              for (Role& role : job.roles) allow(role.spec);
            },
            [&](PodTemplate& form) { allow(form.spec); });
      });
    }
    const auto inOrder = [&](const Job& job) { return job.inOrder && parts.workloads.contains(identityOf(job)); };
    if (std::ranges::none_of(world_.scenario->jobs, inOrder)) return;
    add(Kind::Job, std::format("Make {} again with podManagementPolicy: Parallel", name_), "order",
        [parts](Scenario& scenario) {
          parts.change(scenario, [](Job& job) { job.inOrder = false; }, [](PodTemplate&) {});
        });
  }

  void proposeForRival(JobId rival) {
    const JobParts parts(scene_, rival);
    const std::string name = world_.jobs[rival].name == name_ ? world_.jobKey(rival) : world_.jobs[rival].name;
    if (!std::ranges::all_of(world_.jobs[rival].pods(),
                             [&](PodId pod) { return world_.pods[pod].kind->preemptable; })) {
      add(Kind::Job, std::format("Let the pods of {} be evicted", name), "preemptable " + name,
          [parts](Scenario& scenario) {
            parts.change(
                scenario,
                [](Job& job) {
                  job.preemptable = true;
                  for (Role& role : job.roles) role.preemptable.reset();
                },
                [](PodTemplate& form) { form.annotations[std::string(keys::preemptable)] = "true"; });
          });
    }
    add(Kind::Deletion, "Delete " + name, "delete " + name, [parts, key = world_.jobKey(rival)](Scenario& scenario) {
      std::erase_if(scenario.jobs, [&](const Job& job) { return parts.workloads.contains(identityOf(job)); });
      std::erase_if(scenario.pods, [&](const Pod& pod) { return parts.pods.contains(keyOf(pod)); });
      std::erase_if(scenario.groups, [&](const PodGroup& group) { return keyOf(group) == parts.group; });
      std::erase_if(scenario.expectations, [&](const Expectation& expectation) {
        return key == expectation.job || key.ends_with("/" + expectation.job);
      });
      // What they counted for in a quota goes with them.
      for (Quota& quota : scenario.quotas) quota.used.reset();
    });
  }

  // Like the first node that its largest waiting pod could use, and large enough for that pod.
  void proposeNodes() {
    Amounts largest;
    const PodSpec* spec = nullptr;
    for (const PodId pod : world_.jobs[job_].pods()) {
      if (!lacksRoom(pod)) continue;
      const PodKind& kind = *world_.pods[pod].kind;
      spec = &kind.form->spec;
      for (const ResourceId resource : kind.request.positive())
        largest.at(resource) = std::max(largest[resource], kind.request[resource]);
    }
    if (spec == nullptr) return;
    Node added{.labels = spec->nodeSelector};
    double best = -1;
    for (const NodeVersion* node : scene_.cluster().nodes) {
      if (node == nullptr || kube::checkNodeAffinity(*spec, *node) != nullptr ||
          kube::checkTaints(*spec, *node) != nullptr)
        continue;
      double part = 0;
      for (const ResourceId resource : largest.positive())
        part += std::min(1.0, node->size[resource] / largest[resource]);
      if (part <= best) continue;
      best = part;
      added = {.size = node->spec->size, .labels = node->spec->labels, .taints = node->spec->taints};
    }
    added.labels.erase(std::string(keys::hostname));
    Amounts everyone = scene_.standings[job_].waiting > 0 ? Amounts{} : wants_;
    for (const Standing& standing : scene_.standings) everyone += standing.wants;
    for (const ResourceId resource : largest.positive().without(podSlots)) {
      Amount& size = added.size[world_.resources[resource]];
      size = std::max(size, static_cast<Amount>(std::min(largest[resource], 9e18)));
    }
    added.size.erase("pods");
    for (added.name = "added"; world_.nodeId(added.name + "-0") != none;) added.name += "-more";
    // Others that wait may take the new room first.
    for (const Amounts& demand : {wants_, everyone, everyone * 2}) {
      double count = 1;
      for (const ResourceId resource : largest.positive().without(podSlots)) {
        const double each =
            std::floor(static_cast<double>(amountOf(added.size, world_.resources[resource])) / largest[resource]);
        count = std::max(count, std::ceil(demand[resource] / largest[resource] / each));
      }
      added.count = static_cast<int>(std::min(count, 1000.0));
      add(Kind::Capacity, std::format("Add {} with {}", counted(added.count.value_or(1), "node"), listed(added.size)),
          "nodes", [added](Scenario& scenario) { scenario.nodes.push_back(added); });
    }
  }

  const Scene& scene_;
  const World& world_;
  const Scheduler& scheduler_;
  JobId job_;
  std::string name_;
  Amounts wants_;
  std::vector<std::string_view> fields_;
  std::shared_ptr<const std::vector<Queue>> queues_;
  std::vector<JobId> rivals_;
  std::vector<Remedy> remedies_;
};

}  // namespace

std::vector<Remedy> remediesFor(const Scene& scene, JobId job) { return Proposer(scene, job).run(); }

}  // namespace fairground
