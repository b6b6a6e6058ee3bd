// Kubernetes 1.35: pkg/apis/core/validation/validation.go and pkg/quota/v1/evaluator/core/pods.go.
#include "core/kube/validation.h"

#include <format>
#include <ranges>

#include "core/model/text.h"

namespace fairground::kube {
namespace {

bool isExtended(std::string_view resource) { return resource.contains('/') && !resource.contains("kubernetes.io/"); }

std::string containerRefusal(const Container& container) {
  for (const Resources* side : {&container.requests, &container.limits}) {
    for (const auto& [name, amount] : *side) {
      if (name == "pods" || (!isSchedulable(name) && !name.contains('/')))
        return std::format("A container cannot ask for {}. A device needs a domain, as in nvidia.com/gpu.",
                           inQuotes(name));
      if (std::string why = amountRefusal(name, amount); !why.empty()) return why;
    }
  }
  for (const auto& [name, amount] : container.requests) {
    const auto limit = container.limits.find(name);
    if (needsEqualLimit(name) && (limit == container.limits.end() || limit->second != amount))
      return std::format("A container that requests {} must have a limit of the same amount.", name);
    if (limit != container.limits.end() && amount > limit->second) {
      return std::format("A container requests {}, above its limit of {}.",
                         formatAmount(name, static_cast<double>(amount)),
                         formatAmount(name, static_cast<double>(limit->second)));
    }
  }
  return "";
}

}  // namespace

bool needsEqualLimit(std::string_view resource) { return isExtended(resource) || resource.starts_with("hugepages-"); }

std::string nameRefusal(std::string_view name) {
  constexpr std::size_t longest = 253;
  const auto isLabel = [](std::string_view part) {
    return !part.empty() && part.front() != '-' && part.back() != '-' &&
           part.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
  };
  if (name.size() <= longest && !name.contains(' ') && std::ranges::all_of(split(name, '.'), isLabel)) return "";
  return std::format("The name {} must be of lower-case letters and digits, with dashes or dots between them.",
                     inQuotes(name));
}

std::string amountRefusal(std::string_view resource, Amount amount) {
  if (!isExtended(resource) || amount % unitOf(resource) == 0) return "";
  return std::format("The amount of {} must be a whole number.", resource);
}

std::string specRefusal(const PodSpec& spec) {
  for (const auto* containers : {&spec.containers, &spec.initContainers}) {
    for (const Container& container : *containers) {
      if (std::string why = containerRefusal(container); !why.empty()) return why;
    }
  }
  for (const Toleration& toleration : spec.tolerations) {
    if (toleration.op == "Exists" ? !toleration.value.empty() : toleration.key.empty())
      return "A toleration needs a key, or else the operator Exists and no value.";
  }
  return "";
}

std::string_view unstatedFor(const Quota& quota, const PodSpec& admitted) {
  if (!admitted.podRequests.empty()) return "";
  for (const std::string_view name : quota.hard | std::views::keys) {
    const std::string_view resource = name.substr(name.find('.') + 1);
    if (resource != "cpu" && resource != "memory") continue;
    const auto omits = [&](const Container& container) {
      return !(name.starts_with("limits.") ? container.limits : container.requests).contains(resource);
    };
    if (std::ranges::any_of(admitted.containers, omits) || std::ranges::any_of(admitted.initContainers, omits))
      return name;
  }
  return "";
}

}  // namespace fairground::kube
