#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>

namespace fairground::ui {

void loadFonts();

enum class Font : std::uint8_t { Regular, Bold, Mono };
ImFont* fontOf(Font font);

// With its punctuation.
inline bool isChinese(unsigned c) { return (c >= 0x3000 && c <= 0x9FFF) || (c >= 0xFF00 && c <= 0xFFEF); }

// True once, after the first Chinese character has been asked for. Its font is large, so it is loaded only then.
bool takeNeedForChinese();
// Between frames.
void addChineseFont(std::string trueType);

}  // namespace fairground::ui
