// Volcano v1.15.1: actions/gangpreempt, actions/gangreclaim and actions/utils/simulate.go. Without HyperNodes there is
// one domain, the whole cluster.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"
#include "core/volcano/actions/bundles.h"

namespace fairground::volcano {
namespace {

constexpr Rule gangNotEntitled{"gang-evict/not-entitled", Verdict::Fail,
                               "{queue} is not entitled to reclaim for all the waiting pods of {job}."};
constexpr Rule bundlesFound{"gang-evict/bundles", Verdict::Info,
                            "{job} may take {bundles:bundle} of pods, one after another."};
constexpr Rule noBundles{"gang-evict/no-bundles", Verdict::Fail, "No pods may be evicted for {job}."};
constexpr Rule wholeBundlesOff{"gang-evict/whole-bundles-off", Verdict::Protected, "allowWholeBundle is false"};
constexpr Rule clusterShort{"gang-evict/short", Verdict::Fail,
                            "With all of them gone {free:amount} would be free, and the job needs {needs:bare}"};
constexpr Rule bundlesExhausted{"gang-evict/exhausted", Verdict::Fail,
                                "No run of bundles makes room for all of {job}."};
constexpr Rule bundleTried{"gang-evict/trial", Verdict::Info, "{pods} would be evicted for {job}."};
constexpr Rule policyUnread{"gang-evict/policy-unread", Verdict::Defect,
                            "The gang actions ignore preemptionPolicy: Never"};
constexpr Rule placedTwice{
    "gang-evict/placed-twice", Verdict::Defect,
    "{pod} already has room on {node} from an earlier gang action, but Volcano still lists it as pending"};
constexpr Rule trialPlaced{"gang-evict/pipelined", Verdict::Pass, "{pod} would then have room on {node}."};
constexpr Rule trialFailed{"gang-evict/undone", Verdict::Fail,
                           "That leaves no room for {pod}, so the trial is undone."};
constexpr Rule trialShort{"gang-evict/gang-short", Verdict::Fail,
                          "That does not complete {job}, so the trial is undone."};

class GangEviction {
 public:
  GangEviction(Session& session, const JobRecord& job, Reach reach)
      : session_(session), journal_(*session.journal), job_(job), reach_(reach) {}

  void run() {
    std::vector<PodId> pending = pendingTasks(session_, job_, Requests::Some);
    for (const Task& task : session_.tasksOf(job_)) {
      if (task.stillListedPending) pending.push_back(task.id);
    }
    if (pending.empty()) return;
    Amounts need;
    for (const PodId pod : pending) need += session_.tasks[pod].request();
    if (reach_ == Reach::OtherQueues && !session_.tiers.allow(Hook::Preemptive, job_.queue, need)) {
      journal_.step(StepKind::Refuse, gangNotEntitled, {.queue = job_.queue, .job = job_.id});
      return;
    }
    const std::vector<Bundle> bundles = allowedBundles(session_.tasks[pending.front()], need);
    journal_.step(bundles.empty() ? StepKind::Refuse : StepKind::Search, bundles.empty() ? noBundles : bundlesFound,
                  {.job = job_.id}, bundles.size());
    if (bundles.empty()) return;

    Amounts free = idleAndReleasing();
    std::vector<PodId> victims;
    for (const Bundle& bundle : bundles) {
      for (const PodId pod : bundle.pods) free += session_.tasks[pod].request();
      victims.insert(victims.end(), bundle.pods.begin(), bundle.pods.end());
      if (fitsIn(need, free) && attempt(victims, pending)) return;
    }
    if (const ResourceId lacking = firstExcess(need, free); lacking != none) {
      journal_.because(clusterShort, {.resource = lacking}, free[lacking], need[lacking]);
    }
    journal_.step(StepKind::Refuse, bundlesExhausted, {.job = job_.id});
  }

