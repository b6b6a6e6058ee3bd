#include "core/io/export/export.h"

#include <format>
#include <regex>

#include "core/io/export/aliases.h"
#include "core/io/export/anonymize.h"
#include "core/model/text.h"
#include "tests/unit/random_scenario.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

constexpr Time horizon = std::chrono::minutes(3);

// The gallery, the fixtures and random scenarios, each by a name to report it under.
std::map<std::string, Scenario> samples() {
  std::map<std::string, Scenario> all;
  for (const auto& entry : std::filesystem::directory_iterator(FAIRGROUND_ROOT "/scenarios"))
    all[entry.path().filename()] = readScenario(contentsOf(entry.path()), "");
  for (const std::string file : {"controllers.yaml", "dump.yaml", "manifests.yaml", "yunikorn.yaml"})
    all[file] = readScenario(contentsOf("tests/fixtures/" + file), "");
  all["workloads"] = imported(contentsOf("tests/fixtures/workloads.yaml"), {.preset = "capacity"});
  for (std::uint64_t seed = 2; seed <= 60; seed += 2) {
    Scenario scenario = randomScenario(seed);
    all[std::format("random {}", seed)] = scenario;
    // YuniKorn's manifests have no place for these.
    for (Job& job : scenario.jobs) job.onEviction.clear();
    all[std::format("random {} under YuniKorn", seed)] = *switched(*buildWorld(scenario), "yunikorn")->scenario;
  }
  for (Scenario& scenario : all | std::views::values) scenario.variants.clear();
  return all;
}

std::string decisionsOf(const std::shared_ptr<const World>& world, Time from = {}, Time until = horizon) {
  Run run(world, {.until = until});
  std::string decisions;
  for (const Event& event : run.finish().events()) {
    if (event.time < from || (event.type != Event::Type::Bind && event.type != Event::Type::Evict)) continue;
    decisions += std::format("{} {} {} {}\n", formatDuration(event.time - from), nameOf(event.type),
                             world->podKey(event.pod), world->nodes[event.node]);
  }
  return decisions;
}

}  // namespace

TEST_CASE("exported manifests, imported again, give the same run") {
  for (const auto& [name, scenario] : samples()) {
    INFO(name, ":\n", writeScenario(scenario));
    const auto world = buildWorld(scenario);
    CHECK(decisionsOf(worldOf(exportManifests(*world).text)) == decisionsOf(world));
  }
}

TEST_CASE("the stored objects before a cycle give that cycle's decisions") {
  int compared = 0;
  for (const auto& [name, scenario] : samples()) {
    const auto world = buildWorld(scenario);
    Run run(world, {.until = horizon});
    const auto& events = run.finish().events();
    const auto evict = std::ranges::find(events, Event::Type::Evict, &Event::type);
    // A cycle that drew its ties again has other luck than a first one.
    if (evict == events.end() || scenario.scheduler != "volcano" || run.rescuedByLuck()) continue;
    INFO(name, ":\n", writeScenario(scenario));
    CHECK(decisionsOf(worldOf(exportStored(world, evict->time).text), {}, {}) ==
          decisionsOf(world, evict->time, evict->time));
    ++compared;
  }
  CHECK(compared > 10);
}

TEST_CASE("a scenario that no cluster would take is not exported") {
  CHECK_THROWS_WITH(exportManifests(*worldOf("fairground: 1\npolicy: helm\njobs: [{name: a, requests: {gpu: 0.5}}]")),
                    doctest::Contains("a: The amount of nvidia.com/gpu must be a whole number"));
}

TEST_CASE("a queue and a policy are copied as they stand at a moment") {
  const std::string queues = "queues: [{name: lab, guarantee: {gpu: 2}}, {name: lab, at: 1m, capability: {gpu: 4}}]";
  const auto world = worldOf("fairground: 1\npolicy: capacity\n" + queues);
  const Scenario back = readScenario(exportQueue(*world, "lab", horizon) + "---\n" + exportPolicy(*world, horizon), "");
  CHECK(back.queues.at(0).capability == world->scenario->queues[1].capability);
  CHECK(back.policies.at(0).text == world->scenario->policies[0].text);
  CHECK(buildWorld(back)->refusals.empty());
  const auto other = switched(*world, "yunikorn");
  CHECK(exportQueue(*other, "lab", horizon).contains("nvidia.com/gpu: \"4\""));
  CHECK_FALSE(exportQueue(*other, "lab", {}).contains("max"));
}

TEST_CASE("anonymizing changes no decision") {
  for (const auto& [name, scenario] : samples()) {
    INFO(name, ":\n", writeScenario(scenario));
    Run original(buildWorld(scenario), {.until = horizon});
    Run renamed(worldOf(writeScenario(anonymized(scenario))), {.until = horizon});
    CHECK((original.finish().events() == renamed.finish().events()));
  }
}

TEST_CASE("anonymizing leaves no name") {
  const std::regex names("research|urgent|storefront|bert|mnist|fluid|tune|small|clicks|10-20|shop|invoices|crawl|web");
  for (const Scenario& scenario : {imported(contentsOf("tests/fixtures/workloads.yaml"), {.preset = "capacity"}),
                                   imported(contentsOf("tests/fixtures/dump.yaml"))}) {
    REQUIRE(std::regex_search(writeScenario(scenario), names));
    const std::string text = writeScenario(anonymized(scenario));
    CHECK_MESSAGE(!std::regex_search(text, names), text);
  }
}

TEST_CASE("aliases sort as their names do") {
  Names names{"default", "root", "podgroup-", "kube-system", "r", "ray-a", "worker"};
  std::uint64_t state = 1;
  for (int i = 0; i < 3000; ++i) {
    std::string name = i % 2 == 0 ? "" : names[static_cast<std::size_t>(i) % 7].substr(0, 1 + state % 5);
    do {
      name += "abcdefgjmnopqrstuwxyz-19"[(state = mix(state, 1)) % 24];
    } while (state % 5 != 0);
    names.push_back(name);
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  Aliases aliases;
  std::ranges::for_each(names, std::ref(aliases));
  aliases.assign();
  std::ranges::transform(names, names.begin(), std::ref(aliases));
  CHECK(std::ranges::adjacent_find(names, std::greater_equal{}) == names.end());
}

}  // namespace fairground::test
