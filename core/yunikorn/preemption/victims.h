#pragma once

#include "core/yunikorn/core.h"

// What the three kinds of preemption share.
namespace fairground::yunikorn {

// Whether any kind may take it. If not, and it is not already going, the journal gets the reason.
bool mayBeVictim(const Core& core, PodId pod);

// Pods in the order in which they would be taken. Those that tie come in map order.
class Lineup {
 public:
  // A lower key goes first.
  Lineup(const Core& core, Chooser& chooser, std::vector<PodId> candidates, const auto& keyOf, std::size_t turn = 0)
      : pods(std::move(candidates)),
        core_(core),
        chooser_(chooser),
        tie_([keyOf](PodId left, PodId right) { return keyOf(left) == keyOf(right); }) {
    putInMapOrder(turn);
    // Replicas mostly tie and stand together, so each row of them is sorted as one.
    struct Row {
      decltype(keyOf(PodId{})) key;
      std::span<const PodId> pods;
    };
    const std::vector<PodId> unsorted = std::exchange(pods, {});
    std::vector<Row> rows;
    for (const PodId& pod : unsorted) {
      if (auto key = keyOf(pod); rows.empty() || rows.back().key != key) rows.push_back({std::move(key), {&pod, 0}});
      rows.back().pods = {rows.back().pods.data(), &pod + 1};
    }
    std::ranges::stable_sort(rows, std::less{}, &Row::key);
    pods.reserve(unsorted.size());
    for (const Row& row : rows) pods.insert(pods.end(), row.pods.begin(), row.pods.end());
  }

  // Says so if one that was taken ties with one of `rivals` that was not.
  void noteTies(std::span<const PodId> taken, std::span<const PodId> rivals) const;

  // Likewise if any of these tie and differ in size or queue, for when none was taken.
  void noteUnequalTies(std::span<const PodId> rivals) const;

  std::vector<PodId> pods;

 private:
  void putInMapOrder(std::size_t turn);

  const Core& core_;
  Chooser& chooser_;
  std::function<bool(PodId, PodId)> tie_;
  Chooser::Ticket ticket_ = 0;
};

// Running pods by their node, each node's in the order given.
class PodsByNode {
 public:
  PodsByNode() = default;
  PodsByNode(const Core& core, std::span<const PodId> pods);

  std::span<const PodId> operator[](NodeId node) const {
    return std::span(pods_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<PodId> pods_;
  std::vector<std::size_t> starts_;
};

void evict(Core& core, PodId victim, std::string_view action);

}  // namespace fairground::yunikorn
