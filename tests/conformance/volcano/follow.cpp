// fairground-follow: steers the engine along runs of the real scheduler.
//
// Reads {"input", "cycles", "runs"} on standard input. Prints for each run either {"status"}, what kubectl would show
// at its end, or {"problem"}.

#include <algorithm>
#include <format>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "core/io/input.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/run.h"
#include "tests/conformance/volcano/steered_chooser.h"

namespace fairground::conformance {
namespace {

using nlohmann::json;

constexpr int mostAttempts = 6000;
constexpr int attemptsPerClimb = 300;

// Decisions and trial placements, each as a sorted list of lines.
struct Record {
  Names decisions;
  Names trials;

  void tidy() {
    // A cycle that crashes writes no statuses.
    const auto isStatus = [](const std::string& line) {
      return !line.starts_with("bind") && !line.starts_with("evict") && line != "crash";
    };
    if (std::ranges::count(decisions, "crash") > 0) std::erase_if(decisions, isStatus);
    std::ranges::sort(decisions);
    std::ranges::sort(trials);
    trials.erase(std::ranges::unique(trials).begin(), trials.end());
  }
};

Names without(const Names& lines, const Names& others) {
  Names left;
  std::ranges::set_difference(lines, others, std::back_inserter(left));
  return left;
}

std::size_t distance(const Names& left, const Names& right) {
  return without(left, right).size() + without(right, left).size();
}

struct Attempt {
  SimState state;
  Deviations deviations;
  std::vector<std::uint32_t> openDraws;
  std::vector<Event> events;
  std::vector<StatusMessage> messages;
  Record record;
  std::size_t error = 0;
};

class Follower {
 public:
  Follower(const World& world, Simulation& simulation, const json& events)
      : world_(world), simulation_(simulation), events_(events), state_(world) {
    for (PodId pod = 0; pod < world.pods.size(); ++pod) podIds_[world.podKey(pod)] = pod;
  }

  json follow(int cycles) {
    Time quietUntil{};
    for (int cycle = 1; cycle <= cycles; ++cycle) {
      readCycle(cycle);
      const Time now = (cycle - 1) * simulation_.period();
      const auto changes = [](const std::string& line) { return !line.starts_with("pipeline"); };
      if (quietUntil > now && std::ranges::any_of(real_.decisions, changes)) {
        return {{"problem", std::format("cycle {} would be skipped, but has {}", cycle, join(real_.decisions, ", "))}};
      }
      state_.nextCycle = now;
      state_.retries = std::min(state_.retries, 1);
      Attempt best = search();
      if (best.record.decisions != real_.decisions) {
        return {{"problem", std::format("cycle {} lacks [{}] and adds [{}]", cycle,
                                        join(without(real_.decisions, best.record.decisions), ", "),
                                        join(without(best.record.decisions, real_.decisions), ", "))}};
      }
      if (std::ranges::count(real_.decisions, "crash") > 0) return {{"status", json::object()}};
      state_ = std::move(best.state);
      quietUntil = std::max(quietUntil, state_.nextCycle);
      statuses_.update(std::move(best.messages), best.events);
    }
    return {{"status", status()}};
  }

 private:
  void readCycle(int cycle) {
    real_ = {};
    hints_ = {};
    for (const json& event : events_) {
      if (event["cycle"] != cycle) continue;
      const auto field = [&](const char* name) { return event.value(name, std::string()); };
      const std::string type = field("type");
      if (type == "create") {
        uids_[podIds_.at(field("pod"))] = std::stoull(field("value"), nullptr, 16);
      } else if (type == "try" || type == "ballot") {
        readHint(event);
      } else if (type == "crash") {
        real_.decisions.push_back(type);
      } else {
        real_.decisions.push_back(line(type, field("job") + field("pod"), field("node") + field("value")));
      }
    }
    real_.tidy();
  }

  void readHint(const json& event) {
    const std::string node = event["node"];
    const Hints::Claim claim(event["action"], podIds_.at(event["pod"]));
    std::vector<NodeId>& visited = hints_.nodes[claim];
    // A placement that follows a ballot on its node is the same visit.
    if (visited.empty() || visited.back() != world_.nodeId(node)) visited.push_back(world_.nodeId(node));
    if (event["type"] == "try") {
      real_.trials.push_back(line(claim.first, event["pod"].get<std::string>(), node));
      return;
    }
    auto& ballot = hints_.ballots[claim].emplace_back();
    for (const json& pod : event["pods"]) ballot.push_back(podIds_.at(pod));
  }

  static std::string line(std::string_view type, std::string_view subject, std::string_view detail) {
    return std::format("{} {} {}", type, subject, detail);
  }

