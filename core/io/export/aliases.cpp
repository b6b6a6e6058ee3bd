#include "core/io/export/aliases.h"

#include <algorithm>
#include <array>
#include <format>

#include "core/model/text.h"

namespace fairground {
namespace {

// Words that a scheduler, a controller or this program puts in names itself, in order.
constexpr auto fixedWords =
    std::to_array<std::string_view>({"app",      "applicationid", "autogen",        "chief",     "cluster",
                                     "critical", "default",       "driver",         "evaluator", "exec",
                                     "executor", "false",         "headgroup",      "kube",      "latest",
                                     "launcher", "main",          "master",         "nobody",    "node",
                                     "pg",       "pod",           "podgroup",       "ps",        "queue",
                                     "r",        "ray",           "role",           "root",      "scheduler",
                                     "selector", "spark",         "submittergroup", "system",    "tg",
                                     "true",     "volcano",       "worker",         "yunikorn"});
static_assert(std::ranges::is_sorted(fixedWords));

bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 0x7F;
}

// The length of the first three parts of an address such as 10.0.1.23 or 10-0-1-23 at the start, or 0.
std::size_t networkLength(std::string_view text) {
  constexpr std::size_t longestPart = 3;
  std::size_t length = 0;
  for (int part = 0;; ++part) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", length), text.size());
    if (end == length || end - length > longestPart) return 0;
    if (part == 3) return length;
    if (end == text.size() || (text[end] != '.' && text[end] != '-')) return 0;
    length = end + 1;
  }
}

// A short start for words that must sort between the same two fixed words as this one.
std::string stemFor(std::string_view word) {
  const auto* above = std::ranges::upper_bound(fixedWords, word);
  if (above == fixedWords.begin()) return "aa";
  const std::string_view low = *std::prev(above);
  const std::string_view high = above != fixedWords.end() ? *above : "{";
  if (high.starts_with(low)) return std::string(low) + "aa";
  for (std::size_t length = 1; length <= low.size(); ++length) {
    std::string stem(low.substr(0, length));
    if (stem.back()++ != 'z' && stem < high && !high.starts_with(stem)) return stem;
  }
  return std::string(low);
}

}  // namespace

std::string Aliases::operator()(std::string_view text) {
  std::string renamed;
  while (!text.empty()) {
    auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, isLetter) - text.begin());
    if (length > 0) {
      const std::string word = lowerCase(text.substr(0, length));
      const bool kept = std::ranges::binary_search(fixedWords, word) || (words_.try_emplace(word), !assigned_);
      std::string alias(kept ? text.substr(0, length) : words_[word]);
      // YuniKorn reads queue names without their case, and Kubernetes with it.
      if (!kept && word != text.substr(0, length)) alias.front() = static_cast<char>(alias.front() - 'a' + 'A');
      renamed += alias;
    } else if (length = networkLength(text); length > 0) {
      const std::string& alias = networks_[std::string(text.substr(0, length))];
      renamed += assigned_ ? alias : text.substr(0, length);
    } else {
      length = std::clamp<std::size_t>(text.find_first_not_of("0123456789"), 1, text.size());
      renamed += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return renamed;
}

void Aliases::assign() {
  constexpr std::size_t letters = 26;
  assigned_ = true;
  std::map<std::string, std::vector<std::string*>> byStem;
  for (auto& [word, alias] : words_) byStem[stemFor(word)].push_back(&alias);
  for (const auto& [stem, aliases] : byStem) {
    std::string ending = "a";
    for (std::size_t room = letters; room < aliases.size(); room *= letters) ending += 'a';
    for (std::string* alias : aliases) {
      *alias = stem + ending;
      for (auto digit = ending.rbegin(); digit != ending.rend() && (*digit)++ == 'z'; ++digit) *digit = 'a';
    }
  }
  const std::size_t width = std::to_string(networks_.size()).size();
  for (std::size_t number = 0; auto& [network, alias] : networks_)
    alias = std::format("{:0{}}{}", number++, width, network.back());
}

}  // namespace fairground
