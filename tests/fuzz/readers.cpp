#include "tests/fuzz/readers.h"

#include <stdexcept>

#include "core/io/export/anonymize.h"
#include "core/io/export/export.h"
#include "core/io/import/node_line.h"
#include "core/io/input.h"
#include "core/io/report.h"
#include "core/io/scenario_writer.h"
#include "core/sim/build_world.h"
#include "core/yaml/resource_text.h"
#include "ui/history.h"

namespace fairground::test {
namespace {

// Sizes up to the limits are sound input, but too slow to try by the million.
bool isSmall(const Scenario& scenario) {
  static constexpr int most = 200;
  const auto largeJob = [](const Job& job) { return job.podCount() > most || job.min > most; };
  const auto largePool = [](const Node& node) { return node.count > most; };
  return std::ranges::none_of(scenario.jobs, largeJob) && std::ranges::none_of(scenario.nodes, largePool);
}

void checkWriting(const Scenario& scenario) {
  const std::string text = writeScenario(scenario);
  try {
    if (writeScenario(readScenario(text, "")) == text) return;
  } catch (const InputError& error) {
    throw std::logic_error(error.what() + ("\n" + text));
  }
  throw std::logic_error("It reads back differently:\n" + text);
}

void readFile(std::string_view text, const char* name, std::string_view columns = "") {
  Input input;
  input.columns = columns;
  input.add(std::string(text), name);
  Scenario scenario;
  try {
    scenario = input.finish({});
  } catch (const IncompleteInput& lack) {
    scenario = input.finish({.preset = lack.lacksPolicy ? "capacity" : "", .nodes = "2x cpu=8,memory=32Gi,gpu=4"});
  }
  if (!isSmall(scenario)) return;
  const auto world = buildWorld(scenario);
  checkWriting(scenario);
  if (world->pods.size() > 1000) return;
  Run run(world, {.messages = true});
  for (int cycle = 0; cycle < 8 && run.advance();) ++cycle;
  writeText({.run = run}, [](std::string_view) {});
  exportStored(world, {});
  exportManifests(*buildWorld(anonymized(std::move(scenario))));
}

void readLine(std::string_view text) {
  const auto quantity = parseQuantity("cpu", text);
  if (quantity && parseQuantity("cpu", formatQuantity("cpu", *quantity)) != quantity)
    throw std::logic_error("quantity");
  parseDuration(text);
  parseGoDuration(text);
  parseTimestamp(text);
  Luck::parseScript(text);
  nodesFromLine(text, {});
}

}  // namespace

void feedReader(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string_view text = bytes.substr(1);
  const std::size_t firstLine = std::min(text.find('\n'), text.size());
  try {
    switch (bytes.front()) {
      case 'c': return readFile(text, "in.csv");
      case 'm': return readFile(text.substr(std::min(firstLine + 1, text.size())), "in.csv", text.substr(0, firstLine));
      case 'l': return readLine(text);
      case 'a': ui::History().restore(std::string(text)); return;
      default: return readFile(text, "pasted");
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
}

}  // namespace fairground::test
