#pragma once

#include "ui/view.h"

namespace fairground::ui {

// How to bring a cluster in, the questions that an import asks, and its report.
class ImportPanel {
 public:
  // Returns whether it takes the place of the cluster.
  bool draw(View& view);

 private:
  void drawProgress(View& view, Importer::Progress progress);
  void drawInvitation(View& view);
  void drawQuestions(View& view);
  void drawReport(View& view);
  // A line of text and its button. Returns whether it was sent.
  static bool ask(const char* name, std::string& text, std::string_view example, std::string_view action);
  // After the panels have been drawn. A complaint is shown here.
  void attempt(View& view, std::function<void()> action);

  std::string nodes_;
  std::string columns_;
  std::string complaint_;
  int framesWaited_ = 0;
  bool wholeReport_ = false;
};

}  // namespace fairground::ui
