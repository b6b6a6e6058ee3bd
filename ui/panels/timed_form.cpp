#include "ui/panels/timed_form.h"

namespace fairground::ui {

void drawEditMoment(View& view) {
  const Time now = view.player().now();

  const float start = ImGui::GetCursorPosX();
  label("Edits apply", muted(size::small), 24);
  tip("From the start changes the whole run. From a later moment, the change happens in the middle of it.");
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + 76);
  if (button("From the start",
             {.look = view.editsFromNow ? Look::Pill : Look::ChosenPill, .caption = "always", .height = 24}))
    view.editsFromNow = false;
  ImGui::SameLine(0, 4);
  const std::string caption = std::format("from {}", formatClock(now));
  if (button("From now", {.look = view.editsFromNow ? Look::ChosenPill : Look::Pill, .caption = caption, .height = 24}))
    view.editsFromNow = true;
}

bool changeRow(std::string_view what, Time at) {
  label(std::format("{} at {}", what, formatClock(at)), muted(size::small), 22);
  alignRight(22);
  return iconButton(std::format("Drop the change at {}", formatClock(at)), icon::x, true, 22);
}

}  // namespace fairground::ui
