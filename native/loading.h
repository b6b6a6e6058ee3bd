#pragma once

#include <CLI/CLI.hpp>

#include "core/io/import/import_report.h"

// What every command of the command line does with its input.
namespace fairground {

struct InputArguments {
  Names files;
  std::string policy;
  std::string fallbackPolicy;  // a preset, for input that has none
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

// Each throws InputError.
Loaded load(const InputArguments& arguments);
Time durationOption(std::string_view option, std::string_view text);

// Input that lacks a policy needs none if each list of settings names one.
std::shared_ptr<const World> loadForSettings(InputArguments arguments, const std::vector<Names>& settings);
std::optional<Time> optionalDuration(std::string_view option, const std::optional<std::string>& text);

// Of FIRST..LAST.
std::optional<std::pair<std::int64_t, std::int64_t>> parseRange(std::string_view text);

enum ExitStatus : std::uint8_t { Done = 0, Failed = 1, BadInput = 2 };

[[noreturn]] void leave(ExitStatus status);
void print(std::string_view text);
// A line on standard error, safe for a terminal.
void tell(std::string_view text);

}  // namespace fairground
