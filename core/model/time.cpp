#include "core/model/time.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "core/model/text.h"

namespace fairground {
namespace {

struct TimeUnit {
  std::string_view name;
  double milliseconds;
};

constexpr auto goUnits =
    std::to_array<TimeUnit>({{"ns", 1e-6}, {"us", 1e-3}, {"µs", 1e-3}, {"ms", 1}, {"s", 1e3}, {"m", 6e4}, {"h", 36e5}});
constexpr auto typedUnits = std::to_array<TimeUnit>({{"ms", 1},
                                                     {"s", 1e3},
                                                     {"sec", 1e3},
                                                     {"second", 1e3},
                                                     {"seconds", 1e3},
                                                     {"m", 6e4},
                                                     {"min", 6e4},
                                                     {"minute", 6e4},
                                                     {"minutes", 6e4},
                                                     {"h", 36e5},
                                                     {"hour", 36e5},
                                                     {"hours", 36e5},
                                                     {"d", 864e5},
                                                     {"day", 864e5},
                                                     {"days", 864e5}});

std::optional<Time> timeOf(double milliseconds) {
  if (milliseconds > static_cast<double>(longestTime.count())) return std::nullopt;
  return Time(std::llround(milliseconds));
}

std::optional<Time> sumParts(std::string_view text, std::span<const TimeUnit> units) {
  const auto isNumeric = [](char c) { return c == '.' || (c >= '0' && c <= '9'); };
  if (text.empty()) return std::nullopt;
  double total = 0;
  while (!text.empty()) {
    const auto unitStart = std::ranges::find_if_not(text, isNumeric);
    const auto unitEnd = std::find_if(unitStart, text.end(), isNumeric);
    const auto number = parseNumber({text.begin(), unitStart});
    const auto unit = std::ranges::find(units, std::string_view(unitStart, unitEnd), &TimeUnit::name);
    if (!number || unit == units.end()) return std::nullopt;
    total += *number * unit->milliseconds;
    text = {unitEnd, text.end()};
  }
  return timeOf(total);
}

}  // namespace

std::optional<Time> parseGoDuration(std::string_view text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text == "0") return Time(0);
  return sumParts(text, goUnits).transform([&](Time time) { return sign * time; });
}

std::optional<Time> parseDuration(std::string_view text) {
  if (text.empty()) return std::nullopt;
  std::string compact(trim(text));
  if (const auto seconds = parseNumber(compact)) return std::signbit(*seconds) ? std::nullopt : timeOf(*seconds * 1e3);
  std::erase(compact, ' ');
  return sumParts(compact, typedUnits);
}

std::string formatDuration(Time time) {
  constexpr auto parts = std::to_array<TimeUnit>({{"d", 864e5}, {"h", 36e5}, {"m", 6e4}, {"s", 1e3}, {"ms", 1}});
  std::string text;
  auto left = time.count();
  for (const TimeUnit& part : parts) {
    const auto size = static_cast<std::int64_t>(part.milliseconds);
    if (left >= size) text.append(std::to_string(left / size)).append(part.name);
    left %= size;
  }
  return text.empty() ? "0s" : text;
}

std::string formatClock(Time time) {
  const auto seconds = time.count() / 1000;
  const auto hours = seconds / 3600;
  std::string tail = std::format("{:02}:{:02}", seconds / 60 % 60, seconds % 60);
  if (const auto tenths = time.count() / 100 % 10; tenths != 0) tail += std::format(".{}", tenths);
  if (hours >= 24) return std::format("{}d {:02}:{}", hours / 24, hours % 24, tail);
  return hours > 0 ? std::format("{}:{}", hours, tail) : tail;
}

// By hand, because the C++ library of the WebAssembly build has no std::chrono::parse.
std::optional<Timestamp> parseTimestamp(std::string_view text) {
  using namespace std::chrono;
  const auto matches = [](std::string_view part, std::string_view shape) {
    return std::ranges::equal(part, shape, [](char c, char s) {
      // YAML libraries write a space for the T.
      return s == '0' ? c >= '0' && c <= '9' : c == s || (s == 'T' && c == ' ');
    });
  };
  constexpr std::string_view shape = "0000-00-00T00:00:00";
  if (!matches(text.substr(0, shape.size()), shape)) return std::nullopt;
  const auto field = [&](std::size_t at, std::size_t size = 2) {
    int number = 0;
    for (const char digit : text.substr(at, size)) number = number * 10 + (digit - '0');
    return number;
  };
  const year_month_day date = year(field(0, 4)) / field(5) / field(8);
  if (!date.ok() || field(11) > 23 || field(14) > 59 || field(17) > 60) return std::nullopt;
  const Timestamp local = sys_days(date) + hours(field(11)) + minutes(field(14)) + seconds(field(17));
  if (text.substr(shape.size()) == "Z") return local;
  const auto zone = text.find_first_not_of(".0123456789", shape.size());  // Kubernetes stores whole seconds
  if (zone == std::string_view::npos) return std::nullopt;
  if (text.substr(zone) == "Z") return local;
  if (!matches(text.substr(zone), "+00:00") && !matches(text.substr(zone), "-00:00")) return std::nullopt;
  const Time offset = hours(field(zone + 1)) + minutes(field(zone + 4));
  return text[zone] == '+' ? local - offset : local + offset;
}

std::string formatTimestamp(Timestamp stamp) {
  using namespace std::chrono;
  const auto midnight = floor<days>(stamp);
  const year_month_day date(midnight);
  const auto second = floor<seconds>(stamp - midnight).count();
  return std::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), second / 3600,
                     second / 60 % 60, second % 60);
}

}  // namespace fairground
