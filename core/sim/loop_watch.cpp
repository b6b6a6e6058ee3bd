#include "core/sim/loop_watch.h"

#include <algorithm>
#include <utility>

#include "core/engine/chooser.h"

namespace fairground {
namespace {

struct Fingerprints {
  std::uint64_t pattern = 1;  // how many pods of each kind stand how
  std::uint64_t timed = 2;    // and how long they have left
  std::uint64_t exact = 3;    // and which they are, and where
};

Fingerprints fingerprintsOf(const World& world, const SimState& state, Time wakeAt) {
  const Cluster& cluster = state.cluster;
  const auto left = [&](Time moment) {
    return moment == never ? 0 : static_cast<std::uint64_t>((moment - cluster.now).count());
  };
  Fingerprints prints;
  prints.timed += mix(0, left(wakeAt));
  prints.exact += mix(0, left(wakeAt));
  const auto include = [&](PodId id) {
    const PodState& pod = cluster.pods[id];
    const PodInfo& info = world.pods[id];
    const std::uint64_t pattern = mix(mix(mix(info.job, info.kind->shape), static_cast<std::uint64_t>(pod.phase)),
                                      pod.terminating ? left(pod.ends) : 0);
    const std::uint64_t timed = mix(pattern, left(pod.ends));
    // Restarts and failures run out, so a state with more of them is a new one.
    const int restarts = info.controller != none ? state.controllers[info.controller].restarts : 0;
    for (std::uint64_t* print : {&prints.pattern, &prints.timed, &prints.exact})
      *print += mix(id, static_cast<std::uint64_t>(restarts));
    prints.pattern += pattern;
    prints.timed += timed;
    prints.exact += mix(mix(mix(timed, id), pod.node), pod.nominated);
  };
  for (const JobId id : cluster.liveJobs) {
    const JobState& job = cluster.jobs[id];
    const std::uint64_t standing = mix(id, static_cast<std::uint64_t>(job.phase));
    for (std::uint64_t* print : {&prints.pattern, &prints.timed, &prints.exact}) *print += standing;
    std::ranges::for_each(world.jobs[id].pods(), include);
  }
  std::ranges::for_each(world.loosePods(), include);
  return prints;
}

}  // namespace

std::optional<Loop> LoopWatch::sight(std::uint64_t fingerprint, Time now, int enoughAtAnyGap) {
  Sighting& seen = sightings_[fingerprint];
  const Sighting before = seen;
  seen = {.count = before.count + 1, .last = now, .gap = now - before.last, .evictionsBefore = evictions_};
  if (seen.count < 3 || (seen.gap != before.gap && seen.count < enoughAtAnyGap)) return std::nullopt;
  return Loop{.from = before.last - before.gap,
              .period = seen.gap,
              .evictions = static_cast<int>(evictions_ - before.evictionsBefore)};
}

void LoopWatch::observe(const World& world, const SimState& state, std::span<const Event> events,
                        const CycleReport& report) {
  // Where ties go another way each time round, the exact state may never recur.
  constexpr int enoughWithLuck = 30;
  // Phases or nominations can flip for ever without an eviction.
  constexpr int longQuiet = 8;
  if (std::exchange(changesApplied_, state.nextChange) != state.nextChange) sightings_.clear();
  const auto evictions = std::ranges::count(events, Event::Type::Evict, &Event::type);
  evictions_ += evictions;
  const auto isProgress = [](const Event& event) {
    return event.type != Event::Type::Pipeline && event.type != Event::Type::Enqueue;
  };
  cyclesWithoutEvents_ = std::ranges::any_of(events, isProgress) ? 0 : cyclesWithoutEvents_ + 1;
  if (evictions == 0 && cyclesWithoutEvents_ < longQuiet) return;

  const Time now = state.cluster.now;
  const Fingerprints prints = fingerprintsOf(world, state, report.wakeAt);
  if (const auto loop = sight(prints.pattern, now, enoughWithLuck); loop && loop->evictions > 0 && !loop_) loop_ = loop;
  std::optional<Loop> endless = sight(prints.exact, now, enoughWithLuck);
  if (const auto timed = sight(prints.timed, now, enoughWithLuck);
      !endless && sightings_[prints.timed].count >= enoughWithLuck) {
    endless = timed;
  }
  const auto hasDeadline = [](const auto& entry) { return entry.second != never; };
  if (!endless || state.nextChange < world.changes.size() || std::ranges::any_of(state.stalled, hasDeadline) ||
      report.countingDown)
    return;
  // Replicas may take turns as the victim, which makes the exact period a multiple of the one that people see.
  if (!loop_ || (!loop_->endless && endless->period % loop_->period != Time(0))) loop_ = endless;
  if (loop_) loop_->endless = true;
}

}  // namespace fairground
