#include "ui/kit/theme.h"

#include <initializer_list>

namespace fairground::ui {
namespace {

constexpr ImU32 rgb(unsigned hex) { return IM_COL32(hex >> 16U, hex >> 8U & 0xFFU, hex & 0xFFU, 255); }

// The queues' colours follow Okabe and Ito's palette for colour-blind readers.
constexpr Theme lightTheme{.surface = rgb(0xFFFFFF),
                           .ground = rgb(0xF3F5F8),
                           .well = rgb(0xEBEFF4),
                           .line = rgb(0xD9DEE6),
                           .ink = rgb(0x1C2433),
                           .muted = rgb(0x5E6A80),
                           .good = rgb(0x15803D),
                           .bad = rgb(0xCF2222),
                           .caution = rgb(0x9A5B00),
                           .focus = rgb(0x2563EB),
                           .queues = {rgb(0x0072B2), rgb(0xE08E00), rgb(0x008A65), rgb(0xCC79A7), rgb(0x56B4E9),
                                      rgb(0xC25400), rgb(0xD6C41F), rgb(0x6B7280)},
                           .queueInks = {rgb(0x0068A3), rgb(0xA86400), rgb(0x007A59), rgb(0xA8487F), rgb(0x1D7DB3),
                                         rgb(0xB24D00), rgb(0x7D7200), rgb(0x5B6270)}};

constexpr Theme darkTheme{.dark = true,
                          .surface = rgb(0x1A1F29),
                          .ground = rgb(0x11151C),
                          .well = rgb(0x272E3B),
                          .line = rgb(0x353E4E),
                          .ink = rgb(0xE8ECF2),
                          .muted = rgb(0x9AA6B9),
                          .good = rgb(0x5CCB84),
                          .bad = rgb(0xFF7369),
                          .caution = rgb(0xF0B849),
                          .focus = rgb(0x6EA2FF),
                          .queues = {rgb(0x1678BA), rgb(0xE69F00), rgb(0x008A65), rgb(0xCC79A7), rgb(0x56B4E9),
                                     rgb(0xC25400), rgb(0xD6C41F), rgb(0x6B7280)},
                          .queueInks = {rgb(0x62B0EB), rgb(0xF0B030), rgb(0x36C79F), rgb(0xE096C0), rgb(0x8CCDF2),
                                        rgb(0xF08A45), rgb(0xE3D54A), rgb(0xA9B0BD)}};

const Theme* currentTheme = &lightTheme;

}  // namespace

const Theme& theme() { return *currentTheme; }

void useTheme(bool dark) {
  currentTheme = dark ? &darkTheme : &lightTheme;
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = size::body;
  style.WindowPadding = {8, 8};
  style.FramePadding = {9, (size::control - size::body) / 2};
  style.ItemSpacing = {8, 4};
  style.CellPadding = {4, 4};
  style.WindowBorderSize = 0;
  style.FrameBorderSize = 1;
  style.FrameRounding = style.ChildRounding = style.ScrollbarRounding = size::corner;
  style.PopupRounding = style.WindowRounding = 8;
  style.ScrollbarSize = 10;
  style.HoverFlagsForTooltipMouse = ImGuiHoveredFlags_DelayShort | ImGuiHoveredFlags_AllowWhenDisabled;
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  const Theme& t = theme();
  paint(t.surface,
        {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  paint(t.ink, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  paint(faded(t.muted, 0.75F), {ImGuiCol_TextDisabled});
  paint(t.line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong,
                 ImGuiCol_ScrollbarGrab});
  paint(t.muted, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  paint(faded(t.focus, 0.28F), {ImGuiCol_TextSelectedBg});
  paint(t.focus, {ImGuiCol_NavCursor});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
}

ImU32 faded(ImU32 colour, float opacity) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * opacity) << IM_COL32_A_SHIFT;
}

ImU32 blended(ImU32 from, ImU32 to, float part) {
  const ImVec4 start = ImGui::ColorConvertU32ToFloat4(from);
  const ImVec4 end = ImGui::ColorConvertU32ToFloat4(to);
  return ImGui::ColorConvertFloat4ToU32(start + (end - start) * ImVec4(part, part, part, part));
}

ImU32 inkOn(ImU32 fill) {
  const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(fill);
  return 0.3F * colour.x + 0.59F * colour.y + 0.11F * colour.z > 0.55F ? lightTheme.ink : lightTheme.surface;
}

}  // namespace fairground::ui
