#include "ui/panels/journal_panel.h"

#include <format>

#include "core/io/perfetto.h"
#include "core/model/text.h"
#include "ui/panels/answer_view.h"

namespace fairground::ui {
namespace {

struct FilterWords {
  std::string_view title;
  const char* field = nullptr;
  std::string_view tip;
  std::string_view anyone;
  std::string_view does;
};

// In the order of StepFilter::Kind.
constexpr auto filterWords = std::to_array<FilterWords>({
    {.title = "every step", .does = "a step"},
    {.title = "what takes effect", .does = "something takes effect"},
    {"evictions", "Pod or job", "Whose eviction to show.", "a pod", " is evicted"},
    {"refusals", "Plugin", "The plugin or family of rules that refuses, or that protects a victim.", "a rule",
     " refuses"},
    {"a share is passed", "Queue", "The queue that comes to hold more than its share of any resource.", "a queue",
     " passes its share"},
});

const FilterWords& wordsFor(const StepFilter& filter) { return filterWords[static_cast<std::size_t>(filter.kind)]; }

std::string describeFilter(const StepFilter& filter) {
  return std::format("{}{}{}", filter.name.empty() ? wordsFor(filter).anyone : filter.name, wordsFor(filter).does,
                     filter.words.empty() ? "" : " with " + inQuotes(filter.words));
}

void drawBreakpoints(View& view) {
  Debugger& debugger = view.debugger;
  std::vector<StepFilter>& breakpoints = debugger.breakpoints;
  if (button("Break on these",
             {.tip = "Play and Continue will stop at each of these steps.",
              .enabled = debugger.filter != StepFilter{} && std::ranges::count(breakpoints, debugger.filter) == 0}))
    breakpoints.push_back(debugger.filter);
  ImGui::SameLine();
  if (button("Continue", {.look = Look::Primary,
                          .caption = debugger.resuming() ? "Stop" : "Continue",
                          .tip = "To the next breakpoint (C)",
                          .enabled = !breakpoints.empty() && !view.player().atEnd()}))
    debugger.resuming() ? debugger.pause() : debugger.resume();
  alignRight(size::control);
  if (iconButton("Save for Perfetto", icon::download, !view.player().working(), size::control)) {
    view.attempt([&] {
      std::string trace;
      writePerfetto(view.player().run(), [&](std::string_view piece) { trace += piece; });
      view.platform.saveFile(view.fileStem() + "-trace.json", trace);
    });
  }
  for (std::size_t i = 0; i < breakpoints.size(); ++i) {
    paragraph("Break when " + describeFilter(breakpoints[i]), {.size = reasonSize},
              ImGui::GetContentRegionAvail().x - 28);
    alignRight(20);
    if (iconButton(std::format("Remove breakpoint {}", i + 1), icon::x, true, 20))
      breakpoints.erase(breakpoints.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void drawFoundStep(View& view, const FoundStep& found, std::size_t number) {
  const bool clicked = hotspot(std::format("Step {}", number), {ImGui::GetContentRegionAvail().x, 26});
  const Box box = lastItem();
  if (found.place == view.player().place() || ImGui::IsItemHovered()) fill(box, theme().well, size::corner);
  ImVec2 pen = box.min + ImVec2(4, 6);
  pen.x += drawText(pen, formatClock(view.player().run().cycles()[found.place.cycle].time), muted(size::small)) + 6;
  const Piece mark = markOf(found.verdict);
  drawText(pen, mark.text, mark.style);
  pen.x += 18;
  drawText(pen, found.sentence, {.size = size::small}, box.max.x - pen.x - 4);
  tip(found.sentence);
  if (clicked) view.deferred = [&view, place = found.place] { view.player().seekStep(place); };
}

}  // namespace

void JournalPanel::drawFilter(View& view) {
  StepFilter& filter = view.debugger.filter;
  form_.text("Search", filter.words, {.empty = "any words", .tip = "Names or words, in a step or its reasons."},
             [&](const std::string& typed) { filter.words = typed; });
  Names titles;
  for (const FilterWords& words : filterWords) titles.emplace_back(words.title);
  form_.choice("Show", std::string(wordsFor(filter).title), titles, {.tip = "The kind of step."},
               [&](const std::string& title) {
                 filter.kind = static_cast<StepFilter::Kind>(std::ranges::find(titles, title) - titles.begin());
                 filter.name.clear();
               });
  if (const FilterWords& words = wordsFor(filter); words.field != nullptr) {
    form_.text(words.field, filter.name, {.empty = "any", .tip = words.tip},
               [&](const std::string& typed) { filter.name = typed; });
  }
  if (const auto& seen = view.debugger.listing().refusers(); filter.kind == StepFilter::Kind::Refusal && !seen.empty())
    paragraph("In this run: " + join(seen, ", "), muted(size::small));
}

void JournalPanel::drawSteps(View& view) {
  const StepSearch& listing = view.debugger.listing();
  const std::vector<FoundStep>& found = listing.found();
  const std::string count = counted(std::ssize(found), "step");
  heading(listing.full() ? "The first " + count : view.debugger.listed() ? count : count + " so far");
  if (listing.full()) {
    alignRight(60);
    if (button("More", {.look = Look::Plain, .width = 60, .height = 18})) view.debugger.listMore();
  }
  ListOptions options{.mostRows = std::max(4.F, ImGui::GetContentRegionAvail().y / listPitch)};
  if (std::exchange(followed_, view.player().revision()) != view.player().revision())
    options.reveal = static_cast<std::size_t>(
        std::ranges::lower_bound(found, view.player().place(), {}, &FoundStep::place) - found.begin());
  list("steps", found.size(), [&](std::size_t i) { drawFoundStep(view, found[i], i + 1); }, options);
}

void JournalPanel::draw(View& view) {
  drawFilter(view);
  gap(8);
  drawBreakpoints(view);
  drawSteps(view);
}

}  // namespace fairground::ui
