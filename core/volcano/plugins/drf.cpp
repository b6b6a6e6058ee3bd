// Volcano v1.15.1, plugins/drf/drf.go.
#include "core/volcano/plugins/drf_tree.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule lowerDominantShare{"drf/job-order", Verdict::Info,
                                  "{job} goes before {text}: dominant share {ours:ratio} against {theirs:ratio}"};
constexpr Rule staysRicher{"drf/stays-richer", Verdict::MayGo,
                           "drf: its job would keep a share of {theirs:ratio}, against {ours:ratio}"};
constexpr Rule wouldBePoorer{"drf/would-be-poorer", Verdict::Protected,
                             "drf: its job's share would fall to {theirs:ratio}, below {ours:ratio}"};
constexpr Rule staysBehind{"drf/stays-behind", Verdict::MayGo, "drf: {queue} would still come after the reclaimer"};
constexpr Rule wouldGoAhead{"drf/would-go-ahead", Verdict::Protected,
                            "drf: {queue} would no longer come after the reclaimer"};

class Drf final : public Plugin {
 public:
  Drf(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {
    held_.reserve(session.jobList.size());
    for (const JobId job : session.jobList) {
      held_.push_back(session.jobs[job].allocated);
      shares_.push_back(shareOf(held_.back()));
    }
    const bool hierarchical = session.config->plugin("drf")->hierarchy;
    hooks.set(Hook::QueueOrder, hierarchical);
    hooks.set(Hook::Reclaimable, hierarchical);
    if (!hierarchical) return;
    tree_.emplace(session, held_);
    session.queueOrderDrifts = true;
  }

  Ranking rankJobs(const JobRecord& left, const JobRecord& right) const override {
    return lowerFirst(lowerDominantShare, shares_[left.seat], shares_[right.seat]);
  }

  Ranking rankQueues(QueueId left, QueueId right) const override {
    return tree_ ? tree_->rank(left, right) : Ranking{};
  }

  void approve(Ballot& ballot) const override {
    if (ballot.hook == Hook::Preemptable) {
      approveWithinQueue(ballot);
    } else if (tree_) {
      approveAcrossQueues(ballot, *tree_);
    }
  }

  void charge(const Task& task, int sign) override {
    const Id seat = session_.jobs[task.job].seat;
    shares_[seat] = shareOf(held_[seat].add(task.request(), sign));
    if (!tree_) return;
    tree_->charge(task.job, task.request(), sign);
    tree_->update();
  }

 private:
  double shareOf(const Amounts& held) const { return dominantShare(held, session_.total); }

  void approveWithinQueue(Ballot& ballot) const {
    const double ours = shareOf(held_[session_.jobs[ballot.claimant->job].seat] + ballot.claimant->request());
    const auto richEnough = [&](double theirs) { return ours < theirs || std::abs(ours - theirs) <= 1e-6; };
    for (const auto& pods : grouped(ballot.candidates, [&](PodId pod) { return session_.tasks[pod].job; })) {
      const Amounts& held = held_[session_.jobOf(pods.front()).seat];
      Amounts left = held;
      bool anyCouldGo = false;
      for (const PodId pod : pods) {
        left -= session_.tasks[pod].request();  // whether it is approved or not
        const double theirs = shareOf(left);
        decide(session_, ballot, pod, richEnough(theirs) ? staysRicher : wouldBePoorer, {}, theirs, ours);
        anyCouldGo = anyCouldGo || richEnough(shareOf(held - session_.tasks[pod].request()));
      }
      if (anyCouldGo && !richEnough(shareOf(left))) orderCounts(ballot, pods);
    }
  }

  // Each candidate is weighed alone.
  void approveAcrossQueues(Ballot& ballot, DrfTree trial) const {
    trial.charge(ballot.claimant->job, ballot.claimant->request(), 1);
    for (const PodId id : ballot.candidates) {
      const Task& pod = session_.tasks[id];
      const QueueId queue = session_.jobs[pod.job].queue;
      trial.charge(pod.job, pod.request(), -1);
      trial.update();
      const bool behind = trial.rank(session_.jobs[ballot.claimant->job].queue, queue).sign < 0;
      decide(session_, ballot, id, behind ? staysBehind : wouldGoAhead, {.queue = queue});
      trial.charge(pod.job, pod.request(), 1);
    }
  }

  std::vector<Amounts> held_;  // by seat, with pipelined tasks
  std::vector<double> shares_;
  std::optional<DrfTree> tree_;
};

}  // namespace

const PluginType drfPlugin{
    .choice = {"drf", "The job with the smaller dominant share goes first, and may preempt a larger."},
    .hooks = {Hook::JobOrder, Hook::Preemptable, Hook::QueueOrder, Hook::Reclaimable},
    .hasHierarchy = true,
    .open = openPlugin<Drf>};

}  // namespace fairground::volcano
