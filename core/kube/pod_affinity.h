#pragma once

#include <span>

#include "core/kube/filters.h"

namespace fairground::kube {

// A number for each topology domain, such as zone=a.
class DomainTally {
 public:
  void add(const NodeVersion& node, std::string_view key, std::int64_t amount);
  std::int64_t at(const NodeVersion& node, std::string_view key) const;
  std::int64_t sumOverKeys(const NodeVersion& node) const;
  bool empty() const { return counts_.empty(); }

 private:
  std::map<std::string_view, std::map<std::string_view, std::int64_t>> counts_;
};

// Required affinity and anti-affinity between one pod and those on the nodes when this was made.
class PodAffinityFilter {
 public:
  PodAffinityFilter(const PodView& view, const PodKind& pod);

  bool applies() const;
  const Objection* check(const NodeVersion& node) const;

 private:
  bool wants(const PodKind& other) const;

  const PodKind* pod_;
  DomainTally wanted_;
  DomainTally shunned_;
  DomainTally shunning_;  // pods whose own anti-affinity selects this one
};

bool hasPodAffinityScore(const PodView& view, const PodKind& pod);

// 0 to 100 for each node, from preferred terms on either side.
std::vector<std::int64_t> podAffinityScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes);

}  // namespace fairground::kube
