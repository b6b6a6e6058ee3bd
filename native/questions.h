#pragma once

#include "native/loading.h"

// The commands that ask about a run. Each runs, prints and leaves once it has been parsed.
namespace fairground {

void addWhyCommand(CLI::App& app);
void addCompareCommand(CLI::App& app);
void addCheckCommand(CLI::App& app);
void addSweepCommand(CLI::App& app);

}  // namespace fairground
