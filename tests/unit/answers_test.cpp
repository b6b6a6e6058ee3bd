// Why, fixes, compare and check.

#include "core/analysis/why/why.h"
#include "core/io/answers/render.h"
#include "core/io/answers/replies.h"
#include "core/io/settings.h"
#include "core/model/text.h"
#include "tests/unit/random_scenario.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr std::uint64_t reasonSeeds = 50;  // each takes many times longer
#else
constexpr std::uint64_t reasonSeeds = 1000;
#endif

constexpr const char* twoTeams = R"(fairground: 1
policy: capacity
nodes: [{name: gpu, count: 2, size: {cpu: 32, gpu: 5}}]
queues: [{name: a, deserved: {gpu: 5}}, {name: b, deserved: {gpu: 5}}]
)";

std::string lendingTo(const std::string& borrower) {
  return twoTeams + std::string("jobs:\n  - {name: train, queue: a, pods: 10, min: 1, requests: {gpu: 1}") + borrower +
         "}\n  - {name: eval, queue: b, at: 10s, pods: 5, requests: {gpu: 1}}\n";
}

void checkSays(const std::string& text, const std::string& pattern) {
  CHECK_MESSAGE(std::regex_search(text, std::regex(pattern)), pattern << " is not in:\n" << text);
}

std::string whyOf(const std::string& input, const WhyQuestion& question) {
  return replyTo(question, worldOf(input)).written("text");
}

// From the fix's own text, as a user would run it.
void checkWorks(const Fix& fix, const std::string& key) {
  Run run(worldOf(writeScenario(*fix.world->scenario)), {.until = fix.startsAt + std::chrono::minutes(10)});
  const JobId job = run.world().jobId(key);
  int started = 0;
  for (const Event& event : run.finish().events()) {
    if (event.job != job) continue;
    started += static_cast<int>(event.type == Event::Type::Bind);
    if (event.type == Event::Type::Evict) CHECK(event.time < fix.startsAt);
  }
  CHECK(started > 0);
  if (run.cluster().jobs[job].phase != JobPhase::Deleted) CHECK(standingsOf(run)[job].waiting == fix.leftWaiting);
}

// Calls `check` with the end of each run, under each scheduler, and returns the sum of what it returns.
std::uint64_t sumOverRuns(std::uint64_t seeds,
                          const std::function<std::size_t(const Scene&, const std::vector<JobId>&)>& check) {
  std::string_view scheduler;
  SUBCASE("volcano") { scheduler = "volcano"; }
  SUBCASE("yunikorn") { scheduler = "yunikorn"; }
  std::uint64_t sum = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    Run run(switched(*buildWorld(randomScenario(seed)), scheduler), {.seekable = true});
    const Scene scene(run.finish(), never);
    std::vector<JobId> waiting = scene.cluster().liveJobs;
    std::erase_if(waiting, [&](JobId job) { return scene.standings[job].waiting == 0; });
    if (!waiting.empty()) sum += check(scene, waiting);
  }
  return sum;
}

std::size_t checkFixesOfFirst(const Scene& scene, const std::vector<JobId>& waiting) {
  FixSearch search(scene, waiting.front());
  for (const Fix& fix : search.finish().fixes()) {
    CAPTURE(join(fix.edits, "; "));
    checkWorks(fix, scene.world.jobKey(waiting.front()));
  }
  return search.fixes().size();
}

}  // namespace

TEST_CASE("every waiting job has a specific reason") {
  CHECK(sumOverRuns(reasonSeeds, [](const Scene& scene, const std::vector<JobId>& waiting) {
          for (const JobId job : waiting) {
            const Line reason = firstObstacleOf(scene, job);
            CHECK_MESSAGE(!reason.rule.empty(), scene.world.jobs[job].name << ": " << reason.text);
          }
          CHECK(toText(whyJob(scene, waiting.back())).contains(firstObstacleOf(scene, waiting.back()).text));
          return waiting.size();
        }) > reasonSeeds);
}

TEST_CASE("every fix that is offered works") { CHECK(sumOverRuns(8, checkFixesOfFirst) > 4); }

// It takes minutes: fairground-tests --no-skip --test-case='*thousand*'
TEST_CASE("every fix that is offered works in a thousand scenarios" * doctest::skip()) {
  const std::uint64_t fixes = sumOverRuns(1000, checkFixesOfFirst);
  MESSAGE(fixes << " fixes");
  CHECK(fixes > 1000);
}

TEST_CASE("a starved job is told who holds its room and what protects them, and is offered the small fix first") {
  const std::string text = whyOf(lendingTo(", preemptable: false"), {.name = "eval", .fix = true});
  checkSays(text, "^eval-worker-0 fits no node.* b holds 0 GPU and deserves 5; a holds 10 GPU and deserves 5");
  checkSays(text, "In reclaim: .*protected \\(preemptable: false\\)");
  checkSays(text, "What kubectl would show\n  PodGroup");
  checkSays(
      text,
      R"(Fix 1: Let the pods of train be evicted\n.*train runs 5 pods fewer[^]*preemptable: "true"[^]*Fix \d: Add 1 node)");
}

