#pragma once

#include "core/kube/pod_affinity.h"
#include "core/kube/topology_spread.h"
#include "core/yunikorn/core.h"

namespace fairground::yunikorn {

void loadNodeSorting(Core& core);

// Returns the nodes that are new. They take no pods before openNode().
std::vector<NodeId> updateNodes(Core& core);
void openNode(Core& core, NodeId id);

void occupy(Core& core, PodId pod, NodeId id);
void vacate(Core& core, PodId pod);

// Kubernetes' filters, which the shim runs for the core. The core itself checks cordons and room.
class NodeFilter {
 public:
  NodeFilter(Core& core, PodId pod);
  const kube::Objection* objectionTo(NodeId id) const;

 private:
  const Core& core_;
  const PodKind& kind_;
  std::optional<kube::PodAffinityFilter> affinity_;
  std::optional<kube::SpreadFilter> spread_;
};

// Whether this node would take the pod now, cordoned or not.
bool takes(Core& core, NodeId id, PodId pod);

// The first node that is open, unreserved and takes the pod, or none.
NodeId firstNodeFor(Core& core, PodId pod);
void explainFirstNode(const Core& core, NodeId id);
void explainNoNode(Core& core, PodId pod);

// The node that the pod would reserve, or none. The journal gets the reasons.
NodeId nodeToReserve(Core& core, PodId pod, Chooser& chooser);

}  // namespace fairground::yunikorn
