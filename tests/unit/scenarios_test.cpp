#include "core/analysis/outcomes.h"
#include "core/io/scenario_writer.h"
#include "core/io/settings.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

std::string small(std::string_view rest, std::string_view policy = "capacity") {
  return "fairground: 1\npolicy: " + std::string(policy) + "\n" + std::string(rest);
}

}  // namespace

TEST_CASE("every scenario of the gallery meets its own expectations") {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(FAIRGROUND_ROOT "/scenarios")) {
    CAPTURE(file.path());
    checkExpectationsHold(contentsOf(file.path()));
    ++count;
  }
  CHECK(count >= 5);
}

TEST_CASE("every lesson's challenge is unmet at first, and its solution meets it") {
  int challenges = 0;
  for (const auto& file : std::filesystem::directory_iterator(FAIRGROUND_ROOT "/scenarios")) {
    CAPTURE(file.path());
    const auto world = worldOf(contentsOf(file.path()));
    CHECK(readScenario(writeScenario(*world->scenario), "").lesson == world->scenario->lesson);
    for (const LessonPage& page : world->scenario->lesson) {
      const auto meetsGoal = [&](const Names& settings) {
        return std::ranges::all_of(checkExpectations(Run(withSettings(world, settings)).finish(), page.goal),
                                   [](const ExpectationResult& result) { return result.failures.empty(); });
      };
      for (const std::string& name : page.highlight)
        CHECK((world->jobId(name) != none || world->queueId(name) != none));
      if (page.goal.empty()) continue;
      ++challenges;
      CHECK_FALSE(meetsGoal({}));
      CHECK(meetsGoal(page.solution));
    }
  }
  CHECK(challenges >= 12);
  checkRefused(small("lesson: [{say: a, choices: [b], answer: 2}]"), "in.yaml:3: .*not one of its choices");
}

TEST_CASE("a file of format 1 opens whole") {
  const std::string text = contentsOf("tests/fixtures/every-field.yaml");
  checkExpectationsHold(text);
  const Scenario read = readScenario(text, "");
  const Scenario again = readScenario(writeScenario(read), "");
  CHECK((again.nodes == read.nodes && again.queues == read.queues && again.jobs == read.jobs));
  CHECK((again.policies == read.policies && again.expectations == read.expectations && again.notes == read.notes));
}

TEST_CASE("an expectation that is not met says what was found") {
  Run run(worldOf(small("jobs: [{name: a}]\nexpect: [{job: a, running: 1}]")));
  CHECK(checkExpectations(run.finish()).at(0).failures == Names{"running is 0, not 1"});
}

TEST_CASE("pods appear after enqueue, run for their duration and make room") {
  checkExpectationsHold(small(R"(
nodes: [{name: n, size: {cpu: 1}}]
jobs: [{name: a, requests: {cpu: 1}, duration: 10s}, {name: b, at: 2s, requests: {cpu: 1}}]
expect:
  - {at: 0s, job: a, phase: Inqueue, running: 0}
  - {at: 1s, job: a, running: 1}
  - {at: 10s, job: b, running: 0}
  - {at: 11s, job: a, phase: Completed}
  - {at: 12s, job: b, running: 1})"));
}

TEST_CASE("nodes, queues and policy change in the middle of a run") {
  checkExpectationsHold(small(R"(
policyChanges: [{at: 1m, policy: capacity}]
nodes: [{name: n, count: 1, size: {cpu: 2}}, {name: n, at: 10s, count: 2}]
queues: [{name: a, deserved: {cpu: 1}}, {name: b, deserved: {cpu: 1}}, {name: b, at: 30s, state: Closed}]
jobs:
  - {name: hog, queue: a, pods: 4, min: 1, requests: {cpu: 1}}
  - {name: late, at: 40s, queue: b, requests: {cpu: 1}}
expect:
  - {at: 9s, job: hog, running: 2}
  - {at: 10s, job: hog, running: 4}
  - {job: late, phase: Pending})",
                              "helm"));
}

