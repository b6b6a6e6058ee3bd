#include "core/model/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <format>
#include <ranges>
#include <tuple>

namespace fairground {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Any distance above `most` may be given as most + 1.
std::size_t editDistance(std::string_view from, std::string_view to, std::size_t most) {
  if (from.size() > to.size() + most || to.size() > from.size() + most) return most + 1;
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::copy(std::views::iota(std::size_t{0}, row.size()), row.begin());
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < to.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(to[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
    if (std::ranges::min(row) > most) return most + 1;
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text.empty() ? "" : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  parts.reserve(static_cast<std::size_t>(std::ranges::count(text, separator)) + 1);
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(trim(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  parts.push_back(trim(text));
  return parts;
}

std::string lowerCase(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = lower(c);
  return lowered;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string inQuotes(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return std::format("\"{}\"", text);
  while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80U) --shown;  // not inside a character
  return std::format("\"{}...\"", text.substr(0, shown));
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
  std::string safe;
  safe.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto code = static_cast<unsigned char>(text[i]);
    const auto following = i + 1 < text.size() ? static_cast<unsigned char>(text[i + 1]) : 0U;
    const bool highControl = code == 0xC2 && following >= 0x80 && following < 0xA0;
    if (highControl) code = static_cast<unsigned char>(text[++i]);
    if (highControl || code == 0x7F || (code < 0x20 && code != '\n')) {
      safe += std::format("\\x{:02x}", code);
    } else {
      safe += text[i];
    }
  }
  return safe;
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
  constexpr std::size_t longestWord = 100;
  constexpr std::size_t mostListed = 30;
  if (choices.empty()) return "";
  word = word.substr(0, longestWord);
  const std::size_t most = std::min<std::size_t>(3, (word.size() + 2) / 3);
  const auto distance = [&](std::string_view choice) {
    return editDistance(word, choice.substr(0, longestWord), most);
  };
  std::optional<std::string_view> nearest;
  for (std::size_t least = most + 1; const std::string_view choice : choices) {
    if (const std::size_t away = distance(choice); away < least) std::tie(least, nearest) = std::pair(away, choice);
  }
  if (nearest) return std::format("Did you mean {}?", inQuotes(*nearest));
  return std::format("Use one of: {}{}.", join(choices.first(std::min(choices.size(), mostListed)), ", "),
                     choices.size() > mostListed ? ", and others" : "");
}

bool naturalLess(std::string_view left, std::string_view right) {
  const auto stem = [](std::string_view name) {
    while (!name.empty() && isDigit(name.back())) name.remove_suffix(1);
    return name;
  };
  if (const auto order = stem(left) <=> stem(right); order != 0) return order < 0;
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && isDigit(text[1])) text.remove_prefix(1);
  std::int64_t value = 0;
  const char* last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
  if (error != std::errc{} || end != last) return std::nullopt;
  return value;
}

std::optional<double> parseNumber(std::string_view text) {
  if (const auto whole = parseInteger(text); whole && *whole > 0) return static_cast<double>(*whole);  // the usual case
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<bool> parseFlag(std::string_view text) {
  if (text == "true" || text == "True" || text == "TRUE" || text == "t" || text == "T" || text == "1") return true;
  if (text == "false" || text == "False" || text == "FALSE" || text == "f" || text == "F" || text == "0") return false;
  return std::nullopt;
}

std::string formatNumber(double value, int decimals) {
  if (std::abs(value) < 1e15 && value == std::floor(value)) return std::to_string(static_cast<std::int64_t>(value));
  std::string text = std::format("{:.{}f}", value, decimals);
  if (text.contains('.')) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace fairground
