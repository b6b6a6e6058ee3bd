#pragma once

#include "core/kube/kind_index.h"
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

// The values of one node label, such as the zones, numbered from 0.
struct Domains {
  std::vector<Id> ofNode;  // none without the label
  Id count = 0;
  Id blank = none;  // the one whose value is empty
};

// Which pods are on which node, as kube-scheduler's plugins see it.
class PodView {
 public:
  // All that resource scores read of a node, in one cache line.
  struct alignas(64) Load {
    double cpu = 0;
    double memory = 0;
    double gpus = 0;
    Usage usage;
  };

  struct Host {
    const NodeVersion* node = nullptr;
    double podSlots = 0;
    int podCount = 0;
    bool open = true;  // neither cordoned nor tainted
    bool listedForAffinity = false;
    bool listedForAntiAffinity = false;
    int podsWithAffinity = 0;
    int podsWithAntiAffinity = 0;  // that is required
    std::vector<Port> hostPorts;

    // Room apart, and if the pod itself asks nothing of a node.
    bool takesAnyPod() const { return open && podCount < podSlots; }
  };

  struct Placement {
    PodId pod = none;
    NodeId node = none;
    bool operator==(const Placement&) const = default;
  };

  explicit PodView(const World& world);

  // Starts again from the cluster's nodes, with no pods.
  void reset(const Cluster& cluster);
  void add(PodId pod, NodeId node);
  void remove(PodId pod, NodeId node);  // nothing, if it is not there

  // Lists the hosts of pods with affinity terms. Pods that are added afterwards do not extend the lists.
  void listAffinityHosts();
  bool anyListedForAffinity = false;
  bool anyListedForAntiAffinity = false;

  std::vector<NodeId> nodes;  // those that exist
  const Host& host(NodeId node) const { return hosts_[node]; }
  const Load& load(NodeId node) const { return loads_[node]; }
  std::size_t hostCount() const { return hosts_.size(); }
  const PodKind& kind(PodId pod) const { return *world_->pods[pod].kind; }
  const Footprint& footprint(const PodKind& kind) const { return footprints_[kind.id]; }
  bool terminating(PodId pod) const { return cluster_->pods[pod].terminating; }
  bool anySoftTaint() const { return anySoftTaint_; }

  // Only where some pod of the world has a rule about other pods.
  const KindIndex& index() const { return *index_; }

  // Calls visit(kind, placements) for those of the kinds that have pods on nodes. Likewise.
  void forEachPlaced(std::span<const Id> kinds, const auto& visit) const {
    for (const Id id : kinds) {
      if (!placements_[id].empty()) visit(world_->kinds[id], std::span(placements_[id]));
    }
  }

  // Valid until the next reset().
  const Domains& domains(std::string_view key) const;

  bool anyImage() const { return !imageHosts_.empty(); }
  // How many nodes hold an image.
  int nodesWithImage(std::string_view image) const;

 private:
  void describeHost(NodeId id, const NodeVersion* node);
  void count(NodeId node, const Footprint& footprint, int sign);
  void countRules(PodId pod, NodeId node, int sign);

  const World* world_;
  const Cluster* cluster_ = nullptr;
  std::vector<Footprint> footprints_;
  std::vector<Host> hosts_;
  std::vector<Load> loads_;
  std::vector<std::uint8_t> copies_;  // by pod: how often it is in the view
  std::unique_ptr<const KindIndex> index_;
  std::vector<std::vector<Placement>> placements_;  // by kind, where there is an index
  mutable std::map<std::string_view, Domains> domains_;
  std::map<std::string_view, int> imageHosts_;
  bool anySoftTaint_ = false;
};

}  // namespace fairground::kube
