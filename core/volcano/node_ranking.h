#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/model/ids.h"

namespace fairground::volcano {

// Hands out nodes by descending score, and then by name. A search seldom takes more than a few, so none are sorted
// ahead.
class NodeRanking {
 public:
  // Without scores all tie, and the nodes must be in order of name and outlive this.
  NodeRanking(std::span<const NodeId> nodes, std::span<const double> scores) : unscored_(nodes) {
    if (scores.empty()) return;
    unscored_ = {};
    heap_.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) heap_[i] = {.score = scores[i], .node = nodes[i]};
    std::ranges::make_heap(heap_, Worse{});
  }

  bool empty() const { return unscored_.empty() && heap_.empty(); }
  bool nextTiesWithLast() const { return heap_.empty() || heap_.front().score == lastScore_; }

  NodeId take() {
    if (heap_.empty()) return std::exchange(unscored_, unscored_.subspan(1)).front();
    std::ranges::pop_heap(heap_, Worse{});
    const Scored best = heap_.back();
    heap_.pop_back();
    lastScore_ = best.score;
    return best.node;
  }

 private:
  struct Scored {
    double score = 0;
    NodeId node = none;
  };

  struct Worse {
    bool operator()(const Scored& left, const Scored& right) const {
      return left.score != right.score ? left.score < right.score : left.node > right.node;
    }
  };

  std::span<const NodeId> unscored_;
  std::vector<Scored> heap_;
  double lastScore_ = 0;
};

}  // namespace fairground::volcano
