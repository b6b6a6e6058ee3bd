// Kubernetes 1.35, pkg/scheduler/framework/plugins: noderesources, imagelocality, nodeaffinity, tainttoleration.
#include "core/kube/scores.h"

#include <algorithm>
#include <cmath>

#include "core/kube/selectors.h"

namespace fairground::kube {
namespace {

std::vector<std::int64_t> scaledToLargest(const PodView& view, std::span<const NodeId> nodes, const auto& rawScore) {
  std::vector<std::int64_t> scores;
  scores.reserve(nodes.size());
  for (const NodeId id : nodes) scores.push_back(rawScore(*view.host(id).node));
  if (const std::int64_t largest = std::ranges::max(scores); largest > 0) {
    for (std::int64_t& score : scores) score = 100 * score / largest;
  }
  return scores;
}

}  // namespace

std::int64_t imageScore(const PodView& view, const PodSpec& spec, const NodeVersion& node) {
  if (node.spec->images.empty()) return 0;
  constexpr double least = 23 << 20;
  const double most = (1000 << 20) * static_cast<double>(spec.containers.size() + spec.initContainers.size());
  double cached = 0;
  for (const auto* containers : {&spec.initContainers, &spec.containers}) {
    for (const Container& container : *containers) {
      const auto tag = container.image.find_last_of(":/");
      const bool tagged = tag != std::string::npos && container.image[tag] == ':';
      const std::string name = tagged ? container.image : container.image + ":latest";
      const auto image = std::ranges::find_if(
          node.spec->images, [&](const Image& held) { return std::ranges::count(held.names, name) > 0; });
      if (image == node.spec->images.end()) continue;
      const double spread = view.nodesWithImage(name) / static_cast<double>(view.nodes.size());
      cached += std::floor(static_cast<double>(image->bytes) * spread);
    }
  }
  return cached <= least ? 0 : static_cast<std::int64_t>(100 * (std::min(cached, most) - least) / (most - least));
}

std::vector<std::int64_t> nodeAffinityScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  return scaledToLargest(view, nodes, [&](const NodeVersion& node) {
    std::int64_t total = 0;
    for (const auto& [weight, term] : pod.form->spec.preferredNodes) total += matches(term, node) ? weight : 0;
    return total;
  });
}

std::vector<std::int64_t> taintScores(const PodView& view, const PodKind& pod, std::span<const NodeId> nodes) {
  auto scores = scaledToLargest(view, nodes, [&](const NodeVersion& node) {
    return std::ranges::count_if(node.spec->taints, [&](const Taint& taint) {
      return taint.effect == "PreferNoSchedule" && !tolerates(pod.form->spec, taint);
    });
  });
  for (std::int64_t& score : scores) score = 100 - score;
  return scores;
}

}  // namespace fairground::kube
