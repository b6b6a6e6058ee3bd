#include "core/sim/refusals.h"

#include <format>
#include <ranges>

#include "core/kube/validation.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/admission.h"
#include "core/sim/queue_admission.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

std::string orderFault(const Job& job) {
  std::map<std::string_view, std::size_t> unmet;
  std::multimap<std::string_view, std::string_view> followers;
  std::vector<std::string_view> started;
  for (const Role& role : job.roles) {
    unmet[role.name] = role.after.size();
    for (const std::string& earlier : role.after) followers.emplace(earlier, role.name);
    if (role.after.empty()) started.push_back(role.name);
  }
  for (std::size_t i = 0; i < started.size(); ++i) {
    for (auto [next, end] = followers.equal_range(started[i]); next != end; ++next) {
      if (--unmet[next->second] == 0) started.push_back(next->second);
    }
  }
  if (started.size() == job.roles.size()) return "";
  return std::format("The roles of {} wait for each other, or for one that does not exist.", job.name);
}

// Volcano v1.15.1, pkg/webhooks/admission/jobs/validate/admit_job.go, and Kubernetes' rules for a template.
std::string workloadRefusal(const Job& job) {
  constexpr std::size_t longestPodName = 63;
  if (!job.refused.empty()) return job.refused;
  for (std::string why : {kube::nameRefusal(job.name), shapeFault(job)}) {
    if (!why.empty()) return why;
  }
  const Operator by = job.behaviour().by;
  for (const Role& role : job.allRoles()) {
    std::string why = by == Operator::Volcano || by == Operator::Kubernetes ? kube::specRefusal(role.spec) : "";
    if (why.empty() && by == Operator::Volcano) why = kube::nameRefusal(role.name);
    if (!why.empty()) return why;
    if (by == Operator::Volcano && job.name.size() + role.name.size() + 3 > longestPodName)
      return std::format("The names of its pods would be longer than {} characters.", longestPodName);
  }
  return "";
}

class Gate {
 public:
  explicit Gate(const Scenario& scenario) : scenario_(scenario), admission_(scenario) {}

  Refusals run() {
    for (const Pod& pod : scenario_.pods) checkPod(pod);
    for (const Job& job : scenario_.jobs) {
      if (!job.kind.empty() && !job.created) refuse(job, workloadRefusal(job));
    }
    if (schedulerNamed(scenario_.scheduler).placesJobs()) return std::move(refusals_);
    for (const Queue& queue : scenario_.queues) {
      moments_[queue.at].queues.push_back(&queue);
      if (queue.state == "Open" && !queue.removed) lastOpens_[queue.name] = std::max(lastOpens_[queue.name], queue.at);
    }
    // One with a phase says how things stand, and is not being submitted.
    for (const PodGroup& group : scenario_.groups) {
      if (!group.created && group.phase.empty()) moments_[group.at].groups.push_back(&group);
    }
    for (const Job& job : scenario_.jobs) {
      if (!job.kind.empty() && !job.created) moments_[job.at].jobs.push_back(&job);
    }
    for (const Moment& moment : moments_ | std::views::values) {
      checkQueues(moment.queues);
      for (const PodGroup* group : moment.groups) {
        if (submitted_.contains(keyOf(*group)) || refuse(*group, kube::nameRefusal(group->name))) continue;
        if (!refuse(*group, queues_.groupRefusal(group->queue))) submitted_.insert(keyOf(*group));
      }
      for (const Job* job : moment.jobs) checkQueueOf(*job);
    }
    return std::move(refusals_);
  }

 private:
  struct Moment {
    std::vector<const Queue*> queues;
    std::vector<const PodGroup*> groups;
    std::vector<const Job*> jobs;
  };

  bool refuse(const Object& object, std::string why) {
    if (why.empty()) return false;
    refusals_.emplace(&object, std::move(why));
    return true;
  }

  void checkPod(const Pod& pod) {
    if (!pod.submitted()) return;
    const PodSpec& spec = pod.form->spec;
    if (spec.containers.empty()) refuse(pod, "It has no containers.");
    refuse(pod, kube::nameRefusal(pod.name));
    refuse(pod, kube::specRefusal(spec));
    if (!spec.priority) refuse(pod, admission_.classRefusal(spec.priorityClass, pod.at));
  }

  // Within a moment, a parent is applied before its children.
  void checkQueues(const std::vector<const Queue*>& queues) {
    std::map<std::string_view, const Queue*> left;
    for (const Queue* queue : queues) left[queue->name] = queue;
    for (const Queue* first : queues) {
      std::vector<const Queue*> line;
      for (auto next = left.extract(first->name); next; next = left.extract(line.back()->parent))
        line.push_back(next.mapped());
      for (const Queue* queue : line | std::views::reverse) {
        if (!queue->admission || queue->created || !refuse(*queue, queues_.queueRefusal(*queue))) queues_.store(*queue);
      }
    }
  }

  void checkQueueOf(const Job& job) {
    if (job.behaviour().by == Operator::Volcano) {
      refuse(job, queues_.jobRefusal(job.queue));
      return;
    }
    const Role first = job.allRoles().front();
    const bool ours = first.spec.schedulerName.empty() || first.spec.schedulerName == scenario_.scheduler;
    if (!ours || (job.behaviour().by == Operator::Kubernetes && first.annotations.contains(keys::group))) return;
    // The other controllers go on trying to make their PodGroup.
    if (const auto opens = lastOpens_.find(job.queue); opens != lastOpens_.end() && opens->second > job.at) return;
    if (const std::string why = queues_.groupRefusal(job.queue); !why.empty())
      refuse(job, "It gets no PodGroup. " + why);
  }

  const Scenario& scenario_;
  Admission admission_;
  QueueAdmission queues_;
  std::map<Time, Moment> moments_;
  std::map<std::string_view, Time> lastOpens_;
  std::set<std::string> submitted_;  // only a new PodGroup is checked
  Refusals refusals_;
};

}  // namespace

std::string shapeFault(const Job& job) {
  constexpr std::string_view mend = "Lower its minimum, or give it more pods.";
  // The other kinds take any minimum, and then wait for ever.
  if (job.min > job.podCount() && job.behaviour().by == Operator::Volcano)
    return std::format("{} needs {} pods at once but has only {}. {}", job.name, job.min.value_or(0), job.podCount(),
                       mend);
  std::set<std::string_view> names;
  for (const Role& role : job.roles) {
    if (role.name.empty() || !names.insert(role.name).second) {
      return std::format("{} has two roles called {}, or one without a name. Give each role its own \"name\".",
                         job.name, inQuotes(role.name));
    }
    if (role.min > role.pods) {
      return std::format("Role {} of {} needs {} pods but has only {}. {}", role.name, job.name, role.min.value_or(0),
                         role.pods, mend);
    }
  }
  return orderFault(job);
}

Refusals findRefusals(const Scenario& scenario) { return Gate(scenario).run(); }

}  // namespace fairground