TEST_CASE("an evicted pod holds its room for its grace period, and its job answers as its policy says") {
  const auto text = [](const std::string& policy, const std::string& expected) {
    return small(R"(
nodes: [{name: n, size: {cpu: 3}}]
jobs:
  - {name: high, at: 5s, priority: 9, requests: {cpu: 1}, duration: 10s}
  - {name: low, pods: 3, min: 1, requests: {cpu: 1}, grace: 4s, )" +
                     policy + R"(}
expect:
  - {at: 9s, job: high, running: 0}
  - {at: 11s, job: high, running: 1}
  - )" + expected,
                 R"({actions: "enqueue, allocate, preempt", tiers: [{plugins: [{name: priority}]}]})");
  };
  checkExpectationsHold(text("maxRetry: 3", "{at: 15s, job: low, running: 2, waiting: 1}\n  - {job: low, running: 3}"));
  checkExpectationsHold(text("onEviction: RestartJob", "{at: 12s, job: low, running: 0}\n  - {job: low, running: 3}"));
  checkExpectationsHold(text("onEviction: RestartJob, maxRetry: 1", "{job: low, phase: Failed, running: 0}"));
  checkExpectationsHold(text("onEviction: AbortJob", "{job: low, phase: Failed, evictions: 1}"));
}

TEST_CASE("timed manifests run as their annotations say") {
  Run run(worldOf(contentsOf("tests/fixtures/manifests.yaml")));
  std::vector<std::pair<Event::Type, double>> seen;
  for (const Event& event : run.finish().events()) {
    using enum Event::Type;
    if (event.type == Evict || event.type == Bind || event.type == Finish)
      seen.emplace_back(event.type, toSeconds(event.time));
  }
  CHECK(seen == decltype(seen){{Event::Type::Evict, 90}, {Event::Type::Bind, 100}, {Event::Type::Finish, 160}});
}

TEST_CASE("a quiet stretch of a year is skipped") {
  Run run(worldOf(small("nodes: [{name: n, size: {cpu: 1}}]\njobs: [{name: a, at: 365d, requests: {cpu: 1}}]")));
  CHECK(run.finish().cycles().size() < 10);
  CHECK(run.events().back().time > std::chrono::days(365));
}

TEST_CASE("the outcomes of luck are all found, and each can be run again") {
  Scenario scenario = readScenario(contentsOf("tests/fixtures/luck.yaml"), "");
  OutcomeSearch search(buildWorld(scenario), {});
  CHECK(search.finish().complete());
  REQUIRE(search.outcomes().size() == 2);
  for (const Outcome& outcome : search.outcomes()) {
    scenario.seed = static_cast<std::int64_t>(outcome.luck.seed);
    scenario.ties = outcome.luck.scriptText();
    Run run(buildWorld(scenario));
    CHECK(fatesOf(run.finish()) == outcome.fates);
    CHECK(jsonOf(run, true).contains("luck/equal-scores"));
  }
}

TEST_CASE("a search that cannot try every tie says that it is partial") {
  OutcomeSearch search(worldOf(small("nodes: [{name: n, count: 9, size: {cpu: 1}}]\n"
                                     "jobs: [{name: a, pods: 9, requests: {cpu: 1}}]")),
                       {}, 60);
  CHECK_FALSE(search.finish().complete());
  CHECK(search.outcomes().size() == 1);
}

TEST_CASE("what is not modelled is reported beside the result") {
  const auto world = worldOf(small(R"(
manifests:
  - {apiVersion: topology.volcano.sh/v1alpha1, kind: HyperNode, metadata: {name: rack}}
  - {apiVersion: v1, kind: Pod, metadata: {name: x}, spec: {schedulerName: volcano, resourceClaims: [{name: c}]}})",
                                   "{actions: allocate, tiers: [{plugins: [{name: deviceshare}, {name: numa-aware}, "
                                   "{name: tdm}, {name: usage}, {name: extender}]}]}"));
  for (const std::string field : {"kind", "spec.resourceClaims", "plugin deviceshare", "plugin numa-aware",
                                  "plugin tdm", "plugin usage", "plugin extender"}) {
    CAPTURE(field);
    const auto note = std::ranges::find(world->notes, field, &Note::field);
    REQUIRE(note != world->notes.end());
    CHECK(note->kind == "not-modelled");
  }
}

}  // namespace fairground::test
