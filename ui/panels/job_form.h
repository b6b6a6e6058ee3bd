#pragma once

#include "ui/view.h"

namespace fairground::ui {

// The form for a new job, which is submitted at the cursor.
class SubmitForm {
 public:
  static constexpr float buttonHeight = 32;

  void drawFields(View& view);
  void drawButton(View& view);

 private:
  void submit(View& view);

  Form form_;
  Job draft_{.pods = 4, .requests = {{"cpu", 1000}}};
  Memo<std::uint64_t, std::string> freshName_;
  bool queueChosen_ = false;
  std::optional<Time> at_;
};

// The jobs of the scenario, and the fields of the chosen one.
class JobsPanel {
 public:
  void draw(View& view);

 private:
  void drawFields(View& view, const Job& job, std::size_t index);

  Form form_;
  std::string shown_;
};

}  // namespace fairground::ui
