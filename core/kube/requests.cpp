// Kubernetes 1.35: staging/src/k8s.io/component-helpers/resource/helpers.go, pkg/quota/v1/evaluator/core/pods.go.
#include "core/kube/requests.h"

#include <algorithm>

namespace fairground::kube {
namespace {

// The most that the containers need at any one time, as init containers run in turn and sidecars stay.
Resources peak(const PodSpec& spec, Resources Container::* side, const Resources& whereMissing) {
  const auto needs = [&](const Container& container) {
    Resources amounts = container.*side;
    amounts.insert(whereMissing.begin(), whereMissing.end());
    return amounts;
  };
  Resources total;
  for (const Container& container : spec.containers) {
    if (total.empty()) {
      total = needs(container);
    } else {
      add(total, needs(container));
    }
  }
  Resources sidecars;
  std::vector<Resources> whileStarting;
  for (const Container& container : spec.initContainers) {
    whileStarting.push_back(needs(container));
    add(whileStarting.back(), sidecars);
    if (isSidecar(container)) sidecars = whileStarting.back();
  }
  add(total, sidecars);
  for (const Resources& stage : whileStarting) {
    for (const auto& [name, amount] : stage) total[name] = std::max(total[name], amount);
  }
  return total;
}

}  // namespace

bool isSidecar(const Container& initContainer) { return initContainer.restartPolicy == "Always"; }

Resources podRequest(const PodSpec& spec, const RequestRules& rules) {
  Resources total = peak(spec, &Container::requests, rules.whereMissing);
  for (const auto& [name, amount] : spec.podRequests) {
    if (rules.podLevel && (name == "cpu" || name == "memory" || name.starts_with("hugepages-"))) total[name] = amount;
  }
  add(total, spec.overhead);
  return total;
}

Resources containersRequest(PodSpec spec) {
  applyDefaults(spec);
  Resources total;
  for (const Container& container : spec.containers) add(total, container.requests);
  return total;
}

Resources quotaUsage(const PodSpec& spec) {
  Resources usage{{"pods", 1}, {"count/pods", 1}};
  for (const auto& [name, amount] : podRequest(spec)) usage[name] = usage["requests." + name] = amount;
  for (const auto& [name, amount] : peak(spec, &Container::limits, {})) {
    if (name == "cpu" || name == "memory" || name == "ephemeral-storage") {
      add(usage, {{"limits." + name, amount}});
      add(usage, {{"limits." + name, amountOf(spec.overhead, name)}});
    }
  }
  return usage;
}

void applyDefaults(PodSpec& spec) {
  for (auto* containers : {&spec.containers, &spec.initContainers}) {
    for (Container& container : *containers) {
      container.requests.insert(container.limits.begin(), container.limits.end());
      for (Port& port : container.ports) {
        if (spec.hostNetwork && port.hostPort == 0) port.hostPort = port.containerPort;
      }
    }
  }
}

}  // namespace fairground::kube
