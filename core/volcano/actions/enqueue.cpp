// Volcano v1.15.1, actions/enqueue/enqueue.go.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"

namespace fairground::volcano {
namespace {

constexpr Rule noMinResources{"enqueue/no-min-resources", Verdict::Pass,
                              "It states no minResources, so no plugin votes"};
constexpr Rule nobodyVotes{"enqueue/no-voters", Verdict::Pass, "No enabled plugin votes on admission"};
constexpr Rule jobAdmitted{"enqueue/admitted", Verdict::Pass, "Enqueue admits {job} to {queue}."};
constexpr Rule jobRefused{"enqueue/refused", Verdict::Fail, "Enqueue refuses {job}, which stays Pending."};

// Spares a long backlog its turns. That is safe unless a turn shows: in the journal, in the layout of a heap of queues
// that drifts, or in the count of ties between random names.
void dropSureRefusals(const Session& session, std::vector<JobId>& pending) {
  const auto voters = session.tiers.asked(Hook::Enqueue);
  if (voters.empty() || session.journal->wantsMessages() || session.queueOrderDrifts) return;
  if (std::ranges::any_of(pending, [&](JobId job) { return session.jobs[job].randomName; })) return;
  std::erase_if(pending, [&](JobId id) {
    return session.jobs[id].hasMinResources && voters.front().plugin->surelyRefuses(session.jobs[id]);
  });
}

}  // namespace

void enqueue(Session& session) {
  Journal& journal = *session.journal;
  std::vector<JobId> pending;
  std::ranges::copy_if(session.jobList, std::back_inserter(pending),
                       [&](JobId job) { return session.jobs[job].phase == JobPhase::Pending; });
  announce(session, pending.size());
  dropSureRefusals(session, pending);
  Agenda agenda(session, session.jobList, pending, false);
  while (!agenda.empty()) {
    const QueueId queue = agenda.popQueue();
    if (!agenda.hasJobs(queue)) continue;
    JobRecord& job = agenda.popJob(queue);
    const auto voters = session.tiers.asked(Hook::Enqueue);
    if (!job.hasMinResources || voters.empty()) journal.because(voters.empty() ? nobodyVotes : noMinResources);
    if (!job.hasMinResources || session.tiers.passesVote(Hook::Enqueue, job)) {
      for (const Tiers::Member& member : voters) member.plugin->enqueued(job);
      session.enqueue(job);
      journal.step(StepKind::Admit, jobAdmitted, {.queue = queue, .job = job.id});
    } else {
      journal.step(StepKind::Refuse, jobRefused, {.queue = queue, .job = job.id});
    }
    agenda.pushQueue(queue);
  }
}

}  // namespace fairground::volcano
