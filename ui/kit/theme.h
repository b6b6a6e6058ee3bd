#pragma once

#include <imgui.h>

#include <array>

namespace fairground::ui {

struct Theme {
  bool dark = false;
  ImU32 surface;  // panels and cards
  ImU32 ground;   // behind the cards
  ImU32 well;     // empty room, and what is selected
  ImU32 line;
  ImU32 ink;
  ImU32 muted;
  ImU32 good;
  ImU32 bad;
  ImU32 caution;
  ImU32 focus;
  std::array<ImU32, 8> queues;
  std::array<ImU32, 8> queueInks;  // the same hues, readable as text
};

const Theme& theme();

// Also styles Dear ImGui's own widgets.
void useTheme(bool dark);

// Line heights, in points.
namespace size {
inline constexpr float small = 14;
inline constexpr float body = 16;
inline constexpr float large = 19;
inline constexpr float control = 26;
inline constexpr float corner = 6;
}  // namespace size

ImU32 faded(ImU32 colour, float opacity);
ImU32 blended(ImU32 from, ImU32 to, float part);

// White or near-black, whichever reads better on a fill.
ImU32 inkOn(ImU32 fill);

}  // namespace fairground::ui
