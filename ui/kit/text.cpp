#include "ui/kit/text.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>

#include "ui/kit/probe.h"
#include "ui/kit/terms.h"

namespace fairground::ui {
namespace {

const char* startOf(std::string_view text) { return text.empty() ? "" : &text.front(); }

// As much of the text as fits, in whole characters.
std::string_view fitting(std::string_view text, const Style& style, float width) {
  const char* rest = nullptr;
  fontOf(style.font)->CalcTextSizeA(style.size, width, 0, startOf(text), startOf(text) + text.size(), &rest);
  return text.substr(0, static_cast<std::size_t>(rest - startOf(text)));
}

// Chinese has no spaces, and a line may end after any of its characters.
std::string_view firstWord(std::string_view text) {
  std::size_t end = 0;
  for (bool afterChinese = false; end < text.size() && text[end] != ' ' && text[end] != '\n';) {
    unsigned c = 0;
    const int length = ImTextCharFromUtf8(&c, &text[end], startOf(text) + text.size());
    const bool closes = std::u32string_view(U"，。、：；！？）」").contains(c);
    if (end > 0 && !closes && (afterChinese || isChinese(c))) break;
    afterChinese = isChinese(c);
    end += static_cast<std::size_t>(length);
  }
  return text.substr(0, std::max<std::size_t>(end, 1));
}

void notePointedWord(ImVec2 at, std::string_view text, const Style& style) {
  const ImVec2 pointer = ImGui::GetIO().MousePos - at;
  if (pointer.x < 0 || pointer.y < 0 || pointer.y >= style.size || !ImGui::IsWindowHovered()) return;
  const std::size_t under = fitting(text, style, pointer.x).size();
  if (under == text.size() || text[under] == ' ') return;
  terms::pointAt(firstWord(text.substr(text.rfind(' ', under) + 1)));
}

void put(ImVec2 at, std::string_view text, const Style& style) {
  notePointedWord(at, text, style);
  ImGui::GetWindowDrawList()->AddText(fontOf(style.font), style.size, {std::round(at.x), std::round(at.y)},
                                      style.colour, startOf(text), startOf(text) + text.size());
}

// Lays words out in lines.
class Flow {
 public:
  // Without an origin, it only measures.
  Flow(std::optional<ImVec2> origin, float width, float tallest)
      : origin_(origin), width_(width), lineHeight_(std::round(tallest * 1.2F)) {}

  void add(std::string_view text, const Style& style) {
    style_ = style;
    while (!text.empty()) {
      if (text.front() == '\n') {
        breakLine();
        text.remove_prefix(1);
        continue;
      }
      std::string_view word = firstWord(text);
      const bool clings = word.size() == 1 && std::ispunct(static_cast<unsigned char>(word.front())) != 0;
      if (pen_.x > 0 && word != " " && !clings && pen_.x + widthOf(word, style) > width_) breakLine();
      if (const auto part = fitting(word, style, width_); !part.empty() && pen_.x == 0) word = part;
      pending_ += word;
      pen_.x += widthOf(word, style);
      widest_ = std::max(widest_, pen_.x);
      text.remove_prefix(word.size());
    }
    flush();
  }

  ImVec2 extent() const { return {std::min(widest_, width_), pen_.y + lineHeight_}; }

 private:
  // Words are drawn together, since rounding each to a pixel would space them unevenly.
  void flush() {
    if (origin_)
      put(*origin_ + pen_ + ImVec2(-widthOf(pending_, style_), (lineHeight_ - style_.size) / 2), pending_, style_);
    pending_.clear();
  }

  void breakLine() {
    flush();
    pen_ = {0, pen_.y + lineHeight_};
  }

  std::optional<ImVec2> origin_;
  float width_;
  float lineHeight_;
  ImVec2 pen_;
  float widest_ = 0;
  Style style_;
  std::string pending_;
};

}  // namespace

float widthOf(std::string_view text, const Style& style) {
  return fontOf(style.font)->CalcTextSizeA(style.size, FLT_MAX, 0, startOf(text), startOf(text) + text.size()).x;
}

float drawText(ImVec2 at, std::string_view text, const Style& style, float widest) {
  probe::text(text);
  std::string shortened;
  if (widthOf(text, style) > widest + 0.5F) {
    const float room = widest - widthOf("…", style);
    if (room <= 0) return 0;
    text = shortened.append(fitting(text, style, room)).append("…");
  }
  put(at, text, style);
  return widthOf(text, style);
}

void drawParagraph(ImVec2 at, std::string_view text, const Style& style, float width) {
  probe::text(text);
  Flow(at, width, style.size).add(text, style);
}

float heightOf(std::string_view text, const Style& style, float width) {
  Flow flow(std::nullopt, width, style.size);
  flow.add(text, style);
  return flow.extent().y;
}

void label(std::string_view text, const Style& style, float height) {
  height = std::max(height, style.size);
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, (height - style.size) / 2);
  ImGui::Dummy({drawText(at, text, style, ImGui::GetContentRegionAvail().x), height});
}

void paragraph(std::span<const Piece> pieces, float width) {
  float tallest = 0;
  std::string whole;
  for (const Piece& piece : pieces) {
    tallest = std::max(tallest, piece.style.size);
    whole += piece.text;
  }
  probe::text(whole);
  Flow flow(ImGui::GetCursorScreenPos(), width > 0 ? width : ImGui::GetContentRegionAvail().x, tallest);
  for (const Piece& piece : pieces) flow.add(piece.text, piece.style);
  ImGui::Dummy(flow.extent());
}

void paragraph(std::string_view text, const Style& style, float width) {
  paragraph(std::vector<Piece>{{.text = std::string(text), .style = style}}, width);
}

void heading(std::string_view text, float above) {
  std::string capitals(text);
  for (char& c : capitals) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  gap(above);
  label(capitals, {.colour = theme().muted, .font = Font::Bold, .size = 13}, 18);
}

void tip(std::string_view text) {
  if (!text.empty() && !ImGui::IsItemActive() && ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip))
    tooltip(std::vector<Piece>{{.text = std::string(text), .style = {.size = 15}}});
}

void tooltip(std::span<const Piece> pieces) {
  if (!ImGui::BeginTooltip()) return;
  paragraph(pieces, 320);
  ImGui::EndTooltip();
}

void gap(float height) {
  if (height > 0) ImGui::Dummy({0, std::max(0.F, height - ImGui::GetStyle().ItemSpacing.y)});
}

}  // namespace fairground::ui
