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

PodView::PodView(const World& world)
    : world_(&world), hosts_(world.nodes.size()), loads_(hosts_.size()), copies_(world.pods.size()) {
  footprints_.reserve(world.kinds.size());
  bool anyRuleAboutPods = false;
  for (const PodKind& kind : world.kinds) {
    footprints_.push_back(kind.shape < kind.id ? footprints_[kind.shape] : footprintOf(kind.form->spec));
    anyRuleAboutPods = anyRuleAboutPods || footprints_.back().hasPodAffinity || !kind.form->spec.spread.empty() ||
                       kind.replicaSet != none;
  }
  if (!anyRuleAboutPods) return;
  index_ = std::make_unique<const KindIndex>(world);
  placements_.resize(world.kinds.size());
}

void PodView::describeHost(NodeId id, const NodeVersion* node) {
  Host& host = hosts_[id] = {.node = node};
  if (node == nullptr) return;
  loads_[id] = {.cpu = node->size[cpu], .memory = node->size[memory]};
  host.podSlots = node->size[podSlots];
  if (const ResourceId gpu = world_->resourceId(nvidiaGpu); gpu != none) {
    const std::int64_t whole = (static_cast<std::int64_t>(node->size[gpu]) + 999) / 1000;
    loads_[id].gpus = static_cast<double>(whole);
  }
  host.open = !node->spec->cordoned && node->spec->taints.empty();
}

void PodView::reset(const Cluster& cluster) {
  cluster_ = &cluster;
  nodes.clear();
  std::ranges::fill(copies_, 0);
  for (auto& ofKind : placements_) ofKind.clear();
  bool nodesChanged = false;
  for (NodeId id = 0; id < hosts_.size(); ++id) {
    Host& host = hosts_[id];
    if (host.node != cluster.nodes[id]) {
      nodesChanged = true;
      describeHost(id, cluster.nodes[id]);
    }
    loads_[id].usage = {};
    host.podCount = host.podsWithAffinity = host.podsWithAntiAffinity = 0;
    host.hostPorts.clear();
    if (host.node != nullptr) nodes.push_back(id);
  }
  if (!nodesChanged) return;
  domains_.clear();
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

void PodView::count(NodeId node, const Footprint& footprint, int sign) {
  Host& host = hosts_[node];
  Usage& usage = loads_[node].usage;
  host.podCount += sign;
  // Wraps as Go's integers do.
  const auto add = [&](std::int64_t Usage::* part) {
    usage.*part = static_cast<std::int64_t>(static_cast<std::uint64_t>(usage.*part) +
                                            static_cast<std::uint64_t>(sign * footprint.placed.*part));
  };
  add(&Usage::cpu);
  add(&Usage::memory);
  add(&Usage::gpus);
  add(&Usage::paddedCpu);
  add(&Usage::paddedMemory);
  // Ports are a set: removing one of two pods that share a port frees it.
  for (const Port& port : footprint.hostPorts) {
    std::erase(host.hostPorts, port);
    if (sign > 0) host.hostPorts.push_back(port);
  }
}

void PodView::countRules(PodId pod, NodeId node, int sign) {
  if (!footprint(kind(pod)).hasPodAffinity) return;
  hosts_[node].podsWithAffinity += sign;
  if (!kind(pod).form->spec.antiAffinity.required.empty()) hosts_[node].podsWithAntiAffinity += sign;
}

void PodView::add(PodId pod, NodeId node) {
  ++copies_[pod];
  count(node, footprint(kind(pod)), 1);
  if (!index_ || hosts_[node].node == nullptr) return;
  placements_[kind(pod).id].push_back({.pod = pod, .node = node});
  countRules(pod, node, 1);
}

void PodView::remove(PodId pod, NodeId node) {
  if (copies_[pod] == 0) return;
  --copies_[pod];
  count(node, footprint(kind(pod)), -1);
  if (!index_) return;
  auto& ofKind = placements_[kind(pod).id];
  const auto found = std::ranges::find(ofKind, Placement{.pod = pod, .node = node});
  if (found == ofKind.end()) return;
  ofKind.erase(found);
  countRules(pod, node, -1);
}

void PodView::listAffinityHosts() {
  if (!index_) return;
  anyListedForAffinity = anyListedForAntiAffinity = false;
  for (Host& host : hosts_) {
    host.listedForAffinity = host.podsWithAffinity > 0;
    host.listedForAntiAffinity = host.podsWithAntiAffinity > 0;
    anyListedForAffinity = anyListedForAffinity || host.listedForAffinity;
    anyListedForAntiAffinity = anyListedForAntiAffinity || host.listedForAntiAffinity;
  }
}

const Domains& PodView::domains(std::string_view key) const {
  const auto [entry, isNew] = domains_.try_emplace(key);
  Domains& found = entry->second;
  if (!isNew) return found;
  found.ofNode.assign(hosts_.size(), none);
  std::map<std::string_view, Id> ids;
  for (const NodeId id : nodes) {
    const std::string* value = lookUp(hosts_[id].node->labels, key);
    if (value == nullptr) continue;
    found.ofNode[id] = ids.try_emplace(*value, static_cast<Id>(ids.size())).first->second;
    if (value->empty()) found.blank = found.ofNode[id];
  }
  found.count = static_cast<Id>(ids.size());
  return found;
}

int PodView::nodesWithImage(std::string_view image) const {
  const auto found = imageHosts_.find(image);
  return found == imageHosts_.end() ? 0 : found->second;
}

}  // namespace fairground::kube
