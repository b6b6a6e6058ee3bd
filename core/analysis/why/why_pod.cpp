#include <format>

#include "core/analysis/why/hurdles.h"
#include "core/analysis/why/past.h"
#include "core/analysis/why/why.h"
#include "core/journal/sentence.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

// Those on its node that were evicted with it, that could have been, and that were protected.
void addNeighbours(const Scene& then, const Eviction& eviction, std::vector<Line>& summary) {
  std::vector<PodId> evicted;
  for (const Eviction& other : evictionsIn(then)) evicted.push_back(other.event.pod);
  std::ranges::sort(evicted);
  std::map<PodId, const Fact*> protections;
  std::vector<PodId> spared;
  for (const Fact& reason : then.journal().steps[eviction.verdict.value_or(eviction.commit)].reasons) {
    if (reason.rule->verdict == Verdict::Luck) summary.push_back(lineOf(then.world, reason));
    if (reason.rule->verdict != Verdict::Protected && reason.rule->verdict != Verdict::MayGo) continue;
    for (const PodId pod : reason.list) {
      if (std::ranges::binary_search(evicted, pod)) continue;
      if (reason.rule->verdict == Verdict::Protected) protections.emplace(pod, &reason);
      if (std::ranges::count(spared, pod) == 0) spared.push_back(pod);
    }
  }
  std::erase_if(spared, [&](PodId pod) { return protections.contains(pod); });
  std::vector<const Fact*> told;
  for (const Fact* fact : protections | std::views::values) {
    if (told.size() < 3 && std::ranges::count(told, fact->rule, &Fact::rule) == 0) told.push_back(fact);
  }
  for (const Fact* fact : told) summary.push_back(lineOf(then.world, *fact));
  if (spared.empty()) return;
  summary.push_back({.text = std::format(
                         "{} could have gone too, but enough room was found first. {}", namesOfPods(then.world, spared),
                         schedulerNamed(then.world.scenario->scheduler).vocabulary().aboutVictimOrder)});
}

Answer whyEvicted(const Scene& scene, const Event& event) {
  const Scene then(scene.run, event.time);
  const std::vector<Eviction> evictions = evictionsIn(then);
  const Eviction& eviction =
      *std::ranges::find(evictions, event.pod, [](const Eviction& one) { return one.event.pod; });
  const std::string& name = scene.world.pods[event.pod].name;
  Answer answer{.title = std::format("Why {} was evicted", name)};
  answer.summary.push_back(
      {.text =
           std::format("At {}, {} evicted {}{}{}.", formatClock(event.time), event.action, name,
                       event.node != none ? " from " + scene.world.nodes[event.node] : "", groundsOf(then, eviction)),
       .verdict = Verdict::Fail,
       .at = Moment{then.time, eviction.commit},
       .rule = then.journal().steps[eviction.commit].headline.rule->id});
  addNeighbours(then, eviction, answer.summary);
  Section& steps = answer.sections.emplace_back(Section{.title = "The steps that led to it"});
  for (std::size_t index = eviction.verdict.value_or(eviction.commit); index <= eviction.commit; ++index) {
    const Step& step = then.journal().steps[index];
    if (index != eviction.verdict && index != eviction.commit && step.headline.about.pod != event.pod) continue;
    addLines(
        then,
        {.step = index, .stage = stageOf(then.journal(), step), .headline = &step.headline, .reasons = step.reasons},
        steps.lines);
  }
  return answer;
}

Answer whyThere(const Scene& scene, const Event& event) {
  const Scene then(scene.run, event.time);
  Answer answer{.title =
                    std::format("Why {} is on {}", scene.world.pods[event.pod].name, scene.world.nodes[event.node])};
  for (std::size_t index = 0; const Step& step : then.journal().steps) {
    const Hurdle placing{.step = index++, .headline = &step.headline, .reasons = step.reasons};
    if (step.headline.about.pod != event.pod || step.headline.about.node != event.node) continue;
    answer.summary = {lineOf(then.world, step.headline)};
    answer.summary.front().text.insert(0, std::format("At {}: ", formatClock(then.time)));
    answer.summary.front().at = {.time = then.time, .step = placing.step};
    addReasons(then, step.reasons, answer.summary);
  }
  return answer;
}

}  // namespace

Answer whyPod(const Scene& scene, PodId pod) {
  const PodInfo& info = scene.world.pods[pod];
  const PodState& state = scene.cluster().pods[pod];
  for (const Event& event : scene.events | std::views::reverse) {
    if (event.pod == pod && event.type == Event::Type::Evict) return whyEvicted(scene, event);
    if (event.pod == pod && event.type == Event::Type::Bind && state.onNode()) return whyThere(scene, event);
  }
  if (info.job != none && lookInJob(scene.cluster(), pod) == PodLook::Waiting) return whyJob(scene, info.job);
  const std::string where = state.node != none ? " on " + scene.world.nodes[state.node] : "";
  const std::string text =
      info.job == none && state.phase == PodPhase::Pending
          ? "It is in no job of this scheduler, so nothing in this run places it."
          : std::format("It is {}{}, and the scheduler has not moved it in this run.", nameOf(state.phase), where);
  return {.title = std::format("How {} stands, at {}", info.name, formatClock(scene.time)),
          .summary = {{.text = text}}};
}

}  // namespace fairground