  // Starts from the hints, and then changes one open draw at a time, keeping whatever is no further from the real run.
  Attempt search() {
    Attempt best = attempt({});
    Attempt current = best;
    for (int tried = 1; tried < mostAttempts && best.error > 0 && !current.openDraws.empty(); ++tried) {
      // The same decisions by other trials can leave other messages, but are not worth a long search.
      if (best.record.decisions == real_.decisions && tried > attemptsPerClimb / 10) break;
      const bool restarts = tried % attemptsPerClimb == 0;
      Deviations deviations = restarts ? Deviations() : current.deviations;
      do {
        const std::uint32_t draw = current.openDraws[random_() % current.openDraws.size()];
        if (random_() % 4 == 0) deviations.erase(deviations.upper_bound(draw), deviations.end());
        deviations[draw] = random_();
      } while (random_() % 3 == 0);
      Attempt next = attempt(std::move(deviations));
      const auto rank = [&](const Attempt& of) { return std::pair(of.record.decisions != real_.decisions, of.error); };
      if (rank(next) < rank(best)) best = next;
      if (restarts || next.error <= current.error) current = std::move(next);
    }
    return best;
  }

  Attempt attempt(Deviations deviations) {
    Attempt made{.state = state_, .deviations = std::move(deviations)};
    Journal journal(Detail::Steps);
    SteeredChooser chooser(hints_, uids_, made.deviations, journal);
    Cluster opened;
    const CycleReport report = simulation_.runCycle(made.state, journal, chooser, made.events, &opened);
    made.record.decisions = decisionsOf(made.events, opened, made.state.cluster);
    if (!report.crash.empty()) made.record.decisions.emplace_back("crash");
    for (const Step& step : journal.steps) {
      if (step.kind != StepKind::Place && step.kind != StepKind::Pipeline) continue;
      const Subjects& about = step.headline.about;
      made.record.trials.push_back(line(journal.actions[static_cast<std::size_t>(step.action)],
                                        world_.podKey(about.pod), world_.nodes[about.node]));
    }
    made.record.tidy();
    made.error = distance(made.record.decisions, real_.decisions) + distance(made.record.trials, real_.trials);
    made.openDraws = chooser.openDraws();
    made.messages = std::move(journal.messages);
    return made;
  }

  Names decisionsOf(std::span<const Event> events, const Cluster& before, const Cluster& after) const {
    Names lines;
    for (const Event& event : events) {
      using enum Event::Type;
      if (event.type == Enqueue) lines.push_back(line("enqueue", world_.jobKey(event.job), ""));
      if (event.type == Bind || event.type == Evict || event.type == Pipeline) {
        lines.push_back(line(nameOf(event.type), world_.podKey(event.pod), world_.nodes[event.node]));
      }
    }
    for (JobId job = 0; job < after.jobs.size(); ++job) {
      const JobPhase phase = after.jobs[job].phase;
      if (phase != before.jobs[job].phase) lines.push_back(line("phase", world_.jobKey(job), nameOf(phase)));
    }
    for (PodId pod = 0; pod < after.pods.size(); ++pod) {
      const NodeId node = after.pods[pod].nominated;
      if (node != none && node != before.pods[pod].nominated) {
        lines.push_back(line("nominate", world_.podKey(pod), world_.nodes[node]));
      }
    }
    return lines;
  }

  json status() {
    const auto messageOf = [](const std::map<Id, StatusMessage>& messages, Id id) {
      const auto found = messages.find(id);
      return found == messages.end() ? "" : found->second.reason + ": " + found->second.text;
    };
    json fields = json::object();
    for (PodId id = 0; id < world_.pods.size(); ++id) {
      const PodState& pod = state_.cluster.pods[id];
      if (pod.phase == PodPhase::Absent) continue;
      const std::string name = "pod " + world_.podKey(id);
      fields[name + " phase"] = pod.terminating ? "Terminating" : nameOf(pod.phase);
      fields[name + " message"] = messageOf(statuses_.pods, id);
    }
    for (JobId id = 0; id < world_.jobs.size(); ++id) {
      if (!state_.cluster.jobs[id].active()) continue;
      const std::string name = "job " + world_.jobKey(id);
      fields[name + " phase"] = nameOf(state_.cluster.jobs[id].phase);
      fields[name + " events"] = join(statuses_.events[id], "\n");
      fields[name + " message"] = messageOf(statuses_.jobs, id);
    }
    return fields;
  }

  const World& world_;
  Simulation& simulation_;
  const json& events_;
  std::map<std::string, PodId> podIds_;
  SimState state_;
  Statuses statuses_;
  std::map<PodId, std::uint64_t> uids_;
  Record real_;
  Hints hints_;
  std::mt19937_64 random_;
};

json followAll(const json& request) {
  Input input;
  input.add(request["input"].dump(), "case");
  const auto world = buildWorld(input.finish({}));
  Simulation simulation(*world);
  json answers = json::array();
  for (const json& events : request["runs"]) {
    answers.push_back(Follower(*world, simulation, events).follow(request["cycles"]));
  }
  return answers;
}

}  // namespace
}  // namespace fairground::conformance

int main() {
  try {
    std::ios::sync_with_stdio(false);
    std::cout << fairground::conformance::followAll(nlohmann::json::parse(std::cin)) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
