#pragma once

#include <CLI/CLI.hpp>

#include "core/io/import/import_report.h"

// What every command of the command line does with its input.
namespace fairground {

struct InputArguments {
  Names files;
  std::string policy;
  std::string nodes;
  std::string now;
  std::string columns;
  std::string scheduler;
  Names variants;
  std::optional<std::int64_t> seed;
  std::optional<std::string> ties;
  bool anonymize = false;
};

struct Loaded {
  std::shared_ptr<const World> world;
  ImportReport report;
};

void describeInput(CLI::App& command, InputArguments& arguments);

// Both throw InputError.
Loaded load(const InputArguments& arguments);
Time durationOption(std::string_view option, std::string_view text);

void print(std::string_view text);
// A line on standard error, safe for a terminal.
void tell(std::string_view text);

}  // namespace fairground
