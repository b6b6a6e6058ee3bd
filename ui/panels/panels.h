#pragma once

#include "ui/view.h"

// The panels that keep nothing between frames.
namespace fairground::ui {

void drawTopBar(View& view);
void drawFileButtons(View& view, bool roomy);  // at the right of the current line
void drawTransport(View& view);
void drawStepPanel(View& view);

// How the run ends, its luck and its notes.
void drawRunSummary(View& view);

void handleKeys(View& view);
void drawKeyList(View& view);

}  // namespace fairground::ui