TEST_CASE("an evicted pod is told for whom, by which rule, and why not its neighbours") {
  Run run(worldOf(lendingTo("")));
  const Event& eviction = *std::ranges::find(run.finish().events(), Event::Type::Evict, &Event::type);
  const std::string text = whyOf(lendingTo(""), {.name = run.world().pods[eviction.pod].name});
  checkSays(text, "^At 00:11, reclaim evicted train-.* for eval: .*capacity: a holds \\d+ GPU, above its deserved 5");
  checkSays(text, "^.*\n.*gpu-0 and gpu-1 would each do");
  const auto fewer = withSettings(worldOf(lendingTo("")), {"jobs.eval.pods=2"});
  checkSays(replyTo({.name = run.world().pods[eviction.pod].name}, fewer).written("text"), "could have gone too");
}

TEST_CASE("a queue's share is worked out round by round, and promises that cannot be kept are named") {
  const std::string weights = R"(fairground: 1
policy: proportion
nodes: [{name: node, size: {cpu: 12}}]
queues: [{name: a, weight: 1}, {name: b, weight: 2}]
jobs: [{name: many, queue: a, pods: 12, min: 1, requests: {cpu: 1}}, {name: few, queue: b, pods: 2, requests: {cpu: 1}}]
)";
  checkSays(whyOf(weights, {.name = "a"}),
            "Round 1: weight 1 of 3 offers it 4 of the 12 CPU left[^]*Round 2: weight 1 of 1 offers it 6 [^]*it "
            "deserves 10 CPU");
  checkSays(whyOf(weights, {.name = "b"}), "Its jobs ask for only 2 CPU");
  const auto greedy = withSettings(worldOf(lendingTo("")), {"queues.a.deserved.gpu=9"});
  checkSays(replyTo({.name = "a"}, greedy).written("text"), "14 GPU deserved in all, and the cluster has only 10 GPU");
}

TEST_CASE("a comparison finds the first decision that differs, and measures both runs") {
  const auto fair = worldOf(lendingTo(""));
  const Side starved{.name = "starved", .world = withSettings(fair, {"jobs.train.preemptable=false"})};
  const Comparison comparison = compare({.name = "fair", .world = fair}, starved, std::chrono::seconds(480));
  CHECK(comparison.partsAt == std::chrono::seconds(11));
  CHECK(comparison.metrics[0].evictions == 5);
  CHECK(comparison.metrics[0].lostGpuHours == doctest::Approx(5 * 10.0 / 3600).epsilon(0.005));
  CHECK(comparison.metrics[1].evictions == 0);
  CHECK(comparison.metrics[1].neverStarted == 1);
  CHECK(comparison.metrics[0].fairness > 0.9);
  CHECK(comparison.metrics[1].fairness < 0.6);
  checkSays(toText(comparison.answer), "preemptable: false");
  CHECK_FALSE(compare(starved, starved).partsAt);
}

TEST_CASE("check finds the starvation by pods that may not be evicted, unless they may not borrow") {
  const auto starvationIn = [](const Check& check) {
    const auto found = std::ranges::find(check.findings(), "non-preemptable pods that borrow",
                                         [](const Finding& one) { return one.fault.cause; });
    return found != check.findings().end() ? &*found : nullptr;
  };
  const auto world = worldOf(twoTeams);
  Check check(*world, {.last = 200});
  const Finding* finding = starvationIn(check.finish());
  REQUIRE(finding != nullptr);
  CHECK(finding->scenario.jobs.size() <= 3);
  for (const Finding& each : check.findings()) {
    const auto again = faultsOf(readScenario(writeScenario(each.scenario), ""));
    CHECK(std::ranges::any_of(again, [&](const Fault& fault) { return fault.sameAs(each.fault); }));
  }
  CHECK(starvationIn(Check(*world, {.first = finding->seed, .last = finding->seed}).finish()) != nullptr);
  CHECK(starvationIn(Check(*withSettings(world, {"variant=only-preemptable-borrow"}), {.last = 200}).finish()) ==
        nullptr);
}

TEST_CASE("users' text stays text in an answer") {
  const Answer answer{.title = "<b>",
                      .summary = {{.text = "[a](b)\x1b[2J"}},
                      .sections = {{.title = "t", .lines = {{.text = "```"}}, .table = {{"a|b"}}, .verbatim = true}}};
  CHECK(toMarkdown(answer).starts_with("### \\<b\\>\n\n- \\[a\\](b)"));
  CHECK(toMarkdown(answer).contains("| a\\|b |"));
  CHECK(toMarkdown(answer).ends_with("````text\n```\n````\n"));
  CHECK_FALSE(toText(answer).contains('\x1b'));
}

}  // namespace fairground::test
