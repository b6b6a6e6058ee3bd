#include "core/sim/run.h"

#include "core/model/limits.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

Time lastMomentOf(const World& world, const RunOptions& options) {
  const Time period = schedulerNamed(world.scenario->scheduler).cyclePeriod();
  return std::min(options.until.value_or(never), options.cycles ? (*options.cycles - 1) * period : never);
}

}  // namespace

void Statuses::update(std::vector<StatusMessage> messages, std::span<const Event> happened) {
  for (const Event& event : happened) {
    if (event.type == Event::Type::Bind || event.type == Event::Type::Gone) pods.erase(event.pod);
    if (event.type == Event::Type::Restart || event.type == Event::Type::End) jobs.erase(event.job);
  }
  events.clear();
  for (StatusMessage& message : messages) {
    if (message.kind == StatusMessage::Kind::Event) {
      events[message.job].push_back(std::move(message.text));
    } else {
      StatusMessage& latest = message.pod == none ? jobs[message.job] : pods[message.pod];
      latest = std::move(message);
    }
  }
}

Luck luckOf(const Scenario& scenario) {
  return {.seed = static_cast<std::uint64_t>(scenario.seed),
          .script = Luck::parseScript(scenario.ties).value_or(decltype(Luck::script){})};
}

Run::Run(std::shared_ptr<const World> world, const RunOptions& options, Chooser* chooser)
    : world_(std::move(world)),
      options_(options),
      lastMoment_(lastMomentOf(*world_, options)),
      ownChooser_(luckOf(*world_->scenario)),
      chooser_(chooser != nullptr ? *chooser : ownChooser_),
      simulation_(*world_),
      state_(*world_) {
  if (lastMoment_ >= Time(0)) return;
  state_.cluster = start();
  ending_ = Ending::Limit;
}

bool Run::advance(CycleDetail* detail) {
  if (ending_ != Ending::Unfinished) return false;
  if (options_.seekable) checkpoints_.offer(state_);
  // Even so the last cycle of a long run is often asked for, to tell why jobs wait.
  constexpr std::int64_t betweenLatest = 512;
  if (!options_.seekable && worked_ % betweenLatest == betweenLatest - 1) latestDue_ = true;
  if (state_.retries == 0 && std::exchange(latestDue_, false)) checkpoints_.keepOnly(state_);
  ++worked_;
  const std::size_t firstEvent = events_.size();
  Journal journal(options_.messages ? Detail::Messages : Detail::Off);
  const CycleReport report = detail != nullptr ? runInDetail(state_, chooser_, events_, *detail)
                                               : simulation_.runCycle(state_, journal, chooser_, events_);
  stalledOnLuck_ = report.idleRetry();
  rescuedByLuck_ = rescuedByLuck_ || (report.retry && report.changed);
  if (report.idleRetry()) {
    events_.resize(firstEvent);
  } else {
    reportedUpTo_ = state_.cluster.now / period() + 1;
    cycles_.push_back({.number = reportedUpTo_,
                       .time = state_.cluster.now,
                       .firstEvent = firstEvent,
                       .changed = report.changed,
                       .decided = report.decided});
    const auto events = eventsOf(cycles_.size() - 1);
    if (options_.messages) statuses_.update(std::move(journal.messages), events);
    if (report.changed) loops_.observe(*world_, state_, events, report);
    standingPromises_.clear();
    std::ranges::copy_if(events, std::back_inserter(standingPromises_),
                         [](const Event& e) { return e.type == Event::Type::Pipeline; });
  }
  crash_ = report.crash;
  ending_ = endingNow();
  if (options_.cycles && crash_.empty()) repeatLastCycleUntil(std::min(state_.nextCycle - period(), lastMoment_));
  return ending_ == Ending::Unfinished;
}

Run& Run::finish() {
  while (advance()) {
  }
  return *this;
}

Ending Run::endingNow() const {
  if (!crash_.empty()) return Ending::Crash;
  if (state_.nextCycle == never) return Ending::Settled;
  if (state_.nextCycle > lastMoment_) return Ending::Limit;
  if (const auto& found = loop(); found && found->endless && lastMoment_ == never) {
    return found->evictions > 0 ? Ending::Loop : Ending::Settled;
  }
  return worked_ >= limits::cyclesWorked ? Ending::TooLong : Ending::Unfinished;
}

// A skipped cycle would only have pipelined the same pods again.
void Run::repeatLastCycleUntil(Time moment) {
  for (; !standingPromises_.empty() && reportedUpTo_ * period() <= moment; ++reportedUpTo_) {
    for (Event event : standingPromises_) {
      event.time = reportedUpTo_ * period();
      event.cycle = reportedUpTo_ + 1;
      events_.push_back(event);
    }
  }
}

std::span<const Event> Run::eventsOf(std::size_t cycle) const {
  const std::size_t end = cycle + 1 < cycles_.size() ? cycles_[cycle + 1].firstEvent : events_.size();
  return std::span(events_).first(end).subspan(cycles_[cycle].firstEvent);
}

std::size_t Run::cycleAt(Time moment) const {
  const auto later = std::ranges::upper_bound(cycles_, moment, {}, &CycleRecord::time);
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(later - cycles_.begin(), 1) - 1);
}

CycleDetail Run::detail(std::size_t cycle) {
  const Time moment = cycles_[cycle].time;
  SimState& state = checkpoints_.approach(moment, *world_, lastSought_);
  Chooser chooser(luckOf(*world_->scenario));
  std::vector<Event> events;
  for (Journal silent; state.nextCycle < moment; events.clear()) simulation_.runCycle(state, silent, chooser, events);
  CycleDetail detail;
  runInDetail(state, chooser, events, detail);
  return detail;
}

std::shared_ptr<const CycleDetail> Run::sharedDetail(std::size_t cycle) {
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  auto found = shared_[cycle].lock();
  if (!found) shared_[cycle] = found = std::make_shared<const CycleDetail>(detail(cycle));
  return found;
}

std::shared_ptr<const CycleDetail> Run::beginInDetail() {
  const auto first = std::make_shared<CycleDetail>();
  advance(first.get());
  shared_[0] = first;
  return first;
}

CycleReport Run::runInDetail(SimState& state, Chooser& chooser, std::vector<Event>& events, CycleDetail& detail) {
  detail.before = state.cluster;
  CycleReport report = simulation_.runCycle(state, detail.journal, chooser, events, &detail.opened);
  detail.after = state.cluster;
  return report;
}

}  // namespace fairground
