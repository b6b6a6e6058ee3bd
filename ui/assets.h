#pragma once

#include <span>
#include <string_view>

// Defined by tools/embed_assets.py at build time.
namespace fairground::ui::assets {

struct Example {
  std::string_view title;
  std::string_view scheduler;
  std::string_view text;
};

extern const std::string_view regularFont;
extern const std::string_view boldFont;
extern const std::string_view monoFont;
extern const std::string_view iconFont;
extern const std::string_view chineseFont;  // on the desktop only: the browser fetches it
extern const std::string_view fidelityPage;
extern const std::span<const Example> gallery;
extern const std::span<const Example> lessons;

}  // namespace fairground::ui::assets
