#include "ui/panels/answer_view.h"

namespace fairground::ui {
namespace {

void drawTable(const std::vector<Names>& rows) {
  if (rows.empty() || !ImGui::BeginTable("table", static_cast<int>(rows.front().size()),
                                         ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchSame))
    return;
  for (const Names& cells : rows) {
    const bool header = &cells == &rows.front();
    const bool differs = !header && cells.back() != cells[1];
    for (const std::string& cell : cells) {
      ImGui::TableNextColumn();
      paragraph(cell, header ? muted(size::small) : differs ? bold(size::small) : Style{.size = size::small});
    }
  }
  ImGui::EndTable();
}

}  // namespace

Piece markOf(Verdict verdict) {
  const auto mark = [](const char* glyph, ImU32 colour) {
    return Piece{.text = glyph, .style = {.colour = colour, .size = reasonSize}};
  };
  switch (verdict) {
    case Verdict::Pass:
    case Verdict::MayGo: return mark(icon::check, theme().good);
    case Verdict::Fail:
    case Verdict::Protected: return mark(icon::x, theme().bad);
    case Verdict::Luck: return mark(icon::dices, theme().caution);
    case Verdict::Defect: return mark(icon::bug, theme().caution);
    case Verdict::Info: break;
  }
  return mark(" •", theme().muted);
}

void drawMarked(Verdict verdict, std::span<const Piece> pieces) {
  const Piece mark = markOf(verdict);
  drawText(ImGui::GetCursorScreenPos() + ImVec2(0, 1), mark.text, mark.style);
  ImGui::Indent(20);
  paragraph(pieces);
  ImGui::Unindent(20);
}

void linkToStep(View& view, Moment moment) {
  const Box line = lastItem();
  ImGui::SetCursorScreenPos(line.min);
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  const bool clicked = hotspot("Go to this step", line.size());
  ImGui::PopID();
  tip("Go to this step");
  if (!clicked) return;
  view.deferred = [&view, moment] {
    view.player().seek({.time = moment.time, .step = moment.step});
    view.topic = Topic::Step;
  };
}

void drawLines(View& view, std::span<const Line> lines) {
  for (const Line& line : lines) {
    if (line.depth > 0) ImGui::Indent(20);
    const Piece piece{.text = line.text,
                      .style = {.colour = line.depth > 0 ? theme().muted : theme().ink,
                                .size = line.depth > 0 ? size::small : reasonSize}};
    drawMarked(line.verdict, {&piece, 1});
    if (line.at) linkToStep(view, *line.at);
    if (line.depth > 0) ImGui::Unindent(20);
  }
}

void drawSections(View& view, std::span<const Section> sections) {
  for (int index = 0; const Section& section : sections) {
    ImGui::PushID(index++);
    heading(section.title, 16);
    drawTable(section.table);
    if (section.verbatim) {
      callout("verbatim", theme().ground, [&] {
        for (const Line& line : section.lines) paragraph(line.text, {.font = Font::Mono, .size = size::small});
      });
    } else {
      drawLines(view, section.lines);
    }
    ImGui::PopID();
  }
}

void drawMarkdownButton(View& view, const std::function<Reply()>& reply) {
  alignRight(size::control);
  if (!iconButton("Copy as Markdown", icon::copy, true, size::control)) return;
  view.attempt([&] {
    ImGui::SetClipboardText(reply().written("markdown").c_str());
    view.remark = "The answer is on the clipboard, as Markdown.";
  });
}

}  // namespace fairground::ui
