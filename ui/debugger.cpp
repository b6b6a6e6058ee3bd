#include "ui/debugger.h"

namespace fairground::ui {
namespace {

constexpr std::size_t stepsListedAtOnce = 5000;

}  // namespace

bool Debugger::finished(const StepSearch& search) const {
  const Player& player = bench_.player();
  return search.full() || (!player.working() && search.reached().cycle >= player.run().cycles().size());
}

const StepSearch& Debugger::listing() {
  const auto& world = bench_.player().run().sharedWorld();
  if (!listing_ || listing_->world != world || listing_->filters.front() != filter)
    listing_ = Search{.world = world, .filters = {filter}, .steps = StepSearch({filter}, {}, stepsListedAtOnce)};
  listingWanted_ = true;
  return listing_->steps;
}

bool Debugger::listed() { return finished(listing()); }

void Debugger::listMore() {
  if (listing_) listing_->steps.wantMore(stepsListedAtOnce);
}

StepSearch& Debugger::nextBreak() {
  const auto& world = bench_.player().run().sharedWorld();
  StepPlace from = bench_.player().place();
  ++from.step;
  const bool holds =
      nextBreak_ && nextBreak_->world == world && nextBreak_->filters == breakpoints && nextBreak_->from <= from &&
      (nextBreak_->steps.full() ? nextBreak_->steps.found().front().place : nextBreak_->steps.reached()) >= from;
  if (!holds)
    nextBreak_ =
        Search{.world = world, .filters = breakpoints, .from = from, .steps = StepSearch(breakpoints, from, 1)};
  return nextBreak_->steps;
}

void Debugger::breakAt(StepPlace place) {
  bench_.player().seekStep(place);
  brokeAt_ = bench_.player().revision();
}

void Debugger::resume() {
  resuming_ = !breakpoints.empty();
  resumedAt_ = bench_.player().revision();
  if (!resuming_) bench_.player().seekEnd();
}

bool Debugger::play(Stride stride) {
  Player& player = bench_.player();
  if (breakpoints.empty()) {
    player.move(stride, 1);
    return true;
  }
  // No stride goes beyond the end of the next cycle.
  StepSearch& search = nextBreak();
  const auto farEnough = [&] { return finished(search) || search.reached().cycle > player.place().cycle + 1; };
  while (!farEnough() && search.advance(player.run())) {
  }
  if (!farEnough()) return false;
  player.move(stride, 1);
  if (search.full() && search.found().front().place <= player.place()) breakAt(search.found().front().place);
  return true;
}

bool Debugger::work(std::chrono::milliseconds budget) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  Player& player = bench_.player();
  const auto pursue = [&](StepSearch& search) {
    while (search.advance(player.run()) && std::chrono::steady_clock::now() < deadline) {
    }
  };
  // Any other move, or an edit, takes over.
  resuming_ = resuming_ && resumedAt_ == player.revision() && !breakpoints.empty();
  if (resuming_) {
    StepSearch& search = nextBreak();
    pursue(search);
    resuming_ = !finished(search);
    if (!resuming_) search.full() ? breakAt(search.found().front().place) : player.seekEnd();
    return true;
  }
  if (!std::exchange(listingWanted_, false) || !listing_ || listing_->world != player.run().sharedWorld() ||
      finished(listing_->steps))
    return false;
  pursue(listing_->steps);
  return true;
}

}  // namespace fairground::ui
