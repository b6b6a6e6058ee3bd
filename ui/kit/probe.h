#pragma once

#include <string>
#include <string_view>

// A canvas has no DOM, so a frame can list its controls and texts, for tests that click and read as people do.
namespace fairground::ui::probe {

void begin();

// As JSON. `resting`: all input has been taken in. Until the next begin(), the calls below do nothing.
std::string end(bool resting, double buildSeconds);

// Names the item just drawn, within the current panel.
void control(std::string_view name);
void text(std::string_view text);

// The controls and texts that follow belong to this panel.
void panel(std::string_view name);

}  // namespace fairground::ui::probe
