#include "core/io/answers/render.h"

#include <format>

#include "core/journal/sentence.h"
#include "core/model/text.h"

namespace fairground {
namespace {

std::string escapedForMarkdown(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    if (std::string_view("\\`*_[]<>|&~#$@").contains(character)) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

// Longer than any run of backticks inside.
std::string fenced(std::string_view text, std::string_view language) {
  std::string fence = "```";
  while (text.contains(fence)) fence += '`';
  return std::format("\n{}{}\n{}{}\n", fence, language, text, fence);
}

std::string bulletsOf(std::span<const Line> lines) {
  std::string text = lines.empty() ? "" : "\n";
  for (int deepest = 0; const Line& line : lines) {
    const int depth = std::min(line.depth, deepest);
    text += std::format("{:{}}- {}\n", "", depth * 2, escapedForMarkdown(line.text));
    deepest = depth + 1;
  }
  return text;
}

}  // namespace

std::string_view markOf(Verdict verdict) {
  constexpr auto marks = std::to_array<std::string_view>({"- ", "+ ", "x ", "+ ", "x ", "? luck: ", "! defect: "});
  return marks[static_cast<std::size_t>(verdict)];
}

Names alignedLines(const std::vector<Names>& rows) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
  for (const Names& row : rows)
    std::ranges::transform(row, widths, widths.begin(),
                           [](const auto& cell, auto most) { return std::max(cell.size(), most); });
  Names lines;
  for (const Names& row : rows) {
    std::string& text = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i)
      text += row[i] + std::string(i + 1 < row.size() ? widths[i] + 2 - row[i].size() : 0, ' ');
  }
  return lines;
}

std::string toText(const Answer& answer) {
  std::string text;
  const auto add = [&](int indent, std::string_view mark, std::string_view words) {
    text += std::format("{:{}}{}{}\n", "", indent, mark, printable(words));
  };
  for (const Line& line : answer.summary) add(line.depth * 4, line.depth > 0 ? markOf(line.verdict) : "", line.text);
  for (const Section& section : answer.sections) {
    add(0, "\n", section.title);
    for (const std::string& row : alignedLines(section.table)) add(2, "", row);
    for (const Line& line : section.lines)
      add(2 + line.depth * 4, section.verbatim ? "" : markOf(line.verdict), line.text);
    for (const auto row : std::string_view(section.yaml) | std::views::split('\n')) {
      if (!row.empty()) add(6, "", std::string_view(row));
    }
  }
  return text;
}

std::string toMarkdown(const Answer& answer) {
  std::string text = std::format("### {}\n{}", escapedForMarkdown(answer.title), bulletsOf(answer.summary));
  for (const Section& section : answer.sections) {
    text += std::format("\n#### {}\n{}", escapedForMarkdown(section.title), section.table.empty() ? "" : "\n");
    for (const Names& row : section.table) {
      text += std::format("| {} |\n", join(row | std::views::transform(escapedForMarkdown), " | "));
      if (&row == &section.table.front()) text += std::format("| {} |\n", join(Names(row.size(), "---"), " | "));
    }
    const auto printed = [](const Line& line) { return printable(line.text) + "\n"; };
    text += section.verbatim ? fenced(join(section.lines | std::views::transform(printed), ""), "text")
                             : bulletsOf(section.lines);
    if (!section.yaml.empty()) text += fenced(section.yaml, "yaml");
  }
  return text;
}

Tree treeOf(double number) { return {.kind = Tree::Kind::Number, .text = std::format("{}", number)}; }

Tree treeOf(const Names& names) {
  Tree list{.kind = Tree::Kind::List};
  for (const std::string& name : names) list.push(Tree::ofText(name));
  return list;
}

Tree treeOf(std::span<const Line> lines) {
  Tree list{.kind = Tree::Kind::List};
  for (const Line& line : lines) {
    Tree& entry = list.push({});
    entry.set("text", Tree::ofText(line.text));
    entry.set("verdict", Tree::ofText(nameOf(line.verdict)));
    entry.set("depth", Tree::ofInteger(line.depth));
    using Member = std::pair<std::string_view, std::string_view>;
    for (const auto& [key, text] :
         {Member("rule", line.rule), Member("queue", line.queue), Member("resource", line.resource)}) {
      if (!text.empty()) entry.set(key, Tree::ofText(text));
    }
    for (const auto& [name, value] : line.values) entry.reach("values").set(name, treeOf(value));
    if (!line.at) continue;
    entry.set("time", treeOf(toSeconds(line.at->time)));
    entry.set("step", Tree::ofInteger(static_cast<std::int64_t>(line.at->step)));
  }
  return list;
}

Tree treeOf(const Answer& answer) {
  Tree tree;
  tree.set("title", Tree::ofText(answer.title));
  tree.set("summary", treeOf(answer.summary));
  Tree& sections = tree.set("sections", {.kind = Tree::Kind::List});
  for (const Section& section : answer.sections) {
    Tree& entry = sections.push({});
    entry.set("title", Tree::ofText(section.title));
    entry.set("lines", treeOf(section.lines));
    Tree& table = entry.set("table", {.kind = Tree::Kind::List});
    for (const Names& row : section.table) table.push(treeOf(row));
  }
  return tree;
}

}  // namespace fairground
