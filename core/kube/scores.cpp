// Kubernetes 1.35, pkg/scheduler/framework/plugins: noderesources, imagelocality, nodeaffinity, tainttoleration.
#include "core/kube/scores.h"

#include <algorithm>
#include <cmath>

#include "core/kube/selectors.h"

namespace fairground::kube {
namespace {

double sum(std::int64_t used, std::int64_t asked) { return static_cast<double>(used) + static_cast<double>(asked); }

// The mean over cpu and memory of a whole percentage. Dividing doubles floors as integers do below 90 TB, and faster.
std::int64_t meanPercentage(const Usage& pod, const PodView::Host& host, const auto& part) {
  std::int64_t total = 0;
  int terms = 0;
  for (const auto& [id, padded] : {std::pair{cpu, &Usage::paddedCpu}, std::pair{memory, &Usage::paddedMemory}}) {
    const double size = host.node->size[id];
    if (size == 0) continue;
    const double requested = std::clamp(sum(host.usage.*padded, pod.*padded), 0.0, size);
    total += static_cast<std::int64_t>(part(requested, size) * 100 / size);
    ++terms;
  }
  return terms == 2 ? total / 2 : total;
}

std::vector<std::int64_t> scaledToLargest(const PodView& view, std::span<const NodeId> nodes, const auto& rawScore) {
  std::vector<std::int64_t> scores;
  for (const NodeId id : nodes) scores.push_back(rawScore(*view.host(id).node));
  if (const std::int64_t largest = std::ranges::max(scores); largest > 0) {
    for (std::int64_t& score : scores) score = 100 * score / largest;
  }
  return scores;
}

}  // namespace

std::int64_t leastRequestedScore(const Usage& pod, const PodView::Host& host) {
  return meanPercentage(pod, host, [](double requested, double size) { return size - requested; });
}

std::int64_t mostRequestedScore(const Usage& pod, const PodView::Host& host) {
  return meanPercentage(pod, host, [](double requested, double /*size*/) { return requested; });
}

std::int64_t balanceScore(const Usage& pod, const PodView::Host& host) {
  if (pod.cpu == 0 && pod.memory == 0 && pod.gpus == 0) return 0;
  std::array<double, 3> parts{};
  std::size_t count = 0;
  const auto include = [&](double requested, double size) {
    if (size != 0) parts[count++] = std::min(requested / size, 1.0);
  };
  include(sum(host.usage.cpu, pod.cpu), host.node->size[cpu]);
  include(sum(host.usage.memory, pod.memory), host.node->size[memory]);
  if (pod.gpus != 0) include(sum(host.usage.gpus, pod.gpus), static_cast<double>(host.gpus));
  double deviation = 0;
  if (count == 2) deviation = std::abs((parts[0] - parts[1]) / 2);
  if (count == 3) {
    const double mean = (parts[0] + parts[1] + parts[2]) / 3;
    double squares = 0;
    for (const double part : parts) squares += (part - mean) * (part - mean);
    deviation = std::sqrt(squares / 3);
  }
  return static_cast<std::int64_t>((1 - deviation) * 100);
}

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
