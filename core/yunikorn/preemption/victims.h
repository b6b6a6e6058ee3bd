#pragma once

#include "core/yunikorn/core.h"

// What the three kinds of preemption share.
namespace fairground::yunikorn {

// Whether any kind may take it. If not, and it is not already going, the journal gets the reason.
bool mayBeVictim(const Core& core, PodId pod);

// Pods in the order in which they would be taken. Those that tie come in map order.
class Lineup {
 public:
  // Negative if the left goes first, and 0 for a tie.
  using Order = std::function<int(PodId, PodId)>;

  Lineup(const Core& core, Chooser& chooser, std::vector<PodId> candidates, Order order, std::size_t turn = 0);

  // Says so if one that was taken ties with one of `rivals` that was not.
  void noteTies(std::span<const PodId> taken, std::span<const PodId> rivals) const;

  // Likewise if any of these tie and differ in size or queue, for when none was taken.
  void noteUnequalTies(std::span<const PodId> rivals) const;

  std::vector<PodId> pods;

 private:
  const Core& core_;
  Chooser& chooser_;
  Order order_;
  Chooser::Ticket ticket_ = 0;
};

template <class T>
int compare(const T& left, const T& right) {
  return static_cast<int>(right < left) - static_cast<int>(left < right);
}

void evict(Core& core, PodId victim, std::string_view action);

}  // namespace fairground::yunikorn
