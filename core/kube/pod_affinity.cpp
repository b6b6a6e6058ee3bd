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

using Placements = std::span<const PodView::Placement>;

// Adds an amount to the domain of each pod that the pod's own term selects.
void tallySelected(DomainTally& tally, const PodView& view, const PodKind& pod, const PodTerm& term,
                   std::int64_t amount) {
  view.forEachPlaced(view.index().matching(term.selector), [&](const PodKind& other, Placements placements) {
    if (!selects(term, pod, other)) return;
    const Domains& domains = view.domains(term.topologyKey);
    for (const auto& placement : placements) tally.add(domains, placement.node, amount);
  });
}

void forEachPreference(const PodKind& owner, const auto& visit) {
  for (const auto& [weight, term] : owner.form->spec.affinity.preferred) visit(term, std::int64_t{weight});
  for (const auto& [weight, term] : owner.form->spec.antiAffinity.preferred) visit(term, -std::int64_t{weight});
}

}  // namespace

void DomainTally::add(const Domains& domains, NodeId node, std::int64_t amount) {
  if (domains.ofNode[node] == none) return;
  auto key = std::ranges::find(keys_, &domains, &Key::domains);
  if (key == keys_.end())
    key = keys_.insert(key, {.domains = &domains, .counts = std::vector<std::int64_t>(domains.count)});
  key->counts[domains.ofNode[node]] += amount;
}

std::int64_t DomainTally::at(const Domains& domains, NodeId node) const {
  const auto key = std::ranges::find(keys_, &domains, &Key::domains);
  return key == keys_.end() ? 0 : key->at(node);
}

std::int64_t DomainTally::sumOverKeys(NodeId node) const {
  std::int64_t sum = 0;
  for (const Key& key : keys_) sum += key.at(node);
  return sum;
}

PodAffinityFilter::PodAffinityFilter(const PodView& view, const PodKind& pod) : pod_(&pod) {
  if (view.anyListedForAntiAffinity) {
    view.forEachPlaced(view.index().watching(pod), [&](const PodKind& other, Placements placements) {
      for (const PodTerm& term : other.form->spec.antiAffinity.required) {
        if (!selects(term, other, pod)) continue;
        const Domains& domains = view.domains(term.topologyKey);
        for (const auto& placement : placements) {
          if (view.host(placement.node).listedForAntiAffinity) shunning_.add(domains, placement.node, 1);
        }
      }
    });
  }
  const PodSpec& spec = pod.form->spec;
  for (const PodTerm& term : spec.antiAffinity.required) tallySelected(shunned_, view, pod, term, 1);
  if (spec.affinity.required.empty()) return;
  for (const PodTerm& term : spec.affinity.required) wantedIn_.push_back(&view.domains(term.topologyKey));
  wantsOwnKind_ = wants(pod);
  const auto candidates = view.index().matching(spec.affinity.required.front().selector);
  view.forEachPlaced(candidates, [&](const PodKind& other, Placements placements) {
    if (!wants(other)) return;
    for (const Domains* domains : wantedIn_) {
      for (const auto& placement : placements) wanted_.add(*domains, placement.node, 1);
    }
  });
}

bool PodAffinityFilter::wants(const PodKind& other) const {
  return std::ranges::all_of(pod_->form->spec.affinity.required,
                             [&](const PodTerm& term) { return selects(term, *pod_, other); });
}

bool PodAffinityFilter::applies() const {
  return !pod_->form->spec.affinity.required.empty() || !shunned_.empty() || !shunning_.empty();
}

const Objection* PodAffinityFilter::check(NodeId node) const {
  for (const Domains* domains : wantedIn_) {
    if (domains->ofNode[node] == none) return &noCompanion;
    // The first of a group that wants its own kind may go anywhere.
    if (wanted_.at(*domains, node) == 0 && (!wanted_.empty() || !wantsOwnKind_)) return &noCompanion;
  }
  if (shunned_.sumOverKeys(node) > 0) return &shunsPod;
  return shunning_.sumOverKeys(node) > 0 ? &shunnedByPod : nullptr;
}

bool hasPodAffinityScore(const PodView& view, const PodKind& pod) {
  return hasPreferences(pod.form->spec) || view.anyListedForAffinity;
}

std::vector<std::int64_t> podAffinityScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  DomainTally tally;
  forEachPreference(pod,
                    [&](const PodTerm& term, std::int64_t weight) { tallySelected(tally, view, pod, term, weight); });
  const bool everyHost = hasPreferences(pod.form->spec);
  view.forEachPlaced(view.index().watching(pod), [&](const PodKind& other, Placements placements) {
    forEachPreference(other, [&](const PodTerm& term, std::int64_t weight) {
      if (!selects(term, other, pod)) return;
      const Domains& domains = view.domains(term.topologyKey);
      for (const auto& placement : placements) {
        if (everyHost || view.host(placement.node).listedForAffinity) tally.add(domains, placement.node, weight);
      }
    });
  });
  if (tally.empty()) return {};
  std::vector<std::int64_t> scores;
  scores.reserve(nodes.size());
  for (const NodeId id : nodes) scores.push_back(tally.sumOverKeys(id));
  const auto [least, most] = std::ranges::minmax(scores);
  for (std::int64_t& score : scores) {
    const double part = most > least ? static_cast<double>(score - least) / static_cast<double>(most - least) : 0;
    score = static_cast<std::int64_t>(100 * part);
  }
  return scores;
}

}  // namespace fairground::kube
