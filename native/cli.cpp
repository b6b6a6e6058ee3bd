#include <CLI/CLI.hpp>
#include <chrono>
#include <cstdio>
#include <format>

#include "core/io/input.h"
#include "core/io/report.h"
#include "core/io/scenario_writer.h"
#include "core/io/switch.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/schedulers.h"
#include "native/files.h"

namespace fairground {
namespace {

enum ExitStatus : std::uint8_t { Done = 0, ExpectationFailed = 1, BadInput = 2 };

struct Arguments {
  Names files;
  std::string policy;
  std::string scheduler;
  Names variants;
  std::optional<std::int64_t> seed;
  std::optional<std::string> ties;
  std::optional<std::int64_t> cycles;
  std::optional<std::string> until;
  std::string output = "text";
  bool steps = false;
  bool status = false;
  bool outcomes = false;
  bool timing = false;
};

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }
void complain(std::string_view text) { std::fputs((printable(text) + "\n").c_str(), stderr); }

std::shared_ptr<const World> load(const Arguments& arguments) {
  Input input;
  for (const std::string& file : arguments.files) input.add(readFile(file), file == "-" ? "<stdin>" : file);
  Scenario scenario = input.finish(arguments.policy);
  if (!arguments.scheduler.empty() && arguments.scheduler != scenario.scheduler) {
    scenario = switchedTo(schedulerNamed(arguments.scheduler),
                          *buildWorld(std::make_shared<const Scenario>(std::move(scenario))));
    scenario.expectations.clear();  // they were written for the other
  }
  scenario.variants.insert(scenario.variants.end(), arguments.variants.begin(), arguments.variants.end());
  if (arguments.seed || arguments.ties) {
    scenario.seed = arguments.seed.value_or(0);
    scenario.ties = arguments.ties.value_or("");
  }
  return buildWorld(std::make_shared<const Scenario>(std::move(scenario)));
}

RunOptions runOptionsOf(const Arguments& arguments) {
  RunOptions options{.cycles = arguments.cycles, .messages = arguments.status};
  if (!arguments.until) return options;
  options.until = parseDuration(*arguments.until);
  if (!options.until)
    throw InputError({}, std::format("--until cannot be {}.", inQuotes(*arguments.until)),
                     "Write it like 90s, 10m or 1h30m.");
  return options;
}

// Leaves memory to the operating system, which is quicker than freeing every pod.
[[noreturn]] void leave(ExitStatus status) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    complain("fairground: the output could not be written.");
    status = BadInput;
  }
  std::_Exit(status);
}

[[noreturn]] void runCommand(const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  const RunOptions options = runOptionsOf(arguments);
  const auto started = Clock::now();
  const auto world = load(arguments);
  Run run(world, options);
  const auto read = Clock::now();
  run.finish();
  if (arguments.timing) {
    const auto seconds = [](auto span) { return std::chrono::duration<double>(span).count(); };
    complain(
        std::format("reading {:.6f} s, scheduling {:.6f} s", seconds(read - started), seconds(Clock::now() - read)));
  }
  std::optional<OutcomeSearch> outcomes;
  if (arguments.outcomes) outcomes.emplace(world, options).finish();
  const Report report{.run = run,
                      .expectations = checkExpectations(run),
                      .outcomes = outcomes ? &*outcomes : nullptr,
                      .steps = arguments.steps,
                      .statuses = arguments.status};
  (arguments.output == "json" ? writeJson : writeText)(report, print);
  leave(report.failed() ? ExpectationFailed : Done);
}

void listPresets() {
  for (const Scheduler* scheduler : schedulers()) {
    if (scheduler != schedulers().front()) print("\n");
    print(std::format("{} {} (--scheduler {})\n\nPresets (--policy):\n", scheduler->title(), scheduler->version(),
                      scheduler->name()));
    for (const Preset& preset : scheduler->presets()) print(std::format("  {:<26}{}\n", preset.name, preset.about));
    if (!scheduler->variants().empty()) print("\nVariants (--variant):\n");
    for (const Choice& variant : scheduler->variants()) print(std::format("  {:<26}{}\n", variant.name, variant.about));
  }
}

void describeRun(CLI::App& command, Arguments& arguments) {
  command.add_option("files", arguments.files, "Scenarios, manifests and scheduler configuration; - is standard input")
      ->required();
  command.add_option("--cycles", arguments.cycles, "Stop after this many cycles; 0 only reads the input")
      ->check(CLI::Range(0, 1'000'000));
  command.add_option("--until", arguments.until, "Stop at this time, such as 90s or 2h")->type_name("DURATION");
  command.add_option("--policy", arguments.policy, "Use this preset in place of any configuration in the input")
      ->type_name("PRESET");
  command.add_option("--scheduler", arguments.scheduler, "Carry the input over to this scheduler")->type_name("NAME");
  command.add_option("--variant", arguments.variants, "Turn on a variant")->type_name("NAME")->allow_extra_args(false);
  auto* seed = command.add_option("--seed", arguments.seed, "Break ties at random; 0 takes the first by name")
                   ->check(CLI::NonNegativeNumber);
  command.add_option("--ties", arguments.ties, "Break single ties, as --outcomes prints them")->excludes(seed);
  command.add_option("-o,--output", arguments.output, "The format of the result")
      ->check(CLI::IsMember({"text", "json"}));
  command.add_flag("--steps", arguments.steps, "Show every step with its reasons");
  command.add_flag("--status", arguments.status, "Show the messages that kubectl would");
  command.add_flag("--outcomes", arguments.outcomes, "List the distinct results across tie-breaks");
  command.add_flag("--timing", arguments.timing, "Say on standard error how long reading and scheduling took");
}

[[noreturn]] void dispatch(int argc, char** argv) {
  CLI::App app("Fairground shows what a Kubernetes batch scheduler decides, and why.", "fairground");
  app.set_version_flag("--version", "fairground " FAIRGROUND_VERSION);
  app.require_subcommand(1);
  Arguments arguments;
  CLI::App* run = app.add_subcommand("run", "Run a scenario or manifests");
  describeRun(*run, arguments);
  const CLI::App* presets = app.add_subcommand("presets", "List the preset policies and the variants");
  app.add_subcommand("schema", "Print the JSON Schema of the scenario format");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    const bool asked = app.exit(error) == 0;
    std::cout.flush();
    leave(asked ? Done : BadInput);
  }
  if (run->parsed()) runCommand(arguments);
  if (presets->parsed()) {
    listPresets();
  } else {
    print(toJson(scenarioSchema()));
  }
  leave(Done);
}

}  // namespace
}  // namespace fairground

int main(int argc, char** argv) {
  using namespace fairground;
  try {
    dispatch(argc, argv);
  } catch (const InputError& error) {
    complain(std::string(error.place.file.empty() ? "fairground: " : "") + error.what());
  } catch (const std::bad_alloc&) {
    complain("fairground: there is not enough memory for this input.");
  } catch (const std::exception& error) {
    complain(std::string("fairground: ") + error.what());
  }
  return BadInput;
}
