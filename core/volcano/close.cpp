// Volcano v1.15.1: framework/session.go (closeSession), plugins/gang/gang.go (OnSessionClose), api/job_info.go
// (FitError), api/unschedule_info.go and cache/cache.go (RecordJobStatusEvent).
#include "core/volcano/close.h"

#include <format>

#include "core/model/text.h"

namespace fairground::volcano {
namespace {

constexpr Rule phaseChanges{"close/phase", Verdict::Info, "The PodGroup of {job} is now {text}"};
constexpr Rule nominated{"close/nominated", Verdict::Info, "Nominated for {node}: {pods}"};
constexpr Rule promisesLapse{"close/promises-lapse", Verdict::Info,
                             "Promises last one cycle. The room that {pods} waited for is not reserved"};
constexpr Rule cycleEnds{"close/ends", Verdict::Info,
                         "The cycle ends, with {bound:pod} bound and {evicted:number} evicted."};
constexpr Rule lostParent{
    "close/crash", Verdict::Defect,
    "Volcano crashes or hangs here, adding up the use of {queue}: its parents do not lead to root."};

bool awaitsNode(const Task& task) {
  return task.now.status == Status::Pending || task.now.status == Status::Allocated ||
         task.now.status == Status::Pipelined;
}

// Messages speak of the last attempt, even one that was undone.
const Task::Placing& lastAttempt(const Task& task) { return task.undone ? *task.undone : task.now; }

JobPhase nextPhase(const JobRecord& job, bool unschedulable) {
  if (unschedulable && job.tally[Status::Running] > 0) return JobPhase::Unknown;
  const int finished = job.tally[Status::Succeeded] + job.tally[Status::Failed];
  const int scheduled = finished + job.tally[Status::Running] + job.tally[Status::Bound];
  if (scheduled >= job.minMember) return scheduled == finished ? JobPhase::Completed : JobPhase::Running;
  return job.phase == JobPhase::Inqueue ? JobPhase::Inqueue : JobPhase::Pending;
}

// "10 Pending, 2 minAvailable": sorted as text, count and all.
std::string histogram(const std::map<std::string, int>& counts) {
  Names parts;
  for (const auto& [what, count] : counts) parts.push_back(std::format("{} {}", count, what));
  std::ranges::sort(parts);
  return join(parts, ", ");
}

class Messages {
 public:
  Messages(const Session& session, const JobRecord& job) : session_(session), job_(job), summary_(summarise()) {}

  void write(JobPhase phase, bool unschedulable) const {
    if (unschedulable) {
      const auto undoneButPlaced = std::ranges::count_if(session_.tasksOf(job_), [](const Task& task) {
        return task.now.status == Status::Pending && isHeld(lastAttempt(task).status);
      });
      add({.reason = "NotEnoughResources", .text = gangMessage(job_.minMember - job_.tally.ready() - undoneButPlaced)});
    }
    if (phase == JobPhase::Pending || phase == JobPhase::Inqueue || phase == JobPhase::Unknown) {
      session_.recordEvent(job_, gangMessage(job_.tally[Status::Pending]), 0);
    }
    for (const Task& task : session_.tasksOf(job_)) {
      if (awaitsNode(task) && !task.traits->gated) {
        const bool namesNodes = task.fitError != none && !session_.fitErrors[task.fitError].roleFailedBefore;
        add({.pod = task.id, .reason = reasonOf(task), .text = podMessage(task), .detail = namesNodes ? 2 : 0});
      }
    }
  }

 private:
  void add(StatusMessage message) const {
    message.job = job_.id;
    session_.journal->messages.push_back(std::move(message));
  }

  static std::string reasonOf(const Task& task) {
    return lastAttempt(task).status == Status::Allocated ? "Schedulable" : "Unschedulable";
  }

  std::string gangMessage(std::int64_t missing) const {
    return std::format("{}/{} tasks in gang unschedulable: {}", missing, job_.taskCount, summary_);
  }

  std::string fitMessage(const Task& task) const {
    const FitError& error = session_.fitErrors[task.fitError];
    if (error.roleFailedBefore) {
      return std::format("Task {} with role spec {} has already predicated failed, skip",
                         session_.world.pods[task.id].name, task.kind->role);
    }
    int nodes = 0;
    std::map<std::string, int> reasons;
    for (const auto& [misfit, count] : error.counts) {
      nodes += count;
      for (const std::string& reason : session_.search.messages(misfit)) reasons[reason] += count;
    }
    return std::format("0/{} nodes are unavailable{}", nodes, nodes == 0 ? "" : ": " + histogram(reasons) + ".");
  }

