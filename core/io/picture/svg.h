#pragma once

#include <array>

#include "core/io/picture/xml.h"

// Ink is currentColor and greys are thin ink, so that a picture inside a page takes that page's theme.
namespace fairground::svg {

// After Okabe and Ito: they stay apart under colour blindness.
inline constexpr auto palette =
    std::to_array<const char*>({"#0072B2", "#E08E00", "#008A65", "#CC79A7", "#56B4E9", "#C25400", "#8A7F00"});

using Attributes = std::initializer_list<std::pair<std::string, std::string>>;

struct Rectangle {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

Xml& addGroup(Xml& parent, Attributes attributes);
void addRectangle(Xml& parent, const Rectangle& box, Attributes attributes);
// `y` is the baseline.
void addText(Xml& parent, double x, double y, std::string_view text, Attributes attributes = {});

// On white paper, with `title` for those who cannot see it.
std::string documentOf(const Xml& contents, double width, double height, std::string_view title);

}  // namespace fairground::svg
