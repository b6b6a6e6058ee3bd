#include "core/volcano/actions/agenda.h"

namespace fairground::volcano {
namespace {

constexpr Rule actionStarts{"action/starts", Verdict::Info, "The {text} action starts, with {jobs:job} to try."};
constexpr Rule actionIdle{"action/idle", Verdict::Info, "The {text} action has nothing to do."};
constexpr Rule notAdmitted{"action/not-admitted", Verdict::Fail,
                           "It does not see {jobs}, which enqueue has not admitted"};
constexpr Rule podsToCome{"action/pods-to-come", Verdict::Info, "The controller has yet to make the pods of {jobs}"};
constexpr Rule notStarving{
    "action/not-starving", Verdict::Fail,
    "{jobs} may not evict: pods wait, but gang counts a job as starving only while it is below its minimum"};
constexpr Rule noStarvingRule{"action/no-starving-rule", Verdict::Fail,
                              "No enabled plugin says which jobs are starving, so none is"};
constexpr Rule queueOverused{"action/overused", Verdict::Fail,
                             "{queue} is passed over: it holds all that it deserves."};

std::vector<QueueId> distinctQueues(const Session& session, std::span<const JobId> jobs) {
  std::vector<QueueId> queues;
  std::vector<std::uint8_t> seen(jobs.empty() ? 0 : session.world.queues.size());
  for (const JobId job : jobs) {
    if (std::exchange(seen[session.jobs[job].queue], 1) == 0) queues.push_back(session.jobs[job].queue);
  }
  std::ranges::sort(queues);
  return queues;
}

}  // namespace

Agenda::Agenda(Session& session, std::span<const JobId> queuesOf, std::span<const JobId> jobs, bool evicts)
    : session_(session),
      queues_(
          session, {.topic = Question::Topic::Queues}, distinctQueues(session, jobs.empty() ? jobs : queuesOf),
          [&session](QueueId left, QueueId right) { return session.tiers.queueBefore(left, right); },
          evicts || session.queueOrderDrifts) {
  std::map<QueueId, std::vector<JobId>> byQueue;
  for (const JobId job : jobs) byQueue[session.jobs[job].queue].push_back(job);
  for (auto& [queue, members] : byQueue) {
    const bool mayLosePods =
        std::ranges::any_of(members, [&](JobId job) { return session.jobs[job].tally.held() > 0; });
    jobs_.try_emplace(
        queue, session, Question{.topic = Question::Topic::Jobs}, std::move(members),
        [&session](JobId left, JobId right) { return session.tiers.jobBefore(left, right); }, evicts && mayLosePods);
  }
}

QueueId Agenda::popQueue() {
  const QueueId queue = queues_.pop();
  if (!queues_.empty() && hasJobs(queue) && hasJobs(queues_.top()))
    session_.tiers.explainQueueOrder(queue, queues_.top());
  return queue;
}

bool Agenda::hasJobs(QueueId queue) const {
  const auto found = jobs_.find(queue);
  return found != jobs_.end() && !found->second.empty();
}

JobRecord& Agenda::popJob(QueueId queue) {
  Heap& jobs = jobs_.at(queue);
  const JobId job = jobs.pop();
  if (!jobs.empty()) session_.tiers.explainJobOrder(job, jobs.top());
  return session_.jobs[job];
}

bool Agenda::overused(QueueId queue) const {
  if (!session_.tiers.overused(queue)) return false;
  session_.journal->step(StepKind::Refuse, queueOverused, {.queue = queue});
  return true;
}

std::vector<JobId> admittedJobs(Session& session) {
  std::vector<JobId> admitted;
  admitted.reserve(session.busyJobs().size());
  for (const JobId id : session.busyJobs()) {
    const JobRecord& job = session.jobs[id];
    if (job.phase == JobPhase::Pending) {
      session.journal->becauseOf(id, notAdmitted);
      continue;
    }
    const bool awaitsPods = job.taskCount == 0 && session.world.jobs[id].controller != nullptr;
    if (awaitsPods) session.journal->becauseOf(id, podsToCome);
    const Journal::Quiet quiet(*session.journal, awaitsPods || job.tally[Status::Pending] == 0);
    if (session.tiers.allHold(Hook::JobValid, job)) admitted.push_back(id);
  }
  return admitted;
}

std::vector<JobId> starvingJobs(Session& session, std::span<const JobId> jobs) {
  const bool anyRule = !session.tiers.asked(Hook::JobStarving).empty();
  if (!anyRule) session.journal->because(noStarvingRule);
  std::vector<JobId> starving;
  for (const JobId id : jobs) {
    if (session.tiers.starving(session.jobs[id])) {
      starving.push_back(id);
    } else if (anyRule && session.jobs[id].tally[Status::Pending] > 0) {
      session.journal->becauseOf(id, notStarving);
    }
  }
  return starving;
}

std::vector<PodId> pendingTasks(const Session& session, const JobRecord& job, Requests requests) {
  std::vector<PodId> pending;
  if (job.tally[Status::Pending] == 0) return pending;
  pending.reserve(static_cast<std::size_t>(job.tally[Status::Pending]));
  for (const Task& task : session.tasksOf(job)) {
    const bool wanted = requests == Requests::Any || task.traits->bestEffort == (requests == Requests::None);
    if (task.now.status == Status::Pending && !task.traits->gated && wanted) pending.push_back(task.id);
  }
  return pending;
}

void announce(const Session& session, std::size_t jobs) {
  session.journal->step(StepKind::Action, jobs > 0 ? actionStarts : actionIdle, {.text = session.action}, jobs);
}

bool remembersMisfits(const Session& session, std::string_view action) {
  return flagOr(session.config->actionArguments(action)["predicateErrorCacheEnable"], true);
}

}  // namespace fairground::volcano
