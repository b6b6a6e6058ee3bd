#include "core/analysis/fix/fixes.h"

#include <format>

#include "core/analysis/why/hurdles.h"
#include "core/journal/sentence.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"

namespace fairground {
namespace {

constexpr std::size_t mostWork = 60'000'000;  // pods and nodes, summed over cycles
constexpr int mostTrials = 3000;
constexpr std::size_t mostOfAKind = 3;

Names costsOf(const World& was, std::span<const Standing> before, const World& now, std::span<const Standing> after,
              std::string_view own) {
  constexpr std::size_t mostNamed = 4;
  std::map<std::string, JobId> ids;
  for (JobId job = 0; job < now.jobs.size(); ++job) ids[now.jobKey(job)] = job;
  Names costs;
  for (JobId job = 0; job < was.jobs.size(); ++job) {
    const std::string key = was.jobKey(job);
    if (key == own) continue;
    const Standing left = ids.contains(key) ? after[ids[key]] : Standing{};
    Names parts;
    if (const int fewer = before[job].running + before[job].finished - left.running - left.finished; fewer > 0)
      parts.push_back(std::format("runs {} fewer", counted(fewer, "pod")));
    if (const int more = left.evictions - before[job].evictions; more > 0)
      parts.push_back(std::format("suffers {}", counted(more, "more eviction")));
    if (!parts.empty()) costs.push_back(std::format("{} {}", jobName(was, job), join(parts, " and ")));
  }
  if (costs.size() > mostNamed) {
    const std::size_t others = costs.size() - mostNamed;
    costs.resize(mostNamed);
    costs.push_back(std::format("likewise {} more", others));
  }
  return costs;
}

// Equal for two scenes in which the same things stop the job.
std::string fingerprintOf(const Scene& scene, JobId job) {
  std::string text = std::format("{} {}", scene.standings[job].running, static_cast<int>(scene.run.ending()));
  for (const Hurdle& hurdle : hurdlesOf(scene, job)) text.append(hurdle.stage).append(decisiveFactOf(hurdle).rule->id);
  return text;
}

}  // namespace

FixSearch::FixSearch(const Scene& scene, JobId job)
    : world_(scene.run.sharedWorld()), key_(scene.world.jobKey(job)), moment_(scene.time) {
  before_ = tryOut(world_, 0);
  startsAnyway_ = before_.startsAt;
  if (scene.cluster().jobs[job].group == nullptr || (startsAnyway_ && *startsAnyway_ <= moment_)) return;
  remedies_ = remediesFor(scene, job);
  grow({});
}

// With seed 0, ties go as the scenario says.
FixSearch::Trial FixSearch::tryOut(const std::shared_ptr<const World>& world, std::uint64_t seed, std::int64_t* ties) {
  // An edit that keeps the run going far longer than it went is given up.
  const std::size_t longest =
      before_.standings.empty() ? std::numeric_limits<std::size_t>::max() : cyclesBefore_ * 2 + 3000;
  const JobId job = world->jobId(key_);
  if (job == none) return {};
  const Job* controller = world->jobs[job].controller;
  RunOptions options;
  if (controller != nullptr && controller->deleteAt > moment_)
    options.until = controller->deleteAt.value_or(never) - std::chrono::seconds(1);
  Chooser chooser({.seed = seed});
  Run run(world, options, seed != 0 ? &chooser : nullptr);
  const Time lastChange = world->changes.empty() ? Time(0) : world->changes.back().at;
  for (bool looped = before_.standings.empty(); run.advance() && run.cycles().size() < longest;) {
    // A loop takes many rounds to prove endless. One that leaves the job short is not waited for.
    if (!run.loop() || run.cluster().now < lastChange || std::exchange(looped, true)) continue;
    if (const Standing sofar = standingsOf(run)[job]; sofar.waiting + sofar.terminating > 0) break;
  }
  if (before_.standings.empty()) cyclesBefore_ = run.cycles().size();
  work_ += (run.cycles().size() + 20) * (world->pods.size() + world->nodes.size() + 50);
  if (ties != nullptr) *ties = run.ties();
  Trial trial = judge(run, job);
  const bool done = trial.startsAt && !before_.standings.empty() && !startsAnyway_;
  if (seed == 0 && !done && !run.cycles().empty())
    trial.obstacles = fingerprintOf(Scene(run, startsAnyway_ ? moment_ : never), job);
  return trial;
}

FixSearch::Trial FixSearch::judge(const Run& run, JobId job) {
  Trial trial{.standings = standingsOf(run)};
  if (run.cycles().empty()) return trial;

  const Standing& standing = trial.standings[job];
  const JobPhase phase = run.cluster().jobs[job].phase;
  const bool ended = run.ending() == Ending::Settled || run.ending() == Ending::Limit || run.ending() == Ending::Loop;
  const int minimum = run.cluster().jobs[job].group != nullptr ? run.cluster().jobs[job].group->spec->minMember : 1;
  bool works = ended && standing.failed == 0 &&
               standing.running + standing.finished >= (standing.waiting > 0 ? std::max(minimum, 1) : 1) &&
               phase != JobPhase::Failed && phase != JobPhase::Rejected;
  const Time loopFrom = run.loop() && run.loop().value_or(Loop{}).evictions > 0 && run.ending() != Ending::Settled
                            ? run.loop().value_or(Loop{}).from
                            : never;
  Time lastStart{};
  Time lastEviction = -Time(1);
  for (const Event& event : run.events()) {
    if (event.job != job) continue;
    if (event.type == Event::Type::Bind) lastStart = event.time;
    if (event.type == Event::Type::Evict) lastEviction = event.time;
  }
  works = works && lastEviction < std::min(lastStart, loopFrom);
  if (works) trial.gangStartsAt = lastStart;
  if (works && standing.waiting == 0) trial.startsAt = lastStart;
  return trial;
}

std::shared_ptr<const World> FixSearch::worldUnder(const Combination& combination) const {
  auto scenario = std::make_shared<Scenario>(*world_->scenario);
  scenario->ties.clear();
  for (const std::size_t remedy : combination) remedies_[remedy].apply(*scenario);
  auto world = buildWorld(std::move(scenario));
  if (world->refusals.size() > world_->refusals.size()) throw InputError({}, "Admission refuses it.");
  return world;
}

void FixSearch::grow(const Combination& combination) {
  for (std::size_t next = 0; next < remedies_.size(); ++next) {
    if (std::ranges::any_of(combination,
                            [&](std::size_t held) { return remedies_[held].slot == remedies_[next].slot; }))
      continue;
    Combination grown = combination;
    grown.insert(std::ranges::upper_bound(grown, next), next);
    if (proposed_.insert(grown).second) toTry_.push_back(std::move(grown));
  }
}

Fix FixSearch::fixOf(const Combination& combination, std::shared_ptr<const World> world, const Trial& trial) const {
  Fix fix{.kind = remedies_[combination.back()].kind,
          .startsAt = trial.gangStartsAt.value_or(Time(0)),
          .leftWaiting = trial.standings[world->jobId(key_)].waiting};
  for (const std::size_t remedy : combination) fix.edits.push_back(remedies_[remedy].title);
  fix.costs = costsOf(*world_, before_.standings, *world, trial.standings, key_);
  fix.world = std::move(world);
  return fix;
}

void FixSearch::keep(Fix fix) {
  const auto rankOf = [](const Fix& one) { return std::pair(std::max(one.kind, Remedy::Kind::Job), one.edits.size()); };
  fixes_.insert(std::ranges::upper_bound(fixes_, rankOf(fix), {}, rankOf), std::move(fix));
}

bool FixSearch::advance() {
  if (tryNext()) return true;
  const bool settingsSuffice = !fixes_.empty() && fixes_.front().kind <= Remedy::Kind::Job;
  for (Fix& fix : std::exchange(gangStarters_, {})) {
    if (!settingsSuffice) keep(std::move(fix));
  }
  return false;
}

bool FixSearch::tryNext() {
  if (toTry_.empty() || tried_ >= mostTrials || (work_ > mostWork && toTry_.front().size() > 1)) return false;
  const Combination combination = std::move(toTry_.front());
  toTry_.pop_front();
  // It adds nothing to a fix that sets some of the same things, or to several of its own kind.
  const auto covers = [&](const Combination& smaller) {
    return std::ranges::all_of(smaller, [&](std::size_t held) {
      return std::ranges::any_of(combination,
                                 [&](std::size_t own) { return remedies_[own].slot == remedies_[held].slot; });
    });
  };
  const Remedy::Kind kind = std::max(remedies_[combination.back()].kind, Remedy::Kind::Job);
  const auto alike =
      std::ranges::count(fixes_, kind, [](const Fix& fix) { return std::max(fix.kind, Remedy::Kind::Job); });
  const std::size_t enough = kind == Remedy::Kind::Job ? (combination.size() == 1 ? 2 * mostOfAKind : mostOfAKind)
                             : combination.size() == 1 ? 2
                                                       : 1;
  const bool outdone = !fixes_.empty() && fixes_.front().kind <= Remedy::Kind::Job &&
                       fixes_.front().edits.size() < combination.size() && (kind == Remedy::Kind::Job || alike > 0);
  if (outdone || std::ranges::any_of(working_, covers) || std::cmp_greater_equal(alike, enough)) return true;

  ++tried_;
  std::shared_ptr<const World> world;
  try {
    world = worldUnder(combination);
  } catch (const InputError&) {
    return true;
  }
  std::int64_t ties = 0;
  const Trial trial = tryOut(world, 0, &ties);
  const auto helps = [&](const Trial& one) { return one.startsAt && *one.startsAt < startsAnyway_.value_or(never); };
  // The real scheduler breaks ties at random, so a fix must not rest on one way of breaking them.
  const auto always = [&](const auto& holds) {
    return holds(trial) && (ties == 0 || std::ranges::all_of(std::views::iota(1U, 5U), [&](std::uint64_t seed) {
                              return holds(tryOut(world, seed));
                            }));
  };
  if (always(helps)) {
    working_.push_back(combination);
    keep(fixOf(combination, std::move(world), trial));
    return true;
  }
  const bool asSmall = gangStarters_.empty() ||
                       (gangStarters_.size() < mostOfAKind && gangStarters_.front().edits.size() == combination.size());
  if (!before_.gangStartsAt && kind == Remedy::Kind::Job && asSmall &&
      always([](const Trial& one) { return one.gangStartsAt.has_value(); }))
    gangStarters_.push_back(fixOf(combination, world, trial));
  const int seen = ++obstaclesSeen_[trial.obstacles + std::to_string(static_cast<int>(kind))];
  const bool single = combination.size() == 1;
  const bool movedOn =
      combination.size() < mostEdits && seen <= (single ? 2 : 1) && trial.obstacles != before_.obstacles;
  // New room counts only once the job may use it.
  if (movedOn || (single && kind != Remedy::Kind::Job && ++obstaclesSeen_[remedies_[combination.front()].slot] == 1))
    grow(combination);
  return true;
}

FixSearch& FixSearch::finish() {
  while (advance()) {
  }
  return *this;
}

}  // namespace fairground
