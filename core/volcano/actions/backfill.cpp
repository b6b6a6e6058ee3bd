// Volcano v1.15.1, actions/backfill/backfill.go.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"

namespace fairground::volcano {
namespace {

constexpr Rule filledIn{"backfill/placed", Verdict::Pass, "Backfill places {pod}, which requests nothing, on {node}."};
constexpr Rule noNodeSuits{"backfill/no-node", Verdict::Fail, "No node suits {pod}."};
constexpr Rule backfillBinds{"backfill/bound", Verdict::Pass, "{job} is ready, so Volcano binds {bound:pod}."};

// In the order of queues, jobs and tasks as it stands before any is placed.
std::vector<PodId> listBestEffortTasks(Session& session) {
  std::vector<JobId> jobs;
  for (const JobId id : admittedJobs(session)) {
    const JobRecord& job = session.jobs[id];
    for (Task& task : session.tasksOf(job).first(job.tally[Status::Pipelined] > 0 ? session.tasksOf(job).size() : 0)) {
      if (task.now.status == Status::Pipelined && task.traits->bestEffort)
        session.setStatus(task, Status::Pending, none);
    }
    if (job.tally.pendingBestEffort > 0 && !pendingTasks(session, job, Requests::None).empty()) jobs.push_back(id);
  }
  announce(session, jobs.size());
  std::vector<PodId> listed;
  for (Agenda agenda(session, jobs, jobs, false); !agenda.empty();) {
    for (const QueueId queue = agenda.popQueue(); agenda.hasJobs(queue);) {
      const JobRecord& job = agenda.popJob(queue);
      TaskHeap tasks(session, job, pendingTasks(session, job, Requests::None));
      while (!tasks.empty()) listed.push_back(tasks.pop().id);
    }
  }
  return listed;
}

// Also those that allocate placed and could not bind.
void bindIfReady(Session& session, const JobRecord& job) {
  if (session.tiers.allHold(Hook::JobReady, job)) {
    const int count = job.tally[Status::Allocated];
    for (Task& task : session.tasksOf(job)) {
      if (task.now.status == Status::Allocated) session.bind(task);
    }
    session.journal->step(StepKind::Commit, backfillBinds, {.job = job.id}, count);
  }
  session.journal->forget();
}

}  // namespace

void backfill(Session& session) {
  NodeSearch& search = session.search;
  RoleMemory forgetful(false);
  for (const PodId id : listBestEffortTasks(session)) {
    Task& task = session.tasks[id];
    const Misfit misfit = search.prepare(task);
    const auto found =
        misfit != 0 ? NodeSearch::Found{} : search.filter(task, session.nodeList, {.room = false}, forgetful);
    if (found.nodes.empty()) {
      session.addFitError(task,
                          misfit != 0 ? search.errorEverywhere(misfit) : search.lastError(task, session.nodeList));
      session.journal->step(StepKind::Refuse, noNodeSuits, {.job = task.job, .pod = id});
      continue;
    }
    const NodeId node = search.best(task, found, false);
    session.setStatus(task, Status::Allocated, node);
    session.journal->step(StepKind::Place, filledIn, {.job = task.job, .pod = id, .node = node});
    bindIfReady(session, session.jobs[task.job]);
  }
}

}  // namespace fairground::volcano
