#include "ui/panels/lesson_panel.h"

#include <format>

#include "core/analysis/expectations.h"
#include "core/io/settings.h"
#include "core/model/text.h"
#include "ui/assets.h"
#include "ui/panels/answer_view.h"

namespace fairground::ui {
namespace {

void openLesson(View& view, const assets::Example& lesson) {
  view.deferred = [&view, &lesson] {
    view.importer.cancel();
    view.open({{.name = "source", .bytes = std::string(lesson.text)}});
    view.topic = Topic::Step;
    view.column = Column::Cluster;
  };
}

Names shortfallsOf(Run& run, std::span<const Expectation> goal) {
  Names shortfalls;
  try {
    for (const auto& [wanted, checked, failures] : checkExpectations(run, goal)) {
      const std::string& subject = wanted->job.empty() ? wanted->queue : wanted->job;
      const std::string moment = wanted->at ? " at " + formatClock(wanted->at.value_or(never)) : "";
      if (!failures.empty())
        shortfalls.push_back(
            std::format("for {}{}, {}", subject.empty() ? "the cluster" : subject, moment, join(failures, " and ")));
    }
  } catch (const InputError& error) {
    shortfalls = {error.problem};
  }
  return shortfalls;
}

}  // namespace

void drawLessonMenu(View& view, bool roomy) {
  menu("Lessons",
       {.caption = roomy ? "Lessons" : "", .icon = icon::graduationCap, .tip = "A few minutes each.", .height = 30},
       380, [&] {
         for (const assets::Example& lesson : assets::lessons) {
           if (row(lesson.title, {.chosen = lesson.title == view.bench.scenario()->title})) openLesson(view, lesson);
         }
       });
}

void LessonPanel::update(View& view) {
  const std::vector<LessonPage>& pages = view.bench.scenario()->lesson;
  if (pages == pages_) return;
  // A teacher who rewords a page stays on it.
  const bool sameLesson = pages.size() == pages_.size() && std::ranges::find_first_of(pages, pages_) != pages.end();
  pages_ = pages;
  turnTo(view, sameLesson ? page_ : 0);
}

void LessonPanel::turnTo(View& view, std::size_t page) {
  page_ = page;
  chosen_.reset();
  judged_.reset();
  view.highlights = page < pages_.size() ? pages_[page].highlight : Names{};
  if (page >= pages_.size()) return;
  // A question is asked from the last moment that was shown before it.
  std::size_t timed = page;
  while (timed > 0 && !pages_[timed].at && !pages_[page].choices.empty()) --timed;
  if (const std::optional<Time> at = pages_[timed].at)
    view.player().seek({.time = *at, .step = at > Time(0) ? Player::lastStep : 0});
}

void LessonPanel::drawPrediction(View& view, const LessonPage& page) {
  for (int number = 0; const std::string& choice : page.choices) {
    const Button face{.look = chosen_ == ++number ? Look::ChosenPill : Look::Outlined,
                      .caption = choice,
                      .enabled = !chosen_ || chosen_ == number};
    if (number > 1) sameLineIfRoom(widthOf(choice, face));
    if (!button(std::format("Choice {}", number), face) || chosen_) continue;
    chosen_ = number;
    view.deferred = [&view] { view.player().seekEnd(); };
  }
  if (!chosen_) return;
  const bool correct = chosen_ == page.answer;
  const std::array pieces{Piece{.text = correct ? "Right. "
                                                : std::format("The answer is: {}. ",
                                                              page.choices[static_cast<std::size_t>(page.answer - 1)]),
                                .style = bold()},
                          Piece{.text = std::string(trim(page.then))}};
  drawMarked(correct ? Verdict::Pass : Verdict::Fail, pieces);
}

void LessonPanel::drawChallenge(View& view, const LessonPage& page) {
  Player& player = view.player();
  if (player.working()) return paragraph("Running…", muted());
  if (std::exchange(judged_, player.run().sharedWorld()) != player.run().sharedWorld())
    shortfalls_ = shortfallsOf(player.run(), page.goal);
  const Piece verdict = shortfalls_.empty()
                            ? Piece{.text = "Solved.", .style = bold()}
                            : Piece{.text = std::format("Not yet: {}.", join(shortfalls_, "; ")), .style = muted()};
  drawMarked(shortfalls_.empty() ? Verdict::Pass : Verdict::Info, {&verdict, 1});
}

void LessonPanel::drawFooter(View& view) {
  const LessonPage& page = pages_[page_];
  const auto turn = [&](std::size_t to) { view.deferred = [this, &view, to] { turnTo(view, to); }; };
  if (button("Previous page", {.caption = "Back", .enabled = page_ > 0})) turn(page_ - 1);
  ImGui::SameLine();
  const bool unsolved = !page.goal.empty() && !shortfalls_.empty();
  if (unsolved && !page.solution.empty()) {
    if (button("Show a solution")) {
      view.deferred = [&view, settings = page.solution] {
        view.attempt([&] {
          view.bench.edit([&](Scenario& scenario) {
            scenario = *withSettings(view.player().run().sharedWorld(), settings)->scenario;
          });
          view.player().seekEnd();
          view.remark = std::format("Applied: {}. Undo takes it back.", join(settings, ", "));
        });
      };
    }
    ImGui::SameLine();
  }
  const Look look = unsolved ? Look::Outlined : Look::Primary;
  const auto own = std::ranges::find(assets::lessons, view.bench.scenario()->title, &assets::Example::title);
  if (page_ + 1 < pages_.size()) {
    if (button("Next page", {.look = look, .caption = "Next", .enabled = !hidesFuture()})) turn(page_ + 1);
  } else if (assets::lessons.end() - own > 1) {
    if (button("Next lesson", {.look = look})) openLesson(view, *std::next(own));
  } else {
    label("That is the end.", muted(), size::control);
  }
}

void LessonPanel::draw(View& view) {
  if (page_ >= pages_.size()) return;
  const LessonPage& page = pages_[page_];
  callout("lesson", theme().surface, [&] {
    heading(std::format("{} · {} of {}",
                        !page.goal.empty()      ? "Challenge"
                        : !page.choices.empty() ? "Predict"
                                                : "Lesson",
                        page_ + 1, pages_.size()),
            0);
    paragraph(trim(page.say));
    gap(4);
    if (!page.choices.empty()) drawPrediction(view, page);
    if (!page.goal.empty()) drawChallenge(view, page);
    gap(4);
    drawFooter(view);
  });
  gap(8);
}

}  // namespace fairground::ui
