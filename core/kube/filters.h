#pragma once

#include "core/kube/pod_view.h"

// kube-scheduler's node filters. Each gives its objection to a node, or null.
namespace fairground::kube {

struct Objection {
  std::string_view message;   // as kubectl shows it
  bool unresolvable = false;  // evicting pods would not help
};

const Objection* checkCordon(const PodSpec& spec, const NodeVersion& node);
const Objection* checkNodeAffinity(const PodSpec& spec, const NodeVersion& node);
const Objection* checkTaints(const PodSpec& spec, const NodeVersion& node);
const Objection* checkHostPorts(const Footprint& pod, const PodView::Host& host);

// Whether the pod's node affinity names nodes in a way that none can satisfy.
bool namesNoNode(const PodSpec& spec);

}  // namespace fairground::kube
