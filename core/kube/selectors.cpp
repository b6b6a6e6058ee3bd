// Kubernetes 1.35: apimachinery/pkg/labels/selector.go, component-helpers/scheduling/corev1/nodeaffinity,
// api/core/v1/toleration.go.
#include "core/kube/selectors.h"

#include <algorithm>

#include "core/model/text.h"

namespace fairground::kube {
namespace {

bool holds(const Requirement& rule, const std::string* value) {
  const bool listed = value != nullptr && std::ranges::find(rule.values, *value) != rule.values.end();
  if (rule.op == "In") return listed;
  if (rule.op == "NotIn") return !listed;
  if (rule.op == "Exists") return value != nullptr;
  if (rule.op == "DoesNotExist") return value == nullptr;
  if (value == nullptr || rule.values.size() != 1) return false;
  const auto number = parseInteger(*value);
  const auto bound = parseInteger(rule.values.front());
  return number && bound && (rule.op == "Gt" ? *number > *bound : *number < *bound);
}

bool allHold(const std::vector<Requirement>& rules, const Labels& labels) {
  return std::ranges::all_of(rules, [&](const Requirement& rule) { return holds(rule, lookUp(labels, rule.key)); });
}

bool includes(const Labels& labels, const Labels& wanted) { return std::ranges::includes(labels, wanted); }

bool coversNamespace(const PodTerm& term, std::string_view own, std::string_view other) {
  if (term.namespaces.empty() && !term.namespaceSelector) return own == other;
  return std::ranges::find(term.namespaces, other) != term.namespaces.end() ||
         matches(term.namespaceSelector, {{"kubernetes.io/metadata.name", std::string(other)}});
}

}  // namespace

bool matches(const std::optional<LabelSelector>& selector, const Labels& labels) {
  return selector && includes(labels, selector->labels) && allHold(selector->expressions, labels);
}

bool isEmpty(const std::optional<LabelSelector>& selector) { return selector == LabelSelector{}; }

bool matches(const NodeTerm& term, const NodeVersion& node) {
  if (term.expressions.empty() && term.fields.empty()) return false;
  return allHold(term.expressions, node.labels) &&
         (term.fields.empty() || allHold(term.fields, {{"metadata.name", std::string(node.name)}}));
}

bool acceptsNode(const PodSpec& spec, const NodeVersion& node) {
  const auto matchesNode = [&](const NodeTerm& term) { return matches(term, node); };
  return includes(node.labels, spec.nodeSelector) &&
         (!spec.requiredNodes || std::ranges::any_of(*spec.requiredNodes, matchesNode));
}

bool sharesLabels(const Names& keys, const PodKind& owner, const PodKind& other) {
  return std::ranges::all_of(keys, [&](const std::string& key) {
    const std::string* own = lookUp(owner.form->labels, key);
    const std::string* theirs = lookUp(other.form->labels, key);
    return own == nullptr || (theirs != nullptr && *own == *theirs);
  });
}

bool selects(const PodTerm& term, const PodKind& owner, const PodKind& other) {
  const auto agreesOn = [&](const std::string& key) {
    return owner.form->labels.contains(key) && sharesLabels({key}, owner, other);
  };
  return coversNamespace(term, owner.space, other.space) && matches(term.selector, other.form->labels) &&
         sharesLabels(term.matchLabelKeys, owner, other) && std::ranges::none_of(term.mismatchLabelKeys, agreesOn);
}

bool tolerates(const PodSpec& spec, const Taint& taint) {
  return std::ranges::any_of(spec.tolerations, [&](const Toleration& toleration) {
    return (toleration.effect.empty() || toleration.effect == taint.effect) &&
           (toleration.key.empty() || toleration.key == taint.key) &&
           (toleration.op == "Exists" || toleration.value == taint.value);
  });
}

bool toleratesNode(const PodSpec& spec, const NodeVersion& node) {
  return std::ranges::all_of(node.spec->taints, [&](const Taint& taint) {
    return taint.effect == "PreferNoSchedule" || tolerates(spec, taint);
  });
}

}  // namespace fairground::kube
