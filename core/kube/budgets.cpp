// Kubernetes 1.35, pkg/controller/disruption/disruption.go.
#include "core/kube/budgets.h"

#include <algorithm>

#include "core/kube/selectors.h"
#include "core/model/text.h"

namespace fairground::kube {
namespace {

std::int64_t countOrPercentage(std::string_view text, std::int64_t whole) {
  const bool percentage = text.ends_with('%');
  if (percentage) text.remove_suffix(1);
  const auto number = std::clamp<std::int64_t>(parseInteger(text).value_or(0), 0, std::numeric_limits<int>::max());
  return percentage ? (number * whole + 99) / 100 : number;
}

}  // namespace

bool covers(const Budget& budget, const PodKind& pod) {
  return budget.space == pod.space && matches(budget.selector, pod.form->labels);
}

int disruptionsAllowed(const Budget& budget, const World& world, const Cluster& cluster) {
  if (budget.allowed && !budget.desiredHealthy) return *budget.allowed;
  std::int64_t expected = 0;
  std::int64_t healthy = 0;
  for (PodId id = 0; id < cluster.pods.size(); ++id) {
    const PodState& pod = cluster.pods[id];
    if (pod.phase == PodPhase::Absent || !covers(budget, *world.pods[id].kind)) continue;
    if (world.pods[id].controller == none || cluster.wanted[id]) ++expected;
    if (pod.phase == PodPhase::Running && !pod.terminating) ++healthy;
  }
  const std::int64_t fromSpec =
      budget.maxUnavailable.empty()
          ? countOrPercentage(budget.minAvailable, expected)
          : std::max<std::int64_t>(0, expected - countOrPercentage(budget.maxUnavailable, expected));
  return static_cast<int>(
      std::max<std::int64_t>(0, healthy - (budget.desiredHealthy ? *budget.desiredHealthy : fromSpec)));
}

}  // namespace fairground::kube
