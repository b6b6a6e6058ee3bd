#include "ui/player.h"

#include "core/sim/schedulers.h"

namespace fairground::ui {

Player::Player(std::shared_ptr<const World> world, Cursor cursor)
    : run_(std::move(world), {.seekable = true}),
      scheduler_(schedulerNamed(run_.world().scenario->scheduler)),
      start_(run_.start()),
      wanted_(cursor),
      detail_(run_.beginInDetail()) {
  work(std::chrono::milliseconds(10));
  if (wanted_) {
    load(0);
    show(0);
  }
}

bool Player::work(std::chrono::milliseconds budget) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  while (working() && std::chrono::steady_clock::now() < deadline) run_.advance();
  if (wanted_ && wanted_->time == never && !working()) seekEnd();
  if (wanted_ && (!working() || run_.cycles().back().time >= wanted_->time)) seek(*wanted_);
  return working();
}

void Player::stopWorking() {
  stopped_ = true;
  work({});
}

Time Player::now() const {
  const bool beforeScheduler =
      step().kind == StepKind::Cluster || step().kind == StepKind::Submit || step().kind == StepKind::Open;
  return roundedUp(time_ > record().time || beforeScheduler ? time_ : time_ + run_.period(), std::chrono::seconds(1));
}

bool Player::atEnd() const { return cycle_ + 1 == run_.cycles().size() && step_ + 1 == detail_->journal.steps.size(); }

void Player::load(std::size_t cycle) {
  if (std::exchange(cycle_, cycle) != cycle) {
    constexpr std::size_t many = 50'000;
    if (detail_->journal.steps.size() > many) dearest_ = detail_;
    // Two journals of a large cluster do not fit in a browser.
    if (dearest_ && dearest_->opened.now != record().time && run_.eventsOf(cycle).size() > many / 2) dearest_.reset();
    detail_.reset();
    detail_ = run_.sharedDetail(cycle);
  }
  time_ = record().time;
}

void Player::show(std::size_t step) {
  static std::uint64_t revisions = 0;
  revision_ = ++revisions;
  step_ = std::min(step, detail_->journal.steps.size() - 1);
  frame_ = frameAt(world(), *detail_, step_);
}

void Player::seek(Cursor cursor) {
  wanted_.reset();
  load(run_.cycleAt(cursor.time));
  // Nothing is known beyond a run that was cut short.
  const bool known = run_.ending() == Ending::Settled || cycle_ + 1 < run_.cycles().size();
  if (known) time_ = std::max(time_, cursor.time / run_.period() * run_.period());
  show(time_ > record().time ? lastStep : cursor.step);
}

void Player::seekEnd() {
  seek({.time = run_.cycles().back().time, .step = lastStep});
  if (working()) wanted_ = {.time = never};
}

void Player::seekSubmission(JobId job, Time at) {
  const Cursor cursor{.time = at + run_.period() - Time(1)};
  if (working() && run_.cycles().back().time < at) {
    wanted_ = cursor;
    return;
  }
  seek(cursor);
  const auto& steps = detail_->journal.steps;
  const auto submits = [&](const Step& step) {
    return step.kind == StepKind::Submit && step.headline.about.job == job;
  };
  show(static_cast<std::size_t>(std::ranges::find_if(steps, submits) - steps.begin()));
}

// To the nearest step in that direction for which `stopsAt(index)` holds, or else to that end of the run.
void Player::moveToStep(int direction, bool changedCyclesOnly, const auto& stopsAt) {
  wanted_.reset();
  const auto& cycles = run_.cycles();
  auto cycle = static_cast<std::ptrdiff_t>(cycle_);
  // From a skipped stretch, the step shown is itself one back.
  auto step = static_cast<std::ptrdiff_t>(step_) + (direction < 0 && time_ > record().time ? 0 : direction);
  time_ = record().time;
  for (;;) {
    for (; step >= 0 && step < std::ssize(detail_->journal.steps); step += direction) {
      if (!stopsAt(static_cast<std::size_t>(step))) continue;
      show(static_cast<std::size_t>(step));
      return;
    }
    do {
      cycle += direction;
    } while (changedCyclesOnly && cycle >= 0 && cycle < std::ssize(cycles) &&
             !cycles[static_cast<std::size_t>(cycle)].changed);
    if (cycle < 0 || cycle >= std::ssize(cycles)) break;
    load(static_cast<std::size_t>(cycle));
    step = direction > 0 ? 0 : std::ssize(detail_->journal.steps) - 1;
  }
  load(direction > 0 ? cycles.size() - 1 : 0);
  show(direction > 0 ? lastStep : 0);
}

void Player::move(Stride stride, int direction) {
  if (direction > 0 && atEnd()) return;
  moveToStep(direction, false, [&](std::size_t index) {
    const auto& steps = detail_->journal.steps;
    const bool endsCycle = index + 1 == steps.size();
    if (stride == Stride::Action) return endsCycle || steps[index + 1].action != steps[index].action;
    return stride == Stride::Decision || endsCycle;
  });
}

void Player::moveToChange(int direction) {
  if (direction > 0 && atEnd()) return;
  moveToStep(direction, true, [&](std::size_t index) { return takesEffect(detail_->journal.steps[index]); });
}

}  // namespace fairground::ui
