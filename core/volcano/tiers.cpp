// Volcano v1.15.1, framework/session_plugins.go.
#include "core/volcano/tiers.h"

#include "core/model/text.h"
#include "core/volcano/session.h"

namespace fairground::volcano {
namespace {

constexpr Rule olderQueue{"order/older-queue", Verdict::Info, "{queue} goes before {text}: they tie, and it is older"};
constexpr Rule queueByName{"order/queue-name", Verdict::Info, "{queue} goes before {text}: they tie, so names decide"};
constexpr Rule olderJob{"order/older-job", Verdict::Info, "{job} goes before {text}: they tie, and it is older"};
constexpr Rule jobByName{"order/job-name", Verdict::Info, "{job} goes before {text}: they tie, so names decide"};
constexpr Rule jobByUid{"luck/job-name", Verdict::Luck,
                        "{job} goes before {text}: they tie, so the random names of their PodGroups decide"};
constexpr Rule tierDecides{"tiers/decides", Verdict::Info, "Tier {tier:number} decides: {victims:pod} may go"};
constexpr Rule tierPasses{"tiers/names-nobody", Verdict::Info, "Tier {tier:number} agrees on no victim"};
constexpr Rule laterTiersUnasked{"tiers/not-asked", Verdict::Info, "Later tiers are not asked: {text}"};
constexpr Rule nobodyJudges{"tiers/no-victim-rule", Verdict::Fail, "No enabled plugin names victims for this action"};
constexpr Rule disagreementLost{
    "tiers/disagreement-lost", Verdict::Defect,
    "The plugins before {text} agreed on nobody, and Volcano then takes its answer in place of theirs"};

template <class T>
int signOf(const T& left, const T& right) {
  return static_cast<int>(right < left) - static_cast<int>(left < right);
}

bool endsTier(std::span<const Tiers::Member> members, std::size_t i) {
  return i + 1 == members.size() || members[i + 1].tier != members[i].tier;
}

}  // namespace

void Tiers::readListings() {
  listed_ = session_.config;
  listings_.clear();
  for (int tier = 1; const auto& options : listed_->tiers) {
    for (const PluginOption& option : options) {
      const PluginType* type = pluginType(option.name);
      if (type == nullptr) continue;
      listings_.push_back({.type = type, .option = &option, .tier = tier});
      for (Listing& listing : listings_) {
        if (listing.type == type) listing.answeredBy = listings_.size() - 1;
      }
    }
    ++tier;
  }
}

void Tiers::open() {
  if (listed_ != session_.config) readListings();
  for (const Listing& listing : listings_)
    plugins_.push_back(listing.type->open(session_, *listing.type, *listing.option));
  for (const auto& [type, option, tier, answeredBy] : listings_) {
    Plugin* plugin = plugins_[answeredBy].get();
    for (Hooks left = plugin->hooks.without(option->disabled); !left.empty();)
      members_[static_cast<std::size_t>(left.takeFirst())].push_back(
          {.plugin = plugin, .name = option->name, .tier = tier});
  }
}

void Tiers::close() {
  plugins_.clear();
  for (auto& members : members_) members.clear();
}

Ranking Tiers::rankQueues(QueueId left, QueueId right) const {
  for (const Member& member : asked(Hook::QueueOrder)) {
    if (const Ranking ranking = member.plugin->rankQueues(left, right); ranking.sign != 0) return ranking;
  }
  const int byAge = signOf(session_.queue(left).created, session_.queue(right).created);
  if (byAge != 0) return {.sign = byAge, .rule = &olderQueue};
  return {.sign = signOf(session_.world.queues[left], session_.world.queues[right]), .rule = &queueByName};
}

Ranking Tiers::rankJobsByPlugins(JobId left, JobId right) const {
  for (const Member& member : asked(Hook::JobOrder)) {
    const Ranking ranking = member.plugin->rankJobs(session_.jobs[left], session_.jobs[right]);
    if (ranking.sign != 0) return ranking;
  }
  return {};
}

Ranking Tiers::rankJobs(JobId left, JobId right) const {
  if (const Ranking ranking = rankJobsByPlugins(left, right); ranking.sign != 0) return ranking;
  const int byAge = signOf(session_.jobs[left].created, session_.jobs[right].created);
  if (byAge != 0) return {.sign = byAge, .rule = &olderJob};
  const JobInfo& first = session_.world.jobs[left];
  const JobInfo& second = session_.world.jobs[right];
  if (left == right || !first.randomName || !second.randomName || first.space != second.space)
    return {.sign = signOf(left, right), .rule = &jobByName};
  session_.chooser->tiedOnUid();
  const auto drawn = [&](JobId job) { return session_.chooser->uid(job, session_.jobs[job].created); };
  return {.sign = signOf(drawn(left), drawn(right)), .rule = &jobByUid};
}

// pkg/controllers/job/helpers/helpers.go: CompareTask.
int Tiers::rankTasksWithoutUid(PodId left, PodId right) const {
  const Task& first = session_.tasks[left];
  const Task& second = session_.tasks[right];
  for (const Member& member : asked(Hook::TaskOrder)) {
    if (const int sign = member.plugin->rankTasks(first, second); sign != 0) return sign;
  }
  if (first.ordinal && second.ordinal && first.ordinal != second.ordinal) return signOf(first.ordinal, second.ordinal);
  return signOf(session_.cluster->pods[left].created, session_.cluster->pods[right].created);
}

bool Tiers::uidBefore(PodId left, PodId right) const {
  const std::string_view leftUid = session_.storedUid(left);
  const std::string_view rightUid = session_.storedUid(right);
  if (leftUid != rightUid) return leftUid < rightUid;
  const auto drawn = [&](PodId pod) { return session_.chooser->uid(pod, session_.cluster->pods[pod].created); };
  return drawn(left) < drawn(right);
}

bool Tiers::taskBefore(PodId left, PodId right) const {
  const int sign = rankTasksWithoutUid(left, right);
  return sign != 0 ? sign < 0 : uidBefore(left, right);
}

bool Tiers::tasksTieOnUid(PodId left, PodId right) const {
  return rankTasksWithoutUid(left, right) == 0 &&
         (session_.storedUid(left).empty() || session_.storedUid(right).empty());
}

bool Tiers::victimQueueBefore(QueueId left, QueueId right, QueueId claimant) const {
  for (const Member& member : asked(Hook::VictimQueueOrder)) {
    if (const int sign = member.plugin->rankVictimQueues(left, right, claimant); sign != 0) return sign < 0;
  }
  return !queueBefore(left, right);
}

bool Tiers::victimBefore(PodId left, PodId right, QueueId claimant) const {
  const JobRecord& leftJob = session_.jobOf(left);
  const JobRecord& rightJob = session_.jobOf(right);
  if (leftJob.queue != rightJob.queue) return victimQueueBefore(leftJob.queue, rightJob.queue, claimant);
  const int byJob = leftJob.id == rightJob.id ? 0 : rankJobsByPlugins(leftJob.id, rightJob.id).sign;
  return byJob != 0 ? byJob > 0 : taskBefore(right, left);
}

bool Tiers::victimsTieOnUid(PodId left, PodId right) const {
  const JobRecord& leftJob = session_.jobOf(left);
  const JobRecord& rightJob = session_.jobOf(right);
  return leftJob.queue == rightJob.queue && tasksTieOnUid(left, right) &&
         rankJobsByPlugins(leftJob.id, rightJob.id).sign == 0;
}

void Tiers::explainQueueOrder(QueueId first, QueueId second) const {
  if (!session_.journal->detailed()) return;
  if (const Ranking ranking = rankQueues(first, second); ranking.sign < 0) {
    session_.journal->because(*ranking.rule, {.queue = first, .text = session_.world.queues[second]}, ranking.left,
                              ranking.right);
  }
}

void Tiers::explainJobOrder(JobId first, JobId second) const {
  if (!session_.journal->detailed()) return;
  if (const Ranking ranking = rankJobs(first, second); ranking.sign < 0) {
    session_.journal->because(*ranking.rule, {.job = first, .text = session_.world.jobs[second].name}, ranking.left,
                              ranking.right);
  }
}

void Tiers::noteUnasked(std::span<const Member> later) const {
  if (later.empty() || !session_.journal->detailed()) return;
  const auto names = session_.journal->keep(join(later | std::views::transform(&Member::name), ", "));
  session_.journal->because(laterTiersUnasked, {.text = names});
}

bool Tiers::passesVote(Hook hook, const JobRecord& job) const {
  const auto members = asked(hook);
  bool permitted = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Vote vote = members[i].plugin->vote(hook, job);
    if (vote == Vote::Reject) return false;
    permitted = permitted || vote == Vote::Permit;
    if (permitted && endsTier(members, i)) {
      noteUnasked(members.subspan(i + 1));
      break;
    }
  }
  return true;
}

