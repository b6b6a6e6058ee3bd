#include <format>

#include "core/io/report.h"
#include "core/model/text.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

void drawOutcomes(View& view) {
  const OutcomeSearch* search = view.bench.outcomes();
  const Run& run = view.player().run();
  if (search == nullptr && run.ties() > 0 && run.ending() != Ending::Unfinished) {
    paragraph("The real scheduler breaks some of this run's ties at random, and may end otherwise.", muted(15));
    gap(6);
    if (button("Look for other outcomes")) view.deferred = [&view] { view.bench.searchOutcomes(); };
  }
  if (search == nullptr || search->outcomes().size() < 2) return;
  heading("This depends on luck", 16);
  paragraph(std::format("The real scheduler breaks some ties at random, and the run can end in {}{} ways.",
                        search->complete() ? "" : "at least ", search->outcomes().size()),
            muted(15));
  const Luck current = luckOf(*view.world().scenario);
  int number = 0;
  for (const Outcome& outcome : search->outcomes()) {
    constexpr std::size_t mostLines = 4;
    const std::vector<Fate> differences = search->differences(outcome);
    Names lines;
    if (outcome.ending == Ending::Crash) lines.emplace_back("The scheduler crashes.");
    for (const Fate& fate : differences | std::views::take(mostLines)) lines.push_back(describe(view.world(), fate));
    if (differences.size() > mostLines) lines.push_back(std::format("and {} more", differences.size() - mostLines));
    if (lines.empty()) lines.emplace_back("The scheduler carries on.");
    gap(6);
    paragraph(join(lines, "\n"), {.size = 15}, ImGui::GetContentRegionAvail().x - 76);
    alignRight(68);
    const bool shown = outcome.luck.seed == current.seed && outcome.luck.script == current.script;
    if (button(std::format("Outcome {}", ++number),
               {.caption = shown ? "Shown" : "View", .enabled = !shown, .width = 68})) {
      view.deferred = [&view, luck = outcome.luck] {
        view.bench.setLuck(luck);
        view.player().seekEnd();
      };
    }
  }
}

void drawNotes(const World& world) {
  constexpr std::size_t mostNotes = 30;
  if (world.notes.empty()) return;
  heading("Beside this result", 16);
  for (const Note& note : world.notes | std::views::take(mostNotes)) {
    const std::string kind = note.kind == "not-modelled" ? "Not modelled" : note.kind == "ignored" ? "Ignored" : "Note";
    paragraph(
        std::vector<Piece>{{.text = kind + ": ", .style = {.colour = theme().caution, .font = Font::Bold, .size = 15}},
                           {.text = std::format("{}, {}. ", note.object, note.field), .style = {.size = 15}},
                           {.text = note.message, .style = muted(15)}});
  }
  if (world.notes.size() > mostNotes) paragraph(std::format("And {} more.", world.notes.size() - mostNotes), muted(15));
}

}  // namespace

void drawRunSummary(View& view) {
  const Run& run = view.player().run();
  heading("The whole run", 16);
  const bool troubled = run.ending() == Ending::Crash || run.loop().value_or(Loop{}).evictions > 0;
  paragraph(describeEnding(run), {.colour = troubled ? theme().bad : theme().muted, .size = 15});
  if (view.player().working() && button("Stop working it out"))
    view.deferred = [&view] { view.player().stopWorking(); };
  drawNotes(view.world());
  drawOutcomes(view);
}

}  // namespace fairground::ui
