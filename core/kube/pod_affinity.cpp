// Kubernetes 1.35, pkg/scheduler/framework/plugins/interpodaffinity.
#include "core/kube/pod_affinity.h"

#include <algorithm>

#include "core/kube/selectors.h"

namespace fairground::kube {
namespace {

constexpr Objection noCompanion{"node(s) didn't match pod affinity rules", true};
constexpr Objection shunsPod{"node(s) didn't match pod anti-affinity rules"};
constexpr Objection shunnedByPod{"node(s) didn't satisfy existing pods anti-affinity rules"};

bool hasPreferences(const PodSpec& spec) {
  return !spec.affinity.preferred.empty() || !spec.antiAffinity.preferred.empty();
}

void tallyAntiAffinity(DomainTally& tally, const PodKind& owner, const PodKind& other, const NodeVersion& node) {
  for (const PodTerm& term : owner.form->spec.antiAffinity.required) {
    if (selects(term, owner, other)) tally.add(node, term.topologyKey, 1);
  }
}

void tallyPreferences(DomainTally& tally, const PodKind& owner, const PodKind& other, const NodeVersion& node) {
  for (const auto& [weight, term] : owner.form->spec.affinity.preferred) {
    if (selects(term, owner, other)) tally.add(node, term.topologyKey, weight);
  }
  for (const auto& [weight, term] : owner.form->spec.antiAffinity.preferred) {
    if (selects(term, owner, other)) tally.add(node, term.topologyKey, -std::int64_t{weight});
  }
}

}  // namespace

void DomainTally::add(const NodeVersion& node, std::string_view key, std::int64_t amount) {
  if (const std::string* value = lookUp(node.labels, key)) counts_[key][*value] += amount;
}

std::int64_t DomainTally::at(const NodeVersion& node, std::string_view key) const {
  const auto values = counts_.find(key);
  const std::string* value = lookUp(node.labels, key);
  if (values == counts_.end() || value == nullptr) return 0;
  const auto count = values->second.find(*value);
  return count == values->second.end() ? 0 : count->second;
}

std::int64_t DomainTally::sumOverKeys(const NodeVersion& node) const {
  std::int64_t sum = 0;
  for (const auto& key : counts_ | std::views::keys) sum += at(node, key);
  return sum;
}

PodAffinityFilter::PodAffinityFilter(const PodView& view, const PodKind& pod) : pod_(&pod) {
  for (const NodeId id : view.hostsWithAntiAffinity) {
    for (const PodId other : view.host(id).pods)
      tallyAntiAffinity(shunning_, view.kind(other), pod, *view.host(id).node);
  }
  const PodSpec& spec = pod.form->spec;
  if (spec.affinity.required.empty() && spec.antiAffinity.required.empty()) return;
  for (const NodeId id : view.nodes) {
    const NodeVersion& node = *view.host(id).node;
    for (const PodId other : view.host(id).pods) {
      tallyAntiAffinity(shunned_, pod, view.kind(other), node);
      if (!wants(view.kind(other))) continue;
      for (const PodTerm& term : spec.affinity.required) wanted_.add(node, term.topologyKey, 1);
    }
  }
}

bool PodAffinityFilter::wants(const PodKind& other) const {
  return std::ranges::all_of(pod_->form->spec.affinity.required,
                             [&](const PodTerm& term) { return selects(term, *pod_, other); });
}

bool PodAffinityFilter::applies() const {
  return !pod_->form->spec.affinity.required.empty() || !shunned_.empty() || !shunning_.empty();
}

const Objection* PodAffinityFilter::check(const NodeVersion& node) const {
  for (const PodTerm& term : pod_->form->spec.affinity.required) {
    if (!node.labels.contains(term.topologyKey)) return &noCompanion;
    // The first of a group that wants its own kind may go anywhere.
    if (wanted_.at(node, term.topologyKey) == 0 && (!wanted_.empty() || !wants(*pod_))) return &noCompanion;
  }
  if (shunned_.sumOverKeys(node) > 0) return &shunsPod;
  return shunning_.sumOverKeys(node) > 0 ? &shunnedByPod : nullptr;
}

bool hasPodAffinityScore(const PodView& view, const PodKind& pod) {
  return hasPreferences(pod.form->spec) || !view.hostsWithAffinity.empty();
}

std::vector<std::int64_t> podAffinityScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  DomainTally tally;
  for (const NodeId id : hasPreferences(pod.form->spec) ? view.nodes : view.hostsWithAffinity) {
    for (const PodId other : view.host(id).pods) {
      tallyPreferences(tally, pod, view.kind(other), *view.host(id).node);
      tallyPreferences(tally, view.kind(other), pod, *view.host(id).node);
    }
  }
  std::vector<std::int64_t> scores;
  for (const NodeId id : nodes) scores.push_back(tally.sumOverKeys(*view.host(id).node));
  const auto [least, most] = std::ranges::minmax(scores);
  for (std::int64_t& score : scores) {
    const double part = most > least ? static_cast<double>(score - least) / static_cast<double>(most - least) : 0;
    score = static_cast<std::int64_t>(100 * part);
  }
  return scores;
}

}  // namespace fairground::kube