bool Tiers::allHold(Hook hook, const JobRecord& job) const {
  return std::ranges::all_of(asked(hook), [&](const Member& member) { return member.plugin->holds(hook, job); });
}

bool Tiers::starving(const JobRecord& job) const {
  const auto members = asked(Hook::JobStarving);
  return !members.empty() && std::ranges::all_of(members, [&](const Member& member) {
    return member.tier != members.front().tier || member.plugin->holds(Hook::JobStarving, job);
  });
}

bool Tiers::overused(QueueId queue) const {
  return std::ranges::any_of(asked(Hook::Overused),
                             [&](const Member& member) { return member.plugin->overused(queue); });
}

bool Tiers::allow(Hook hook, QueueId queue, const Amounts& request) const {
  return std::ranges::all_of(asked(hook),
                             [&](const Member& member) { return member.plugin->allows(hook, queue, request); });
}

void Tiers::chooseVictims(Ballot& ballot) const {
  Journal& journal = *session_.journal;
  const auto members = asked(ballot.hook);
  if (members.empty()) journal.because(nobodyJudges);
  std::vector<PodId> agreed;
  bool anyAnswered = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    ballot.approved.clear();
    ballot.approved.reserve(ballot.candidates.size());
    members[i].plugin->approve(ballot);
    if (!ballot.approved.empty() && ballot.approved.size() < ballot.candidates.size()) ++ballot.partialAnswers;
    if (ballot.approved.empty()) {
      // This ends the tier, and is no veto.
      agreed.clear();
      while (!endsTier(members, i)) ++i;
    } else if (agreed.empty()) {
      if (anyAnswered) journal.because(disagreementLost, {.text = members[i].name});
      agreed.swap(ballot.approved);
    } else {
      std::ranges::sort(ballot.approved);
      std::erase_if(agreed, [&](PodId pod) { return !std::ranges::binary_search(ballot.approved, pod); });
    }
    anyAnswered = !endsTier(members, i);
    if (anyAnswered) continue;
    journal.because(agreed.empty() ? tierPasses : tierDecides, {}, members[i].tier, agreed.size());
    if (!agreed.empty()) {
      noteUnasked(members.subspan(i + 1));
      break;
    }
  }
  ballot.approved = std::move(agreed);
}

void Tiers::charge(const Task& task, int sign) const {
  for (const auto& plugin : plugins_) plugin->charge(task, sign);
}

}  // namespace fairground::volcano
