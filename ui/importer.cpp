#include "ui/importer.h"

#include "core/io/import/trace_reader.h"
#include "core/io/link.h"
#include "core/yaml/yaml_reader.h"

namespace fairground::ui {

namespace {

// The text to keep, should it turn out to be one scenario.
std::string asWrittenOf(const std::vector<File>& files) {
  return files.size() == 1 && files.front().bytes.contains(std::string_view("fairground")) ? files.front().bytes : "";
}

}  // namespace

void Importer::read(Held& held, std::vector<File> files) {
  held.input.columns = held.recipe.columns;
  for (File& file : files) {
    if (std::ranges::count(held.recipe.origins, file.origin) == 0) held.recipe.origins.push_back(file.origin);
    if (file.inFolder) {
      held.input.addFromFolder(std::move(file.bytes), file.name);
      continue;
    }
    try {
      held.input.add(Input::isTrace(file.bytes, file.name) ? file.bytes : std::move(file.bytes), file.name);
    } catch (const UnmappedTrace& error) {
      held.unmapped = error.problem;
      held.tables.push_back(std::move(file));
    }
  }
}

void Importer::open(Held& held, std::string asWritten) {
  // Manifests are kept only as far as they affect scheduling.
  const bool untouched = held.input.isOneScenario() && held.recipe.supplied.preset.empty() && !asWritten.empty();
  Scenario scenario = held.input.finish(held.recipe.supplied);
  bench_.open(std::move(scenario), untouched ? decodeText(std::move(asWritten), "") : "", held.cursor);
  report = untouched ? std::vector<ReportSection>() : sectionsOf(held.input.report(), bench_.player().world());
  opened_ = std::ranges::count(held.recipe.origins, "") == 0 ? held.recipe : Recipe{};
}

void Importer::settle(Held held, std::string asWritten) {
  if (held.unmapped.empty()) {
    try {
      open(held, std::move(asWritten));
      return cancel();
    } catch (const IncompleteInput& lack) {
      held.lacksNodes = lack.lacksNodes;
      held.lacksPolicy = lack.lacksPolicy;
    }
  }
  held_ = std::move(held);
  report.clear();
}

void Importer::openLink(std::string_view link) {
  const Linked linked = readLink(link);
  Held held{.cursor = {.time = linked.time, .step = linked.step}};
  held.input.add(linked.scenario, "the link");
  settle(std::move(held), linked.scenario);
  if (!asking()) visited_ = bench_.revision();
}

void Importer::add(std::vector<File> files) {
  if (files.size() == 1 && isLink(files.front().bytes)) return openLink(files.front().bytes);
  Held held = held_;
  std::string asWritten = asking() ? "" : asWrittenOf(files);
  read(held, std::move(files));
  settle(std::move(held), std::move(asWritten));
}

bool Importer::reload(std::vector<File> files) {
  Held held{.recipe = opened_, .cursor = bench_.player().cursor()};
  std::string asWritten = asWrittenOf(files);
  if (asWritten == bench_.source()) return false;
  read(held, std::move(files));
  if (!held.unmapped.empty()) throw InputError({}, held.unmapped);
  open(held, std::move(asWritten));
  return true;
}

void Importer::supplyNodes(std::string line) {
  Held held = held_;
  held.recipe.supplied.nodes = std::move(line);
  settle(std::move(held));
}

void Importer::supplyPreset(std::string_view preset) {
  Held held = held_;
  held.recipe.supplied.preset = preset;
  settle(std::move(held));
}

void Importer::supplyColumns(std::string columns) {
  Held held = held_;
  held.recipe.columns = std::move(columns);
  held.unmapped.clear();
  read(held, std::exchange(held.tables, {}));
  settle(std::move(held));
}

void Importer::addToScenario() {
  Held held = held_;
  held.input.add(bench_.history().current().text, "the open scenario");
  const Scenario joined = held.input.finish(held.recipe.supplied);
  bench_.edit([&](Scenario& scenario) { scenario = joined; });
  report = sectionsOf(held.input.report(), bench_.player().world());
  opened_ = {};
  cancel();
}

}  // namespace fairground::ui
