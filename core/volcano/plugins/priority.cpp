// Volcano v1.15.1, plugins/priority/priority.go.
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule higherPriority{"priority/job-order", Verdict::Info,
                              "{job} goes before {text}: priority {ours:number} against {theirs:number}"};
constexpr Rule outranked{"priority/lower", Verdict::MayGo, "priority: {theirs:number} is below {ours:number}"};
constexpr Rule notLower{"priority/not-lower", Verdict::Protected,
                        "priority: {theirs:number} is not below {ours:number}"};
constexpr Rule noSayAcrossQueues{"priority/no-say", Verdict::MayGo, "priority: protects nobody from another queue"};

class Priority final : public Plugin {
 public:
  Priority(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {}

  Ranking rankJobs(const JobRecord& left, const JobRecord& right) const override {
    return higherFirst(higherPriority, left.priority, right.priority);
  }

  int rankTasks(const Task& left, const Task& right) const override {
    return higherFirst(higherPriority, left.traits->priority, right.traits->priority).sign;
  }

  bool holds(Hook /*starving*/, const JobRecord& job) const override { return job.tally.promised() < job.taskCount; }

  void approve(Ballot& ballot) const override {
    const Task& claimant = *ballot.claimant;
    for (const PodId id : ballot.candidates) {
      if (ballot.hook == Hook::GangReclaimable) {
        decide(session_, ballot, id, noSayAcrossQueues);
        continue;
      }
      const Task& pod = session_.tasks[id];
      const bool sameJob = pod.job == claimant.job;
      const int theirs = sameJob ? pod.traits->priority : session_.jobs[pod.job].priority;
      const int ours = sameJob ? claimant.traits->priority : session_.jobs[claimant.job].priority;
      decide(session_, ballot, id, theirs < ours ? outranked : notLower, {}, theirs, ours);
    }
  }
};

}  // namespace

const PluginType priorityPlugin{.choice = {"priority", "Higher priority goes first, and may preempt lower."},
                                .hooks = {Hook::JobOrder, Hook::TaskOrder, Hook::JobStarving, Hook::Preemptable,
                                          Hook::GangPreemptable, Hook::GangReclaimable},
                                .open = openPlugin<Priority>};

}  // namespace fairground::volcano
