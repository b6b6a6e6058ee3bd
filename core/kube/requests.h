#pragma once

#include "core/model/pod_spec.h"

namespace fairground::kube {

struct RequestRules {
  Resources whereMissing;  // stands in for what a container does not request
  bool podLevel = true;
};

// What a pod holds on its node, without its pod slot.
Resources podRequest(const PodSpec& spec, const RequestRules& rules = {});

// As operators add a pod up: without init containers, and with a limit in place of a missing request.
Resources containersRequest(PodSpec spec);

// What a pod counts for in a ResourceQuota, under every name that a quota can use.
Resources quotaUsage(const PodSpec& spec);

// The API server's defaults for a new pod: a limit without a request is also the request.
void applyDefaults(PodSpec& spec);

bool isSidecar(const Container& initContainer);

}  // namespace fairground::kube
