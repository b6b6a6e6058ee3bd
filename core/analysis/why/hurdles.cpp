#include "core/analysis/why/hurdles.h"

#include <format>
#include <set>

#include "core/model/text.h"

namespace fairground {
namespace {

bool decides(const Fact& fact) {
  return fact.rule->verdict == Verdict::Fail || fact.rule->verdict == Verdict::Protected;
}

// An action's own reach says least. A verdict on victims says most, the more pods it covers.
std::size_t weightOf(const Fact& fact) {
  if (fact.rule->verdict != Verdict::Protected) return fact.rule->id.starts_with("victims/") ? 0 : 2;
  return fact.rule->id.ends_with("-queue") ? 1 : 2 + fact.list.size();
}

std::vector<const Fact*> decisiveReasons(std::span<const Fact> reasons) {
  std::vector<const Fact*> found;
  for (const Fact& reason : reasons) {
    const auto same = [&](const Fact* other) {
      return other->rule == reason.rule && other->about.resource == reason.about.resource;
    };
    if (decides(reason) && std::ranges::none_of(found, same)) found.push_back(&reason);
  }
  std::ranges::stable_sort(found, std::greater{}, [](const Fact* fact) { return weightOf(*fact); });
  if (!found.empty() && weightOf(*found.front()) > 1)
    std::erase_if(found, [](const Fact* fact) { return weightOf(*fact) < 2; });
  return found;
}

// Verdicts come a node at a time.
Fact acrossNodes(const Fact& verdict, std::span<const Fact> reasons) {
  if (verdict.rule->verdict != Verdict::Protected) return verdict;
  std::set<PodId> pods;
  for (const Fact& other : reasons) {
    if (other.rule == verdict.rule && other.values == verdict.values && other.about.queue == verdict.about.queue)
      pods.insert(other.list.begin(), other.list.end());
  }
  Fact merged = verdict;
  merged.list.assign(pods.begin(), pods.end());
  return merged;
}

}  // namespace

const Fact* Hurdle::shortage() const {
  const auto found = std::ranges::find_if(reasons, [](const Fact& reason) {
    return reason.rule->verdict == Verdict::Fail && reason.about.resource != none;
  });
  return found != reasons.end() ? &*found : nullptr;
}

std::vector<Hurdle> hurdlesOf(const Scene& scene, JobId job) {
  const Journal& journal = scene.journal();
  std::vector<Hurdle> hurdles;
  using Gist = std::vector<std::pair<std::string_view, Fact::Values>>;
  std::map<std::pair<int, Gist>, std::size_t> seen;
  for (const Obstacle& obstacle : obstaclesOf(journal, job, scene.queueOf(job))) {
    const Step& step = journal.steps[obstacle.step];
    Hurdle hurdle{.step = obstacle.step, .stage = stageOf(journal, step), .headline = obstacle.fact};
    if (obstacle.fact == &step.headline) hurdle.reasons = step.reasons;
    Gist gist{{obstacle.fact->rule->id, obstacle.fact->values}};
    for (const Fact& reason : hurdle.reasons) {
      if (decides(reason)) gist.emplace_back(reason.rule->id, reason.values);
    }
    const auto [known, isNew] = seen.try_emplace({step.action, std::move(gist)}, hurdles.size());
    if (isNew) hurdles.push_back(hurdle);
    if (!isNew) ++hurdles[known->second].more;
  }
  return hurdles;
}

const Fact& decisiveFactOf(const Hurdle& hurdle) {
  const std::vector<const Fact*> reasons = decisiveReasons(hurdle.reasons);
  return reasons.empty() ? *hurdle.headline : *reasons.front();
}

std::string briefOf(const Scene& scene, const Hurdle& hurdle) {
  constexpr std::size_t mostReasons = 3;
  Names parts;
  const std::vector<const Fact*> reasons = decisiveReasons(hurdle.reasons);
  for (const Fact* reason : reasons | std::views::take(mostReasons)) {
    parts.push_back(clauseOf(scene.world, acrossNodes(*reason, hurdle.reasons)));
    // What a refusal goes on to say of its own numbers.
    const Fact* next = reason + 1;
    if (reason != &hurdle.reasons.back() && next->rule->verdict == Verdict::Info && next->about.resource != none)
      parts.push_back(clauseOf(scene.world, *next));
  }
  std::string text = clauseOf(scene.world, *hurdle.headline);
  if (hurdle.more > 0) text += std::format(", and likewise {} more", hurdle.more);
  return parts.empty() ? text : std::format("{}: {}", text, join(parts, "; "));
}

void addReasons(const Scene& scene, std::span<const Fact> reasons, std::vector<Line>& lines) {
  constexpr int mostOfOneRule = 4;
  std::map<std::string_view, std::pair<int, std::size_t>> byRule;  // how many, and the last one shown
  for (const Fact& reason : reasons) {
    auto& [count, last] = byRule[reason.rule->id];
    if (++count > mostOfOneRule) continue;
    last = lines.size();
    lines.push_back(lineOf(scene.world, reason, 1));
  }
  for (const auto& [count, last] : byRule | std::views::values) {
    if (count > mostOfOneRule) lines[last].text += std::format(" (and {} more like this)", count - mostOfOneRule);
  }
}

void addLines(const Scene& scene, const Hurdle& hurdle, std::vector<Line>& lines) {
  Line& line = lines.emplace_back(lineOf(scene.world, *hurdle.headline));
  line.text = std::format("{}: {}", hurdle.stage, line.text);
  if (hurdle.more > 0) line.text += std::format(" Likewise {} more.", hurdle.more);
  line.at = {.time = scene.time, .step = hurdle.step};
  addReasons(scene, hurdle.reasons, lines);
}

}  // namespace fairground
