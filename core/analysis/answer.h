#pragma once

#include "core/journal/step.h"
#include "core/model/world.h"

// What every question is answered with. The command line, the app and Markdown each render it in one way.
namespace fairground {

// A step of a run.
struct Moment {
  Time time{};
  std::size_t step = 0;
};

struct Line {
  std::string text;
  Verdict verdict = Verdict::Info;
  int depth = 0;
  std::optional<Moment> at;
  // Where it is one fact of the journal.
  std::string_view rule;
  std::string queue;
  std::string resource;
  std::vector<std::pair<std::string_view, double>> values;
};

struct Section {
  std::string title;
  std::vector<Line> lines;
  std::vector<Names> table;  // the first row is its header
  bool verbatim = false;     // its lines are some other program's words
  std::string yaml;
};

struct Answer {
  std::string title;
  std::vector<Line> summary;
  std::vector<Section> sections;
};

Line lineOf(const World& world, const Fact& fact, int depth = 0);

// Without its full stop, to go inside another sentence.
std::string clauseOf(const World& world, const Fact& fact);

std::string amountIn(const World& world, ResourceId resource, double amount);

}  // namespace fairground
