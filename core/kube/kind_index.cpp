#include "core/kube/kind_index.h"

#include <algorithm>

namespace fairground::kube {
namespace {

std::vector<const LabelSelector*> affinitySelectors(const PodSpec& spec) {
  std::vector<const LabelSelector*> selectors;
  const auto collect = [&](const PodTerm& term) {
    if (term.selector) selectors.push_back(&*term.selector);
  };
  for (const PodAffinity* side : {&spec.affinity, &spec.antiAffinity}) {
    for (const PodTerm& term : side->required) collect(term);
    for (const PreferredPodTerm& preferred : side->preferred) collect(preferred.term);
  }
  return selectors;
}

}  // namespace

KindIndex::KindIndex(const World& world) {
  const auto listLabels = [&](const LabelSelector& selector) {
    for (const auto& [key, value] : selector.labels) byLabel_[{key, value}];
  };
  for (const PodKind& kind : world.kinds) {
    for (const LabelSelector* selector : affinitySelectors(kind.form->spec)) listLabels(*selector);
    for (const SpreadRule& rule : kind.form->spec.spread) {
      if (rule.selector) listLabels(*rule.selector);
    }
  }
  for (const PodKind& kind : world.kinds) {
    anyLabel_.bearers.push_back(kind.id);
    for (const auto& [key, value] : kind.form->labels) {
      if (const auto found = byLabel_.find({key, value}); found != byLabel_.end())
        found->second.bearers.push_back(kind.id);
    }
    if (kind.replicaSet == none) continue;
    if (kind.replicaSet >= byReplicaSet_.size()) byReplicaSet_.resize(kind.replicaSet + 1);
    byReplicaSet_[kind.replicaSet].push_back(kind.id);
  }
  for (const PodKind& kind : world.kinds) {
    for (const LabelSelector* selector : affinitySelectors(kind.form->spec))
      const_cast<Entry&>(narrowest(*selector)).watchers.push_back(kind.id);
  }
}

const KindIndex::Entry& KindIndex::narrowest(const LabelSelector& selector) const {
  const Entry* rarest = &anyLabel_;
  for (const auto& [key, value] : selector.labels) {
    const Entry& entry = byLabel_.at({key, value});
    if (entry.bearers.size() < rarest->bearers.size()) rarest = &entry;
  }
  return *rarest;
}

std::span<const Id> KindIndex::matching(const std::optional<LabelSelector>& selector) const {
  if (!selector) return {};
  return narrowest(*selector).bearers;
}

std::vector<Id> KindIndex::watching(const PodKind& kind) const {
  std::vector<Id> kinds = anyLabel_.watchers;
  for (const auto& [key, value] : kind.form->labels) {
    if (const auto found = byLabel_.find({key, value}); found != byLabel_.end())
      kinds.insert(kinds.end(), found->second.watchers.begin(), found->second.watchers.end());
  }
  std::ranges::sort(kinds);
  kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
  return kinds;
}

}  // namespace fairground::kube
