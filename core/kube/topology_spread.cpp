// Kubernetes 1.35, pkg/scheduler/framework/plugins/podtopologyspread.
#include "core/kube/topology_spread.h"

#include <algorithm>
#include <cmath>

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

using Keys = std::vector<const Domains*>;

Keys keysOf(const PodView& view, const SpreadRules& rules) {
  Keys found;
  for (const SpreadRule* rule : rules) found.push_back(&view.domains(rule->topologyKey));
  return found;
}

bool hasEveryKey(NodeId node, const Keys& all) {
  return std::ranges::all_of(all, [&](const Domains* domains) { return domains->ofNode[node] != none; });
}

// By node, the pods that are not terminating, of those kinds that count.
std::vector<int> countByHost(const PodView& view, std::span<const Id> kinds, const auto& counts) {
  std::vector<int> found(view.hostCount());
  view.forEachPlaced(kinds, [&](const PodKind& other, std::span<const PodView::Placement> placements) {
    if (!counts(other)) return;
    for (const auto& [pod, node] : placements) found[node] += static_cast<int>(!view.terminating(pod));
  });
  return found;
}

std::vector<int> selectedByHost(const PodView& view, const PodKind& pod, const SpreadRule& rule) {
  const auto ownLabel = [&](const std::string& key) { return pod.form->labels.contains(key); };
  const bool selectsNone = isEmpty(rule.selector) && std::ranges::none_of(rule.matchLabelKeys, ownLabel);
  const auto kinds = selectsNone ? std::span<const Id>() : view.index().matching(rule.selector);
  return countByHost(view, kinds, [&](const PodKind& other) {
    return other.space == pod.space && matches(rule.selector, other.form->labels) &&
           sharesLabels(rule.matchLabelKeys, pod, other);
  });
}

std::vector<std::optional<int>> countByDomain(const PodView& view, const PodKind& pod, const Keys& all,
                                              const SpreadRule& rule) {
  const std::vector<int> byHost = selectedByHost(view, pod, rule);
  const Domains& domains = view.domains(rule.topologyKey);
  const bool byAffinity = rule.nodeAffinityPolicy == "Honor";
  const bool byTaints = rule.nodeTaintsPolicy == "Honor";
  std::vector<std::optional<int>> counts(domains.count);
  for (const NodeId id : view.nodes) {
    if (domains.ofNode[id] == none) continue;
    std::optional<int>& count = counts[domains.ofNode[id]];
    if ((count && byHost[id] == 0) || !hasEveryKey(id, all)) continue;
    if (byAffinity && !acceptsNode(pod.form->spec, *view.host(id).node)) continue;
    if (byTaints && !toleratesNode(pod.form->spec, *view.host(id).node)) continue;
    count = count.value_or(0) + byHost[id];
  }
  return counts;
}

// A missing label counts as an empty one.
std::size_t distinctDomains(const Domains& domains, std::span<const NodeId> nodes) {
  std::vector<bool> seen(domains.count + 1);
  for (const NodeId id : nodes)
    seen[std::min(domains.ofNode[id] == none ? domains.blank : domains.ofNode[id], domains.count)] = true;
  return static_cast<std::size_t>(std::count(seen.begin(), seen.end(), true));
}

// Without constraints of its own, a replica is kept from its fellows: by host with a skew of 3, and by zone with 5.
// A node that lacks one of the labels is scored by the other.
std::vector<double> defaultCrowding(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  const Domains& hosts = view.domains(keys::hostname);
  const Domains& zones = view.domains("topology.kubernetes.io/zone");
  const std::vector<int> fellows = countByHost(view, view.index().replicasOf(pod), [](const PodKind&) { return true; });
  std::vector<int> inZone(zones.count);
  for (const NodeId id : view.nodes) {
    const Id zone = zones.ofNode[id];
    if (fellows[id] > 0 && zone != none && zone != zones.blank && acceptsNode(pod.form->spec, *view.host(id).node))
      inZone[zone] += fellows[id];
  }
  const double hostWeight = std::log(static_cast<double>(nodes.size() + 2));
  const double zoneWeight = std::log(static_cast<double>(distinctDomains(zones, nodes) + 2));
  std::vector<double> crowding(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (hosts.ofNode[nodes[i]] != none) crowding[i] += fellows[nodes[i]] * hostWeight + 2;
    if (const Id zone = zones.ofNode[nodes[i]]; zone != none) crowding[i] += inZone[zone] * zoneWeight + 4;
  }
  return crowding;
}

}  // namespace

SpreadFilter::SpreadFilter(const PodView& view, const PodKind& pod) {
  const SpreadRules rules = rulesThat(pod, "DoNotSchedule");
  const Keys all = keysOf(view, rules);
  for (const SpreadRule* rule : rules) {
    Limit limit{.domains = &view.domains(rule->topologyKey), .counts = countByDomain(view, pod, all, *rule)};
    int domains = 0;
    std::int64_t fewest = 0;
    for (const std::optional<int>& count : limit.counts) {
      if (count) fewest = domains++ == 0 ? *count : std::min<std::int64_t>(fewest, *count);
    }
    if (domains < rule->minDomains) fewest = 0;
    limit.mostAllowed = fewest + rule->maxSkew - (matches(rule->selector, pod.form->labels) ? 1 : 0);
    limits_.push_back(std::move(limit));
  }
}

const Objection* SpreadFilter::check(NodeId node) const {
  for (const Limit& limit : limits_) {
    const Id domain = limit.domains->ofNode[node];
    if (domain == none) return &missingLabel;
    if (limit.counts[domain].value_or(0) > limit.mostAllowed) return &tooSkewed;
  }
  return nullptr;
}

bool hasSpreadScore(const PodKind& pod) {
  return pod.form->spec.spread.empty() ? pod.replicaSet != none : !rulesThat(pod, "ScheduleAnyway").empty();
}

std::vector<std::int64_t> spreadScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  const SpreadRules rules = rulesThat(pod, "ScheduleAnyway");
  const Keys all = keysOf(view, rules);
  std::vector<std::size_t> labelled;
  std::vector<NodeId> labelledNodes;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!hasEveryKey(nodes[i], all)) continue;
    labelled.push_back(i);
    labelledNodes.push_back(nodes[i]);
  }
  std::vector<double> crowding = rules.empty() ? defaultCrowding(view, pod, nodes) : std::vector<double>(nodes.size());
  for (const SpreadRule* rule : rules) {
    const bool perHost = rule->topologyKey == keys::hostname;
    const Domains& domains = view.domains(rule->topologyKey);
    const std::size_t size = perHost ? labelled.size() : distinctDomains(domains, labelledNodes);
    const double weight = std::log(static_cast<double>(size + 2));
    const auto byHost = perHost ? selectedByHost(view, pod, *rule) : std::vector<int>();
    const auto byDomain = perHost ? std::vector<std::optional<int>>() : countByDomain(view, pod, all, *rule);
    for (const std::size_t i : labelled) {
      const int count = perHost ? byHost[nodes[i]] : byDomain[domains.ofNode[nodes[i]]].value_or(0);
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
