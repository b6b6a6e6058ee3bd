#pragma once

#include <cstdint>
#include <expected>
#include <map>
#include <string>
#include <string_view>

namespace fairground {

// Memory in bytes, pods in units and every other resource in thousandths, as Volcano holds them.
using Amount = std::int64_t;
using Resources = std::map<std::string, Amount, std::less<>>;

inline constexpr std::string_view nvidiaGpu = "nvidia.com/gpu";

// How many Amounts make one unit of a resource.
Amount unitOf(std::string_view resource);

// Reads a Kubernetes quantity exactly, rounding up as Kubernetes does. The error says what is wrong with it.
std::expected<Amount, std::string_view> parseQuantity(std::string_view resource, std::string_view text);

// A quantity that reads back as the same amount: "500m", "16Gi".
std::string formatQuantity(std::string_view resource, Amount amount);

// For people: "GPU", and "2.5 CPU" or "16 GiB".
std::string resourceLabel(std::string_view resource);
std::string formatAmount(std::string_view resource, double amount, bool withUnit = true);

// Whether the schedulers count a resource of this name. They drop others, such as "tpu" or "requests.cpu".
bool isSchedulable(std::string_view resource);

// Adds `times` copies of `more`, stopping at the largest Amount.
void add(Resources& total, const Resources& more, std::int64_t times = 1);

Amount amountOf(const Resources& resources, std::string_view name);

}  // namespace fairground
