#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/fonts.h"
#include "ui/kit/theme.h"

// Text is always drawn as it is: never as a format, and never as part of a Dear ImGui label.
namespace fairground::ui {

struct Style {
  ImU32 colour = theme().ink;
  Font font = Font::Regular;
  float size = size::body;
};

inline Style muted(float height = size::body) { return {.colour = theme().muted, .size = height}; }
inline Style bold(float height = size::body) { return {.font = Font::Bold, .size = height}; }

struct Piece {
  std::string text;
  Style style;
};

float widthOf(std::string_view text, const Style& style = {});

// On one line, ending in "…" if it is too wide. Returns the width drawn.
float drawText(ImVec2 at, std::string_view text, const Style& style = {}, float widest = 1e9F);

// Wrapped at `width`.
void drawParagraph(ImVec2 at, std::string_view text, const Style& style, float width);
float heightOf(std::string_view text, const Style& style, float width);

// Items. A label is one line, in the middle of `height`; a paragraph wraps at the right edge or at `width`.
void label(std::string_view text, const Style& style = {}, float height = 0);
void paragraph(std::span<const Piece> pieces, float width = 0);
void paragraph(std::string_view text, const Style& style = {}, float width = 0);

// In small capitals, with room above.
void heading(std::string_view text, float above = 10);

// For the item just drawn.
void tip(std::string_view text);

// At the pointer, in this frame.
void tooltip(std::span<const Piece> pieces);

void gap(float height);

}  // namespace fairground::ui
