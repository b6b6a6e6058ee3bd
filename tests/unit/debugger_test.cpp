#include "ui/debugger.h"

#include <nlohmann/json.hpp>

#include "core/io/perfetto.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

using FilterKind = StepFilter::Kind;

std::vector<FoundStep> stepsMeeting(Run& run, const StepFilter& filter, StepPlace from = {}) {
  StepSearch search({filter}, from, 100'000);
  while (search.advance(run)) {
  }
  return search.found();
}

}  // namespace

TEST_CASE("a search finds each eviction of the gallery in its cycle, and no other") {
  int evictions = 0;
  for (const auto& file : std::filesystem::directory_iterator(FAIRGROUND_ROOT "/scenarios")) {
    CAPTURE(file.path());
    Run run(worldOf(contentsOf(file.path())), {.seekable = true});
    std::map<PodId, std::vector<std::size_t>> cycles;
    for (const Event& event : run.finish().events()) {
      if (event.type == Event::Type::Evict) cycles[event.pod].push_back(run.cycleAt(event.time));
    }
    for (PodId pod = 0; pod < run.world().pods.size(); ++pod) {
      std::vector<std::size_t> found;
      for (const FoundStep& step : stepsMeeting(run, {.kind = FilterKind::Eviction, .name = run.world().podKey(pod)}))
        found.push_back(step.place.cycle);
      CHECK(found == cycles[pod]);
      evictions += static_cast<int>(found.size());
    }
  }
  CHECK(evictions > 20);
}

TEST_CASE("a queue passes its share at the step that binds the pod too many, under either scheduler") {
  const auto volcano = worldOf(contentsOf("scenarios/lesson-03-reclaim.yaml"));
  for (const auto& world : {volcano, switched(*volcano, "yunikorn")}) {
    Run run(world, {.seekable = true});
    const auto found = stepsMeeting(run.finish(), {.kind = FilterKind::PassesShare});
    REQUIRE(found.size() == 1);
    const auto [cycle, step] = found.front().place;
    const auto heldAfter = [&](std::size_t index) {
      int pods = 0;
      const Frame frame = frameAt(*world, run.detail(cycle), index);
      for (const PodRun& held : frame.queues[world->queueId("vision")].runs)
        pods += held.look == PodLook::Running ? held.count : 0;
      return pods;
    };
    CHECK(heldAfter(step - 1) == 5);
    CHECK(heldAfter(step) == 6);
    CHECK(stepsMeeting(run, {.kind = FilterKind::PassesShare, .name = "vision"}).size() == 1);
    CHECK(stepsMeeting(run, {.kind = FilterKind::PassesShare, .name = "speech"}).empty());
    CHECK(stepsMeeting(run, {.kind = FilterKind::PassesShare}, {.cycle = cycle + 1}).empty());
  }
}

TEST_CASE("playing stops at the plugin that refuses, whatever the stride") {
  for (const ui::Stride stride : {ui::Stride::Decision, ui::Stride::Action, ui::Stride::Cycle}) {
    ui::Workbench bench(contentsOf("scenarios/lesson-08-enqueue.yaml"));
    while (bench.work(std::chrono::seconds(1))) {
    }
    ui::Debugger debugger(bench);
    debugger.breakpoints = {{.kind = FilterKind::Refusal, .name = "overcommit"},
                            {.kind = FilterKind::Refusal, .name = "pdb"}};
    while (!bench.player().atEnd() && !debugger.atBreakpoint()) debugger.play(stride);
    CHECK(debugger.atBreakpoint());
    CHECK(bench.player().step().headline.rule->id == "enqueue/refused");
    CHECK(bench.player().time() == std::chrono::seconds(10));
  }
}

TEST_CASE("a trace has each stay of a pod, the use of its queue, and slices that nest") {
  Run run(worldOf(contentsOf("scenarios/lesson-03-reclaim.yaml")), {.seekable = true});
  std::string text;
  writePerfetto(run.finish(), [&](std::string_view piece) { text += piece; });
  const nlohmann::json trace = nlohmann::json::parse(text);
  std::map<std::string, int> slices;
  std::map<int, int> lastUse;
  std::vector<std::int64_t> openUntil;
  for (const auto& event : trace["traceEvents"]) {
    if (event["ph"] == "C") lastUse[event["pid"]] = event["args"]["used"];
    if (event["ph"] != "X") continue;
    ++slices[event["name"]];
    const std::int64_t from = event["ts"];
    const std::int64_t to = from + event["dur"].get<std::int64_t>();
    if (event["name"] == "evicted by reclaim") CHECK(to - from == 30'000'000);
    if (event["pid"] != 1) continue;
    std::erase_if(openUntil, [&](std::int64_t end) { return end <= from; });
    CHECK((openUntil.empty() || to <= openUntil.back()));
    openUntil.push_back(to);
  }
  CHECK(slices["on gpu"] == 9);
  CHECK(slices["evicted by reclaim"] == 1);
  CHECK(std::ranges::is_permutation(lastUse | std::views::values, std::array{7, 1}));
}

}  // namespace fairground::test
