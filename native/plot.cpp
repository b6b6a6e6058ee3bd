#include "native/plot.h"

#include <format>

#include "core/io/picture/svg.h"
#include "core/model/text.h"

namespace fairground {
namespace {

constexpr double panelWidth = 300;
constexpr double panelHeight = 210;
constexpr double plotLeft = 56;
constexpr double plotWidth = panelWidth - plotLeft - 16;
constexpr double plotTop = 36;
constexpr double plotHeight = 124;
constexpr std::size_t panelsAcross = 4;
constexpr std::size_t mostTicks = 5;
constexpr auto lineDashes = std::to_array<const char*>({"none", "7 4", "2 3"});

void addLabel(Xml& parent, double x, double y, const std::string& anchor, std::string_view text) {
  svg::addText(parent, x, y, text, {{"text-anchor", anchor}});
}

void addLine(Xml& parent, const std::string& path, std::size_t series) {
  addElement(parent, "path",
             {{"d", path},
              {"fill", "none"},
              {"stroke", svg::palette[series % svg::palette.size()]},
              {"stroke-width", "2"},
              {"stroke-dasharray", lineDashes[series % lineDashes.size()]}});
}

// The first axis changes slowest, so every `lines`th cell is on one line.
void addPanel(Xml& panel, std::span<const Cell> cells, std::size_t figure, std::size_t lines) {
  const std::size_t points = cells.size() / lines;
  double most = 0;
  for (const Cell& cell : cells) most = std::max(most, cell.figures[figure].value.value_or(0));
  most = most > 0 ? most : 1;
  const auto xOf = [&](std::size_t point) {
    return plotLeft + plotWidth * (static_cast<double>(point) + 0.5) / static_cast<double>(points);
  };
  const auto yOf = [&](double value) { return plotTop + plotHeight * (1 - value / most); };
  const std::string_view name = cells[0].figures[figure].name;
  addLabel(svg::addGroup(panel, {{"font-weight", "bold"}}), plotLeft, 22, "start",
           std::format("{}{}", name, name.ends_with("Wait") ? ", in seconds" : ""));
  for (const double value : {0.0, most / 2, most}) {
    addElement(panel, "path",
               {{"d", std::format("M{} {:.1f}h{}", plotLeft, yOf(value), plotWidth)}, {"stroke", "#ddd"}});
    addLabel(panel, plotLeft - 6, yOf(value) + 4, "end", formatNumber(value, most < 0.1 ? 4 : most < 100 ? 2 : 0));
  }
  for (std::size_t point = 0; point < points; point += (points + mostTicks - 1) / mostTicks) {
    const std::string& setting = cells[point * lines].settings[0];
    addLabel(panel, xOf(point), plotTop + plotHeight + 16, "middle", setting.substr(setting.find('=') + 1));
    if (point == 0)
      addLabel(panel, plotLeft + plotWidth / 2, plotTop + plotHeight + 34, "middle",
               setting.substr(0, setting.find('=')));
  }
  for (std::size_t series = 0; series < lines; ++series) {
    std::string path;
    for (std::size_t point = 0; point < points; ++point) {
      const auto value = cells[point * lines + series].figures[figure].value;
      if (!value) continue;
      path += std::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', xOf(point), yOf(*value));
      addElement(panel, "circle",
                 {{"cx", formatNumber(xOf(point))},
                  {"cy", formatNumber(yOf(*value))},
                  {"r", "3"},
                  {"fill", svg::palette[series % svg::palette.size()]}});
    }
    if (!path.empty()) addLine(panel, path, series);
  }
}

}  // namespace

std::string plotOf(std::span<const Cell> cells) {
  const auto lines = static_cast<std::size_t>(
      std::ranges::count_if(cells, [&](const Cell& cell) { return cell.settings[0] == cells[0].settings[0]; }));
  const std::size_t figures = cells[0].figures.size();
  const std::size_t rows = (figures + panelsAcross - 1) / panelsAcross;
  const std::size_t keyed = cells[0].settings.size() > 1 ? lines : 0;
  const double keyTop = panelHeight * static_cast<double>(rows) + 12;
  Xml contents;
  for (std::size_t figure = 0; figure < figures; ++figure) {
    const std::size_t row = figure / panelsAcross;
    const std::string place = std::format("translate({} {})", panelWidth * static_cast<double>(figure % panelsAcross),
                                          panelHeight * static_cast<double>(row));
    addPanel(svg::addGroup(contents, {{"transform", place}}), cells, figure, lines);
  }
  for (std::size_t series = 0; series < keyed; ++series) {
    const double y = keyTop + 18 * static_cast<double>(series);
    addLine(contents, std::format("M{} {}h28", plotLeft, y), series);
    addLabel(contents, plotLeft + 36, y + 4, "start", join(cells[series].settings | std::views::drop(1), ", "));
  }
  return svg::documentOf(contents, panelWidth * panelsAcross, keyTop + 18 * static_cast<double>(keyed),
                         "The figures of a sweep");
}

}  // namespace fairground
