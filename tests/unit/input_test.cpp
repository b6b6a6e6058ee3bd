#include <format>
#include <regex>

#include "core/io/scenario_writer.h"
#include "core/yaml/resource_text.h"
#include "core/yaml/yaml_reader.h"
#include "tests/fuzz/readers.h"
#include "tests/unit/random_scenario.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

constexpr const char* head = "fairground: 1\npolicy: capacity\n";

}  // namespace

TEST_CASE("quantities are read exactly, rounding up as Kubernetes does") {
  CHECK(parseQuantity("cpu", "1.5") == 1500);
  CHECK(parseQuantity("cpu", "100u") == 1);
  CHECK(parseQuantity("memory", "1.5Gi") == 1'610'612'736);
  CHECK(parseQuantity("memory", "129e6") == 129'000'000);
  CHECK(parseQuantity("memory", "9007199254740993") == 9'007'199'254'740'993);
  for (const char* bad : {"", "Gi", "1GB", "-1", "1,5", "99Ei"}) CHECK_FALSE(parseQuantity("memory", bad));
  for (const Amount amount : {0L, 1L, 999L, 1024L, 1'500'000L, 1L << 40}) {
    for (const char* name : {"cpu", "memory"}) CHECK(parseQuantity(name, formatQuantity(name, amount)) == amount);
  }
}

TEST_CASE("resources and durations are read as people type them") {
  const Resources wanted{{"cpu", 2000}, {"memory", Amount{8} << 30}, {"nvidia.com/gpu", 1000}};
  CHECK(parseResources("1 GPU, 2 CPU, 8Gi") == wanted);
  CHECK(parseResources("gpu=1,cpu=2,memory=8Gi") == wanted);
  CHECK(parseResources(formatResources(wanted)) == wanted);
  for (const char* text : {"1h30m", "90 min", "5400", "1.5h"}) CHECK(parseDuration(text) == std::chrono::minutes(90));
  for (const char* bad : {"", "-1s", "soon", "1e99h"}) CHECK_FALSE(parseDuration(bad));
}

TEST_CASE("bad input gets its line, what is wrong and the likely mend") {
  const std::string start = head;
  checkRefused("fairground: 1\npolicy: capcity", R"(^in.yaml:2: .*Did you mean "capacity")");
  checkRefused("fairground: 2\npolicy: capacity", "^in.yaml:1: .*newer");
  checkRefused(start + "jobs:\n  - name: a\n    pod: 2", R"(^in.yaml:5: .*Did you mean "pods")");
  checkRefused(start + "jobs:\n  - {name: a, pods: 2, min: 3}", "^in.yaml:4: .*only 2.*Lower");
  checkRefused(start + "jobs:\n  - {name: a, queue: defualt}", R"(^in.yaml:4: .*Did you mean "default")");
  checkRefused(start + "jobs:\n  - {name: a, requests: {memory: 8GB}}", "^in.yaml:4: .*8GB");
  checkRefused(start + "jobs:\n  - {name: a, pods:2}", "^in.yaml:4: .*space after the colon");
  checkRefused(start + "nodes:\n  - {name: a}\n  - {name: a}", "^in.yaml:5: .*already.*in.yaml:4");
  checkRefused(start + "queues: [{name: a, parent: b}, {name: b, parent: a}]", "circle");

  checkRefused(start + "title:\u00A0a\nseed: 1", "no-break space");
  checkRefused("fairground: 1\rpolicy: capcity\r", "^in.yaml:2: .*capcity");
  checkRefused(start + "title: a\ntitle: b", "^in.yaml:4: .*twice, first on line 3");
  checkRefused(start + "title: \"caf\xE9\"", "^in.yaml:3: .*UTF-8");
  checkRefused(start + "expect: [{job: a}]", "checks nothing");
  checkRefused("fairground: 1\npolicy: |\n  actions: allocat", R"(^in.yaml:3: .*Did you mean "allocate")");
  checkRefused("apiVersion: v1\nkind: Node\nmetadata: {name: a}", "no scheduler configuration[^]*capacity");
  checkRefused("", "empty");
}

TEST_CASE("input past a limit is refused") {
  const std::string start = head;
  checkRefused(start + "jobs: [{name: a, pods: 2000000000}]", "limit is 1000000");
  checkRefused(start + "nodes: [{name: a, count: 50001}]", "limit is 50000");
  checkRefused("a: " + std::string(100'000, '['), "nested more than 100");
  std::string laughs = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) laughs += std::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  checkRefused(laughs, "Aliases expand");
}

TEST_CASE("a file gives the same run however it was saved") {
  const std::string clean = contentsOf("tests/fixtures/manifests.yaml");
  const std::string journal = journalOf(clean);
  std::string wide = "\xFF\xFE";
  for (const char c : clean) wide += {c, '\0'};
  CHECK(journalOf(wide) == journal);
  CHECK(journalOf("\xEF\xBB\xBF" + clean) == journal);
  CHECK(journalOf(std::regex_replace(clean, std::regex("\n"), "\r\n")) == journal);
  CHECK(journalOf("---\n" + clean + "---\n") == journal);
  CHECK(journalOf(writeScenario(readScenario(clean, ""))) == journal);
  CHECK(journalOf(toJson(scenarioTree(readScenario(clean, "")))) == journal);
}

TEST_CASE("a List is read item by item") {
  std::string list = "kind: List\nitems:\n";
  for (int i = 0; i < 50; ++i) list += "- {kind: Pod}\n";
  int items = 0;
  // The text breaks off, so items can only have been seen if they came before the whole was read.
  CHECK_THROWS_AS(
      readYaml(list + "- {kind: ", {}, {.document = [](Value) {}, .item = [&](Value, std::string_view) { ++items; }}),
      InputError);
  CHECK(items == 50);
}

TEST_CASE("users' text stays text in YAML and in a terminal") {
  Scenario scenario = readScenario(head, "");
  for (const char* title : {"no", "1e3", "a: b", "- x", "#x", "*x", "'\"\\", " x ", "{}", "null", "队列"}) {
    scenario.title = title;
    CHECK(readScenario(writeScenario(scenario), "").title == title);
  }
  Run run(worldOf(std::string(head) + R"(manifests: [{kind: "Odd\e[2J", metadata: {name: x}}])"));
  std::string text;
  writeText({.run = run.finish()}, [&](std::string_view piece) { text += piece; });
  CHECK(text.contains("Odd"));
  CHECK_FALSE(text.contains('\x1B'));
}

TEST_CASE("an edit keeps the comments and the wording of what it leaves alone") {
  const std::string source =
      std::string(head) + "queues:\n  # ours\n  - name: a  # the big one\n    weight:   3\n  - {name: b}  # theirs\n";
  const Scenario before = readScenario(source, "");
  Scenario after = before;
  after.queues[1].weight = 2;
  after.nodes.push_back({{.name = "n"}});
  const std::string text = rewriteScenario(source, before, after);
  CHECK(text.contains("  # ours\n  - name: a  # the big one\n    weight:   3\n"));
  CHECK(text.contains("# theirs"));
  CHECK(scenarioTree(readScenario(text, "")) == scenarioTree(after));
}

TEST_CASE("any scenario can be rewritten into any other") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Scenario before = randomScenario(seed);
    const Scenario after = randomScenario(seed + 1);
    const std::string text = rewriteScenario("# mine\n" + writeScenario(before), before, after);
    CHECK(text.contains("# mine"));
    CHECK(readScenario(text, "").jobs == after.jobs);
  }
}

TEST_CASE("what fuzzing has found no longer breaks a reader") {
  int inputs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(FAIRGROUND_ROOT "/tests/fuzz/found")) {
    INFO(entry.path().filename().string());
    CHECK_NOTHROW(feedReader(contentsOf(entry.path())));
    ++inputs;
  }
  CHECK(inputs > 0);
}

TEST_CASE("docs/scenario.schema.json is what `fairground schema` prints") {
  CHECK(contentsOf("docs/scenario.schema.json") == toJson(scenarioSchema()));
}

}  // namespace fairground::test
