#pragma once

#include "core/analysis/answer.h"
#include "core/model/tree.h"

// Users' text stays text in each.
namespace fairground {

// For a terminal. It starts with the summary.
std::string toText(const Answer& answer);
std::string toMarkdown(const Answer& answer);
Tree treeOf(const Answer& answer);

Tree treeOf(double number);
Tree treeOf(const Names& names);
Tree treeOf(std::span<const Line> lines);

std::string_view markOf(Verdict verdict);
// With each column as wide as its widest cell.
Names alignedLines(const std::vector<Names>& rows);

}  // namespace fairground
