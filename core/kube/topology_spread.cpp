// Kubernetes 1.35, pkg/scheduler/framework/plugins/podtopologyspread.
#include "core/kube/topology_spread.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/kube/selectors.h"
#include "core/model/well_known.h"

namespace fairground::kube {
namespace {

constexpr Objection missingLabel{"node(s) didn't match pod topology spread constraints (missing required label)", true};
constexpr Objection tooSkewed{"node(s) didn't match pod topology spread constraints"};

using SpreadRules = std::vector<const SpreadRule*>;

SpreadRules rulesThat(const PodKind& pod, std::string_view whenUnsatisfiable) {
  SpreadRules rules;
  for (const SpreadRule& rule : pod.form->spec.spread) {
    if (rule.whenUnsatisfiable == whenUnsatisfiable) rules.push_back(&rule);
  }
  return rules;
}

bool hasEveryKey(const NodeVersion& node, const SpreadRules& rules) {
  return std::ranges::all_of(rules, [&](const SpreadRule* rule) { return node.labels.contains(rule->topologyKey); });
}

int countOnHost(const PodView& view, NodeId node, const SpreadRule& rule, const PodKind& pod) {
  const auto ownLabel = [&](const std::string& key) { return pod.form->labels.contains(key); };
  if (isEmpty(rule.selector) && std::ranges::none_of(rule.matchLabelKeys, ownLabel)) return 0;
  return static_cast<int>(std::ranges::count_if(view.host(node).pods, [&](PodId id) {
    const PodKind& other = view.kind(id);
    return !view.terminating(id) && other.space == pod.space && matches(rule.selector, other.form->labels) &&
           sharesLabels(rule.matchLabelKeys, pod, other);
  }));
}

std::map<std::string_view, int> countByDomain(const PodView& view, const PodKind& pod, const SpreadRules& all,
                                              const SpreadRule& rule) {
  std::map<std::string_view, int> counts;
  for (const NodeId id : view.nodes) {
    const NodeVersion& node = *view.host(id).node;
    if (!hasEveryKey(node, all)) continue;
    if (rule.nodeAffinityPolicy == "Honor" && !acceptsNode(pod.form->spec, node)) continue;
    if (rule.nodeTaintsPolicy == "Honor" && !toleratesNode(pod.form->spec, node)) continue;
    counts[valueOf(node.labels, rule.topologyKey)] += countOnHost(view, id, rule, pod);
  }
  return counts;
}

// Without constraints of its own, a replica is kept from its fellows: by host with a skew of 3, and by zone with 5.
// A node that lacks one of the labels is scored by the other.
std::vector<double> defaultCrowding(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  constexpr std::string_view zoneKey = "topology.kubernetes.io/zone";
  const auto fellowsOn = [&](NodeId node) {
    return static_cast<int>(std::ranges::count_if(view.host(node).pods, [&](PodId other) {
      return view.kind(other).replicaSet == pod.replicaSet && !view.terminating(other);
    }));
  };
  std::map<std::string_view, int> zones;
  for (const NodeId id : nodes) zones[valueOf(view.host(id).node->labels, zoneKey)];
  for (const NodeId id : view.nodes) {
    const NodeVersion& node = *view.host(id).node;
    const auto zone = zones.find(valueOf(node.labels, zoneKey));
    if (zone != zones.end() && !zone->first.empty() && acceptsNode(pod.form->spec, node)) zone->second += fellowsOn(id);
  }
  const double hostWeight = std::log(static_cast<double>(nodes.size() + 2));
  const double zoneWeight = std::log(static_cast<double>(zones.size() + 2));
  std::vector<double> crowding(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Labels& labels = view.host(nodes[i]).node->labels;
    if (labels.contains(keys::hostname)) crowding[i] += fellowsOn(nodes[i]) * hostWeight + 2;
    if (const std::string* zone = lookUp(labels, zoneKey)) crowding[i] += zones[*zone] * zoneWeight + 4;
  }
  return crowding;
}

}  // namespace

SpreadFilter::SpreadFilter(const PodView& view, const PodKind& pod) {
  const SpreadRules rules = rulesThat(pod, "DoNotSchedule");
  for (const SpreadRule* rule : rules) {
    Limit limit{.key = rule->topologyKey, .counts = countByDomain(view, pod, rules, *rule)};
    const bool enoughDomains = !limit.counts.empty() && std::ssize(limit.counts) >= rule->minDomains;
    const std::int64_t fewest = enoughDomains ? std::ranges::min(limit.counts | std::views::values) : 0;
    limit.mostAllowed = fewest + rule->maxSkew - (matches(rule->selector, pod.form->labels) ? 1 : 0);
    limits_.push_back(std::move(limit));
  }
}

const Objection* SpreadFilter::check(const NodeVersion& node) const {
  for (const Limit& limit : limits_) {
    const std::string* domain = lookUp(node.labels, limit.key);
    if (domain == nullptr) return &missingLabel;
    const auto count = limit.counts.find(*domain);
    if ((count == limit.counts.end() ? 0 : count->second) > limit.mostAllowed) return &tooSkewed;
  }
  return nullptr;
}

bool hasSpreadScore(const PodKind& pod) {
  return pod.form->spec.spread.empty() ? pod.replicaSet != none : !rulesThat(pod, "ScheduleAnyway").empty();
}

std::vector<std::int64_t> spreadScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  const SpreadRules rules = rulesThat(pod, "ScheduleAnyway");
  std::vector<std::size_t> labelled;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (hasEveryKey(*view.host(nodes[i]).node, rules)) labelled.push_back(i);
  }
  std::vector<double> crowding = rules.empty() ? defaultCrowding(view, pod, nodes) : std::vector<double>(nodes.size());
  for (const SpreadRule* rule : rules) {
    const bool perHost = rule->topologyKey == keys::hostname;
    const auto domainOf = [&](std::size_t i) { return valueOf(view.host(nodes[i]).node->labels, rule->topologyKey); };
    std::set<std::string_view> domains;
    for (const std::size_t i : labelled) domains.insert(domainOf(i));
    const double weight = std::log(static_cast<double>((perHost ? labelled.size() : domains.size()) + 2));
    auto counts = countByDomain(view, pod, rules, *rule);
    for (const std::size_t i : labelled) {
      const int count = perHost ? countOnHost(view, nodes[i], *rule, pod) : counts[domainOf(i)];
      crowding[i] += count * weight + (rule->maxSkew - 1.0);
    }
  }
  std::vector<std::int64_t> scores(nodes.size());
  if (labelled.empty()) return scores;
  const auto rounded = [&](std::size_t i) -> std::int64_t { return std::llround(crowding[i]); };
  const auto [least, most] = std::ranges::minmax(labelled | std::views::transform(rounded));
  for (const std::size_t i : labelled) scores[i] = most == 0 ? 100 : 100 * (most + least - rounded(i)) / most;
  return scores;
}

}  // namespace fairground::kube
