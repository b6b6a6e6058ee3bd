// Volcano v1.15.1, actions/shuffle/shuffle.go.
#include "core/volcano/actions/actions.h"
#include "core/volcano/actions/agenda.h"

namespace fairground::volcano {
namespace {

constexpr Rule shuffledOut{"shuffle/evicts", Verdict::Info, "Shuffle evicts {pods}, for nobody in particular."};
constexpr Rule orderOfPods{"luck/shuffle-order", Verdict::Luck, "Map order decides which of {pods} may go"};

}  // namespace

void shuffle(Session& session) {
  std::vector<PodId> running;
  for (const JobId job : session.jobList) {
    for (const Task& task : session.tasksOf(session.jobs[job])) {
      if (task.now.status == Status::Running) running.push_back(task.id);
    }
  }
  const bool anyVoter = !session.tiers.asked(Hook::Shuffle).empty();
  announce(session, anyVoter ? session.jobList.size() : 0);
  if (!anyVoter) return;
  const Chooser::Ticket ticket = session.chooser->arrange({.topic = Question::Topic::Victims}, running);
  // Volcano takes the union within a tier. Of the plugins modelled only pdb answers, so the usual rule gives the same.
  Ballot ballot{.hook = Hook::Shuffle, .candidates = running};
  session.tiers.chooseVictims(ballot);
  if (!ballot.orderCounts.empty()) {
    session.chooser->mattered(ticket, ballot.orderCounts);
    session.journal->becauseOfAll(ballot.orderCounts, orderOfPods);
  }
  for (const PodId id : ballot.approved) {
    Task& task = session.tasks[id];
    session.setStatus(task, Status::Releasing, task.now.node);
    session.evict(task);
    session.journal->stepFor(id, StepKind::Commit, shuffledOut);
  }
}

}  // namespace fairground::volcano
