#include "core/sim/simulation.h"

#include "core/sim/lifecycle.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

constexpr Rule drawnAgain{
    "luck/drawn-again", Verdict::Luck,
    "Nothing has changed for {idle:cycle}, but ties are drawn afresh in each, and go another way now"};

}  // namespace

Simulation::Simulation(const World& world)
    : world_(world),
      period_(schedulerNamed(world.scenario->scheduler).cyclePeriod()),
      engine_(schedulerNamed(world.scenario->scheduler).start(world)) {}

Cluster Simulation::start() const {
  SimState state(world_);
  Journal journal;
  std::vector<Event> events;
  Lifecycle(world_, state, journal, events, period_).catchUp();
  Chooser chooser;
  engine_->observe(state.cluster, journal, chooser);
  return std::move(state.cluster);
}

CycleReport Simulation::runCycle(SimState& state, Journal& journal, Chooser& chooser, std::vector<Event>& events,
                                 Cluster* opened) {
  const Time now = state.cluster.now = state.nextCycle;
  const bool happened = Lifecycle(world_, state, journal, events, period_).catchUp();
  if (happened) state.retries = 0;
  const bool retry = state.retries > 0;
  if (retry) journal.because(drawnAgain, {}, state.retries);
  // The same unlucky order, cycle after cycle, is all but impossible in the real scheduler.
  chooser.beginCycle(now / period_ + 1, retry || (state.luckFailed && chooser.goesByName()));
  engine_->observe(state.cluster, journal, chooser);
  state.cluster.touched.clear();
  if (opened != nullptr) *opened = state.cluster;
  const Decisions decisions = engine_->runCycle(state.cluster, journal, chooser);

  state.luckFailed = decisions.luckFailed;
  Journal unwritten;  // the scheduler's own steps have shown these changes
  Lifecycle lifecycle(world_, state, unwritten, events, period_);
  const bool decided = lifecycle.carryOut(decisions);
  const bool tryAgain = !decided && (decisions.luckMayHelp || retry) && state.retries < mostRetries;
  state.retries = tryAgain ? state.retries + 1 : 0;
  const Time next = decided || tryAgain ? now : std::min(lifecycle.nextHappening(), decisions.wakeAt);
  state.nextCycle =
      next == never || !decisions.crash.empty() ? never : std::max(now + period_, roundedUp(next, period_));
  return {.changed = happened || decided || !decisions.crash.empty(),
          .decided = decided,
          .retry = retry,
          .countingDown = decisions.countingDown,
          .wakeAt = decisions.wakeAt,
          .crash = decisions.crash};
}

}  // namespace fairground
