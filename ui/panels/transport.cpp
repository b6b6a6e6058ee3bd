#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

constexpr float transportHeight = 30;

void drawControls(View& view, bool roomy) {
  Player& player = view.player();
  const auto pressed = [&](std::string_view name, Button options) {
    options.height = transportHeight;
    if (!roomy) options.caption = "";
    const bool clicked = button(name, options);
    ImGui::SameLine();
    if (clicked) view.playing = !view.playing && name == "Play";
    return clicked;
  };
  if (pressed("To the start",
              {.caption = "", .icon = icon::skipBack, .tip = "To the start (Home)", .enabled = !player.atStart()}))
    player.seek({});
  if (pressed("Back", {.icon = icon::chevronLeft, .tip = "Step back (←)", .enabled = !player.atStart()}))
    player.move(view.stride, -1);
  if (pressed("Step", {.look = Look::Primary,
                       .iconAfter = icon::chevronRight,
                       .tip = "Step forwards (→)",
                       .enabled = !player.atEnd()})) {
    player.move(view.stride, 1);
  }
  pressed("Play", {.caption = view.playing ? "Pause" : "Play",
                   .icon = view.playing ? icon::pause : icon::play,
                   .tip = "Play or pause (Space)",
                   .width = roomy ? 80.F : 0});
  if (pressed("Next change", {.iconAfter = icon::skipForward,
                              .tip = "To the next thing that takes effect (N)",
                              .enabled = !player.atEnd()})) {
    player.moveToChange(1);
  }
  constexpr auto strides = std::to_array<std::string_view>({"by decision", "by action", "by cycle"});
  const auto chosen = static_cast<std::size_t>(view.stride);
  menu("Stride",
       {.look = Look::Plain,
        .caption = strides[chosen].substr(roomy ? 0 : 3),
        .iconAfter = icon::chevronDown,
        .height = transportHeight},
       130, [&] {
         for (std::size_t i = 0; i < strides.size(); ++i) {
           if (row(strides[i], {.chosen = i == chosen})) view.stride = static_cast<Stride>(i);
         }
       });
}

// The cycle's actions, with the running one marked. A click goes to where it starts.
void drawActions(View& view, float room) {
  const Journal& journal = view.player().cycle().journal;
  constexpr float between = 18;
  const Button pill{.look = Look::Pill, .height = 26};
  float width = -between;
  for (const std::string_view action : journal.actions) width += widthOf(action, pill) + between;
  if (width > room || journal.actions.empty()) return;
  ImGui::SameLine(0, (room - width) / 2 + 8);
  const float top = ImGui::GetCursorPosY() + 2;
  for (int i = 0; i < std::ssize(journal.actions); ++i) {
    if (i > 0) {
      drawText(ImGui::GetItemRectMax() + ImVec2(6, -22), "›", muted());
      ImGui::SameLine(0, between);
    }
    ImGui::SetCursorPosY(top);
    const std::string_view name = journal.actions[static_cast<std::size_t>(i)];
    const auto known = view.player().scheduler().actions();
    Button face = pill;
    face.tip = std::ranges::find(known, name, &Choice::name)->about;
    if (view.player().step().action == i) face.look = Look::ChosenPill;
    ImGui::PushID(i);
    if (button(name, face)) {
      const auto step =
          static_cast<std::size_t>(std::ranges::find(journal.steps, i, &Step::action) - journal.steps.begin());
      view.deferred = [&view, step] { view.player().seek({.time = view.player().record().time, .step = step}); };
    }
    ImGui::PopID();
  }
}

}  // namespace

void drawTransport(View& view) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float right = start.x + ImGui::GetContentRegionAvail().x;
  drawControls(view, right - start.x > 620);
  const std::string clock = formatClock(view.player().time());
  drawText({right - widthOf(clock), start.y + 7}, clock, muted());
  drawActions(view, right - ImGui::GetItemRectMax().x - 80);
  ImGui::SetCursorScreenPos(start);
  ImGui::Dummy({0, transportHeight});
}

}  // namespace fairground::ui
