#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairground {

std::string_view trim(std::string_view text);

// The trimmed parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  std::string_view gap;
  for (const auto& part : parts) {
    joined.append(gap).append(part);
    gap = separator;
  }
  return joined;
}

// Of ASCII letters only.
std::string lowerCase(std::string_view text);

// "1 pod", "2 pods".
std::string counted(std::int64_t count, std::string_view noun);

// In quotes, and cut short if long, for a message.
std::string inQuotes(std::string_view text);

// With control characters written out, so that users' text cannot drive a terminal.
std::string printable(std::string_view text);

// "Did you mean ...?" where one choice is close to `word`, otherwise the list of choices.
std::string suggest(std::string_view word, std::span<const std::string_view> choices);

// Orders "pod-2" before "pod-10".
bool naturalLess(std::string_view left, std::string_view right);

std::optional<std::int64_t> parseInteger(std::string_view text);
std::optional<double> parseNumber(std::string_view text);

// The spellings of Go's strconv.ParseBool, which reads flags in annotations.
std::optional<bool> parseFlag(std::string_view text);

// At most `decimals` places, without trailing zeros.
std::string formatNumber(double value, int decimals = 2);

}  // namespace fairground
