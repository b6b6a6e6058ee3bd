#pragma once

#include "core/kube/lanes.h"
#include "core/volcano/session.h"

namespace fairground::volcano {

struct FillWeight {
  std::optional<double> weight;  // none: the resource is not scored
  bool packs = true;             // otherwise it favours empty nodes
};

// The weighted mean, from 0 to 1, of how full or empty a node would be, over the resources that the task asks for.
// It is 0 if the task would overflow one of them. binpack and resource-strategy-fit both score this way.
class FillScore {
 public:
  FillScore(const Session& session, const Task& task, std::span<const FillWeight> weights) {
    terms_.reserve(static_cast<std::size_t>(task.request().named().size()));
    for (const ResourceId resource : task.request().named()) {
      const auto& [weight, packs] = weights[resource];
      if (!weight || task.request()[resource] < tolerance) continue;
      totalWeight_ += *weight;
      if (*weight != 0) terms_.push_back({session.search.fills(resource), packs, task.request()[resource], *weight});
    }
  }

  // Calls take(position, score) for each node.
  void forEach(std::span<const NodeId> nodes, const auto& take) const {
    kube::scoreInPairs(nodes, [&](NodeId first, NodeId second) { return on(first, second); }, take);
  }

 private:
  struct Term {
    const NodeSearch::Fill* fills;
    bool packs;
    double request;
    double weight;
  };

  [[gnu::always_inline]] kube::Lanes on(NodeId first, NodeId second) const {
    const kube::Lanes zero = kube::both(0);
    kube::Lanes score = zero;
    kube::Lanes overflow = zero;
    for (const auto& [fills, packs, request, weight] : terms_) {
      const kube::Lanes size{fills[first].size, fills[second].size};
      const kube::Lanes used = request + kube::Lanes{fills[first].used, fills[second].used};
      overflow = kube::most(overflow, size != 0 ? used - size : zero);
      score += size != 0 ? (packs ? used : size - used) * weight / size : zero;
    }
    if (totalWeight_ > 0) score /= totalWeight_;
    return overflow > 0 ? zero : score;
  }

  std::vector<Term> terms_;
  double totalWeight_ = 0;
};

}  // namespace fairground::volcano
