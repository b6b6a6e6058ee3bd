#pragma once

#include "core/volcano/session.h"

namespace fairground::volcano {

struct FillWeight {
  std::optional<double> weight;  // none: the resource is not scored
  bool packs = true;             // otherwise it favours empty nodes
};

// The weighted mean, from 0 to 1, of how full or empty a node would be, over the resources that the task asks for.
// It is 0 if the task would overflow one of them. binpack and resource-strategy-fit both score this way.
inline double fillScore(const Task& task, const NodeRecord& node, std::span<const FillWeight> weights) {
  double score = 0;
  double totalWeight = 0;
  for (const ResourceId resource : task.request().named()) {
    const auto& [weight, packs] = weights[resource];
    if (!weight || task.request()[resource] < tolerance) continue;
    totalWeight += *weight;
    const double size = node.version->size[resource];
    if (size == 0 || *weight == 0) continue;
    const double used = task.request()[resource] + node.used[resource];
    if (used > size) return 0;
    score += (packs ? used : size - used) * *weight / size;
  }
  return totalWeight > 0 ? score / totalWeight : score;
}

}  // namespace fairground::volcano
