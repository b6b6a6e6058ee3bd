#pragma once

#include "core/io/answers/replies.h"

namespace fairground {

// One run of a sweep.
struct Cell {
  Names settings;  // as KEY=VALUE, one for each axis
  std::vector<Figure> figures;
};

// As SVG: a chart for each figure, with the first setting along it and a line for each combination of the others.
std::string plotOf(std::span<const Cell> cells);

}  // namespace fairground
