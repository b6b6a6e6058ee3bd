// Kubernetes 1.35, pkg/scheduler/framework/types.go: NodeInfo.
#include "core/kube/pod_view.h"

#include <algorithm>

#include "core/kube/requests.h"

namespace fairground::kube {
namespace {

Usage usageOf(const PodSpec& spec, bool podLevel) {
  const Resources plain = podRequest(spec, {.podLevel = podLevel});
  const Resources padded =
      podRequest(spec, {.whereMissing = {{"cpu", 100}, {"memory", Amount{200} << 20}}, .podLevel = podLevel});
  return {.cpu = amountOf(plain, "cpu"),
          .memory = amountOf(plain, "memory"),
          .gpus = (amountOf(plain, nvidiaGpu) + 999) / 1000,
          .paddedCpu = amountOf(padded, "cpu"),
          .paddedMemory = amountOf(padded, "memory")};
}

Footprint footprintOf(const PodSpec& spec) {
  Footprint footprint{.asked = usageOf(spec, false),
                      .hasPodAffinity = spec.affinity != PodAffinity{} || spec.antiAffinity != PodAffinity{}};
  footprint.placed = spec.podRequests.empty() ? footprint.asked : usageOf(spec, true);
  const auto collectPorts = [&](const Container& container) {
    for (Port port : container.ports) {
      port.containerPort = 0;
      if (port.hostPort > 0) footprint.hostPorts.push_back(std::move(port));
    }
  };
  std::ranges::for_each(spec.containers, collectPorts);
  std::ranges::for_each(spec.initContainers | std::views::filter(isSidecar), collectPorts);
  return footprint;
}

}  // namespace

PodView::PodView(const World& world) : world_(&world), hosts_(world.nodes.size()), copies_(world.pods.size()) {
  footprints_.reserve(world.kinds.size());
  const PodKind* previous = nullptr;
  for (const PodKind& kind : world.kinds) {
    const bool repeats = previous != nullptr && previous->shape == kind.shape;
    footprints_.push_back(repeats ? footprints_.back() : footprintOf(kind.form->spec));
    listsPods_ =
        listsPods_ || footprints_.back().hasPodAffinity || !kind.form->spec.spread.empty() || kind.replicaSet != none;
    previous = &kind;
  }
}

void PodView::reset(const Cluster& cluster) {
  cluster_ = &cluster;
  nodes.clear();
  std::ranges::fill(copies_, 0);
  const ResourceId gpu = world_->resourceId(nvidiaGpu);
  bool nodesChanged = false;
  for (NodeId id = 0; id < hosts_.size(); ++id) {
    const NodeVersion* node = cluster.nodes[id];
    nodesChanged = nodesChanged || hosts_[id].node != node;
    hosts_[id] = {.node = node};
    if (node == nullptr) continue;
    nodes.push_back(id);
    if (gpu != none) hosts_[id].gpus = (static_cast<std::int64_t>(node->size[gpu]) + 999) / 1000;
  }
  if (!nodesChanged) return;
  imageHosts_.clear();
  anySoftTaint_ = false;
  for (const NodeId id : nodes) {
    const Node& spec = *hosts_[id].node->spec;
    for (const Taint& taint : spec.taints) anySoftTaint_ = anySoftTaint_ || taint.effect == "PreferNoSchedule";
    for (const Image& image : spec.images) {
      for (const std::string& name : image.names) ++imageHosts_[name];
    }
  }
}

void PodView::count(Host& host, const Footprint& footprint, int sign) {
  host.podCount += sign;
  for (const auto part : {&Usage::cpu, &Usage::memory, &Usage::gpus, &Usage::paddedCpu, &Usage::paddedMemory}) {
    // Wraps as Go's integers do.
    host.usage.*part = static_cast<std::int64_t>(static_cast<std::uint64_t>(host.usage.*part) +
                                                 static_cast<std::uint64_t>(sign * footprint.placed.*part));
  }
  // Ports are a set: removing one of two pods that share a port frees it.
  for (const Port& port : footprint.hostPorts) {
    std::erase(host.hostPorts, port);
    if (sign > 0) host.hostPorts.push_back(port);
  }
}

void PodView::add(PodId pod, NodeId node) {
  ++copies_[pod];
  count(hosts_[node], footprint(kind(pod)), 1);
  if (listsPods_) hosts_[node].pods.push_back(pod);
}

void PodView::remove(PodId pod, NodeId node) {
  if (copies_[pod] == 0) return;
  --copies_[pod];
  count(hosts_[node], footprint(kind(pod)), -1);
  auto& pods = hosts_[node].pods;
  if (const auto found = std::ranges::find(pods, pod); found != pods.end()) pods.erase(found);
}

void PodView::listAffinityHosts() {
  hostsWithAffinity.clear();
  hostsWithAntiAffinity.clear();
  if (!listsPods_) return;
  for (const NodeId id : nodes) {
    const auto& pods = hosts_[id].pods;
    if (std::ranges::any_of(pods, [&](PodId pod) { return footprint(kind(pod)).hasPodAffinity; })) {
      hostsWithAffinity.push_back(id);
    }
    if (std::ranges::any_of(pods, [&](PodId pod) { return !kind(pod).form->spec.antiAffinity.required.empty(); })) {
      hostsWithAntiAffinity.push_back(id);
    }
  }
}

int PodView::nodesWithImage(std::string_view image) const {
  const auto found = imageHosts_.find(image);
  return found == imageHosts_.end() ? 0 : found->second;
}

}  // namespace fairground::kube
