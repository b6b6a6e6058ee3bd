#include "native/questions.h"

#include <unistd.h>

#include <chrono>
#include <format>

#include "core/io/answers/replies.h"
#include "core/io/scenario_writer.h"
#include "core/io/settings.h"
#include "core/model/text.h"
#include "native/files.h"
#include "native/junit.h"

namespace fairground {
namespace {

struct Asking {
  InputArguments input;
  std::string output = "text";
  std::optional<std::string> time;
};

void describeAsking(CLI::App& command, Asking& asking) {
  describeInput(command, asking.input);
  command.add_option("-o,--output", asking.output, "The format of the answer")
      ->check(CLI::IsMember({"text", "markdown", "json"}));
}

bool namesFiles(const std::string& side) {
  std::error_code ignored;
  return side != "as-is" && (!side.contains('=') || std::filesystem::exists(side, ignored));
}

Names settingsIn(const std::string& side) {
  const auto parts = split(side, ',');
  return side == "as-is" ? Names{} : Names(parts.begin(), parts.end());
}

// Settings apply to the files after both sides, or else to the other side.
std::array<Side, 2> loadSides(const Names& names, const InputArguments& input) {
  std::array<Side, 2> sides{{{.name = names[0]}, {.name = names[1]}}};
  std::shared_ptr<const World> base;
  std::vector<Names> settings;
  for (Side& side : sides) {
    InputArguments own = input;
    own.files.push_back(side.name);
    if (namesFiles(side.name)) base = side.world = load(own).world;
    if (!side.world) settings.push_back(settingsIn(side.name));
  }
  if (!settings.empty() && !input.files.empty()) base = loadForSettings(input, settings);
  if (!base) throw InputError({}, "There is nothing to apply the settings to.", "Name the files after them.");
  for (Side& side : sides) side.world = side.world ? side.world : withSettings(base, settingsIn(side.name));
  return sides;
}

SeedRange seedsIn(std::string_view text) {
  const auto range = parseRange(text);
  const std::int64_t count = parseInteger(text).value_or(0);
  const auto [first, last] = range.value_or(std::pair<std::int64_t, std::int64_t>(1, count));
  if (first < 0 || last < first)
    throw InputError({}, std::format("--seeds cannot be {}.", inQuotes(text)),
                     "Write a count, or a range like 1001..2000.");
  return {.first = static_cast<std::uint64_t>(first), .last = static_cast<std::uint64_t>(last)};
}

// A search that ends at once says nothing.
void searchWithProgress(Check& check) {
  using Clock = std::chrono::steady_clock;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  const auto pause = std::chrono::milliseconds(terminal ? 250 : 5000);
  for (auto due = Clock::now() + pause; check.advance();) {
    if (Clock::now() < due) continue;
    due = Clock::now() + pause;
    std::fputs(std::format("Tried {} of {}, with {}.{}", check.tried(), check.seeds().size(),
                           counted(std::ssize(check.findings()), "finding"), terminal ? '\r' : '\n')
                   .c_str(),
               stderr);
  }
  if (terminal) std::fputs("\033[K", stderr);
}

void saveFindings(const Check& check, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  std::map<std::string, int> taken;
  for (const Finding& finding : check.findings()) {
    // The seed keeps apart the findings of searches that share a folder.
    std::string stem = std::format("{}-{}", finding.fault.promise->id, finding.seed);
    if (const int number = ++taken[stem]; number > 1) stem += std::format("-{}", number);
    writeFileAtomically(folder / (stem + ".yaml"), writeScenario(finding.scenario));
  }
}

}  // namespace

void addWhyCommand(CLI::App& app) {
  const auto asking = std::make_shared<Asking>();
  const auto question = std::make_shared<WhyQuestion>();
  CLI::App& command =
      *app.add_subcommand("why", "Explain why a job waits, why a pod was evicted, or what a queue may have");
  command.add_option("name", question->name, "A job, pod or queue; job:NAME, pod:NAME or queue:NAME says which")
      ->required();
  describeAsking(command, *asking);
  command.add_option("--at", asking->time, "The moment; by default the end of the run")->type_name("DURATION");
  command.add_flag("--fix", question->fix, "Search for small changes under which it runs");
  command.callback([=] {
    question->at = optionalDuration("--at", asking->time);
    print(replyTo(*question, load(asking->input).world).written(asking->output));
    leave(Done);
  });
}

void addCompareCommand(CLI::App& app) {
  const auto asking = std::make_shared<Asking>();
  const auto names = std::make_shared<Names>(2);
  CLI::App& command = *app.add_subcommand("compare", "Run one workload in two ways, and show where they part");
  command.add_option("A", names->front(), "A file, settings such as policy=proportion,queues.a.weight=3, or as-is")
      ->required();
  command.add_option("B", names->back(), "Likewise. Any files after it go to both")->required();
  describeAsking(command, *asking);
  command.get_option("files")->required(false);
  command.add_option("--until", asking->time, "Measure up to this time; by default until both settle")
      ->type_name("DURATION");
  command.callback([=] {
    const auto [first, second] = loadSides(*names, asking->input);
    print(replyOf(compare(first, second, optionalDuration("--until", asking->time))).written(asking->output));
    leave(Done);
  });
}

void addCheckCommand(CLI::App& app) {
  struct Checking : Asking {
    std::string seeds = std::to_string(SeedRange{}.size());
    std::string junit;
    std::string save;
    Names only;
  };
  const auto asking = std::make_shared<Checking>();
  CLI::App& command =
      *app.add_subcommand("check", "Search for workloads that break a promise of the queues and policy");
  describeAsking(command, *asking);
  command.add_option("--seeds", asking->seeds, "How many workloads to try, or a range such as 1001..2000")
      ->type_name("RANGE")
      ->capture_default_str();
  command.add_option("--junit", asking->junit, "Also write a JUnit report")->type_name("FILE");
  command.add_option("--save", asking->save, "Write each finding there as a scenario")->type_name("FOLDER");
  Names ids;
  for (const Promise& promise : promises) ids.emplace_back(promise.id);
  command.add_option("--promise", asking->only, "Check only these promises")
      ->check(CLI::IsMember(ids))
      ->delimiter(',')
      ->allow_extra_args(false);
  command.callback([=] {
    Check check(*load(asking->input).world, seedsIn(asking->seeds), asking->only);
    searchWithProgress(check);
    print(replyOf(check).written(asking->output));
    if (!asking->junit.empty()) writeFileAtomically(asking->junit, toJUnit(check));
    if (!asking->save.empty()) saveFindings(check, asking->save);
    leave(check.findings().empty() ? Done : Failed);
  });
}

}  // namespace fairground
