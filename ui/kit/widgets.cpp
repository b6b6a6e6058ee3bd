#include "ui/kit/widgets.h"

#include <algorithm>
#include <cmath>

namespace fairground::ui {
namespace {

constexpr float iconWidth = 14;
constexpr float iconGap = 6;

bool insideMenu = false;

// From any text, with "##" like any other characters.
int idOf(std::string_view name) { return static_cast<int>(std::hash<std::string_view>{}(name)); }

Style styleOf(const Button& options) {
  const bool filled = options.look == Look::Primary || options.look == Look::ChosenPill;
  const bool quiet = options.look == Look::Plain || options.look == Look::Pill;
  const ImU32 ink = filled ? theme().surface : quiet ? theme().muted : theme().ink;
  return {.colour = options.enabled || filled ? ink : faded(ink, 0.35F)};
}

float contentWidth(std::string_view caption, const Button& options) {
  const int icons = static_cast<int>(!options.icon.empty()) + static_cast<int>(!options.iconAfter.empty());
  return widthOf(caption) + static_cast<float>(icons) * (iconWidth + iconGap) - (caption.empty() ? iconGap : 0);
}

void drawButtonFace(Box box, const Button& options, bool hovered) {
  const Theme& t = theme();
  const float round = box.size().y / 2;
  const ImU32 strong = !options.enabled ? blended(t.ink, t.surface, 0.6F)
                       : hovered        ? blended(t.ink, t.surface, 0.15F)
                                        : t.ink;
  switch (options.look) {
    case Look::Outlined:
      fill(box, hovered ? t.well : t.surface, size::corner);
      outline(box, t.line, size::corner);
      break;
    case Look::Primary: fill(box, strong, size::corner); break;
    case Look::Plain: fill(box, hovered ? t.well : 0, size::corner); break;
    case Look::Pill: fill(box, hovered ? t.line : t.well, round); break;
    case Look::ChosenPill: fill(box, strong, round); break;
  }
}

}  // namespace

void fill(Box box, ImU32 colour, float corner) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour, corner);
}

void outline(Box box, ImU32 colour, float corner, float thickness) {
  ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colour, corner, thickness);
}

void dashedLine(ImVec2 from, ImVec2 to, ImU32 colour) {
  constexpr float dash = 3;
  const bool across = from.y == to.y;
  const float length = across ? to.x - from.x : to.y - from.y;
  for (int i = 0; static_cast<float>(i) * 2 * dash < length; ++i) {
    const float start = static_cast<float>(i) * 2 * dash;
    const float drawn = std::min(dash, length - start);
    const ImVec2 at = from + (across ? ImVec2(start, 0) : ImVec2(0, start));
    fill({at, at + (across ? ImVec2(drawn, 1) : ImVec2(1, drawn))}, colour);
  }
}

bool hotspot(std::string_view name, ImVec2 size) {
  ImGui::PushID(idOf(name));
  const bool clicked =
      ImGui::InvisibleButton("item", {std::max(size.x, 1.F), std::max(size.y, 1.F)}, ImGuiButtonFlags_EnableNav);
  ImGui::PopID();
  probe::control(name);
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_NoNavOverride)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return clicked;
}

float widthOf(std::string_view name, const Button& options) {
  if (options.width > 0) return options.width;
  const std::string_view caption = options.caption.value_or(name);
  return caption.empty() ? options.height : std::ceil(contentWidth(caption, options)) + 22;
}

bool button(std::string_view name, const Button& options) {
  ImGui::BeginDisabled(!options.enabled);
  const bool clicked = hotspot(name, {widthOf(name, options), options.height});
  const bool hovered = ImGui::IsItemHovered();
  ImGui::EndDisabled();
  const Box box = lastItem();
  drawButtonFace(box, options, hovered);
  const std::string_view caption = options.caption.value_or(name);
  const Style style = styleOf(options);
  const float content = contentWidth(caption, options);
  const float margin = options.alignLeft ? 9 : std::max(caption.empty() ? 0.F : 9.F, (box.size().x - content) / 2);
  ImVec2 pen(box.min.x + margin, box.centre().y - size::body / 2);
  if (!options.icon.empty()) pen.x += drawText(pen, options.icon, style) + iconGap;
  const float end = box.max.x - margin - (options.iconAfter.empty() ? 0 : iconWidth + iconGap);
  if (!caption.empty()) drawText(pen, caption, style, end - pen.x + 1);
  if (!options.iconAfter.empty()) drawText({end + iconGap, pen.y}, options.iconAfter, style);
  tip(options.tip);
  return clicked;
}

bool iconButton(std::string_view name, std::string_view icon, bool enabled, float side) {
  return button(name,
                {.look = Look::Plain, .caption = "", .icon = icon, .tip = name, .enabled = enabled, .height = side});
}

