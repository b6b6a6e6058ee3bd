#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "core/model/ids.h"

namespace fairground::kube {

// A number for each of two nodes. Scores are mostly divisions, and a processor does two as quickly as one. Each lane
// rounds exactly as a double does, on every platform.
using Lanes = double __attribute__((vector_size(16)));

inline Lanes both(double value) { return Lanes{value, value}; }
inline Lanes least(Lanes left, Lanes right) { return right < left ? right : left; }
inline Lanes most(Lanes left, Lanes right) { return left < right ? right : left; }
inline Lanes roots(Lanes values) { return Lanes{std::sqrt(values[0]), std::sqrt(values[1])}; }

// Only for values that fit in 32 bits.
inline Lanes truncated(Lanes values) {
  using Whole = std::int32_t __attribute__((vector_size(8)));
  return __builtin_convertvector(__builtin_convertvector(values, Whole), Lanes);
}

// Calls take(position, score) for each node, with scoreOf(first, second) giving two at a time.
void scoreInPairs(std::span<const NodeId> nodes, const auto& scoreOf, const auto& take) {
  for (std::size_t i = 0; i < nodes.size(); i += 2) {
    const bool pair = i + 1 < nodes.size();
    const Lanes scores = scoreOf(nodes[i], nodes[pair ? i + 1 : i]);
    take(i, scores[0]);
    if (pair) take(i + 1, scores[1]);
  }
}

}  // namespace fairground::kube
