// Volcano v1.15.1, actions/preempt/preempt.go.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"
#include "core/volcano/eviction.h"

namespace fairground::volcano {
namespace {

constexpr Rule nominatedNodeGone{"preempt/nominated-gone", Verdict::Fail,
                                 "{pods} may not preempt: the nominated node no longer exists."};
constexpr Rule nominatedNodeSuits{"preempt/nominated", Verdict::Fail,
                                  "{pods} may not preempt, being nominated for {node} already."};
constexpr Rule roomUnchecked{"preempt/room-unchecked", Verdict::Defect,
                             "Volcano takes the node for schedulable without checking that it has room"};
constexpr Rule awaitsVictim{"preempt/awaits-victim", Verdict::Fail,
                            "{pods} may not preempt while an earlier victim is still leaving {node}."};
constexpr Rule ownJobCommitted{"preempt/own-job", Verdict::Pass,
                               "The room for {pod} is kept, at the cost of {victims:pod} of its own job."};
constexpr Rule gangUnchecked{"preempt/gang-unchecked", Verdict::Defect,
                             "Volcano does not check here that the whole gang can start"};
constexpr Rule orderOfJobs{"luck/job-order", Verdict::Luck, "{jobs} take these turns in map order"};

bool victimLeaving(const Session& session, const Task& task, NodeId node) {
  return std::ranges::any_of(session.nodes[node].tasks, [&](PodId id) {
    const PodState& pod = session.cluster->pods[id];
    return pod.terminating && pod.evicted &&
           session.tasks[id].kind->form->spec.priority.value_or(0) < task.kind->form->spec.priority.value_or(0);
  });
}

// taskEligibleToPreempt.
bool mayPreempt(Session& session, const Task& task) {
  if (!mayEvict(session, task)) return false;
  const NodeId node = session.cluster->pods[task.id].nominated;
  if (node == none) return true;
  const auto refuse = [&](const Rule& rule) {
    session.journal->stepFor(task.id, StepKind::Refuse, rule, {.job = task.job, .node = node});
    return false;
  };
  if (session.cluster->nodes[node] == nullptr) return refuse(nominatedNodeGone);
  const Objections objections = session.search.objections(task, node);
  if (objections.empty()) {
    if (!fitsIn(task.request(), session.nodes[node].futureIdle)) session.journal->because(roomUnchecked);
    return refuse(nominatedNodeSuits);
  }
  return objections.back()->unresolvable || !victimLeaving(session, task, node) || refuse(awaitsVictim);
}

void preemptBetweenJobs(Session& session, Agenda& agenda, QueueId queue, RoleMemory& memory) {
  std::map<JobId, TaskHeap> tasks;
  while (agenda.hasJobs(queue)) {
    const JobRecord& job = agenda.popJob(queue);
    TaskHeap& left = tasks.try_emplace(job.id, session, job, pendingTasks(session, job, Requests::Any)).first->second;
    Statement statement(session);
    bool lastFoundRoom = false;
    while (session.tiers.starving(job) && !left.empty()) {
      Task& task = left.pop();
      lastFoundRoom = mayPreempt(session, task) && evictFor(session, statement, task, Reach::OtherJobs, memory);
    }
    if (settleEvictions(session, statement, job) && lastFoundRoom) agenda.pushJob(job);
  }
}

// Returns whether any task found room.
bool preemptWithinJob(Session& session, const JobRecord& job, RoleMemory& memory) {
  bool anyFoundRoom = false;
  for (TaskHeap tasks(session, job, pendingTasks(session, job, Requests::Any)); !tasks.empty();) {
    Task& task = tasks.pop();
    Statement statement(session);
    if (!mayPreempt(session, task) || !evictFor(session, statement, task, Reach::OwnJob, memory)) break;
    const int victims = statement.count(Status::Releasing);
    statement.commit();
    if (job.tally.promisedOrBestEffort() < job.minMember) session.journal->because(gangUnchecked);
    session.journal->step(StepKind::Commit, ownJobCommitted, {.job = job.id, .pod = task.id}, victims);
    anyFoundRoom = true;
  }
  return anyFoundRoom;
}

void preemptWithinJobs(Session& session, std::vector<JobId> jobs, RoleMemory& memory) {
  std::erase_if(jobs, [&](JobId job) { return session.jobs[job].tally[Status::Pending] == 0; });
  const std::vector<JobId> byName = jobs;
  std::optional<Chooser::Ticket> ticket;
  if (jobs.size() > 1) ticket = session.chooser->arrange({.topic = Question::Topic::Jobs}, jobs);
  for (const JobId job : jobs) {
    const std::size_t firstStep = session.journal->steps.size();
    if (preemptWithinJob(session, session.jobs[job], memory) && ticket) {
      session.chooser->mattered(*ticket, byName);
      session.decisions.luckMayHelp = true;
      ticket.reset();
      session.journal->addToStep(firstStep, {.rule = &orderOfJobs, .list = byName});
    }
  }
}

}  // namespace

void preempt(Session& session) {
  const std::vector<JobId> starving = starvingJobs(session, admittedJobs(session));
  announce(session, starving.size());
  std::map<QueueId, std::vector<JobId>> byQueue;
  for (const JobId job : starving) byQueue[session.jobs[job].queue].push_back(job);
  RoleMemory memory(remembersMisfits(session, "preempt"));
  for (Agenda agenda(session, starving, starving, true); !agenda.empty();) {
    const QueueId queue = agenda.popQueue();
    preemptBetweenJobs(session, agenda, queue, memory);
    preemptWithinJobs(session, byQueue[queue], memory);
  }
}

}  // namespace fairground::volcano
