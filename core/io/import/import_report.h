#pragma once

#include "core/model/world.h"

namespace fairground {

// What reading did, beyond the notes that stay with a scenario.
struct ImportReport {
  using Counts = std::map<std::string, int, std::less<>>;

  Counts read;  // by what they are, such as "Pod"
  Counts ignored;
  std::vector<Note> defaulted;
  std::string timeZero;  // where time 0 comes from; empty if the input has no timestamps
};

struct ReportSection {
  std::string_view title;
  Names lines;
  bool prominent = false;  // worth showing where there is little room
  bool urgent = false;     // it may make the run differ from the cluster
};

// Those that have something to say.
std::vector<ReportSection> sectionsOf(const ImportReport& report, const World& world);

}  // namespace fairground
