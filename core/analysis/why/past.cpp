#include "core/analysis/why/past.h"

#include <format>
#include <set>

#include "core/journal/sentence.h"
#include "core/model/text.h"

namespace fairground {
namespace {

const Event* lastEvent(std::span<const Event> events, const auto& test) {
  const auto found = std::ranges::find_if(events | std::views::reverse, test);
  return found.base() != events.begin() ? &*found : nullptr;
}

// Why the scheduler came to this job when it did.
std::string turnOf(const Scene& scene, JobId job) {
  Names parts;
  const auto first = std::ranges::find_if(scene.journal().steps, [&](const Step& step) {
    return step.headline.about.job == job && (step.kind == StepKind::Place || step.kind == StepKind::Commit);
  });
  if (first == scene.journal().steps.end()) return "";
  for (const Fact& reason : first->reasons) {
    if (reason.rule->text.contains(" goes before ")) parts.push_back(clauseOf(scene.world, reason));
  }
  return parts.empty() ? "" : std::format(" ({})", join(parts, "; "));
}

}  // namespace

std::string groundsOf(const Scene& then, const Eviction& eviction) {
  const Step& commit = then.journal().steps[eviction.commit];
  const Step& step = then.journal().steps[eviction.verdict.value_or(eviction.commit)];
  Names parts;
  std::set<const Rule*> told;
  for (const Fact& reason : step.reasons) {
    const bool approves =
        reason.rule->verdict == Verdict::MayGo && std::ranges::count(reason.list, eviction.event.pod) > 0;
    const bool bears = approves || reason.rule->id.starts_with("tiers/") || (!eviction.verdict && reason.list.empty());
    if (!bears || !told.insert(reason.rule).second) continue;
    std::string words;
    for (const Span& span : spansOf(then.world, reason)) words += span.text;
    parts.push_back(std::move(words));
  }
  for (const Omission& omission : then.journal().omissions) {
    if (omission.kind == Omission::Kind::Switch && omission.action == eviction.event.action)
      parts.push_back(clauseOf(then.world, omission.fact));
  }
  if (parts.empty()) parts.push_back(clauseOf(then.world, commit.headline));
  const std::string whom = eviction.forJob == none                 ? ""
                           : eviction.forJob == eviction.event.job ? " for another of its own"
                                                                   : " for " + then.world.jobs[eviction.forJob].name;
  return std::format("{}: {}", whom, join(parts, "; "));
}

std::optional<Line> lossOf(const Scene& scene, JobId job) {
  const Event* last =
      lastEvent(scene.events, [&](const Event& event) { return event.type == Event::Type::Evict && event.job == job; });
  if (last == nullptr) return std::nullopt;
  const Scene then(scene.run, last->time);
  std::vector<Eviction> evictions = evictionsIn(then);
  std::erase_if(evictions, [&](const Eviction& eviction) { return eviction.event.job != job; });
  std::string text = std::format("At {}, {} evicted {} of it{}.", formatClock(last->time), last->action,
                                 counted(std::ssize(evictions), "pod"), groundsOf(then, evictions.front()));
  if (const int all = scene.standings[job].evictions; all > std::ssize(evictions))
    text += std::format(" That makes {} so far.", counted(all, "eviction"));
  const Event* restart = lastEvent(
      scene.events, [&](const Event& event) { return event.type == Event::Type::Restart && event.job == job; });
  if (restart != nullptr && restart->time >= last->time)
    text += std::format(" Its {} policy then started it again.", restart->action);
  return Line{.text = std::move(text),
              .verdict = Verdict::Fail,
              .at = Moment{then.time, evictions.front().commit},
              .rule = "past/evicted"};
}

std::optional<Line> stolenRoomOf(const Scene& scene, JobId job) {
  constexpr int mostCyclesSearched = 8;
  const auto bindsIt = [&](const Event& event) { return event.type == Event::Type::Bind && event.job == job; };
  const Event* bound = lastEvent(scene.events, bindsIt);
  std::span<const Event> since =
      scene.events.subspan(bound == nullptr ? 0 : static_cast<std::size_t>(bound - scene.events.data()));
  const std::span<const Event> afterwards = since;
  for (int searched = 0; searched < mostCyclesSearched; ++searched) {
    const Event* last = lastEvent(since, [](const Event& event) { return event.type == Event::Type::Evict; });
    if (last == nullptr) break;
    const Scene then(scene.run, last->time);
    for (const Eviction& eviction : evictionsIn(then)) {
      if (eviction.forJob != job) continue;
      const auto taken = std::ranges::find_if(afterwards, [&](const Event& event) {
        return event.type == Event::Type::Bind && event.time > then.time && event.node == eviction.event.node;
      });
      if (taken == afterwards.end()) continue;
      return Line{
          .text = std::format("At {}, {} evicted {}{}. But the room is not reserved, and at {} {} takes it first{}.",
                              formatClock(then.time), eviction.event.action, scene.world.pods[eviction.event.pod].name,
                              groundsOf(then, eviction), formatClock(taken->time), scene.world.pods[taken->pod].name,
                              turnOf(Scene(scene.run, taken->time), taken->job)),
          .verdict = Verdict::Fail,
          .at = Moment{then.time, eviction.commit},
          .rule = "past/room-taken"};
    }
    since = since.first(
        static_cast<std::size_t>(std::ranges::lower_bound(since, last->time, {}, &Event::time) - since.begin()));
  }
  return std::nullopt;
}

}  // namespace fairground
