#include <algorithm>
#include <span>

#include "core/io/input.h"
#include "core/io/scenario_writer.h"
#include "core/model/text.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {
namespace {

using Lines = std::span<const std::string_view>;

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line);
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::size_t indentOf(std::string_view line) { return std::min(line.find_first_not_of(' '), line.size()); }
bool isRemark(std::string_view line) { return trim(line).empty() || trim(line).starts_with('#'); }

std::string textOf(Lines lines) { return lines.empty() ? "" : join(lines, "\n") + "\n"; }

// The comments in lines that are about to be replaced, each on a line of its own.
std::string commentsOf(Lines lines, const std::string& indent, std::string_view replacement) {
  std::string comments;
  const bool startsBlank = !lines.empty() && trim(lines.front()).empty();
  for (const std::string_view line : lines) {
    const auto hash = trim(line).starts_with('#') ? line.find('#') : line.find(" #");
    if (hash == std::string_view::npos || std::ranges::count(line.substr(0, hash), '"') % 2 != 0) continue;
    const std::string_view comment = trim(line.substr(hash));
    if (!replacement.contains(comment)) comments.append(indent).append(comment).append("\n");
  }
  return (startsBlank ? "\n" : "") + comments;
}

// Cuts lines before each that `starts` a part, and before the comments that lead up to it. The first part has none.
std::vector<Lines> cut(Lines lines, std::size_t indent, const auto& starts) {
  std::vector<Lines> parts;
  std::size_t from = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (isRemark(lines[i]) || indentOf(lines[i]) != indent || !starts(lines[i].substr(indent))) continue;
    std::size_t to = i;
    while (to > from && isRemark(lines[to - 1]) && indentOf(lines[to - 1]) <= indent) --to;
    parts.push_back(lines.subspan(from, to - from));
    from = to;
  }
  parts.push_back(lines.subspan(from));
  return parts;
}

std::string sectionText(const Tree& section) {
  return toYaml({.kind = Tree::Kind::Map, .children = {section}}, YamlStyle::Compact);
}

std::string entryText(const Tree& entry, const std::string& indent) {
  const std::string yaml = sectionText({.kind = Tree::Kind::List, .key = "list", .children = {entry}});
  const std::vector<std::string_view> lines = linesOf(yaml);
  std::string text;
  for (const std::string_view line : Lines(lines).subspan(1)) {
    text.append(indent).append(line.substr(std::min(indentOf(lines[1]), line.size()))).append("\n");
  }
  return text;
}

std::string rewriteSection(Lines lines, const Tree& before, const Tree& after) {
  if (before == after) return textOf(lines);
  const auto startsEntry = [](std::string_view line) { return trim(line) == "-" || trim(line).starts_with("- "); };
  const auto firstEntry = std::ranges::find_if(lines, startsEntry);
  const std::string indent(firstEntry == lines.end() ? 0 : indentOf(*firstEntry), ' ');
  const std::vector<Lines> parts = cut(lines, indent.size(), startsEntry);
  const bool ofEntries = after.kind == Tree::Kind::List && after.children.front().kind == Tree::Kind::Map;
  if (!ofEntries || before.children.empty() || parts.size() != before.children.size() + 1) {
    const std::string text = after.kind == Tree::Kind::Null ? "" : sectionText(after);
    return commentsOf(lines, "", text) + text;
  }
  // An edit changes one run of entries, so what comes before and after it stays.
  const auto& was = before.children;
  const auto& now = after.children;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(was, now).in1 - was.begin());
  std::size_t tail = 0;
  while (same + tail < std::min(was.size(), now.size()) && was[was.size() - 1 - tail] == now[now.size() - 1 - tail])
    ++tail;
  std::string text;
  for (std::size_t i = 0; i <= same; ++i) text += textOf(parts[i]);
  for (std::size_t i = same; i + tail < std::max(was.size(), now.size()); ++i) {
    const Lines old = i + tail < was.size() ? parts[i + 1] : Lines();
    const bool unchanged = !old.empty() && i + tail < now.size() && was[i] == now[i];
    const std::string entry = i + tail < now.size() ? entryText(now[i], indent) : "";
    text += unchanged ? textOf(old) : commentsOf(old, indent, entry) + entry;
  }
  for (std::size_t i = parts.size() - tail; i < parts.size(); ++i) text += textOf(parts[i]);
  return text;
}

std::string splice(const std::string& source, const Tree& before, const Tree& after) {
  const std::vector<std::string_view> lines = linesOf(source);
  const std::vector<Lines> parts =
      cut(lines, 0, [](std::string_view line) { return !line.starts_with('-') && line.contains(':'); });
  std::vector<std::pair<std::string_view, std::string>> sections;
  for (const Lines part : std::span(parts).subspan(1)) {
    const std::string_view head = *std::ranges::find_if_not(part, isRemark);
    const std::string_view key = trim(head.substr(0, head.find(':')));
    sections.emplace_back(key, rewriteSection(part, before[key], after[key]));
  }
  // A new section goes after the one that precedes it in the usual order.
  auto place = sections.begin();
  for (const Tree& section : after.children) {
    auto found = std::ranges::find(sections, section.key, &decltype(sections)::value_type::first);
    if (found == sections.end() && section == before[section.key]) continue;
    if (found == sections.end()) found = sections.emplace(place, section.key, sectionText(section));
    place = found + 1;
  }
  return textOf(parts.front()) + join(sections | std::views::values, "");
}

}  // namespace

std::string rewriteScenario(const std::string& source, const Scenario& before, const Scenario& after) {
  // Splicing takes several times as long, and nobody has worded a text of this size.
  constexpr std::size_t generatedBytes = 4'000'000;
  if (source.size() > generatedBytes && !source.contains('#')) return writeScenario(after);
  const Tree wanted = scenarioTree(after);
  try {
    std::string spliced = splice(source, scenarioTree(before), wanted);
    if (scenarioTree(readScenario(spliced, "")) == wanted) return spliced;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): text with anchors, or JSON, may not splice
  }
  const std::string fresh = toYaml(wanted, YamlStyle::Compact);
  return commentsOf(linesOf(source), "", fresh) + fresh;
}

}  // namespace fairground
