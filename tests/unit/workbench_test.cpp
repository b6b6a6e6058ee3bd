#include "ui/workbench.h"

#include <nlohmann/json.hpp>

#include "tests/unit/support.h"
#include "ui/edits.h"
#include "ui/importer.h"

namespace fairground::test {
namespace {

using ui::Stride;
using ui::Workbench;

void settle(Workbench& bench) {
  while (bench.work(std::chrono::seconds(1))) {
  }
}

void addQueue(Workbench& bench, const char* name, std::string_view gesture = "") {
  bench.edit([&](Scenario& scenario) { scenario.queues.push_back({{.name = name}}); }, gesture);
}

}  // namespace

TEST_CASE("edits are undone and redone, a gesture at a time") {
  Workbench bench{std::string(ui::emptyScenario)};
  addQueue(bench, "a");
  addQueue(bench, "b", "typing");
  addQueue(bench, "c", "typing");
  bench.undo();
  CHECK(ui::namesOf(bench.scenario()->queues) == Names{"a"});
  bench.redo();
  CHECK(ui::namesOf(bench.scenario()->queues) == Names{"a", "b", "c"});
}

TEST_CASE("a bad edit, file or autosave changes nothing") {
  Workbench bench{std::string(ui::emptyScenario)};
  addQueue(bench, "a");
  const std::string saved = bench.save();
  CHECK_THROWS_AS(addQueue(bench, "a"), InputError);
  CHECK_THROWS_AS(ui::Importer(bench).add({{.name = "x", .bytes = "jobs: 3"}}), InputError);
  CHECK_THROWS_AS(bench.restore(saved.substr(0, saved.size() / 2)), InputError);
  CHECK(bench.save() == saved);
}

TEST_CASE("an import is held while it asks, and no secret reaches the autosave") {
  Workbench bench{std::string(ui::emptyScenario)};
  ui::Importer importer(bench);
  importer.add({{.name = "pasted text", .bytes = contentsOf("tests/fixtures/report.md")}});
  CHECK((importer.lacksNodes() && !importer.lacksPolicy() && bench.scenario()->jobs.empty()));
  CHECK_THROWS_AS(importer.supplyNodes("many"), InputError);
  importer.add({{.name = "jobs.csv", .bytes = "id,cores\nextra,1\n"}});
  CHECK_FALSE(importer.unmapped().empty());
  importer.supplyColumns("name=id,cpu=cores");
  importer.supplyNodes("2x gpu=4");
  CHECK(ui::namesOf(bench.scenario()->jobs) == Names{"sweep", "tune", "extra"});
  CHECK_FALSE(importer.asking());

  importer.add({{.name = "more.csv", .bytes = "name,gpu\nlate,1\n"}});
  importer.addToScenario();
  CHECK(bench.scenario()->jobs.size() == 4);
  bench.setSource(contentsOf("tests/fixtures/dump.yaml"));
  CHECK(bench.scenario()->pods.size() == 3);
  CHECK_FALSE(bench.save().contains("not-a-real-secret"));
}

TEST_CASE("an autosave of format 1 opens whole: history, unreadable draft and cursor") {
  Workbench bench{std::string(ui::emptyScenario)};
  bench.restore(contentsOf("tests/fixtures/autosave.json"));
  settle(bench);
  CHECK(bench.source().ends_with("jobs: ["));
  CHECK(bench.sourceError().has_value());
  CHECK(bench.scenario()->jobs.size() == 1);
  CHECK(bench.player().time() == std::chrono::seconds(1));
  CHECK(bench.player().stepIndex() == 2);
  CHECK(nlohmann::json::parse(bench.save()) == nlohmann::json::parse(contentsOf("tests/fixtures/autosave.json")));
  bench.undo();
  CHECK(bench.scenario()->jobs.empty());
}

TEST_CASE("stepping back retraces stepping forwards, and equals seeking") {
  Workbench bench(contentsOf("scenarios/02-borrowed-gpus-come-back.yaml"));
  settle(bench);
  ui::Player& player = bench.player();
  const auto picture = [&] {
    std::vector<Amounts> used;
    for (const QueueFrame& queue : player.frame().queues) used.push_back(queue.used);
    return std::tuple(player.time(), player.stepIndex(), player.step().headline.rule, used);
  };
  std::vector pictures{picture()};
  while (!player.atEnd()) {
    player.move(Stride::Decision, 1);
    pictures.push_back(picture());
  }
  CHECK(pictures.size() > 50);
  for (const auto& wanted : pictures | std::views::reverse) {
    REQUIRE((picture() == wanted));
    player.move(Stride::Decision, -1);
  }
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const auto& wanted = pictures[i * 37 % pictures.size()];
    player.seek({.time = std::get<0>(wanted), .step = std::get<1>(wanted)});
    REQUIRE((picture() == wanted));
  }
}

