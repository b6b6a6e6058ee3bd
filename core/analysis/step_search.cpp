#include "core/analysis/step_search.h"

#include "core/journal/sentence.h"
#include "core/model/text.h"

namespace fairground {
namespace {

bool anyFactOf(const Step& step, const auto& holds) {
  return holds(step.headline) || std::ranges::any_of(step.reasons, holds);
}

// Empty unless the fact refuses. A rule that several plugins share opens with the name of the one that applied it.
std::string_view refuserIn(const Fact& fact) {
  const Rule& rule = *fact.rule;
  if (rule.verdict != Verdict::Fail && rule.verdict != Verdict::Protected) return "";
  return rule.text.starts_with("{text}:") ? fact.about.text : rule.id.substr(0, rule.id.find('/'));
}

// Follows what each queue's running pods hold through the steps of one cycle.
class ShareWatch {
 public:
  ShareWatch(const World& world, const CycleDetail& cycle, std::set<QueueId>& above)
      : world_(world), cycle_(cycle), above_(above), use_(world.queues.size()), running_(world.pods.size()) {
    for (PodId pod = 0; pod < running_.size(); ++pod)
      set(pod, cycle.opened.pods[pod].onNode() && !cycle.opened.pods[pod].terminating);
  }

  // The queues that come to hold more than they deserve with this step.
  std::vector<QueueId> take(const Step& step) {
    if (step.kind != StepKind::Open && step.kind != StepKind::Commit) return {};
    for (const Move& move : step.moves) set(move.pod, move.look == PodLook::Running);
    std::vector<QueueId> passing;
    for (const auto& [queue, limits] : cycle_.journal.limits) {
      bool above = false;
      for (const ResourceId id : limits.deserved.positive())
        above = above || use_[queue][id] > limits.deserved[id] + 0.5;
      if (!above) above_.erase(queue);
      if (above && above_.insert(queue).second) passing.push_back(queue);
    }
    return passing;
  }

 private:
  void set(PodId id, bool running) {
    const PodInfo& pod = world_.pods[id];
    if (running_[id] == running || pod.job == none) return;
    running_[id] = running;
    QueueId queue = cycle_.opened.jobs[pod.job].queue;
    // Parents may form a ring.
    for (std::size_t depth = 0; queue != none && cycle_.opened.queues[queue] != nullptr && depth < use_.size();
         ++depth) {
      running ? use_[queue] += pod.kind->request : use_[queue] -= pod.kind->request;
      queue = cycle_.opened.queues[queue]->parent;
    }
  }

  const World& world_;
  const CycleDetail& cycle_;
  std::set<QueueId>& above_;
  std::vector<Amounts> use_;
  std::vector<bool> running_;
};

bool evictsNamed(const World& world, const Step& step, std::string_view name) {
  return step.kind == StepKind::Commit && std::ranges::any_of(step.moves, [&](const Move& move) {
           const PodInfo& pod = world.pods[move.pod];
           if (move.look != PodLook::Terminating || pod.placeholder) return false;
           return name.empty() || name == pod.name || name == world.podKey(move.pod) ||
                  (pod.job != none && (name == world.jobs[pod.job].name || name == world.jobKey(pod.job)));
         });
}

bool holdsWords(const World& world, const Step& step, std::string_view words) {
  if (trim(words).empty()) return true;
  std::string text;
  // A sentence shortens "train-0, train-1, train-2", so its lists are searched in full as well.
  const auto add = [&](const Fact& fact) {
    text.append(sentenceOf(world, fact)).append("\n").append(join(listOf(world, fact), "\n")).append("\n");
  };
  add(step.headline);
  std::ranges::for_each(step.reasons, add);
  text = lowerCase(text);
  return std::ranges::all_of(split(words, ' '), [&](std::string_view word) { return text.contains(lowerCase(word)); });
}

bool isOfKind(const World& world, const Step& step, const StepFilter& filter, std::span<const QueueId> passing) {
  const std::string_view name = filter.name;
  switch (filter.kind) {
    case StepFilter::Kind::Any: break;
    case StepFilter::Kind::Change: return takesEffect(step);
    case StepFilter::Kind::Eviction: return evictsNamed(world, step, name);
    case StepFilter::Kind::Refusal:
      return anyFactOf(step, [&](const Fact& fact) {
        const std::string_view refuser = refuserIn(fact);
        return !refuser.empty() && (name.empty() || name == refuser);
      });
    case StepFilter::Kind::PassesShare:
      return name.empty() ? !passing.empty() : std::ranges::count(passing, world.queueId(name)) > 0;
  }
  return true;
}

}  // namespace

bool takesEffect(const Step& step) {
  switch (step.kind) {
    case StepKind::Cluster:
    case StepKind::Submit:
    case StepKind::Admit:
    case StepKind::Crash: return true;
    case StepKind::Commit: return !step.moves.empty();
    default: return false;
  }
}

StepSearch::StepSearch(std::vector<StepFilter> filters, StepPlace from, std::size_t most)
    : filters_(std::move(filters)), next_(from), most_(most) {}

bool StepSearch::advance(Run& run) {
  if (full() || next_.cycle >= run.cycles().size()) return false;
  const bool watchesShares = std::ranges::count(filters_, StepFilter::Kind::PassesShare, &StepFilter::kind) > 0;
  if (watchedUpTo_ != next_.cycle) aboveShare_.clear();
  if (watchesShares && watchedUpTo_ != next_.cycle && next_.cycle > 0) {
    const auto before = run.sharedDetail(next_.cycle - 1);
    ShareWatch earlier(run.world(), *before, aboveShare_);
    for (const Step& step : before->journal.steps) earlier.take(step);
  }
  const auto detail = run.sharedDetail(next_.cycle);
  std::optional<ShareWatch> shares;
  if (watchesShares) shares.emplace(run.world(), *detail, aboveShare_);
  for (std::size_t index = 0; index < detail->journal.steps.size(); ++index) {
    const Step& step = detail->journal.steps[index];
    const std::vector<QueueId> passing = shares ? shares->take(step) : std::vector<QueueId>();
    if (index < next_.step) continue;
    if (full()) {
      next_.step = index;
      watchedUpTo_.reset();
      return false;
    }
    refusers_.emplace(refuserIn(step.headline));
    for (const Fact& reason : step.reasons) refusers_.emplace(refuserIn(reason));
    refusers_.erase("");
    const auto meets = [&](const StepFilter& filter) {
      return isOfKind(run.world(), step, filter, passing) && holdsWords(run.world(), step, filter.words);
    };
    if (std::ranges::none_of(filters_, meets)) continue;
    found_.push_back({.place = {.cycle = next_.cycle, .step = index},
                      .verdict = step.headline.rule->verdict,
                      .sentence = sentenceOf(run.world(), step.headline)});
  }
  next_ = {.cycle = next_.cycle + 1};
  watchedUpTo_ = next_.cycle;
  return !full();
}

}  // namespace fairground
