#pragma once

#include <span>

#include "core/kube/pod_view.h"

// kube-scheduler's node scores, each from 0 to 100.
namespace fairground::kube {

std::int64_t imageScore(const PodView& view, const PodSpec& spec, const NodeVersion& node);

// These are scaled across the nodes given.
std::vector<std::int64_t> nodeAffinityScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes);
std::vector<std::int64_t> taintScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes);

}  // namespace fairground::kube
