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
  FillScore(const Task& task, std::span<const FillWeight> weights) {
    terms_.reserve(static_cast<std::size_t>(task.request().named().size()));
    for (const ResourceId resource : task.request().named()) {
      const auto& [weight, packs] = weights[resource];
      if (!weight || task.request()[resource] < tolerance) continue;
      totalWeight_ += *weight;
      if (*weight != 0)
        terms_.push_back(
            {.resource = resource, .packs = packs, .request = task.request()[resource], .weight = *weight});
    }
  }

  // Calls take(position, score) for each node.
  void forEach(const Session& session, std::span<const NodeId> nodes, const auto& take) const {
    const auto scoreOf = [&](NodeId first, NodeId second) { return on(session.nodes[first], session.nodes[second]); };
    kube::scoreInPairs(nodes, scoreOf, take);
  }

 private:
  struct Term {
    ResourceId resource;
    bool packs;
    double request;
    double weight;
  };

  [[gnu::always_inline]] kube::Lanes on(const NodeRecord& first, const NodeRecord& second) const {
    const kube::Lanes zero = kube::both(0);
    kube::Lanes score = zero;
    kube::Lanes overflow = zero;
    for (const auto& [resource, packs, request, weight] : terms_) {
      const kube::Lanes size{first.size[resource], second.size[resource]};
      const kube::Lanes used = request + kube::Lanes{first.used[resource], second.used[resource]};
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
