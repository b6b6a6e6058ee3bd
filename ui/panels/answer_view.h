#pragma once

#include "ui/view.h"

// The parts that every answer is drawn from.
namespace fairground::ui {

inline constexpr float reasonSize = 15;

Piece markOf(Verdict verdict);
void drawMarked(Verdict verdict, std::span<const Piece> pieces);
// A click on the item just drawn goes to that step.
void linkToStep(View& view, Moment moment);

void drawLines(View& view, std::span<const Line> lines);
void drawSections(View& view, std::span<const Section> sections);
// At the right of the current line.
void drawMarkdownButton(View& view, const std::function<Reply()>& reply);

}  // namespace fairground::ui
