#pragma once

#include <functional>

#include "core/analysis/expectations.h"
#include "core/analysis/outcomes.h"
#include "core/model/tree.h"

namespace fairground {

// What to say of a finished run.
struct Report {
  Run& run;
  std::vector<ExpectationResult> expectations;
  const OutcomeSearch* outcomes = nullptr;
  bool steps = false;
  bool statuses = false;

  bool failed() const;
};

// Takes the output piece by piece.
using Writer = std::function<void(std::string_view)>;

void writeJson(const Report& report, const Writer& write);

// Users' text is made safe for a terminal.
void writeText(const Report& report, const Writer& write);

std::string toJson(const Tree& tree);
std::string toJsonLine(const Tree& tree);

// "Nothing more can change after 00:12."
std::string describeEnding(const Run& run);
std::string describeNote(const Note& note);

}  // namespace fairground
