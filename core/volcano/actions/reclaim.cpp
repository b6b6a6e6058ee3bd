// Volcano v1.15.1, actions/reclaim/reclaim.go.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"
#include "core/volcano/eviction.h"

namespace fairground::volcano {
namespace {

constexpr Rule notEntitled{"reclaim/not-entitled", Verdict::Fail, "{queue} is not entitled to reclaim for {pods}."};

void reclaimFor(Session& session, const JobRecord& job) {
  Statement statement(session);
  RoleMemory forgetful(false);
  TaskHeap tasks(session, job, pendingTasks(session, job, Requests::Any));
  while (session.tiers.starving(job) && !tasks.empty()) {
    Task& task = tasks.pop();
    if (!mayEvict(session, task)) continue;
    if (session.tiers.allow(Hook::Preemptive, job.queue, task.request())) {
      evictFor(session, statement, task, Reach::OtherQueues, forgetful);
    } else {
      session.journal->stepFor(task.id, StepKind::Refuse, notEntitled,
                               {.queue = job.queue, .job = job.id, .text = task.kind->role});
    }
  }
  settleEvictions(session, statement, job);
}

}  // namespace

void reclaim(Session& session) {
  const std::vector<JobId> admitted = admittedJobs(session);
  const std::vector<JobId> starving = starvingJobs(session, admitted);
  announce(session, starving.size());
  for (Agenda agenda(session, admitted, starving, true); !agenda.empty();) {
    const QueueId queue = agenda.popQueue();
    if (!agenda.hasJobs(queue) || agenda.overused(queue)) continue;
    while (agenda.hasJobs(queue)) {
      reclaimFor(session, agenda.popJob(queue));
      // The copy finds nothing left to do, but it changes the heap's layout.
      if (agenda.hasJobs(queue)) agenda.pushQueue(queue);
    }
  }
}

}  // namespace fairground::volcano