TEST_CASE("a stride of a cycle stops at the end of each") {
  Workbench bench(contentsOf("scenarios/01-borrowed-gpus-never-come-back.yaml"));
  settle(bench);
  ui::Player& player = bench.player();
  for (std::size_t cycle = 0; cycle < player.run().cycles().size(); ++cycle) {
    player.move(Stride::Cycle, 1);
    CHECK((player.place() == StepPlace{.cycle = cycle, .step = player.cycle().journal.steps.size() - 1}));
  }
}

TEST_CASE("a change from a later moment leaves the start of the run as it was") {
  std::vector<Queue> queues{{{.name = "a"}}};
  ui::setFrom(queues, "a", Time(5000), &Queue::weight, 3);
  ui::setFrom(queues, "a", Time(0), &Queue::priority, 7);
  REQUIRE(queues.size() == 2);
  CHECK((queues[0].weight == 1 && queues[1].weight == 3));
  CHECK((queues[0].priority == 7 && queues[1].priority == 7));
}

TEST_CASE("a large input opens by stages, can be cancelled at each, and is saved whole") {
  ui::Workbench bench{std::string(ui::emptyScenario)};
  ui::Importer importer(bench);
  std::string text = "fairground: 1\npolicy: capacity\ntitle: large\n";
  while (text.size() < 4'100'000) text += "# \"队列\" \\ " + std::string(300, 'x') + "\n";
  int stages = 0;
  for (bool opened = false; !opened; ++stages) {
    importer.add({{.name = "large.yaml", .bytes = text}});
    for (int done = 0; done < stages; ++done) importer.advance();
    opened = !importer.progress();
    importer.cancel();
    REQUIRE(bench.history().canUndo() == opened);
  }
  CHECK(stages == 4);
  ui::Workbench restored{std::string(ui::emptyScenario)};
  restored.restore(bench.save());
  CHECK((restored.source() == text));
}

TEST_CASE("a reload keeps what was supplied, and a file that lacks something leaves the scenario") {
  ui::Workbench bench{std::string(ui::emptyScenario)};
  ui::Importer importer(bench);
  const auto trace = [](const std::string& rows) {
    return std::vector<ui::File>{{.name = "jobs.csv", .bytes = rows, .origin = "jobs.csv"}};
  };
  importer.add(trace("name,gpu\nfirst,1\n"));
  importer.supplyNodes("2x gpu=4");
  importer.supplyPreset("capacity");
  CHECK(importer.origins() == Names{"jobs.csv"});
  CHECK(importer.reload(trace("name,gpu\nfirst,1\nsecond,1\n")));
  CHECK_THROWS_AS(importer.reload(trace("a,b\nc,1\n")), InputError);
  CHECK((bench.scenario()->jobs.size() == 2 && !importer.asking()));
  importer.add({{.name = "pasted text", .bytes = std::string(ui::emptyScenario)}});
  CHECK(importer.origins().empty());
}

}  // namespace fairground::test
