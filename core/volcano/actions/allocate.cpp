// Volcano v1.15.1, actions/allocate/allocate.go.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"
#include "core/volcano/statement.h"

namespace fairground::volcano {
namespace {

constexpr Rule admittedUnasked{"allocate/admits", Verdict::Pass,
                               "Without an enqueue action, allocate admits {job} unasked."};
constexpr Rule gatedPods{"allocate/gated", Verdict::Fail, "Scheduling gates hold back {pods}"};
constexpr Rule queueRefuses{"allocate/queue-refuses", Verdict::Fail, "{queue} has no room for {pods}."};
constexpr Rule roleFailed{"allocate/role-failed", Verdict::Fail,
                          "Allocate skips {pods}: another {text} pod has already failed to fit."};
constexpr Rule fitsNowhere{"allocate/no-node", Verdict::Fail, "{pod} fits no node."};
constexpr Rule placementFails{"allocate/placement-fails", Verdict::Fail, "Allocate cannot place {pods}."};
constexpr Rule nominatedFirst{"allocate/nominated", Verdict::Info, "Its nominated node is tried first, and suits it"};
constexpr Rule placed{"allocate/placed", Verdict::Pass, "Allocate places {pod} on {node}."};
constexpr Rule awaitsRoom{"allocate/pipelined", Verdict::Pass,
                          "{pod} is promised room on {node} that is still being freed."};
constexpr Rule goesOn{"allocate/goes-on", Verdict::Info,
                      "Its other pods could still make up the gang, so the turn goes on"};
constexpr Rule stopsAsVariant{"variant/stop-at-first-unfit-pod", Verdict::Fail,
                              "Variant stop-at-first-unfit-pod: the turn ends here"};
constexpr Rule podsBound{"allocate/bound", Verdict::Pass, "{job} is ready, so Volcano binds {bound:pod}."};
constexpr Rule roomHeld{"allocate/held", Verdict::Info,
                        "{job} keeps its room for the rest of this cycle, but nothing binds until all of it is free."};
constexpr Rule placesUndone{
    "allocate/undone", Verdict::Fail,
    "Allocate gives up on {job}: {found:pod} of the {needs:number} that it needs at once found room."};

constexpr Rule roleUnplaced{"allocate/role-undone", Verdict::Fail,
                            "Allocate gives up on {job}: {found:pod} found room, but not enough of each role."};

// api/job_info.go: NeedContinueAllocating.
bool worthGoingOn(const JobRecord& job) {
  if (job.minMember >= job.taskCount) return false;
  if (job.rolesBind) {
    return std::ranges::none_of(
        job.roles, [](const RoleRecord& role) { return role.failed && role.tally.readyOrBestEffort() < role.minimum; });
  }
  int hopeful = job.tally.ready();
  for (const RoleRecord& role : job.roles) hopeful += role.failed ? 0 : role.tally[Status::Pending];
  return hopeful >= job.minMember;
}

// One job's turn: as many tasks as make it ready.
class Turn {
 public:
  Turn(Session& session, JobRecord& job, bool remembers)
      : session_(session), journal_(*session.journal), job_(job), statement_(session), memory_(remembers) {}

  // Returns whether the job ends it ready.
  bool take(TaskHeap& tasks) {
    const std::uint64_t tiesBefore = session_.nodeTies;
    while (!tasks.empty() && goesOnAfter(tasks.pop())) {
    }
    const bool stoodBefore = session_.tiedPlacementStands;
    session_.tiedPlacementStands = stoodBefore || session_.nodeTies != tiesBefore;
    if (session_.tiers.allHold(Hook::JobReady, job_)) {
      const int count = statement_.count(Status::Allocated);
      statement_.commit();
      if (count > 0) journal_.step(StepKind::Commit, podsBound, {.job = job_.id}, count);
      journal_.forget();
      return true;
    }
    journal_.forget();
    const bool tried = !statement_.empty();
    if (session_.tiers.passesVote(Hook::JobPipelined, job_)) {
      if (tried) journal_.step(StepKind::Hold, roomHeld, {.job = job_.id});
    } else {
      const int found = job_.tally.promisedOrBestEffort();
      statement_.discard();
      session_.tiedPlacementStands = stoodBefore;
      if (tried)
        journal_.step(StepKind::Discard, found < job_.minMember ? placesUndone : roleUnplaced, {.job = job_.id}, found,
                      job_.minMember);
    }
    journal_.forget();
    return false;
  }

 private:
  bool queueAllows(const Task& task) const {
    const bool mayBorrow = !session_.variants.onlyPreemptableBorrow || task.kind->preemptable;
    return session_.tiers.allow(Hook::Allocatable, job_.queue, task.request()) &&
           (mayBorrow || session_.tiers.allow(Hook::Borrow, job_.queue, task.request()));
  }

