#include "core/model/resources.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <limits>

#include "core/model/text.h"

namespace fairground {
namespace {

using Wide = __int128_t;
constexpr Amount largestAmount = std::numeric_limits<Amount>::max();
constexpr auto binarySuffixes = std::to_array<std::string_view>({"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"});

bool inBytes(std::string_view resource) {
  return resource == "memory" || resource.ends_with(".memory") || resource.ends_with("ephemeral-storage") ||
         resource.contains("hugepages-");
}

struct Scale {
  std::int64_t powerOfTen = 0;
  std::int64_t powerOfTwo = 0;
};

std::optional<Scale> scaleOf(std::string_view suffix) {
  constexpr auto decimal = std::to_array<std::string_view>({"n", "u", "m", "", "k", "M", "G", "T", "P", "E"});
  if (const auto* at = std::ranges::find(decimal, suffix); at != decimal.end()) {
    return Scale{.powerOfTen = 3 * (at - decimal.begin()) - 9};
  }
  if (const auto* at = std::ranges::find(binarySuffixes, suffix); at != binarySuffixes.end()) {
    return Scale{.powerOfTwo = 10 * (at - binarySuffixes.begin() + 1)};
  }
  if (suffix[0] != 'e' && suffix[0] != 'E') return std::nullopt;
  return parseInteger(suffix.substr(1)).transform([](std::int64_t power) {
    return Scale{.powerOfTen = std::clamp<std::int64_t>(power, -1000, 1000)};
  });
}

}  // namespace

Amount unitOf(std::string_view resource) {
  const bool whole = resource == "memory" || resource == "pods" || resource == "requests.memory" ||
                     resource == "limits.memory" || resource.starts_with("count/");
  return whole ? 1 : 1000;
}

std::expected<Amount, std::string_view> parseQuantity(std::string_view resource, std::string_view text) {
  constexpr Wide ceiling = Wide{1} << 120;
  constexpr std::string_view tooLarge = "is too large";
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto endsNumber = [](char c) { return (c < '0' || c > '9') && c != '.'; };
  std::string_view number = {text.begin(), std::ranges::find_if(text, endsNumber)};
  auto scale = scaleOf(text.substr(number.size()));
  if (!scale || number.empty() || number == "." || std::ranges::count(number, '.') > 1) {
    return std::unexpected("is not a quantity");
  }
  if (const auto point = number.find('.'); point != std::string_view::npos) {
    while (number.ends_with('0')) number.remove_suffix(1);
    scale->powerOfTen -= static_cast<std::int64_t>(number.size() - point - 1);
  }
  Wide value = 0;
  for (const char digit : number) {
    if (digit != '.') value = value * 10 + (digit - '0');
    if (value > ceiling) return std::unexpected("has too many digits");
  }
  if (negative && value > 0) return std::unexpected("is negative");
  if (unitOf(resource) == 1000) scale->powerOfTen += 3;
  for (; scale->powerOfTwo > 0 && value <= ceiling; --scale->powerOfTwo) value *= 2;
  for (; scale->powerOfTen > 0 && value <= ceiling; --scale->powerOfTen) value *= 10;
  if (value > ceiling) return std::unexpected(tooLarge);
  for (; scale->powerOfTen < 0 && value > 1; ++scale->powerOfTen) value = (value + 9) / 10;
  if (value > largestAmount) return std::unexpected(tooLarge);
  return static_cast<Amount>(value);
}

std::string formatQuantity(std::string_view resource, Amount amount) {
  const Amount unit = unitOf(resource);
  if (amount % unit != 0) return std::format("{}m", amount);
  amount /= unit;
  std::string_view suffix;
  for (const auto next : binarySuffixes) {
    if (!inBytes(resource) || amount == 0 || amount % 1024 != 0) break;
    amount /= 1024;
    suffix = next;
  }
  return std::format("{}{}", amount, suffix);
}

std::string resourceLabel(std::string_view resource) {
  if (resource == "cpu") return "CPU";
  return std::string(resource == nvidiaGpu ? "GPU" : resource);
}

std::string formatAmount(std::string_view resource, double amount, bool withUnit) {
  if (amount >= static_cast<double>(largestAmount) / 2) return "no limit";
  double units = amount / static_cast<double>(unitOf(resource));
  if (!inBytes(resource)) {
    const std::string number = formatNumber(units, 3);
    return withUnit ? std::format("{} {}", number, resourceLabel(resource)) : number;
  }
  std::string_view suffix;
  for (const auto next : binarySuffixes) {
    if (std::abs(units) < 1024) break;
    units /= 1024;
    suffix = next;
  }
  const std::string size = std::format("{} {}B", formatNumber(units), suffix);
  return withUnit && resource != "memory" ? std::format("{} of {}", size, resource) : size;
}

// Kubernetes 1.35, pkg/apis/core/v1/helper/helpers.go: IsScalarResourceName.
bool isSchedulable(std::string_view resource) {
  if (resource.starts_with("count/") || resource.starts_with("requests.")) return false;
  return resource == "cpu" || resource == "memory" || resource == "pods" || resource == "ephemeral-storage" ||
         resource.contains('/') || resource.starts_with("hugepages-") || resource.starts_with("attachable-volumes-");
}

void add(Resources& total, const Resources& more, std::int64_t times) {
  for (const auto& [name, amount] : more) {
    Amount& sum = total[name];
    sum = static_cast<Amount>(std::clamp<Wide>(Wide{amount} * times + sum, -largestAmount, largestAmount));
  }
}

Amount amountOf(const Resources& resources, std::string_view name) {
  const auto found = resources.find(name);
  return found == resources.end() ? 0 : found->second;
}

}  // namespace fairground