 private:
  std::vector<Bundle> allowedBundles(const Task& first, const Amounts& need) const {
    std::vector<Bundle> bundles = evictableBundles(session_, job_, first, need, reach_);
    if (flagOr(session_.config->actionArguments(session_.action)["allowWholeBundle"], true)) return bundles;
    for (const Bundle& bundle : bundles) {
      if (bundle.breaksGang) journal_.becauseOfAll(bundle.pods, wholeBundlesOff, {.job = bundle.job});
    }
    std::erase_if(bundles, [](const Bundle& bundle) { return bundle.breaksGang; });
    return bundles;
  }

  // Unlike futureIdle, this leaves out what is pipelined.
  Amounts idleAndReleasing() const {
    Amounts free;
    for (const NodeId node : session_.nodeList) {
      free += session_.nodes[node].idle;
      for (const PodId pod : session_.nodes[node].tasks) {
        if (session_.tasks[pod].now.status == Status::Releasing) free += session_.tasks[pod].request();
      }
    }
    return free;
  }

  bool attempt(std::span<const PodId> victims, const std::vector<PodId>& pending) {
    Statement trial(session_);
    if (session_.tasks[pending.front()].traits->neverPreempts) journal_.because(policyUnread);
    for (const PodId victim : victims) {
      trial.evict(session_.tasks[victim]);
      journal_.stepFor(victim, StepKind::Evict, bundleTried, {.job = job_.id});
    }
    RoleMemory memory(remembersMisfits(session_, "allocate"));
    for (TaskHeap tasks(session_, job_, pending); !tasks.empty();) {
      Task& task = tasks.pop();
      const NodeId node = nodeFor(task, memory);
      if (node == none || !trial.canPlace() || collidesWithItself(task, node)) {
        trial.discard();
        journal_.step(StepKind::Discard, trialFailed, {.job = job_.id, .pod = task.id});
        return false;
      }
      trial.pipeline(task, node, true);
      journal_.step(StepKind::Pipeline, trialPlaced, {.job = job_.id, .pod = task.id, .node = node});
    }
    if (session_.tiers.passesVote(Hook::JobPipelined, job_)) {
      journal_.forget();
      for (const PodId pod : pending) session_.tasks[pod].stillListedPending = true;
      return settleEvictions(session_, trial, job_);
    }
    trial.discard();
    journal_.step(StepKind::Discard, trialShort, {.job = job_.id});
    return false;
  }

  bool collidesWithItself(Task& task, NodeId node) const {
    if (task.stillListedPending) {
      journal_.because(placedTwice, {.pod = task.id, .node = task.now.node});
      session_.leaveGhost(task);
    }
    if (task.ghost != node) return false;
    session_.dropGhost(task);
    return true;
  }

  NodeId nodeFor(const Task& task, RoleMemory& memory) const {
    NodeSearch& search = session_.search;
    if (!session_.tiers.allow(Hook::Allocatable, job_.queue, task.request())) return none;
    if (const Misfit misfit = search.prepare(task); misfit != 0) {
      search.errorEverywhere(misfit);
      return none;
    }
    std::vector<NodeId> storage;
    std::span<const NodeId> nodes = hopefulNodes(session_, task, storage);
    if (nodes.empty()) nodes = session_.nodeList;
    const auto found = search.filter(task, nodes, {.everyObjection = false}, memory);
    if (!found.nodes.empty()) return search.best(task, found, true);
    search.explainHopeless(task, nodes);
    return none;
  }

  Session& session_;
  Journal& journal_;
  const JobRecord& job_;
  Reach reach_;
};

void evictForGangs(Session& session, Reach reach) {
  const std::vector<JobId> admitted = admittedJobs(session);
  const std::vector<JobId> starving = starvingJobs(session, admitted);
  announce(session, starving.size());
  for (Agenda agenda(session, admitted, starving, true); !agenda.empty();) {
    const QueueId queue = agenda.popQueue();
    if (!agenda.hasJobs(queue) || (reach == Reach::OtherQueues && agenda.overused(queue))) continue;
    while (agenda.hasJobs(queue)) GangEviction(session, agenda.popJob(queue), reach).run();
  }
}

}  // namespace

void gangPreempt(Session& session) { evictForGangs(session, Reach::OtherJobs); }

void gangReclaim(Session& session) { evictForGangs(session, Reach::OtherQueues); }

}  // namespace fairground::volcano
