// Reads a case with real runs, and says of each whether some way of breaking ties makes the engine give exactly its
// binds and evictions, at the same times. It goes a cycle at a time, trying seeds, and starts again at a dead end.
#include <format>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "core/io/input.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/simulation.h"

namespace fairground {
namespace {

using Json = nlohmann::json;
using Decided = std::multiset<std::string>;

class Retracer {
 public:
  Retracer(const World& world, Time until, const Json& real) : world_(world), simulation_(world), until_(until) {
    for (const Json& event : real) {
      crashes_ = crashes_ || event["type"] == "crash";
      if (event["type"] == "crash") continue;
      const Time time(std::llround(event["time"].get<double>() * 1000));
      real_[time].insert(std::format("{} {} {}", event["type"].get<std::string>(), event["pod"].get<std::string>(),
                                     event["node"].get<std::string>()));
    }
  }

  // Empty if it can be retraced; otherwise, the furthest that it got.
  std::string problem() {
    constexpr int mostCycles = 150'000;
    while (cyclesRun_ < mostCycles) {
      anyTies_ = false;
      if (attempt()) return "";
      if (!anyTies_) break;
    }
    return problem_;
  }

 private:
  bool attempt() {
    SimState state(world_);
    auto next = real_.begin();
    while (state.nextCycle <= until_) {
      const Time now = state.nextCycle;
      if (next != real_.end() && next->first < now) break;
      const bool due = next != real_.end() && next->first == now;
      const std::optional<bool> crashed = runCycle(state, due ? (next++)->second : Decided{});
      if (!crashed) return false;
      if (*crashed) return (crashes_ && next == real_.end()) || fail(now, "we crash");
    }
    if (next != real_.end()) return fail(next->first, "we lack " + join(next->second, ", "));
    return !crashes_ || fail(until_, "we do not crash");
  }

  // Whether it crashes, if some seed gives these decisions.
  std::optional<bool> runCycle(SimState& state, const Decided& wanted) {
    constexpr int mostSeeds = 3000;
    for (int tries = 0; tries < mostSeeds; ++tries) {
      SimState trial = state;
      Chooser chooser({.seed = static_cast<std::uint64_t>(cyclesRun_++)});
      Journal journal;
      std::vector<Event> events;
      const bool crashed = !simulation_.runCycle(trial, journal, chooser, events).crash.empty();
      anyTies_ = anyTies_ || chooser.ties() > 0;
      Decided ours;
      for (const Event& event : events) {
        if (event.type != Event::Type::Bind && event.type != Event::Type::Evict) continue;
        ours.insert(std::format("{} {} {}", nameOf(event.type), world_.podKey(event.pod), world_.nodes[event.node]));
      }
      // What the real core decides in the instant of its panic may never come out.
      if (ours == wanted || (crashed && crashes_ && std::ranges::includes(ours, wanted))) {
        state = std::move(trial);
        return crashed;
      }
      if (tries == 0) fail(state.nextCycle, std::format("we {}; real: {}", join(ours, ", "), join(wanted, ", ")));
      if (chooser.ties() == 0) break;
    }
    return std::nullopt;
  }

  bool fail(Time when, const std::string& what) {
    if (when > furthest_) problem_ = std::format("at {}, {}", formatClock(furthest_ = when), what);
    return false;
  }

  const World& world_;
  Simulation simulation_;
  Time until_;
  std::map<Time, Decided> real_;
  bool crashes_ = false;
  bool anyTies_ = false;
  int cyclesRun_ = 0;
  Time furthest_{-1};
  std::string problem_;
};

}  // namespace
}  // namespace fairground

int main() {
  using namespace fairground;
  try {
    const Json request = Json::parse(std::cin);
    const auto world = buildWorld(readScenario(request["input"].dump(), "input"));
    Json problems = Json::array();
    for (const Json& run : request["runs"])
      problems.push_back(Retracer(*world, std::chrono::seconds(request["until"].get<int>()), run).problem());
    std::cout << problems << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
