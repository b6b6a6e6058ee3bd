#pragma once

#include "ui/view.h"

namespace fairground::ui {

// Leads through the open scenario's lesson, a page at a time.
class LessonPanel {
 public:
  // Follows the open scenario. It comes before any panel is drawn, since it may move the cursor.
  void update(View& view);
  void draw(View& view);

  // Whether the rest of the run would give away the answer to a question.
  bool hidesFuture() const { return page_ < pages_.size() && !pages_[page_].choices.empty() && !chosen_; }

 private:
  void turnTo(View& view, std::size_t page);
  void drawPrediction(View& view, const LessonPage& page);
  void drawChallenge(View& view, const LessonPage& page);
  void drawFooter(View& view);

  std::vector<LessonPage> pages_;
  std::size_t page_ = 0;
  std::optional<int> chosen_;
  std::shared_ptr<const World> judged_;
  Names shortfalls_;
};

void drawLessonMenu(View& view, bool roomy);

}  // namespace fairground::ui