  bool goesOnAfter(Task& task) {
    const Subjects role{.queue = job_.queue, .job = job_.id, .text = task.kind->role};
    if (!queueAllows(task)) {
      journal_.stepFor(task.id, StepKind::Refuse, queueRefuses, role);
      return true;
    }
    if (!task.kind->role.empty() && job_.roles[task.role].failed) {
      session_.addFitError(task, {.roleFailedBefore = true});
      journal_.forget();
      journal_.stepFor(task.id, StepKind::Refuse, roleFailed, role);
      return true;
    }
    NodeSearch& search = session_.search;
    if (const Misfit misfit = search.prepare(task); misfit != 0) return refuse(task, search.errorEverywhere(misfit));
    const NodeSearch::Found found = suitableNodes(task);
    if (found.nodes.empty()) return refuse(task, search.lastError(task, session_.nodeList));
    if (!statement_.canPlace()) {
      journal_.stepFor(task.id, StepKind::Refuse, placementFails, role);
      return true;
    }
    place(task, search.best(task, found, true));
    const Journal::Quiet quiet(journal_);
    return !session_.tiers.allHold(Hook::JobReady, job_);
  }

  NodeSearch::Found suitableNodes(const Task& task) {
    const NodeId nominated = session_.cluster->pods[task.id].nominated;
    if (nominated != none && session_.cluster->nodes[nominated] != nullptr &&
        fitsIn(task.request(), session_.nodes[nominated].futureIdle)) {
      NodeSearch::Found found = session_.search.filter(task, {&nominated, 1}, {}, memory_);
      if (!found.nodes.empty()) {
        journal_.because(nominatedFirst);
        return found;
      }
    }
    return session_.search.filter(task, session_.nodeList, {}, memory_);
  }

  void place(Task& task, NodeId node) {
    const Subjects about{.job = job_.id, .pod = task.id, .node = node};
    if (fitsIn(task.request(), session_.nodes[node].idle)) {
      statement_.allocate(task, node);
      journal_.step(StepKind::Place, placed, about);
    } else {
      statement_.pipeline(task, node, false);
      journal_.step(StepKind::Pipeline, awaitsRoom, about);
    }
  }

  bool refuse(Task& task, FitError error) {
    session_.addFitError(task, std::move(error));
    const bool stops = session_.variants.stopAtFirstUnfitPod;
    const bool hopeful = worthGoingOn(job_);
    if (hopeful && !job_.isReady()) journal_.because(stops ? stopsAsVariant : goesOn);
    journal_.step(StepKind::Refuse, fitsNowhere, {.job = job_.id, .pod = task.id});
    return hopeful && !stops;
  }

  Session& session_;
  Journal& journal_;
  JobRecord& job_;
  Statement statement_;
  RoleMemory memory_;
};

void admitEveryJob(Session& session) {
  for (const JobId id : session.jobList) {
    if (session.jobs[id].phase != JobPhase::Pending) continue;
    session.enqueue(session.jobs[id]);
    session.journal->step(StepKind::Admit, admittedUnasked, {.job = id});
  }
}

void noteGates(const Session& session, const JobRecord& job) {
  if (!session.journal->detailed()) return;
  for (const Task& task : session.tasksOf(job)) {
    if (task.traits->gated && task.now.status == Status::Pending) session.journal->becauseOf(task.id, gatedPods);
  }
}

}  // namespace

void allocate(Session& session) {
  if (!session.config->runs("enqueue")) admitEveryJob(session);
  std::vector<JobId> jobs;
  std::map<JobId, TaskHeap> tasks;
  for (const JobId id : admittedJobs(session)) {
    if (session.jobs[id].tally[Status::Pending] == 0) continue;
    noteGates(session, session.jobs[id]);
    TaskHeap pending(session, session.jobs[id], pendingTasks(session, session.jobs[id], Requests::Some));
    if (pending.empty()) continue;
    jobs.push_back(id);
    tasks.emplace(id, std::move(pending));
  }
  announce(session, jobs.size());

  const bool remembers = remembersMisfits(session, "allocate");
  Agenda agenda(session, jobs, jobs, false);
  while (!agenda.empty()) {
    const QueueId queue = agenda.popQueue();
    if (!agenda.hasJobs(queue) || agenda.overused(queue)) continue;
    JobRecord& job = agenda.popJob(queue);
    TaskHeap& left = tasks.at(job.id);
    if (Turn(session, job, remembers).take(left) && !left.empty()) agenda.pushJob(job);
    agenda.pushQueue(queue);
  }
}

}  // namespace fairground::volcano