  std::string podMessage(const Task& task) const {
    const Task::Placing& last = lastAttempt(task);
    if (last.status == Status::Pending) return task.fitError == none ? summary_ : fitMessage(task);
    return std::format("Pod {} can possibly be assigned to {}, once {}minAvailable is satisfied",
                       session_.world.podKey(task.id), session_.world.nodes[last.node],
                       last.status == Status::Pipelined ? "resource is released and " : "");
  }

  std::string summarise() const {
    std::map<std::string, int> statuses{{"minAvailable", job_.minMember}};
    for (std::size_t i = 0; i < statusNames.size(); ++i) {
      if (job_.tally.byStatus[i] > 0) statuses[std::string(statusNames[i])] = job_.tally.byStatus[i];
    }
    std::string text = std::format("pod group is {}ready, {}", job_.isReady() ? "" : "not ", histogram(statuses));
    std::map<std::string, int> reasons;
    const Task* origin = nullptr;  // Volcano takes any task with a fit error; this takes the first error
    for (const Task& task : session_.tasksOf(job_)) {
      if (task.now.status == Status::Pending) ++reasons[reasonOf(task)];
      if (task.fitError != none && (origin == nullptr || task.fitError < origin->fitError)) origin = &task;
    }
    if (!reasons.empty()) text += "; Pending: " + histogram(reasons);
    if (origin != nullptr)
      text += std::format(". Origin reason is {}: {}", session_.world.pods[origin->id].name, fitMessage(*origin));
    return text;
  }

  const Session& session_;
  const JobRecord& job_;
  std::string summary_;
};

void releasePromises(Session& session, const JobRecord& job) {
  Journal& journal = *session.journal;
  if (job.tally[Status::Pending] + job.tally[Status::Allocated] + job.tally[Status::Pipelined] == 0) return;
  for (const Task& task : session.tasksOf(job)) {
    if (!awaitsNode(task)) continue;
    const Task::Placing& last = lastAttempt(task);
    if (last.status == Status::Pipelined && last.causedEviction &&
        session.cluster->pods[task.id].nominated != last.node) {
      session.decisions.nominations.emplace_back(task.id, last.node);
      journal.becauseOf(task.id, nominated, {.node = last.node});
    }
    if (task.now.status == Status::Pending) continue;
    if (task.now.status == Status::Pipelined) {
      session.decisions.events.push_back({.type = Event::Type::Pipeline, .pod = task.id, .node = task.now.node});
    }
    journal.becauseOf(task.id, promisesLapse);
    journal.move(task.id, PodLook::Waiting);
  }
}

// updateQueueStatus walks up from every queue in use, whichever plugins are on.
void checkParents(Session& session) {
  const QueueId root = session.world.queueId("root");
  if (root == none || session.cluster->queues[root] == nullptr) return;
  std::vector<bool> checked(session.world.queues.size());
  for (const JobId id : session.busyJobs()) {
    const JobRecord& job = session.jobs[id];
    if (job.tally.held() == 0 || checked[job.queue]) continue;
    checked[job.queue] = true;
    if (session.queue(job.queue).parent == root || session.ancestorsOf(job.queue)) continue;
    session.journal->step(StepKind::Crash, lostParent, {.queue = job.queue});
    throw Crash{"a queue's parents do not lead to root"};
  }
}

}  // namespace

void closeSession(Session& session) {
  Journal& journal = *session.journal;
  const bool hasGang = session.config->plugin("gang") != nullptr;
  for (const JobId id : session.busyJobs()) {
    const JobRecord& job = session.jobs[id];
    const bool unschedulable = hasGang && job.taskCount > 0 && !job.isReady();
    const JobPhase phase = nextPhase(job, unschedulable);
    if (phase != session.cluster->jobs[id].phase) session.decisions.phases.emplace_back(id, phase);
    if (phase != job.phase) journal.because(phaseChanges, {.job = id, .text = nameOf(phase)});
    if (journal.wantsMessages()) Messages(session, job).write(phase, unschedulable);
    releasePromises(session, job);
  }
  checkParents(session);
  if (!journal.detailed()) return;
  const auto count = [&](Event::Type type) { return std::ranges::count(session.decisions.events, type, &Event::type); };
  journal.step(StepKind::Close, cycleEnds, {}, count(Event::Type::Bind), count(Event::Type::Evict));
}

}  // namespace fairground::volcano
