#pragma once

#include <span>

#include "core/kube/filters.h"

namespace fairground::kube {

// A pod's DoNotSchedule spread constraints, against the pods on the nodes when this was made.
class SpreadFilter {
 public:
  SpreadFilter(const PodView& view, const PodKind& pod);

  bool applies() const { return !limits_.empty(); }
  const Objection* check(NodeId node) const;

 private:
  struct Limit {
    const Domains* domains = nullptr;
    std::vector<std::optional<int>> counts;  // by domain, for those that count
    std::int64_t mostAllowed = 0;            // in a domain, before this pod joins
  };

  std::vector<Limit> limits_;
};

bool hasSpreadScore(const PodKind& pod);

// 0 to 100 for each node, from ScheduleAnyway constraints or the default ones.
std::vector<std::int64_t> spreadScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes);

}  // namespace fairground::kube
