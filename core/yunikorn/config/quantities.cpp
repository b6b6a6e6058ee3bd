// YuniKorn v1.9.0, pkg/common/resources/quantity.go.
#include "core/yunikorn/config/quantities.h"

#include <algorithm>
#include <format>

#include "core/model/text.h"

namespace fairground::yunikorn {

std::string_view resourceNamed(std::string_view key) {
  return key == "vcore" ? "cpu" : key == "cpu" ? misnamedCpu : key;
}

Amount scaleOf(std::string_view resource) { return resource == "cpu" ? 1 : unitOf(resource); }

Resources inUnits(Resources amounts) {
  for (auto& [name, amount] : amounts)
    amount = amount / scaleOf(name) + static_cast<Amount>(amount % scaleOf(name) > 0);
  return amounts;
}

Resources fromUnits(const Resources& units) {
  Resources amounts;
  for (const auto& [name, amount] : units) add(amounts, {{name, amount}}, scaleOf(name));
  return amounts;
}

Resources readQuantities(const Labels& written, const Place& place) {
  Resources units;
  for (const auto& [key, text] : written) {
    const std::string_view whole = trim(text);
    const std::string_view digits = whole.substr(0, whole.find_first_not_of("0123456789"));
    const std::string_view suffix = trim(whole.substr(digits.size()));
    const bool isCpu = key == "vcore";
    const bool known = suffix.empty() || (suffix == "m" && isCpu) ||
                       std::ranges::count(split("k M G T P E Ki Mi Gi Ti Pi Ei", ' '), suffix) > 0;
    const auto amount = parseQuantity(isCpu ? "cpu" : "memory", std::format("{}{}", digits, suffix));
    if (!known || !amount) {
      throw InputError(place, std::format("YuniKorn cannot read {} as an amount of {}.", inQuotes(text), key),
                       "It takes whole numbers, such as 8 or 16Gi, and for vcore also thousandths, such as 500m.");
    }
    units.emplace(resourceNamed(key), *amount);
  }
  return units;
}

Labels writeQuantities(const Resources& units) {
  Labels written;
  for (const auto& [name, amount] : units) {
    const bool isCpu = name == "cpu";
    written.emplace(isCpu                 ? "vcore"
                    : name == misnamedCpu ? "cpu"
                                          : name,
                    isCpu || name == "memory" ? formatQuantity(name, amount) : std::to_string(amount));
  }
  return written;
}

}  // namespace fairground::yunikorn
