// Kubernetes 1.35, pkg/scheduler/framework/plugins: nodeunschedulable, nodeaffinity, tainttoleration, nodeports.
#include "core/kube/filters.h"

#include <algorithm>

#include "core/kube/selectors.h"

namespace fairground::kube {
namespace {

constexpr Objection cordoned{"node(s) were unschedulable", true};
constexpr Objection wrongNode{"node(s) didn't match Pod's node affinity/selector", true};
constexpr Objection tainted{"node(s) had untolerated taint(s)", true};
constexpr Objection portTaken{"node(s) didn't have free ports for the requested pod ports"};

bool clash(const Port& left, const Port& right) {
  return left.hostPort == right.hostPort && left.protocol == right.protocol &&
         (left.hostIp == right.hostIp || left.hostIp == "0.0.0.0" || right.hostIp == "0.0.0.0");
}

}  // namespace

const Objection* checkCordon(const PodSpec& spec, const NodeVersion& node) {
  if (!node.spec->cordoned) return nullptr;
  return tolerates(spec, {.key = "node.kubernetes.io/unschedulable", .effect = "NoSchedule"}) ? nullptr : &cordoned;
}

const Objection* checkNodeAffinity(const PodSpec& spec, const NodeVersion& node) {
  if (spec.nodeSelector.empty() && !spec.requiredNodes) return nullptr;
  return acceptsNode(spec, node) ? nullptr : &wrongNode;
}

const Objection* checkTaints(const PodSpec& spec, const NodeVersion& node) {
  return toleratesNode(spec, node) ? nullptr : &tainted;
}

const Objection* checkHostPorts(const Footprint& pod, const PodView::Host& host) {
  for (const Port& wanted : pod.hostPorts) {
    if (std::ranges::any_of(host.hostPorts, [&](const Port& used) { return clash(wanted, used); })) return &portTaken;
  }
  return nullptr;
}

bool namesNoNode(const PodSpec& spec) {
  if (!spec.requiredNodes || spec.requiredNodes->empty()) return false;
  return std::ranges::all_of(*spec.requiredNodes, [](const NodeTerm& term) {
    std::optional<Names> allowed;
    for (const Requirement& field : term.fields) {
      if (field.key != "metadata.name" || field.op != "In") continue;
      if (!allowed) allowed = field.values;
      std::erase_if(*allowed, [&](const std::string& name) { return std::ranges::count(field.values, name) == 0; });
    }
    return allowed && allowed->empty();
  });
}

}  // namespace fairground::kube
