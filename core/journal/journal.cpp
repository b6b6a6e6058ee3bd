#include "core/journal/journal.h"

#include <ranges>

namespace fairground {
namespace {

bool saysTheSame(const Fact& left, const Fact& right) {
  return left.rule == right.rule && left.about == right.about && left.values == right.values;
}

}  // namespace

void Journal::merge(Id item, Fact reason) {
  constexpr std::size_t lookBack = 16;
  for (Fact& earlier : next_.reasons | std::views::reverse | std::views::take(lookBack)) {
    if (earlier.list.empty()) break;  // a reason of another sort starts a new passage
    if (saysTheSame(earlier, reason)) {
      earlier.list.push_back(item);
      return;
    }
  }
  reason.list = {item};
  next_.reasons.push_back(std::move(reason));
}

void Journal::finish(StepKind kind, Fact headline) {
  next_.kind = kind;
  next_.headline = std::move(headline);
  steps.push_back(std::exchange(next_, Step{.action = next_.action}));
}

void Journal::finishFor(Id item, StepKind kind, Fact headline) {
  if (steps.empty() || steps.back().action != next_.action || !saysTheSame(steps.back().headline, headline)) {
    finish(kind, std::move(headline));
  } else {
    // The first one's reasons speak for all.
    Step& last = steps.back();
    last.moves.insert(last.moves.end(), next_.moves.begin(), next_.moves.end());
    last.shares.insert(last.shares.end(), next_.shares.begin(), next_.shares.end());
    next_ = Step{.action = next_.action};
  }
  steps.back().headline.list.push_back(item);
}

}  // namespace fairground