bool checkbox(std::string_view name, bool on, std::string_view caption) {
  constexpr float side = 16;
  const float width =
      caption.empty() ? size::control : std::min(side + 8 + widthOf(caption), ImGui::GetContentRegionAvail().x);
  const bool clicked = hotspot(name, {width, caption.empty() ? size::control : 22});
  const ImVec2 corner(lastItem().min.x, std::round(lastItem().centre().y - side / 2));
  const Box box{corner, corner + ImVec2(side, side)};
  fill(box, on ? theme().ink : theme().surface, 4);
  if (on) {
    drawText(corner + ImVec2(2, 1), icon::check, {.colour = theme().surface, .size = size::small});
  } else {
    outline(box, ImGui::IsItemHovered() ? theme().ink : theme().muted, 4);
  }
  if (!caption.empty()) drawText({box.max.x + 8, corner.y}, caption, {}, width - side - 7);
  return clicked;
}

bool row(std::string_view name, const Row& options) {
  const float width = options.width > 0 ? options.width : ImGui::GetContentRegionAvail().x;
  const float aboutWidth = width - 16 - options.indent;
  const float aboutHeight = options.about.empty() ? 0 : heightOf(options.about, muted(size::small), aboutWidth);
  const bool clicked = hotspot(name, {width, 26 + aboutHeight});
  if (clicked && insideMenu) ImGui::CloseCurrentPopup();
  if (!ImGui::IsItemVisible()) return clicked;
  const Box box = lastItem();
  if (options.chosen || ImGui::IsItemHovered())
    fill(box, options.chosen ? theme().well : faded(theme().well, 0.6F), size::corner);
  ImVec2 pen = box.min + ImVec2(8 + options.indent, 5);
  if (options.swatch) {
    fill({pen + ImVec2(0, 3), pen + ImVec2(10, 13)}, *options.swatch, 3);
    pen.x += 17;
  }
  if (!options.icon.empty()) pen.x += drawText(pen, options.icon, muted()) + iconGap;
  const float room = box.max.x - 8 - pen.x;
  const float used = drawText(pen, name, {}, room);
  const float aside = std::min(widthOf(options.aside, muted(size::small)), room - used - 12);
  if (!options.aside.empty()) drawText({box.max.x - 8 - aside, pen.y + 1}, options.aside, muted(size::small), aside);
  if (!options.about.empty())
    drawParagraph({box.min.x + 8 + options.indent, pen.y + 17}, options.about, muted(size::small), aboutWidth);
  return clicked;
}

void list(const char* name, std::size_t count, const std::function<void(std::size_t)>& drawRow,
          const ListOptions& options) {
  if (count == 0) return;
  ImGui::BeginChild(name, {0, listPitch * std::min(static_cast<float>(count), options.mostRows)},
                    ImGuiChildFlags_NavFlattened);
  if (options.reveal) {
    const float top = static_cast<float>(*options.reveal) * listPitch;
    ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + listPitch - ImGui::GetWindowHeight())));
  }
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 1);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(count), listPitch); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      drawRow(static_cast<std::size_t>(i));
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

void menu(std::string_view name, const Button& options, float width, const std::function<void()>& contents) {
  const std::string id = "menu " + std::to_string(idOf(name));
  if (button(name, options)) ImGui::OpenPopup(id.c_str());
  if (!ImGui::IsPopupOpen(id.c_str())) return;
  const Box anchor = lastItem();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  width = std::min(std::max(width, anchor.size().x), screen.x - 16);
  const bool below = anchor.centre().y < screen.y * 0.62F;
  ImGui::SetNextWindowPos(
      {std::clamp(anchor.min.x, 8.F, screen.x - width - 8), below ? anchor.max.y + 4 : anchor.min.y - 4}, 0,
      {0, below ? 0.F : 1.F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, (below ? screen.y - anchor.max.y : anchor.min.y) - 12});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {6, 6});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 1});
  ImGui::PushStyleColor(ImGuiCol_Border, faded(theme().muted, 0.7F));
  const bool open = ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  if (open) {
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    insideMenu = true;
    contents();
    insideMenu = false;
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

std::optional<std::size_t> tabs(std::span<const std::string_view> names, std::size_t chosen) {
  std::optional<std::size_t> clicked;
  const ImVec2 start = ImGui::GetCursorScreenPos();
  fill({start + ImVec2(0, 29), start + ImVec2(ImGui::GetContentRegionAvail().x, 30)}, theme().line);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 12);
    if (hotspot(names[i], {std::ceil(widthOf(names[i], bold())), 30})) clicked = i;
    const Box box = lastItem();
    drawText(box.min + ImVec2(0, 4), names[i], i == chosen ? bold() : ImGui::IsItemHovered() ? Style{} : muted());
    if (i == chosen) fill({{box.min.x, box.max.y - 2}, box.max}, theme().ink);
  }
  return clicked;
}

void callout(std::string_view name, ImU32 tint, const std::function<void()>& contents) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, tint);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 8});
  ImGui::BeginChild(ImGui::GetID(idOf(name)), {0, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize |
                        ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened,
                    ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  contents();
  ImGui::EndChild();
}

void sameLineIfRoom(float width, float spacing) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (ImGui::GetItemRectMax().x + spacing + width <= right) ImGui::SameLine(0, spacing);
}

void alignRight(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.F, ImGui::GetContentRegionAvail().x - width));
}

}  // namespace fairground::ui
