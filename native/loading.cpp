#include "native/loading.h"

#include <unistd.h>

#include <cstdio>
#include <format>

#include "core/io/export/anonymize.h"
#include "core/io/import/node_line.h"
#include "core/io/input.h"
#include "core/io/switch.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/schedulers.h"
#include "native/files.h"

namespace fairground {
namespace {

// Only for a file that takes long enough to be waited for. A log gets fewer lines than a terminal.
std::function<void(std::size_t)> progressOf(const std::string& file, std::size_t size) {
  constexpr std::size_t longFile = 100'000'000;
  if (size < longFile) return nullptr;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  return [=, told = std::size_t{0}](std::size_t bytes) mutable {
    const std::size_t step = terminal ? 1 : 20;
    const std::size_t percent = std::min<std::size_t>((bytes + 2) * 100 / size, 100) / step * step;
    if (percent <= told) return;
    told = percent;
    const char end = terminal && percent < 100 ? '\r' : '\n';
    std::fputs(std::format("Reading {}: {}%{}", printable(file), percent, end).c_str(), stderr);
  };
}

Input::Supplied suppliedIn(const InputArguments& arguments) {
  Input::Supplied supplied{.preset = arguments.policy, .nodes = arguments.nodes, .now = parseTimestamp(arguments.now)};
  if (!supplied.now && !arguments.now.empty())
    throw InputError({}, std::format("--now cannot be {}.", inQuotes(arguments.now)),
                     "Write it like 2026-01-31T12:00:00Z.");
  return supplied;
}

}  // namespace

void describeInput(CLI::App& command, InputArguments& arguments) {
  command
      .add_option("files", arguments.files,
                  "Scenarios, manifests, configuration, bug reports, traces or folders; - is standard input")
      ->required();
  command.add_option("--policy", arguments.policy, "Use this preset in place of any configuration in the input")
      ->type_name("PRESET");
  command.add_option("--nodes", arguments.nodes, std::format("Add nodes, as in '{}'", nodeLineExample))
      ->delimiter(';')
      ->join(';');
  command.add_option("--now", arguments.now, "Time 0, in place of the input's newest timestamp")
      ->type_name("TIMESTAMP");
  command.add_option("--columns", arguments.columns, "Map a trace's columns, as in name=job_id,memory=mem:Mi")
      ->type_name("MAPPING");
  command.add_option("--scheduler", arguments.scheduler, "Carry the input over to this scheduler")->type_name("NAME");
  command.add_option("--variant", arguments.variants, "Turn on a variant")->type_name("NAME")->allow_extra_args(false);
  auto* seed = command.add_option("--seed", arguments.seed, "Break ties at random; 0 takes the first by name")
                   ->check(CLI::NonNegativeNumber);
  command.add_option("--ties", arguments.ties, "Break single ties, as --outcomes prints them")->excludes(seed);
  command.add_flag("--anonymize", arguments.anonymize, "Replace names, without changing any decision");
}

Loaded load(const InputArguments& arguments) {
  Input::Supplied supplied = suppliedIn(arguments);
  Input input;
  input.columns = arguments.columns;
  for (const FoundFile& file : filesAt(arguments.files)) {
    const std::string name = file.name();
    std::string text = file.read();
    input.onProgress = progressOf(name, text.size());
    file.inFolder ? input.addFromFolder(std::move(text), name) : input.add(std::move(text), name);
  }
  Scenario scenario;
  try {
    scenario = input.finish(supplied);
  } catch (const IncompleteInput& lack) {
    if (!lack.lacksPolicy || arguments.fallbackPolicy.empty()) throw;
    supplied.preset = arguments.fallbackPolicy;
    scenario = input.finish(supplied);
  }
  if (!arguments.scheduler.empty() && arguments.scheduler != scenario.scheduler) {
    scenario = switchedTo(schedulerNamed(arguments.scheduler), *buildWorld(std::move(scenario)));
    scenario.expectations.clear();  // they were written for the other
  }
  scenario.variants.insert(scenario.variants.end(), arguments.variants.begin(), arguments.variants.end());
  if (arguments.seed || arguments.ties) {
    scenario.seed = arguments.seed.value_or(0);
    scenario.ties = arguments.ties.value_or("");
  }
  ImportReport report = input.report();
  if (arguments.anonymize) {
    scenario = anonymized(std::move(scenario));
    report.defaulted.clear();  // they have the old names
  }
  return {.world = buildWorld(std::move(scenario)), .report = std::move(report)};
}

Time durationOption(std::string_view option, std::string_view text) {
  if (const auto time = parseDuration(text)) return *time;
  throw InputError({}, std::format("{} cannot be {}.", option, inQuotes(text)), "Write it like 90s, 10m or 1h30m.");
}

std::shared_ptr<const World> loadForSettings(InputArguments arguments, const std::vector<Names>& settings) {
  const auto presetIn = [](const Names& own) {
    const auto found =
        std::ranges::find_if(own, [](const std::string& setting) { return setting.starts_with("policy="); });
    return found != own.end() ? found->substr(found->find('=') + 1) : "";
  };
  arguments.fallbackPolicy = std::ranges::count(settings, "", presetIn) == 0 ? presetIn(settings.front()) : "";
  return load(arguments).world;
}

std::optional<Time> optionalDuration(std::string_view option, const std::optional<std::string>& text) {
  return text.transform([&](const std::string& given) { return durationOption(option, given); });
}

std::optional<std::pair<std::int64_t, std::int64_t>> parseRange(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto first = parseInteger(text.substr(0, dots));
  const auto last = dots != std::string_view::npos ? parseInteger(text.substr(dots + 2)) : std::nullopt;
  return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

// Leaves memory to the operating system, which is quicker than freeing every pod.
void leave(ExitStatus status) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    tell("fairground: the output could not be written.");
    status = BadInput;
  }
  std::_Exit(status);
}

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void tell(std::string_view text) { std::fputs((printable(text) + "\n").c_str(), stderr); }

}  // namespace fairground
