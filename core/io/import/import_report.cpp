#include "core/io/import/import_report.h"

#include <format>

#include "core/model/text.h"

namespace fairground {
namespace {

Names listed(const ImportReport::Counts& counts) {
  Names parts;
  for (const auto& [what, count] : counts) parts.push_back(std::format("{} ({})", what, count));
  return parts.empty() ? parts : Names{join(parts, ", ")};
}

Names linesOf(const std::vector<Note>& notes, std::string_view kind, Names lines = {}) {
  for (const Note& note : notes) {
    if (note.kind == kind) lines.push_back(std::format("{}, {}: {}", note.object, note.field, note.message));
  }
  return lines;
}

}  // namespace

std::vector<ReportSection> sectionsOf(const ImportReport& report, const World& world) {
  std::vector<ReportSection> sections{
      {.title = "Read", .lines = listed(report.read), .prominent = true},
      {.title = "Time 0", .prominent = true},
      {.title = "Check these", .lines = linesOf(world.notes, "warning"), .prominent = true, .urgent = true},
      {.title = "Not modelled", .lines = linesOf(world.notes, "not-modelled"), .prominent = true, .urgent = true},
      {.title = "Assumed", .lines = linesOf(world.notes, "assumed")},
      {.title = "Defaulted", .lines = linesOf(report.defaulted, "defaulted")},
      {.title = "Ignored", .lines = linesOf(world.notes, "ignored", listed(report.ignored))},
  };
  if (!report.timeZero.empty())
    sections[1].lines = {std::format("{}, {}", formatTimestamp(world.start), report.timeZero)};
  std::erase_if(sections, [](const ReportSection& section) { return section.lines.empty(); });
  return sections;
}

}  // namespace fairground
