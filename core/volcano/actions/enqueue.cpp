// Volcano v1.15.1, actions/enqueue/enqueue.go.
#include <bit>

#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"

namespace fairground::volcano {
namespace {

constexpr Rule noMinResources{"enqueue/no-min-resources", Verdict::Pass,
                              "It states no minResources, so no plugin votes"};
constexpr Rule nobodyVotes{"enqueue/no-voters", Verdict::Pass, "No enabled plugin votes on admission"};
constexpr Rule jobAdmitted{"enqueue/admitted", Verdict::Pass, "Enqueue admits {job} to {queue}."};
constexpr Rule jobRefused{"enqueue/refused", Verdict::Fail, "Enqueue refuses {job}, which stays Pending."};

// Whether a long backlog may be spared the turns in which it is sure to be refused. Such a turn shows only in the
// journal, in the layout of a heap of queues that drifts, and in the count of ties between random names.
bool maySkipRefusals(const Session& session, std::span<const JobId> pending) {
  return !session.tiers.asked(Hook::Enqueue).empty() && !session.journal->wantsMessages() &&
         !session.queueOrderDrifts &&
         std::ranges::none_of(pending, [&](JobId job) { return session.jobs[job].randomName; });
}

}  // namespace

void enqueue(Session& session) {
  Journal& journal = *session.journal;
  std::vector<JobId> pending;
  pending.reserve(session.jobList.size());
  std::ranges::copy_if(session.jobList, std::back_inserter(pending),
                       [&](JobId job) { return session.jobs[job].phase == JobPhase::Pending; });
  announce(session, pending.size());
  const auto voters = session.tiers.asked(Hook::Enqueue);
  const auto hopeless = [&](JobId id) {
    return session.jobs[id].hasMinResources && voters.front().plugin->surelyRefuses(session.jobs[id]);
  };
  const bool skips = maySkipRefusals(session, pending);
  if (skips) std::erase_if(pending, hopeless);
  unsigned refusals = 0;  // in the queue whose turn it is
  QueueId refusedIn = none;
  Agenda agenda(session, session.jobList, pending, false);
  while (!agenda.empty()) {
    const QueueId queue = agenda.popQueue();
    if (!agenda.hasJobs(queue)) continue;
    JobRecord& job = agenda.popJob(queue);
    if (!job.hasMinResources || voters.empty()) journal.because(voters.empty() ? nobodyVotes : noMinResources);
    if (!job.hasMinResources || session.tiers.passesVote(Hook::Enqueue, job)) {
      for (const Tiers::Member& member : voters) member.plugin->enqueued(job);
      session.enqueue(job);
      journal.step(StepKind::Admit, jobAdmitted, {.queue = queue, .job = job.id});
    } else {
      journal.step(StepKind::Refuse, jobRefused, {.queue = queue, .job = job.id});
      refusals = std::exchange(refusedIn, queue) == queue ? refusals + 1 : 1;
      // Admissions have made more jobs hopeless. Looking ever more seldom keeps that cheap.
      if (skips && std::has_single_bit(refusals)) agenda.dropJobs(queue, hopeless);
    }
    agenda.pushQueue(queue);
  }
}

}  // namespace fairground::volcano
