#pragma once

#include "core/model/cluster.h"

namespace fairground::kube {

// The amounts that node scores read.
struct Usage {
  std::int64_t cpu = 0;
  std::int64_t memory = 0;
  std::int64_t gpus = 0;
  // With 100m and 200Mi for each container that requests none.
  std::int64_t paddedCpu = 0;
  std::int64_t paddedMemory = 0;
};

struct Footprint {
  Usage asked;   // while it is being scored
  Usage placed;  // once on a node, where pod-level requests count too
  std::vector<Port> hostPorts;
  bool hasPodAffinity = false;
};

// Which pods are on which node, as kube-scheduler's plugins see it.
class PodView {
 public:
  struct Host {
    const NodeVersion* node = nullptr;
    std::int64_t gpus = 0;
    int podCount = 0;
    Usage usage;
    std::vector<Port> hostPorts;
    std::vector<PodId> pods;  // only where some pod of the world has a rule about other pods
  };

  explicit PodView(const World& world);

  // Starts again from the cluster's nodes, with no pods.
  void reset(const Cluster& cluster);
  void add(PodId pod, NodeId node);
  void remove(PodId pod, NodeId node);  // nothing, if it is not there

  // Fixes the lists below. Pods that are added afterwards do not extend them.
  void listAffinityHosts();
  std::vector<NodeId> hostsWithAffinity;
  std::vector<NodeId> hostsWithAntiAffinity;

  std::vector<NodeId> nodes;  // those that exist
  const Host& host(NodeId node) const { return hosts_[node]; }
  const PodKind& kind(PodId pod) const { return *world_->pods[pod].kind; }
  const Footprint& footprint(const PodKind& kind) const { return footprints_[kind.id]; }
  bool terminating(PodId pod) const { return cluster_->pods[pod].terminating; }
  bool anySoftTaint() const { return anySoftTaint_; }

  // How many nodes hold an image.
  int nodesWithImage(std::string_view image) const;

 private:
  static void count(Host& host, const Footprint& footprint, int sign);

  const World* world_;
  const Cluster* cluster_ = nullptr;
  std::vector<Footprint> footprints_;
  std::vector<Host> hosts_;
  std::vector<std::uint8_t> copies_;  // by pod: how often it is in the view
  std::map<std::string_view, int> imageHosts_;
  bool listsPods_ = false;
  bool anySoftTaint_ = false;
};

}  // namespace fairground::kube
