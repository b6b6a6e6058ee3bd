#pragma once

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

  double on(const NodeRecord& node) const {
    double score = 0;
    for (const auto& [resource, packs, request, weight] : terms_) {
      const double size = node.size[resource];
      if (size == 0) continue;
      const double used = request + node.used[resource];
      if (used > size) return 0;
      score += (packs ? used : size - used) * weight / size;
    }
    return totalWeight_ > 0 ? score / totalWeight_ : score;
  }

 private:
  struct Term {
    ResourceId resource;
    bool packs;
    double request;
    double weight;
  };

  std::vector<Term> terms_;
  double totalWeight_ = 0;
};

}  // namespace fairground::volcano
