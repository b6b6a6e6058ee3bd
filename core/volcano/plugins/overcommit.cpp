// Volcano v1.15.1, plugins/overcommit/overcommit.go.
#include "core/volcano/plugins/queue_plugin.h"

namespace fairground::volcano {
namespace {

constexpr Rule clusterHasRoom{"overcommit/admits", Verdict::Pass,
                              "overcommit: its minimum fits in {factor:number} times the cluster, less what is used"};
constexpr Rule clusterOverused{
    "overcommit/overused", Verdict::Fail,
    "overcommit: {needs:amount} on top of {admitted:bare} admitted exceeds the {room:bare} left in "
    "{factor:number} times the cluster"};

class Overcommit final : public Plugin {
 public:
  Overcommit(Session& session, Hooks declared, const PluginOption& option) : Plugin(session, declared) {
    if (const double factor = numberOr(option.arguments()["overcommit-factor"], 0); factor >= 1) factor_ = factor;
    Amounts used;
    for (const NodeId node : session.nodeList) used += session.nodes[node].used;
    room_ = session.total * factor_ - used;
    for (const JobId id : session.busyJobs()) {
      const JobRecord& job = session.jobs[id];
      inqueue_ += job.phase == JobPhase::Inqueue ? lessGated(job, job.group->minResources) : stillInqueue(job);
    }
  }

  Vote vote(Hook /*enqueue*/, const JobRecord& job) override {
    Journal& journal = *session_.journal;
    const Amounts& needs = job.group->minResources;
    const ResourceSet lacking = lackingFor(needs);
    for (const ResourceId resource : lacking) {
      journal.because(clusterOverused, {.resource = resource}, needs[resource], inqueue_[resource], room_[resource],
                      factor_);
    }
    if (lacking.empty()) {
      journal.because(clusterHasRoom, {}, factor_);
      return Vote::Permit;
    }
    if (journal.wantsMessages()) {
      session_.recordEvent(job,
                           shortageMessage(session_.world, "resource in cluster is overused", "overused", lacking));
    }
    return Vote::Reject;
  }

  bool surelyRefuses(const JobRecord& job) const override { return !lackingFor(job.group->minResources).empty(); }

  void enqueued(const JobRecord& job) override { inqueue_ += lessGated(job, job.group->minResources); }

 private:
  ResourceSet lackingFor(const Amounts& needs) const {
    ResourceSet lacking;
    for (const ResourceId resource : asked(needs)) {
      if (inqueue_[resource] + needs[resource] > room_[resource]) lacking.insert(resource);
    }
    return lacking;
  }

  double factor_ = 1.2;
  Amounts room_;
  Amounts inqueue_;
};

}  // namespace

const PluginType overcommitPlugin{
    .choice = {"overcommit", "Admits jobs only while their minimums fit in 1.2 times the cluster."},
    .hooks = {Hook::Enqueue},
    .open = openPlugin<Overcommit>};

}  // namespace fairground::volcano
