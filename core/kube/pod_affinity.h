#pragma once

#include <span>

#include "core/kube/filters.h"

namespace fairground::kube {

// A number for each topology domain, such as zone=a.
class DomainTally {
 public:
  void add(const Domains& domains, NodeId node, std::int64_t amount);
  std::int64_t at(const Domains& domains, NodeId node) const;
  std::int64_t sumOverKeys(NodeId node) const;
  bool empty() const { return keys_.empty(); }

 private:
  struct Key {
    const Domains* domains = nullptr;
    std::vector<std::int64_t> counts;

    std::int64_t at(NodeId node) const { return domains->ofNode[node] == none ? 0 : counts[domains->ofNode[node]]; }
  };

  std::vector<Key> keys_;
};

// Required affinity and anti-affinity between one pod and those on the nodes when this was made.
class PodAffinityFilter {
 public:
  PodAffinityFilter(const PodView& view, const PodKind& pod);

  bool applies() const;
  const Objection* check(NodeId node) const;

 private:
  bool wants(const PodKind& other) const;

  const PodKind* pod_;
  std::vector<const Domains*> wantedIn_;  // of each required term
  bool wantsOwnKind_ = false;
  DomainTally wanted_;
  DomainTally shunned_;
  DomainTally shunning_;  // pods whose own anti-affinity selects this one
};

bool hasPodAffinityScore(const PodView& view, const PodKind& pod);

// 0 to 100 for each node, from preferred terms on either side. Empty where none counts.
std::vector<std::int64_t> podAffinityScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes);

}  // namespace fairground::kube
