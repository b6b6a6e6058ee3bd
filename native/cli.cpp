#include <chrono>
#include <cstdio>
#include <format>

#include "core/io/export/export.h"
#include "core/io/link.h"
#include "core/io/perfetto.h"
#include "core/io/picture/picture.h"
#include "core/io/report.h"
#include "core/io/scenario_writer.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"
#include "native/questions.h"

namespace fairground {
namespace {

struct Arguments {
  InputArguments input;
  std::string output = "text";
  std::optional<std::int64_t> cycles;
  std::optional<std::string> until;
  bool steps = false;
  bool status = false;
  bool outcomes = false;
  bool timing = false;
  std::string at = "0s";
  std::string queue;
  std::string site{localSite};
  std::optional<std::size_t> step;
  PictureOptions picture;
  bool timeline = false;
  bool config = false;
  bool stored = false;
};

RunOptions runOptionsOf(const Arguments& arguments) {
  RunOptions options{.cycles = arguments.cycles, .messages = arguments.status};
  options.until = optionalDuration("--until", arguments.until);
  return options;
}

[[noreturn]] void runCommand(const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  const RunOptions options = runOptionsOf(arguments);
  const auto started = Clock::now();
  const auto world = load(arguments.input).world;
  Run run(world, options);
  const auto read = Clock::now();
  run.finish();
  if (arguments.timing) {
    const auto seconds = [](auto span) { return std::chrono::duration<double>(span).count(); };
    tell(std::format("reading {:.6f} s, scheduling {:.6f} s", seconds(read - started), seconds(Clock::now() - read)));
  }
  std::optional<OutcomeSearch> outcomes;
  if (arguments.outcomes) outcomes.emplace(world, options).finish();
  const Report report{.run = run,
                      .expectations = checkExpectations(run),
                      .outcomes = outcomes ? &*outcomes : nullptr,
                      .steps = arguments.steps,
                      .statuses = arguments.status};
  if (arguments.output == "perfetto") {
    writePerfetto(run, print);
  } else {
    (arguments.output == "json" ? writeJson : writeText)(report, print);
  }
  leave(report.failed() ? Failed : Done);
}

[[noreturn]] void importCommand(const Arguments& arguments) {
  const auto [world, report] = load(arguments.input);
  for (const ReportSection& section : sectionsOf(report, *world)) {
    tell(section.title);
    for (const std::string& line : section.lines) tell("  " + line);
  }
  print(arguments.output == "json" ? toJson(scenarioTree(*world->scenario)) : writeScenario(*world->scenario));
  leave(Done);
}

[[noreturn]] void exportCommand(const Arguments& arguments) {
  const Time moment = durationOption("--at", arguments.at);
  const auto world = load(arguments.input).world;
  if (arguments.config || !arguments.queue.empty()) {
    print(arguments.config ? exportPolicy(*world, moment) : exportQueue(*world, arguments.queue, moment));
    leave(Done);
  }
  if (moment > Time(0) && !arguments.stored) throw InputError({}, "--at goes with --stored, --queue or --config.");
  const Exported exported = arguments.stored ? exportStored(world, moment) : exportManifests(*world);
  std::ranges::for_each(exported.caveats, tell);
  print(exported.text);
  leave(Done);
}

[[noreturn]] void linkCommand(const Arguments& arguments) {
  const Time moment = durationOption("--at", arguments.at);
  print(linkTo(arguments.site, {.scenario = writeScenario(*load(arguments.input).world->scenario), .time = moment}) +
        "\n");
  leave(Done);
}

void describeLink(CLI::App& command, Arguments& arguments) {
  describeInput(command, arguments.input);
  command.add_option("--at", arguments.at, "The moment at which it opens")->type_name("DURATION");
  command.add_option("--site", arguments.site, "Where the browser app is served")
      ->type_name("URL")
      ->capture_default_str();
}

// By default, the last step of the cycle that decides or refuses anything.
std::size_t stepToDraw(const Journal& journal, std::optional<std::size_t> number) {
  if (number > journal.steps.size())
    throw InputError({}, std::format("That cycle has only {}.", counted(std::ssize(journal.steps), "step")));
  std::size_t last = journal.steps.size() - 1;
  while (last > 0 && (journal.steps[last].kind == StepKind::Close || journal.steps[last].kind == StepKind::Action))
    --last;
  return number.value_or(last + 1) - 1;
}

[[noreturn]] void renderCommand(const Arguments& arguments) {
  Run run(load(arguments.input).world, {.until = optionalDuration("--at", arguments.until), .seekable = true});
  const CycleDetail cycle = run.finish().detail(run.cycleAt(never));
  print(arguments.timeline
            ? drawTimeline(run, arguments.picture)
            : drawStep(run.world(), cycle, stepToDraw(cycle.journal, arguments.step), arguments.picture));
  leave(Done);
}

void describeRender(CLI::App& command, Arguments& arguments) {
  describeInput(command, arguments.input);
  command.add_option("--at", arguments.until, "The moment; by default the end of the run")->type_name("DURATION");
  auto* step =
      command.add_option("--step", arguments.step, "The step of that cycle, from 1; by default its last decision")
          ->check(CLI::PositiveNumber);
  command.add_flag("--timeline", arguments.timeline, "Draw use over time instead")->excludes(step);
  command.add_option("--width", arguments.picture.width, "In pixels")
      ->check(CLI::Range(240, 4000))
      ->capture_default_str();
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
  describeInput(command, arguments.input);
  command.add_option("--cycles", arguments.cycles, "Stop after this many cycles; 0 only reads the input")
      ->check(CLI::Range(0, 1'000'000));
  command.add_option("--until", arguments.until, "Stop at this time, such as 90s or 2h")->type_name("DURATION");
  command.add_option("-o,--output", arguments.output, "The format of the result")
      ->check(CLI::IsMember({"text", "json", "perfetto"}));
  command.add_flag("--steps", arguments.steps, "Show every step with its reasons");
  command.add_flag("--status", arguments.status, "Show the messages that kubectl would");
  command.add_flag("--outcomes", arguments.outcomes, "List the distinct results across tie-breaks");
  command.add_flag("--timing", arguments.timing, "Say on standard error how long reading and scheduling took");
}

void describeExport(CLI::App& command, Arguments& arguments) {
  describeInput(command, arguments.input);
  auto* stored = command.add_flag("--stored", arguments.stored, "Print the objects that the API server holds, as JSON");
  auto* queue =
      command.add_option("--queue", arguments.queue, "Print only this queue")->type_name("NAME")->excludes(stored);
  command.add_flag("--config", arguments.config, "Print only the scheduler's ConfigMap")
      ->excludes(stored)
      ->excludes(queue);
  command.add_option("--at", arguments.at, "The moment for those three; by default 0s")->type_name("DURATION");
}

[[noreturn]] void dispatch(int argc, char** argv) {
  CLI::App app("Fairground shows what a Kubernetes batch scheduler decides, and why.", "fairground");
  app.set_version_flag("--version", "fairground " FAIRGROUND_VERSION);
  app.require_subcommand(1);
  Arguments arguments;
  CLI::App* run = app.add_subcommand("run", "Run a scenario or manifests");
  describeRun(*run, arguments);
  addWhyCommand(app);
  addCompareCommand(app);
  addSweepCommand(app);
  addCheckCommand(app);
  CLI::App* importing = app.add_subcommand("import", "Print the input as one scenario, and report on what was read");
  describeInput(*importing, arguments.input);
  importing->add_option("-o,--output", arguments.output, "The format of the scenario")
      ->check(CLI::IsMember({"text", "json"}));
  CLI::App* exporting = app.add_subcommand("export", "Print the input as manifests for a test cluster");
  describeExport(*exporting, arguments);
  CLI::App* linking = app.add_subcommand("link", "Print a link that opens the input in the browser app");
  describeLink(*linking, arguments);
  CLI::App* rendering = app.add_subcommand("render", "Print a step or the timeline as SVG");
  describeRender(*rendering, arguments);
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
  if (importing->parsed()) importCommand(arguments);
  if (exporting->parsed()) exportCommand(arguments);
  if (linking->parsed()) linkCommand(arguments);
  if (rendering->parsed()) renderCommand(arguments);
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
    tell(std::string(error.place.file.empty() ? "fairground: " : "") + error.what());
  } catch (const std::bad_alloc&) {
    tell("fairground: there is not enough memory for this input.");
  } catch (const std::exception& error) {
    tell(std::string("fairground: ") + error.what());
  }
  return BadInput;
}
