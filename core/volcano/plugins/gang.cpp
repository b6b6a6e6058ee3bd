// Volcano v1.15.1, plugins/gang/gang.go and api/job_info.go.
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule unreadyFirst{"gang/job-order", Verdict::Info,
                            "{job} goes before {text}, whose gang is already complete"};
constexpr Rule tooFewPods{"gang/too-few-pods", Verdict::Fail,
                          "gang: {job} is left out, having only {has:pod} of the {needs:number} that it needs"};
constexpr Rule tooFewInRole{
    "gang/too-few-in-role", Verdict::Fail,
    "gang: {job} is left out, having only {has:number} of the {needs:number} {text} pods that it needs"};
constexpr Rule gangComplete{"gang/complete", Verdict::Pass, "gang: {has:pod} with room, and it needs {needs:number}"};
constexpr Rule gangShort{"gang/short", Verdict::Fail, "gang: {has:pod} with room, and it needs {needs:number}"};
constexpr Rule roleShort{"gang/role-short", Verdict::Fail,
                         "gang: role {text} has {has:pod} with room, and it needs {needs:number}"};
constexpr Rule spare{"gang/spare", Verdict::MayGo, "gang: {runs:number} run, and the job needs only {needs:number}"};
constexpr Rule needed{"gang/needed", Verdict::Protected, "gang: the job needs {needs:pod} to stay"};
constexpr Rule leftToBundles{"gang/no-say", Verdict::MayGo, "gang: leaves it to the action's bundles"};

class Gang final : public Plugin {
 public:
  Gang(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {}

  Ranking rankJobs(const JobRecord& left, const JobRecord& right) const override {
    return lowerFirst(unreadyFirst, left.isReady() ? 1 : 0, right.isReady() ? 1 : 0);
  }

  bool holds(Hook hook, const JobRecord& job) const override {
    if (hook == Hook::JobStarving) return job.tally.promised() < job.minMember;
    if (hook == Hook::JobValid) return meetsMinimums(job, &Tally::usable, tooFewPods, tooFewInRole);
    return hasRoom(job, &Tally::readyOrBestEffort);
  }

  Vote vote(Hook /*pipelined*/, const JobRecord& job) override {
    return hasRoom(job, &Tally::promisedOrBestEffort) ? Vote::Permit : Vote::Reject;
  }

  void approve(Ballot& ballot) const override {
    if (ballot.hook == Hook::GangPreemptable || ballot.hook == Hook::GangReclaimable) {
      for (const PodId pod : ballot.candidates) decide(session_, ballot, pod, leftToBundles);
      return;
    }
    for (const auto& pods : grouped(ballot.candidates, [&](PodId pod) { return session_.tasks[pod].job; })) {
      const JobRecord& job = session_.jobOf(pods.front());
      int surplusPods = job.tally.ready() - job.minMember;
      if (surplusPods > 0 && surplusPods < std::ssize(pods)) orderCounts(ballot, pods);
      for (const PodId pod : pods) {
        if (surplusPods-- > 0) {
          decide(session_, ballot, pod, spare, {}, job.tally.ready(), job.minMember);
        } else {
          decide(session_, ballot, pod, needed, {}, job.minMember);
        }
      }
    }
  }

 private:
  using Count = int (Tally::*)() const;

  bool meetsMinimums(const JobRecord& job, Count count, const Rule& whole, const Rule& inRole) const {
    if ((job.tally.*count)() < job.minMember) {
      session_.journal->because(whole, {.job = job.id}, (job.tally.*count)(), job.minMember);
      return false;
    }
    for (const RoleRecord& role : job.roles) {
      if (job.rolesBind && (role.tally.*count)() < role.minimum) {
        session_.journal->because(inRole, {.job = job.id, .text = role.name}, (role.tally.*count)(), role.minimum);
        return false;
      }
    }
    return true;
  }

  bool hasRoom(const JobRecord& job, Count count) const {
    if (!meetsMinimums(job, count, gangShort, roleShort)) return false;
    session_.journal->because(gangComplete, {.job = job.id}, (job.tally.*count)(), job.minMember);
    return true;
  }
};

}  // namespace

const PluginType gangPlugin{
    .choice = {"gang", "Binds a job's minimum all at once or not at all, and shields that minimum."},
    .hooks = {Hook::JobOrder, Hook::JobValid, Hook::JobReady, Hook::JobPipelined, Hook::JobStarving, Hook::Preemptable,
              Hook::Reclaimable, Hook::GangPreemptable, Hook::GangReclaimable},
    .open = openPlugin<Gang>};

}  // namespace fairground::volcano
