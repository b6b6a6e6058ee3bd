#include "core/yaml/resource_text.h"

#include <algorithm>
#include <format>
#include <utility>
#include <vector>

#include "core/model/text.h"

namespace fairground {
namespace {

// Splits "2 CPU", "cpu=2", "cpu: 2" or "8Gi" into a name and a quantity.
std::pair<std::string_view, std::string> nameAndQuantity(std::string_view part) {
  if (const auto sign = part.find_first_of("=:"); sign != std::string_view::npos) {
    return {trim(part.substr(0, sign)), std::string(trim(part.substr(sign + 1)))};
  }
  const auto gap = part.rfind(' ');
  std::string quantity(trim(part.substr(0, gap)));
  std::string_view name = gap == std::string_view::npos ? "" : part.substr(gap + 1);
  if (name.size() <= 3 && (name.ends_with('i') || name.ends_with("iB"))) quantity += std::exchange(name, "");
  std::erase(quantity, ' ');
  if (quantity.ends_with("iB")) quantity.pop_back();
  if (name.empty() && quantity.ends_with('i')) name = "memory";
  return {name, quantity};
}

}  // namespace

void refuseQuantity(std::string_view resource, std::string_view text, std::string_view fault, const Place& place) {
  throw InputError(place, std::format("The amount of {}, {}, {}.", resource, inQuotes(text), fault),
                   resource == "memory" ? "Write it like 512Mi or 16Gi." : "Write it like 2, 0.5 or 500m.");
}

std::string typedResourceName(std::string_view name, const Place& place) {
  const std::string lower = lowerCase(name);
  if (lower == "gpu" || lower == "gpus") return std::string(nvidiaGpu);
  if (lower == "cpu" || lower == "cpus") return "cpu";
  if (lower == "memory" || lower == "mem") return "memory";
  if (isSchedulable(name) && printable(name) == name) return std::string(name);
  throw InputError(place, std::format("Kubernetes has no resource {}.", inQuotes(name)),
                   "Use cpu, memory, gpu or pods, or a name with a domain, such as example.com/tpu.");
}

std::string_view shortResourceName(std::string_view name) { return name == nvidiaGpu ? "gpu" : name; }

Resources parseResources(std::string_view text, const Place& place) {
  Resources resources;
  if (trim(text) == "none") return resources;
  for (const std::string_view part : split(text, ',')) {
    if (part.empty()) continue;
    const auto [typed, quantity] = nameAndQuantity(part);
    if (typed.empty())
      throw InputError(place, std::format("{} names no resource.", inQuotes(part)),
                       "Write it like \"1 GPU, 2 CPU, 8Gi\".");
    const std::string name = typedResourceName(typed, place);
    if (!resources.emplace(name, readQuantity(name, quantity, [&] { return place; })).second) {
      throw InputError(place, std::format("{} is given twice.", resourceLabel(name)), "Remove one.");
    }
  }
  return resources;
}

std::string formatResources(const Resources& resources) {
  std::vector<std::string> parts;
  for (const auto& [name, amount] : resources) {
    const std::string quantity = formatQuantity(name, amount);
    const std::string part =
        name == "memory" && quantity.ends_with('i') ? quantity : quantity + " " + resourceLabel(name);
    parts.insert(name == nvidiaGpu ? parts.begin() : parts.end(), part);
  }
  return join(parts, ", ");
}

}  // namespace fairground
