#include "ui/kit/fonts.h"

#include <imgui_internal.h>

#include <utility>

#include "ui/assets.h"
#include "ui/kit/theme.h"

namespace fairground::ui {
namespace {

std::array<ImFont*, 3> loadedFonts{};
bool chineseMissed = false;
bool chineseAskedFor = false;

ImFont* addFont(std::string_view data, ImFontConfig config) {
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(data.data()), static_cast<int>(data.size()),
                                                    size::body, &config);
}

void mergeFont(ImFont* into, std::string_view data, float scale = 1, float drop = 0) {
  ImFontConfig config;
  config.MergeMode = true;
  config.DstFont = into;
  config.ExtraSizeScale = scale;
  config.GlyphOffset.y = drop;
  addFont(data, config);
}

// A source without glyphs, which is asked for whatever those before it lack: in labels, fields and the editor alike.
void watchForChinese(ImFont* font) {
  static ImFontLoader watcher;
  watcher.Name = "watcher";
  watcher.FontSrcGetGlyphIndexFromCodepoint = [](ImFontAtlas*, ImFontConfig*, ImWchar c) {
    chineseMissed = chineseMissed || isChinese(c);
    return 0;
  };
  watcher.FontBakedLoadGlyph = [](auto...) { return false; };
  ImFontConfig config;
  config.MergeMode = true;
  config.DstFont = font;
  config.FontLoader = &watcher;
  config.SizePixels = size::body;
  ImGui::GetIO().Fonts->AddFont(&config);
}

}  // namespace

ImFont* fontOf(Font font) {
  ImFont* loaded = loadedFonts[static_cast<std::size_t>(font)];
  // Dear ImGui tells only the pushed font how dense the screen is, and the others would be blurred.
  loaded->CurrentRasterizerDensity = ImGui::GetPixelDensity();
  return loaded;
}

void loadFonts() {
  const std::array faces{assets::regularFont, assets::boldFont, assets::monoFont};
  for (std::size_t i = 0; i < faces.size(); ++i) {
    loadedFonts[i] = addFont(faces[i], {});
    mergeFont(loadedFonts[i], assets::iconFont, 0.88F, 2);
    watchForChinese(loadedFonts[i]);
  }
  mergeFont(fontOf(Font::Mono), assets::regularFont);  // for letters that the monospaced face lacks
}

bool takeNeedForChinese() { return chineseMissed && !std::exchange(chineseAskedFor, true); }

void addChineseFont(std::string trueType) {
  constexpr float toMatchLatin = 1.2F;
  static std::string kept;
  kept = std::move(trueType);
  for (ImFont* font : loadedFonts) mergeFont(font, kept, toMatchLatin);
}

}  // namespace fairground::ui
