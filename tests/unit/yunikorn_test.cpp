// What the recordings of the real core do not reach: the scenario's own terms, messages, and switching schedulers.

#include <format>
#include <set>

#include "core/analysis/outcomes.h"
#include "core/analysis/standing.h"
#include "tests/unit/random_scenario.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

std::string underYuniKorn(std::string_view rest, std::string_view policy = "guarantees") {
  return std::format("fairground: 1\npolicy: {}\n{}", policy, rest);
}

std::string refusalOf(const std::string& text) {
  try {
    worldOf(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

bool hasNote(const World& world, std::string_view field) {
  return std::ranges::count(world.notes, field, &Note::field) > 0;
}

}  // namespace

TEST_CASE("a queues.yaml and the scenario's own queues work together, and are written back whole") {
  const std::string text = contentsOf("tests/fixtures/yunikorn.yaml");
  checkExpectationsHold(text);
  CHECK(journalOf(writeScenario(readScenario(text, ""))) == journalOf(text));
}

TEST_CASE("a bare queues.yaml picks YuniKorn, and a mistake in it is named with its line") {
  CHECK(readScenario("partitions: [{name: default, queues: [{name: root}]}]", "").scheduler == "yunikorn");
  const std::string queue = "partitions:\n- name: default\n  queues:\n  - name: root\n    queues:\n    - name: a\n";
  CHECK(refusalOf(queue + "      maxApplications: 1").starts_with("in.yaml:7: "));
  CHECK(refusalOf(queue + "      maxApplications: 1").contains("\"maxapplications\""));
  CHECK(
      refusalOf(queue + "      resources: {max: {vcore: 1.5}}").starts_with("in.yaml:7: YuniKorn cannot read \"1.5\""));
  CHECK(refusalOf(queue + "      resources: {max: {vcore: 1}, guaranteed: {vcore: 2}}")
            .contains("2 CPU, is above its max, 1 CPU"));
  CHECK(hasNote(*worldOf(queue + "      resources: {max: {cpu: 1}}"), "cpu"));
  CHECK(hasNote(*worldOf(queue + "      properties: {preemption.dealy: 5s}"), "preemption.dealy"));
  const std::string space =
      "---\nkind: Namespace\nmetadata: {name: a, annotations: {yunikorn.apache.org/parentqueue: b}}";
  CHECK(hasNote(*worldOf(queue + space), "yunikorn.apache.org/parentqueue"));
}

TEST_CASE("a reload that YuniKorn refuses leaves the old configuration") {
  checkExpectationsHold(underYuniKorn(R"(
nodes: [{name: n, size: {cpu: 8}}]
queues: [{name: a, deserved: {cpu: 2}, capability: {cpu: 4}}, {name: a, at: 5s, capability: {cpu: 1}}]
jobs: [{name: j, at: 10s, queue: a, pods: 8, min: 1, requests: {cpu: 1}}]
expect: [{job: j, running: 4}])"));
}

TEST_CASE("a job that no rule places is rejected, with each rule's answer") {
  checkExpectationsHold(underYuniKorn(R"(
nodes: [{name: n, size: {cpu: 8}}]
queues: [{name: batch}]
jobs: [{name: j, queue: bacth, requests: {cpu: 1}}]
expect:
  - {at: 0s, job: j, says: "root.bacth, which does not exist"}
  - {job: j, phase: Rejected, running: 0, waiting: 0, finished: 0})"));
}

TEST_CASE("a job's minimum becomes placeholders, which time out as its style says, or go when it is deleted") {
  const auto text = [](std::string_view more, std::string_view expected) {
    return underYuniKorn(std::format(R"(
nodes: [{{name: n, size: {{cpu: 3}}}}]
jobs:
  - {{name: gang, pods: 4, requests: {{cpu: 1}}, {}}}
  - {{name: small, at: 10s, requests: {{cpu: 1}}}}
expect:
  - {{at: 59s, running: 0}}
  - {})",
                                     more, expected));
  };
  const std::string parameters =
      "annotations: {yunikorn.apache.org/schedulingPolicyParameters: placeholderTimeoutInSeconds=60";
  checkExpectationsHold(text(parameters + "}", "{at: 60s, job: gang, running: 3}"));
  checkExpectationsHold(
      text(parameters + " gangSchedulingStyle=Hard}", "{job: gang, phase: Failed}\n  - {job: small, running: 1}"));
  checkExpectationsHold(text("deleteAt: 60s", "{at: 60s, job: small, running: 1}"));
}

TEST_CASE("filters that depend on other pods apply") {
  checkExpectationsHold(underYuniKorn(R"(
nodes: [{name: n, count: 2, size: {cpu: 8}}]
jobs:
  - {name: web, pods: 3, min: 1, spec: {containers: [{ports: [{hostPort: 80}]}]}}
  - name: apart
    pods: 3
    min: 1
    labels: {app: apart}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: apart}}}
expect: [{job: web, running: 2, says: free ports}, {job: apart, running: 2}])"));
}

TEST_CASE("the pods of a node that leaves start again elsewhere") {
  checkExpectationsHold(underYuniKorn(R"(
nodes: [{name: a, size: {cpu: 4}}, {name: a, at: 10s, removed: true}, {name: b, at: 5s, size: {cpu: 3}}]
jobs: [{name: j, pods: 4, requests: {cpu: 1}}]
expect: [{at: 9s, job: j, running: 4}, {job: j, running: 3, waiting: 1}])"));
}

// With any limit in the configuration, the engine tries every application of a backlog rather than one of each shape.
TEST_CASE("a limit on a user who has no jobs changes nothing for a backlog") {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    const auto journalWith = [&](std::string_view limits) {
      return journalOf(std::format(R"(fairground: 1
seed: {}
scheduler: yunikorn
policy: |
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: "*"
      queues:
      - name: a
        resources: {{max: {{vcore: 9}}}}
        limits: [{}]
      - name: b
        properties: {{application.sort.policy: fair}}
nodes: [{{name: n, count: 3, size: {{cpu: 6}}}}]
{})",
                                   seed % 3, limits, randomBacklog(seed)));
    };
    CHECK(journalWith("") == journalWith("{users: [idle], maxapplications: 1}"));
  }
}

