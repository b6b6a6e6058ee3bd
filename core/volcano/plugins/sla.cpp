// Volcano v1.15.1, plugins/sla/sla.go.
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule earlierDeadline{"sla/job-order", Verdict::Info, "{job} goes before {text}: its deadline is earlier"};
constexpr Rule overdue{"sla/overdue", Verdict::Pass, "sla: it has waited {waited:time}, and was promised {limit:time}"};

std::optional<Time> waitingLimit(std::string_view text) {
  const auto limit = parseGoDuration(text);
  return limit && *limit > Time(0) ? limit : std::nullopt;
}

class Sla final : public Plugin {
 public:
  Sla(Session& session, Hooks declared, const PluginOption& option) : Plugin(session, declared) {
    const auto common = waitingLimit(textOf(option.arguments()["sla-waiting-time"]));
    for (const JobId id : session.jobList) {
      const JobRecord& job = session.jobs[id];
      auto limit = waitingLimit(valueOf(job.group->spec->annotations, "volcano.sh/sla-waiting-time"));
      if (!limit) limit = waitingLimit(valueOf(job.group->spec->annotations, "sla-waiting-time"));
      if (!limit) limit = common;
      deadlines_.push_back(limit ? job.created + *limit : never);
    }
  }

  Ranking rankJobs(const JobRecord& left, const JobRecord& right) const override {
    return lowerFirst(earlierDeadline, toSeconds(deadlines_[left.seat]), toSeconds(deadlines_[right.seat]));
  }

  Vote vote(Hook /*enqueue or pipelined*/, const JobRecord& job) override {
    const Time now = session_.cluster->now;
    const Time deadline = deadlines_[job.seat];
    if (now < deadline) {
      session_.wakeAt(deadline);
      return Vote::Abstain;
    }
    session_.journal->because(overdue, {.job = job.id}, (now - job.created).count(), (deadline - job.created).count());
    return Vote::Permit;
  }

 private:
  std::vector<Time> deadlines_;  // by seat
};

}  // namespace

const PluginType slaPlugin{
    .choice = {"sla", "A job that has waited too long is admitted, and keeps the room that it finds."},
    .hooks = {Hook::JobOrder, Hook::Enqueue, Hook::JobPipelined},
    .open = openPlugin<Sla>};

}  // namespace fairground::volcano
