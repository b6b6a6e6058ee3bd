#pragma once

#include "core/model/world.h"

namespace fairground::kube {

// An absent selector matches nothing; an empty one, everything.
bool matches(const std::optional<LabelSelector>& selector, const Labels& labels);
bool isEmpty(const std::optional<LabelSelector>& selector);

bool matches(const NodeTerm& term, const NodeVersion& node);

// The pod's node selector and required node affinity.
bool acceptsNode(const PodSpec& spec, const NodeVersion& node);

// Whether `term`, which belongs to `owner`, selects `other`.
bool selects(const PodTerm& term, const PodKind& owner, const PodKind& other);

// Whether `other` agrees with `owner` on each of these labels that `owner` has.
bool sharesLabels(const Names& keys, const PodKind& owner, const PodKind& other);

bool tolerates(const PodSpec& spec, const Taint& taint);

// All of the node's NoSchedule and NoExecute taints.
bool toleratesNode(const PodSpec& spec, const NodeVersion& node);

}  // namespace fairground::kube