TEST_CASE("where the real core panics, the run says so and stops") {
  Run run(worldOf(underYuniKorn(R"(
nodes: [{name: n, size: {cpu: 8}}]
queues:
  - {name: top, capability: {cpu: 8}}
  - {name: leaf, parent: top, capability: {cpu: 8}, properties: {quota.preemption.delay: 10s}}
  - {name: top, at: 5s, capability: {cpu: 4}}
  - {name: leaf, at: 5s, capability: {cpu: 4}}
jobs: [{name: j, queue: leaf, pods: 8, min: 1, requests: {cpu: 1}}])",
                                "quota-preemption")));
  CHECK(run.finish().ending() == Ending::Crash);
  CHECK(run.cycles().back().time == std::chrono::seconds(35));
  CHECK(run.detail(run.cycles().size() - 1).journal.steps.back().headline.rule->id == "quota/crash");
}

TEST_CASE("a switch to YuniKorn keeps what has a counterpart, lists the rest, and can be switched back") {
  const auto original = worldOf(contentsOf("tests/fixtures/every-field.yaml"));
  const auto there = switched(*original, "yunikorn");
  for (const char* field : {"weight", "guarantee", "state", "the plugin drf", "the action preempt",
                            "the variant stop-at-first-unfit-pod"}) {
    CAPTURE(field);
    CHECK(hasNote(*there, field));
  }
  Run run(there, {.until = std::chrono::seconds(20)});
  CHECK(standingsOf(run.finish())[there->jobId("train")].running == 11);
  CHECK(there->queues[run.cluster().jobs[there->jobId("train")].queue] == "root.lab.vision");
  const auto back = switched(*there, "volcano");
  CHECK(back->scenario->policies.front() == original->scenario->policies.front());
  CHECK((back->scenario->queues == original->scenario->queues && back->scenario->jobs == original->scenario->jobs));
}

TEST_CASE("a switch to Volcano restates a queues.yaml and applications, and a switch back runs as before") {
  const auto original = worldOf(contentsOf("tests/fixtures/yunikorn.yaml"));
  const auto there = switched(*original, "volcano");
  for (const char* field : {"placementrules", "user and group limits", "maxApplications"}) {
    CAPTURE(field);
    CHECK(hasNote(*there, field));
  }
  Run run(there);
  const auto standings = standingsOf(run.finish());
  CHECK(standings[there->jobId("train")].running == 5);
  CHECK(standings[there->jobId("site")].running == 2);
  CHECK(standings[there->jobId("spark-1")].running == 1);
  const auto fatesIn = [](const std::shared_ptr<const World>& world) {
    Run again(world);
    std::set<std::string> fates;
    for (const Fate& fate : fatesOf(again.finish())) fates.insert(describe(*world, fate));
    return fates;
  };
  CHECK(fatesIn(switched(*there, "yunikorn")) == fatesIn(original));
}

}  // namespace fairground::test
