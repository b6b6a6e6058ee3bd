#include "ui/importer.h"

#include "core/io/import/trace_reader.h"
#include "core/io/link.h"
#include "core/io/scenario_writer.h"
#include "core/sim/build_world.h"
#include "core/yaml/yaml_reader.h"

namespace fairground::ui {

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

std::optional<Importer::Progress> Importer::progress() const {
  constexpr auto names = std::to_array<std::string_view>({"Reading", "Checking", "Scheduling the first cycle"});
  if (!opening_) return std::nullopt;
  const auto stage = static_cast<std::size_t>(opening_->stage);
  return Progress{.stage = names[stage], .part = static_cast<float>(stage) / names.size()};
}

bool Importer::gather(Opening& opening) {
  Held& held = opening.held;
  read(held, std::move(opening.files));
  if (opening.purpose == Purpose::Reload && !held.unmapped.empty()) throw InputError({}, held.unmapped);
  // Manifests are kept only as far as they affect scheduling.
  if (!held.input.isOneScenario() || !held.recipe.supplied.preset.empty()) opening.text = std::string();
  opening.asWritten = !opening.text.empty();
  try {
    if (held.unmapped.empty()) opening.scenario = held.input.finish(held.recipe.supplied);
    return held.unmapped.empty();
  } catch (const IncompleteInput& lack) {
    // A file that is half written must not start the questions over.
    if (opening.purpose == Purpose::Reload) throw;
    held.lacksNodes = lack.lacksNodes;
    held.lacksPolicy = lack.lacksPolicy;
    return false;
  }
}

void Importer::show(Opening& opening) {
  bench_.open(opening.world, std::move(opening.text), opening.held.cursor);
  report = opening.asWritten ? std::vector<ReportSection>() : sectionsOf(opening.held.input.report(), *opening.world);
  opened_ = std::ranges::count(opening.held.recipe.origins, "") == 0 ? opening.held.recipe : Recipe{};
  if (opening.purpose == Purpose::Link) visited_ = bench_.revision();
  if (opening.purpose != Purpose::Reload) held_ = {};
}

bool Importer::isSlow(const Opening& opening) {
  constexpr std::size_t manyBytes = 4'000'000;
  constexpr std::size_t manyPods = 20'000;
  return opening.held.bytes > manyBytes || (opening.world && opening.world->pods.size() > manyPods);
}

void Importer::advance() {
  // Taken out, so that an error ends it.
  for (std::unique_ptr<Opening> opening = std::move(opening_); opening;) {
    if (opening->stage == Stage::Schedule) return show(*opening);
    if (opening->stage == Stage::Check) {
      opening->world = buildWorld(std::move(opening->scenario));
      opening->text =
          opening->asWritten ? decodeText(std::move(opening->text), "") : writeScenario(*opening->world->scenario);
      opening->stage = Stage::Schedule;
    } else if (gather(*opening)) {
      opening->stage = Stage::Check;
    } else {
      held_ = std::move(opening->held);
      return report.clear();
    }
    if (isSlow(*opening)) opening_ = std::exchange(opening, nullptr);
  }
}

void Importer::begin(Held held, std::vector<File> files, Purpose purpose) {
  opening_ = std::make_unique<Opening>(Opening{.held = std::move(held), .files = std::move(files), .purpose = purpose});
  const std::vector<File>& given = opening_->files;
  if (opening_->held.bytes == 0 && given.size() == 1 && given.front().bytes.contains(std::string_view("fairground")))
    opening_->text = given.front().bytes;
  for (const File& file : given) opening_->held.bytes += file.bytes.size();
  if (!isSlow(*opening_)) advance();
}

void Importer::add(std::vector<File> files) {
  if (files.size() != 1 || !isLink(files.front().bytes)) return begin(held_, std::move(files));
  const Linked linked = readLink(files.front().bytes);
  begin({.cursor = {.time = linked.time, .step = linked.step}}, {{.name = "the link", .bytes = linked.scenario}},
        Purpose::Link);
}

bool Importer::reload(std::vector<File> files) {
  if (opening_ && opening_->purpose != Purpose::Reload) return false;
  if (files.size() == 1 && files.front().bytes == bench_.source()) return false;
  begin({.recipe = opened_, .cursor = bench_.player().cursor()}, std::move(files), Purpose::Reload);
  return !opening_;
}

void Importer::supplyNodes(std::string line) {
  Held held = held_;
  held.recipe.supplied.nodes = std::move(line);
  begin(std::move(held), {});
}

void Importer::supplyPreset(std::string_view preset) {
  Held held = held_;
  held.recipe.supplied.preset = preset;
  begin(std::move(held), {});
}

void Importer::supplyColumns(std::string columns) {
  Held held = held_;
  held.recipe.columns = std::move(columns);
  held.unmapped.clear();
  std::vector<File> tables = std::exchange(held.tables, {});
  begin(std::move(held), std::move(tables));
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
