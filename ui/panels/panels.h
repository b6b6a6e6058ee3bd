#pragma once

#include "ui/view.h"

// The panels that keep nothing between frames.
namespace fairground::ui {

void drawTopBar(View& view);
void drawFileButtons(View& view, bool roomy);  // at the right of the current line
void drawShareMenu(View& view, const Button& face);
void drawCopyButton(View& view, std::string_view name, const std::function<std::string()>& text);
void drawTransport(View& view);
void drawStepPanel(View& view);
void drawWhyPanel(View& view);
void drawComparePanel(View& view);
void drawCheckPanel(View& view);

// How the run ends, its luck and its notes.
void drawRunSummary(View& view);

void handleKeys(View& view);
// The current panel, if it has the focus.
void scrollByKeys();
void drawKeyList(View& view);

}  // namespace fairground::ui
