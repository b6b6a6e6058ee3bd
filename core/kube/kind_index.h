#pragma once

#include <span>

#include "core/model/world.h"

namespace fairground::kube {

// Narrows down which kinds of pod a rule about other pods can concern. Each answer may hold too many, never too few.
class KindIndex {
 public:
  explicit KindIndex(const World& world);

  std::span<const Id> matching(const std::optional<LabelSelector>& selector) const;

  // Those with an affinity or anti-affinity term that may select this kind.
  std::vector<Id> watching(const PodKind& kind) const;

  std::span<const Id> replicasOf(const PodKind& kind) const { return byReplicaSet_[kind.replicaSet]; }

 private:
  using Label = std::pair<std::string_view, std::string_view>;

  struct Entry {
    std::vector<Id> bearers;
    std::vector<Id> watchers;
  };

  // The entry of the selector's rarest label.
  const Entry& narrowest(const LabelSelector& selector) const;

  std::map<Label, Entry> byLabel_;  // only labels that a selector names
  Entry anyLabel_;
  std::vector<std::vector<Id>> byReplicaSet_;
};

}  // namespace fairground::kube
