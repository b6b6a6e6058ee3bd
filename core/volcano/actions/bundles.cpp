// Volcano v1.15.1, actions/utils/bundle.go, and selectDomainBundles in both gang actions.
#include "core/volcano/actions/bundles.h"

#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/volcano/heap.h"

namespace fairground::volcano {
namespace {

constexpr Rule groupProtected{"gang-evict/group-not-preemptable", Verdict::Protected,
                              "its PodGroup has preemptable: false"};
constexpr Rule notOutranked{"gang-evict/priority", Verdict::Protected,
                            "its job's priority, {theirs:number}, is not below {ours:number}"};
constexpr Rule bundleSplit{"gang-evict/bundle-split", Verdict::Protected,
                           "a gang goes whole or not at all, and some of it is protected"};
constexpr Rule orderOfQueues{"luck/bundle-order", Verdict::Luck,
                             "The queues of {jobs} have no consistent order, so map order decides among them"};

bool groupAllowsEviction(const JobRecord& job) {
  const std::string* flag = lookUp(job.group->spec->annotations, keys::preemptable);
  if (flag == nullptr) flag = lookUp(job.group->spec->labels, keys::preemptable);
  return flag == nullptr || parseFlag(*flag).value_or(false);
}

std::map<JobId, std::vector<PodId>> candidatesByJob(const Session& session, const JobRecord& claimant, Reach reach) {
  std::map<JobId, std::vector<PodId>> byJob;
  for (const NodeId node : session.nodeList) {
    for (const PodId id : session.nodes[node].tasks) {
      if (!isCandidate(session, session.tasks[id], claimant, reach)) continue;
      const JobRecord& job = session.jobOf(id);
      if (!groupAllowsEviction(job)) {
        session.journal->becauseOf(id, groupProtected, {.job = job.id});
      } else if (reach == Reach::OtherJobs && job.priority >= claimant.priority) {
        session.journal->becauseOf(id, notOutranked, {.job = job.id}, job.priority, claimant.priority);
      } else {
        byJob[job.id].push_back(id);
      }
    }
  }
  return byJob;
}

void splitIntoBundles(Session& session, const JobRecord& job, std::vector<PodId> pods, std::vector<Bundle>& bundles) {
  const auto priority = [&](PodId pod) { return session.tasks[pod].traits->priority; };
  std::ranges::sort(pods, [&](PodId left, PodId right) {
    return priority(left) != priority(right) ? priority(left) < priority(right) : session.tiers.uidBefore(left, right);
  });
  int spare = job.tally.ready() - job.minMember;
  std::vector<int> spareInRole;
  for (const RoleRecord& role : job.roles) {
    const bool binds = job.rolesBind && role.listed;
    spareInRole.push_back(binds ? role.tally.readyOrBestEffort() - role.minimum : job.taskCount);
  }
  const bool brokenAlready = spare < 0;
  Bundle surplusPods{.job = job.id};
  Bundle core{.breaksGang = true, .job = job.id};
  for (const PodId pod : pods) {
    int& inRole = spareInRole[session.tasks[pod].role];
    if (brokenAlready || (spare > 0 && inRole > 0)) {
      surplusPods.pods.push_back(pod);
      --spare;
      --inRole;
    } else {
      core.pods.push_back(pod);
    }
  }
  if (!surplusPods.pods.empty() && !core.pods.empty() && session.storedUid(core.pods.front()).empty() &&
      priority(surplusPods.pods.back()) == priority(core.pods.front())) {
    noteUidTie(session, surplusPods.pods.back(), core.pods.front());
  }
  if (!surplusPods.pods.empty()) bundles.push_back(std::move(surplusPods));
  if (!core.pods.empty()) bundles.push_back(std::move(core));
}

// What a bundle frees of the need, for what its whole job loses.
double worth(const Session& session, const Bundle& bundle, const Amounts& need) {
  Amounts freed;
  Amounts lost;
  for (const PodId pod : bundle.pods) freed += session.tasks[pod].request();
  for (const Task& task : session.tasksOf(session.jobs[bundle.job])) {
    if (bundle.breaksGang && task.now.status != Status::Absent) lost += task.request();
  }
  double gain = 0;
  double cost = 0;
  for (const ResourceId resource : substantial(need)) {
    gain += std::min(freed[resource], need[resource]) / need[resource];
    cost += lost[resource] / need[resource];
  }
  return cost == 0 ? std::numeric_limits<double>::infinity() : gain / cost;
}

// Returns whether the order is consistent.
bool sortBundles(const Session& session, std::vector<Bundle>& bundles, const JobRecord& claimant, const Amounts& need,
                 Reach reach) {
  std::map<std::pair<JobId, bool>, double> worths;
  for (const Bundle& bundle : bundles) worths[{bundle.job, bundle.breaksGang}] = worth(session, bundle, need);
  const auto before = [&](const Bundle& left, const Bundle& right) {
    if (left.breaksGang != right.breaksGang) return right.breaksGang;
    if (reach == Reach::OtherJobs) return session.tiers.jobBefore(right.job, left.job);
    const QueueId leftQueue = session.jobs[left.job].queue;
    const QueueId rightQueue = session.jobs[right.job].queue;
    if (leftQueue != rightQueue) return session.tiers.victimQueueBefore(leftQueue, rightQueue, claimant.queue);
    const double leftWorth = worths.at({left.job, left.breaksGang});
    const double rightWorth = worths.at({right.job, right.breaksGang});
    return leftWorth != rightWorth ? leftWorth > rightWorth : left.job < right.job;
  };
  if (!session.queueOrderDrifts) {
    std::ranges::stable_sort(bundles, before);
    return true;
  }
  // By insertion, as Go sorts short lists, because the order of queues can go round in a circle.
  bool consistent = true;
  for (std::size_t i = 1; i < bundles.size(); ++i) {
    std::size_t at = i;
    for (; at > 0 && before(bundles[at], bundles[at - 1]); --at) std::swap(bundles[at], bundles[at - 1]);
    for (std::size_t j = 0; j < at; ++j) consistent = consistent && !before(bundles[at], bundles[j]);
  }
  return consistent;
}

}  // namespace

std::vector<Bundle> evictableBundles(Session& session, const JobRecord& claimant, const Task& first,
                                     const Amounts& need, Reach reach) {
  auto byJob = candidatesByJob(session, claimant, reach);
  if (byJob.empty()) return {};
  const auto keys = byJob | std::views::keys;
  const std::vector<JobId> byName(keys.begin(), keys.end());
  std::vector<JobId> jobs = byName;
  const Chooser::Ticket ticket = session.chooser->arrange({.topic = Question::Topic::Jobs}, jobs);
  std::vector<Bundle> bundles;
  for (const JobId job : jobs) splitIntoBundles(session, session.jobs[job], std::move(byJob[job]), bundles);
  if (!sortBundles(session, bundles, claimant, need, reach)) {
    session.chooser->mattered(ticket, byName);
    session.decisions.luckMayHelp = true;
    session.journal->becauseOfAll(byName, orderOfQueues);
  }

  std::vector<PodId> candidates;
  for (const Bundle& bundle : bundles) candidates.insert(candidates.end(), bundle.pods.begin(), bundle.pods.end());
  Ballot ballot{.hook = reach == Reach::OtherJobs ? Hook::GangPreemptable : Hook::GangReclaimable,
                .claimant = &first,
                .candidates = candidates};
  session.tiers.chooseVictims(ballot);
  std::ranges::sort(ballot.approved);
  for (Bundle& bundle : bundles) {
    const auto refused =
        std::erase_if(bundle.pods, [&](PodId pod) { return !std::ranges::binary_search(ballot.approved, pod); });
    if (!bundle.breaksGang || refused == 0 || bundle.pods.empty()) continue;
    session.journal->becauseOfAll(bundle.pods, bundleSplit, {.job = bundle.job});
    bundle.pods.clear();
  }
  std::erase_if(bundles, [](const Bundle& bundle) { return bundle.pods.empty(); });
  sortBundles(session, bundles, claimant, need, reach);
  return bundles;
}

}  // namespace fairground::volcano
