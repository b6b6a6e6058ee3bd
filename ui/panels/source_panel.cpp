#include "ui/panels/source_panel.h"

#include <TextEditor.h>

#include <format>

#include "core/analysis/expectations.h"
#include "core/model/text.h"

namespace fairground::ui {
namespace {

constexpr std::size_t longestEditable = std::size_t{2} << 20U;

const TextEditor::Language& yamlLanguage() {
  static const TextEditor::Language yaml = [] {
    TextEditor::Language language;
    language.name = "YAML";
    language.singleLineComment = "#";
    language.isPunctuation = [](ImWchar c) {
      return c < 128 && std::string_view(":,{}[]").contains(static_cast<char>(c));
    };
    return language;
  }();
  return yaml;
}

TextEditor::Palette paletteOf(const Theme& colours) {
  using Color = TextEditor::Color;
  TextEditor::Palette palette{};
  palette.fill(colours.ink);
  const auto paint = [&](ImU32 colour, std::initializer_list<Color> parts) {
    for (const Color part : parts) palette[static_cast<std::size_t>(part)] = colour;
  };
  paint(colours.ground, {Color::background});
  paint(colours.good, {Color::comment});
  paint(colours.muted, {Color::punctuation, Color::currentLineNumber});
  paint(faded(colours.muted, 0.6F), {Color::lineNumber});
  paint(faded(colours.focus, 0.28F), {Color::selection});
  paint(0, {Color::currentLineHighlight, Color::currentLineHighlightBorder});
  return palette;
}

Piece verdictOn(Run& run) {
  const Style bad{.colour = theme().caution, .size = 15};
  try {
    const std::vector<ExpectationResult> results = checkExpectations(run);
    for (const ExpectationResult& result : results) {
      if (result.failures.empty()) continue;
      return {.text = std::format("The expectation on line {} fails: {}.", result.expectation->place.line,
                                  join(result.failures, "; ")),
              .style = bad};
    }
    return {.text = results.empty() ? "Every keystroke runs it again."
                                    : std::format("{} met.", counted(std::ssize(results), "expectation")),
            .style = muted(15)};
  } catch (const InputError& error) {
    return {.text = std::format("Line {}: {} {}", error.place.line, error.problem, error.mend), .style = bad};
  }
}

}  // namespace

SourcePanel::SourcePanel() : editor_(std::make_unique<TextEditor>()) {
  editor_->SetLanguage(&yamlLanguage());
  editor_->SetTabSize(2);
  editor_->SetInsertSpacesOnTabs(true);
  editor_->SetShowWhitespacesEnabled(false);
  editor_->SetShowScrollbarMiniMapEnabled(false);
  editor_->SetShowMatchingBrackets(false);
  editor_->SetCompletePairedGlyphs(false);
  editor_->SetWordWrapEnabled(true);
  editor_->SetChangeCallback([this] { typed_ = true; });
}

SourcePanel::~SourcePanel() = default;

void SourcePanel::load(View& view) {
  revision_ = view.bench.revision();
  verdict_.reset();
  if (editor_->GetText() != view.bench.source()) editor_->SetText(view.bench.source());
  editor_->ClearMarkers();
  if (const auto& error = view.bench.sourceError(); error && error->place.line > 0) {
    editor_->AddMarker(static_cast<std::size_t>(error->place.line - 1), faded(theme().bad, 0.35F),
                       faded(theme().bad, 0.12F), "", "");
  }
}

void SourcePanel::drawStatus(View& view) {
  if (const auto& error = view.bench.sourceError()) {
    const std::string place = error->place.line > 0 ? std::format("Line {}: ", error->place.line) : "";
    paragraph(std::vector<Piece>{{.text = place + error->problem + " ", .style = {.colour = theme().bad, .size = 15}},
                                 {.text = error->mend + "\n", .style = {.size = 15}},
                                 {.text = "The last good scenario is still shown.", .style = muted(15)}});
    return;
  }
  if (!verdict_ && view.player().run().ending() != Ending::Unfinished) verdict_ = verdictOn(view.player().run());
  if (verdict_) paragraph(verdict_->text, verdict_->style);
}

void SourcePanel::draw(View& view) {
  if (view.bench.source().size() > longestEditable) {
    paragraph("This scenario is over 2 MB, too long to edit here. Save it, edit the file and open it again.", muted());
    return;
  }
  if (std::exchange(dark_, theme().dark) != theme().dark) {
    editor_->SetPalette(paletteOf(theme()));
    verdict_.reset();
  }
  if (revision_ != view.bench.revision()) load(view);
  ImGui::PushFont(fontOf(Font::Mono), size::body);
  editor_->Render("source", {0, -84}, 0, ImGuiWindowFlags_NoMove);
  ImGui::PopFont();
  probe::control("Text");
  probe::text(view.bench.source());
  if (std::exchange(typed_, false) && editor_->GetText() != view.bench.source())
    view.bench.setSource(editor_->GetText());
  drawStatus(view);
}

}  // namespace fairground::ui
