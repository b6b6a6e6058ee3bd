// Properties of every run, on seeded random scenarios. Each also checks that its situation arose often enough to count.

#include <algorithm>
#include <random>

#include "core/volcano/session.h"
#include "core/volcano/statement.h"
#include "tests/unit/random_scenario.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

constexpr std::uint64_t seeds = 150;

// YuniKorn waits longer before it preempts.
Time horizonFor(std::string_view scheduler) { return std::chrono::seconds(scheduler == "volcano" ? 40 : 120); }

void forEachRun(const auto& check, std::uint64_t count = seeds, std::string_view scheduler = "volcano") {
  for (std::uint64_t seed = 1; seed <= count; ++seed) {
    CAPTURE(seed);
    Run run(buildWorld(switchedTo(schedulerNamed(scheduler), *buildWorld(randomScenario(seed)))),
            {.until = horizonFor(scheduler), .seekable = true});
    check(run);
  }
}

// Runs the test case once for each.
std::string_view eachScheduler() {
  std::string_view name;
  SUBCASE("volcano") { name = "volcano"; }
  SUBCASE("yunikorn") { name = "yunikorn"; }
  return name;
}

// Calls `check` just after each cycle for its events of one type, and returns how many there were.
int forEachEvent(Event::Type type, std::string_view scheduler, const auto& check) {
  int count = 0;
  forEachRun(
      [&](Run& run) {
        std::size_t seen = 0;
        for (bool more = true; more;) {
          more = run.advance();
          for (; seen < run.events().size(); ++seen) {
            if (run.events()[seen].type != type) continue;
            check(run.world(), run.cluster(), run.events()[seen]);
            ++count;
          }
        }
      },
      seeds, scheduler);
  return count;
}

}  // namespace

TEST_CASE("no bind over-commits a node") {
  const int binds = forEachEvent(Event::Type::Bind, eachScheduler(),
                                 [](const World& world, const Cluster& cluster, const Event& bind) {
                                   Amounts used;
                                   for (PodId id = 0; id < cluster.pods.size(); ++id) {
                                     if (cluster.pods[id].onNode() && cluster.pods[id].node == bind.node)
                                       used += world.pods[id].kind->request;
                                   }
                                   for (const ResourceId resource : used.named())
                                     REQUIRE(used[resource] <= cluster.nodes[bind.node]->size[resource]);
                                 });
  CHECK(binds > 1000);
}

TEST_CASE("no gang is bound below its minimum") {
  int gangBinds = 0;
  forEachRun([&](Run& run) {
    run.finish();
    for (std::size_t cycle = 0; cycle < run.cycles().size(); ++cycle) {
      const auto events = run.eventsOf(cycle);
      if (std::ranges::count(events, Event::Type::Bind, &Event::type) == 0) continue;
      const Cluster opened = run.detail(cycle).opened;
      for (const Event& bind : events) {
        if (bind.type != Event::Type::Bind) continue;
        const auto counts = [&](PodId id) {
          const PodState& pod = opened.pods[id];
          const bool bestEffort = run.world().pods[id].kind->request.positive().without(podSlots).empty();
          const bool boundNow = std::ranges::any_of(
              events, [&](const Event& event) { return event.type == Event::Type::Bind && event.pod == id; });
          return pod.phase == PodPhase::Succeeded ||
                 (pod.live() && !pod.terminating && (pod.onNode() || bestEffort || boundNow));
        };
        const int minimum = opened.jobs[bind.job].group->spec->minMember;
        REQUIRE(std::ranges::count_if(run.world().jobs[bind.job].pods(), counts) >= minimum);
        gangBinds += static_cast<int>(minimum > 1);
      }
    }
  });
  CHECK(gangBinds > 500);
}

TEST_CASE("no pod of a job that is not preemptable is evicted") {
  const int evictions =
      forEachEvent(Event::Type::Evict, "volcano", [](const World& world, const Cluster&, const Event& evict) {
        REQUIRE(world.jobs[evict.job].controller->preemptable == true);
      });
  CHECK(evictions > 100);
}

