#include "core/io/picture/svg.h"

#include <format>

#include "core/model/text.h"

namespace fairground::svg {

Xml& addGroup(Xml& parent, Attributes attributes) { return addElement(parent, "g", attributes); }

void addRectangle(Xml& parent, const Rectangle& box, Attributes attributes) {
  Xml& element = addElement(parent, "rect", attributes);
  for (const auto& [key, value] : {std::pair{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}})
    setAttribute(element, key, formatNumber(value));
}

void addText(Xml& parent, double x, double y, std::string_view text, Attributes attributes) {
  Xml& element = addElement(parent, "text", attributes, printable(text));
  setAttribute(element, "x", formatNumber(x));
  setAttribute(element, "y", formatNumber(y));
}

std::string documentOf(const Xml& contents, double width, double height, std::string_view title) {
  Xml document;
  Xml& root = addElement(document, "svg",
                         {{"xmlns", "http://www.w3.org/2000/svg"},
                          {"viewBox", std::format("0 0 {} {}", formatNumber(width), formatNumber(height))},
                          {"width", formatNumber(width)},
                          {"role", "img"},
                          {"color", "#1C2433"},
                          {"fill", "currentColor"},
                          {"font-family", "system-ui, sans-serif"},
                          {"font-size", "13"}});
  addElement(root, "title", {}, printable(title));
  addRectangle(root, {.width = width, .height = height}, {{"class", "paper"}, {"fill", "white"}, {"rx", "8"}});
  root.insert(root.end(), contents.begin(), contents.end());
  return toXml(document);
}

}  // namespace fairground::svg