// Kubernetes' view of the nodes is left out: real Volcano forgets a restored victim there, and so do we.
TEST_CASE("a discarded statement leaves no trace in tasks, jobs, nodes or the plugins' books") {
  using volcano::Status;
  int undone = 0;
  forEachRun([&](Run& run) {
    Cluster cluster = run.finish().detail(run.cycles().size() / 2).opened;
    Journal journal;
    Chooser chooser;
    volcano::Session session(run.world());
    session.open(cluster, journal, chooser);
    const auto books = [&] {
      std::vector<double> numbers;
      const auto note = [&](const Amounts& amounts) {
        for (ResourceId id = 0; id < run.world().resources.size(); ++id) numbers.push_back(amounts[id]);
      };
      const auto notePlain = [&](auto... values) { (numbers.push_back(static_cast<double>(values)), ...); };
      for (const volcano::NodeRecord& node : session.nodes) {
        for (const Amounts* amounts : {&node.used, &node.idle, &node.futureIdle}) note(*amounts);
        notePlain(node.tasks.size());
      }
      for (const JobId id : session.jobList) {
        const volcano::JobRecord& job = session.jobs[id];
        note(job.allocated);
        notePlain(job.tally.promised(), job.tally.usable(), job.tally.pendingBestEffort);
        for (const volcano::Task& task : session.tasksOf(job)) {
          notePlain(task.now.status, task.now.node,
                    session.tiers.allow(volcano::Hook::Allocatable, job.queue, task.request()));
        }
        for (const JobId other : session.jobList) {
          notePlain(session.tiers.jobBefore(id, other),
                    session.tiers.queueBefore(job.queue, session.jobs[other].queue));
        }
      }
      return numbers;
    };
    const auto before = books();
    volcano::Statement statement(session);
    for (volcano::Task& task : session.tasks) {
      if (task.job == none) continue;
      const NodeId node = session.nodeList[task.id % session.nodeList.size()];
      if (task.now.status == Status::Running && task.id % 3 != 0) statement.evict(task);
      if (task.now.status == Status::Pending && task.id % 3 == 0) statement.allocate(task, node);
      if (task.now.status == Status::Pending && task.id % 3 == 1) statement.pipeline(task, node, true);
    }
    undone += static_cast<int>(books() != before);
    statement.discard();
    REQUIRE(books() == before);
    REQUIRE(session.decisions.events.empty());
  });
  CHECK(undone > 100);
}

TEST_CASE("seeking to a cycle, in any order and with every step written, equals running to it") {
  forEachRun(
      [](Run& run) {
        std::vector<Cluster> passed;
        for (bool more = true; more;) {
          more = run.advance();
          if (passed.size() < run.cycles().size()) passed.push_back(run.cluster());
        }
        std::mt19937_64 random(passed.size());
        for (std::size_t visit = 0; visit < passed.size(); ++visit) {
          const std::size_t cycle = random() % passed.size();
          const Cluster sought = run.detail(cycle).after;
          REQUIRE(sought.pods == passed[cycle].pods);
          REQUIRE(sought.jobs == passed[cycle].jobs);
        }
      },
      seeds / 3, eachScheduler());
}

TEST_CASE("seeking is exact in a run so long that its checkpoints share pods and are thinned out") {
  std::string text = "fairground: 1\npolicy: capacity\nnodes: [{name: n, size: {cpu: 99}}]\njobs:\n";
  for (int i = 0; i < 4500; ++i)
    text += std::format("- {{name: j{}, at: {}s, requests: {{cpu: 1}}, duration: 160s}}\n", i, i * 4);
  Run run(worldOf(text), {.seekable = true});
  std::map<std::size_t, Cluster, std::greater<>> passed;
  while (run.advance()) {
    if (run.cycles().size() % 997 == 0) passed[run.cycles().size() - 1] = run.cluster();
  }
  REQUIRE(run.cycles().size() > 4 * 4096);
  for (const auto& [cycle, cluster] : passed) {
    const auto sought = run.sharedDetail(cycle);
    REQUIRE(sought->after.pods == cluster.pods);
    REQUIRE(sought->after.jobs == cluster.jobs);
    REQUIRE(run.sharedDetail(cycle) == sought);
  }
}

TEST_CASE("the order of the input does not matter, and nor does writing it out and reading it back") {
  forEachRun(
      [](Run& run) {
        Scenario shuffled = *run.world().scenario;
        std::mt19937_64 random(shuffled.jobs.size());
        std::ranges::shuffle(shuffled.jobs, random);
        std::ranges::shuffle(shuffled.queues, random);
        std::ranges::reverse(shuffled.nodes);
        Run other(worldOf(writeScenario(shuffled)), {.until = run.lastMoment()});
        REQUIRE(jsonOf(run.finish()) == jsonOf(other.finish()));
      },
      seeds / 3, eachScheduler());
}

}  // namespace fairground::test
