#include <format>
#include <set>

#include "core/analysis/standing.h"
#include "core/io/answers/render.h"
#include "core/io/report.h"
#include "core/journal/sentence.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

class TextReport {
 public:
  TextReport(const Report& report, const Writer& write)
      : report_(report), run_(report.run), world_(run_.world()), write_(write) {}

  void writeAll() const {
    const Scenario& scenario = *world_.scenario;
    const Scheduler& scheduler = schedulerNamed(scenario.scheduler);
    if (!scenario.title.empty()) line(scenario.title);
    line(std::format("{} {}{}", scheduler.title(), scheduler.version(),
                     scenario.variants.empty() ? "" : ", with the variant " + join(scenario.variants, " and ")));
    if (report_.steps) {
      for (std::size_t cycle = 0; cycle < run_.cycles().size(); ++cycle) writeSteps(cycle);
    } else {
      writeEvents();
    }
    line("\n" + describeEnding(run_));
    const std::vector<Standing> standings = standingsOf(run_);
    writeJobs(standings);
    writeRejections();
    writeObstacles(standings);
    if (report_.statuses) writeStatuses();
    writeLuck();
    if (!world_.notes.empty()) line("");
    for (const Note& note : world_.notes) line(describeNote(note));
    writeExpectations();
  }

 private:
  static constexpr std::size_t mostJobs = 5;  // to explain unasked

  void line(std::string_view text) const { write_(printable(text) + "\n"); }

  void writeStep(const Step& step, std::string_view indent) const {
    line(std::string(indent) + sentenceOf(world_, step.headline));
    for (const Fact& reason : step.reasons) writeReason(reason, indent);
  }

  void writeReason(const Fact& reason, std::string_view indent) const {
    line(std::format("{}    {}{}", indent, markOf(reason.rule->verdict), sentenceOf(world_, reason)));
  }

  void writeSteps(std::size_t cycle) const {
    line(std::format("\nCycle {} at {}", run_.cycles()[cycle].number, formatClock(run_.cycles()[cycle].time)));
    const Journal journal = run_.detail(cycle).journal;
    for (const Step& step : journal.steps)
      writeStep(step, step.action < 0 || step.kind == StepKind::Action ? "  " : "    ");
  }

  // Events of one job that differ only in pod and node share a line.
  void writeEvents() const {
    const auto& events = run_.events();
    if (!events.empty()) line("");
    for (std::size_t first = 0, next = 0; first < events.size(); first = next) {
      const Event& event = events[first];
      std::vector<PodId> pods;
      std::vector<NodeId> nodes;
      const auto alike = [&](const Event& other) {
        return std::tie(other.cycle, other.type, other.job, other.queue, other.action);
      };
      for (; next < events.size() && alike(events[next]) == alike(event); ++next) {
        if (events[next].pod != none) pods.push_back(events[next].pod);
        if (events[next].node != none) nodes.push_back(events[next].node);
      }
      std::ranges::sort(nodes);
      nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
      if (event.type == Event::Type::CountdownEnd) continue;
      std::string text = !pods.empty()       ? namesOfPods(world_, pods)
                         : event.job != none ? world_.jobs[event.job].name
                                             : world_.queues[event.queue];
      if (nodes.size() > 3) {
        text += " on " + counted(std::ssize(nodes), "node");
      } else if (!nodes.empty()) {
        text += " on " + join(nodes | std::views::transform([&](NodeId node) { return world_.nodes[node]; }), ", ");
      }
      if (event.type == Event::Type::Accept) text += " into " + world_.queues[event.queue];
      if (!event.action.empty()) text += std::format(" ({})", event.action);
      // std::format would look for wide characters in each of these.
      const auto gap = [](std::string_view word) {
        return std::string(9 - std::min<std::size_t>(word.size(), 9), ' ');
      };
      const std::string clock = formatClock(event.time);
      const std::string_view type = nameOf(event.type);
      line(gap(clock).append(clock).append("  ").append(type).append(gap(type)).append(" ").append(text));
    }
  }

  void writeJobs(const std::vector<Standing>& standings) const {
    std::vector<Names> rows{{"JOB", "QUEUE", "PHASE", "RUNNING", "WAITING", "FINISHED", "EVICTIONS"}};
    for (JobId id = 0; id < world_.jobs.size(); ++id) {
      const JobState& job = run_.cluster().jobs[id];
      if (job.group == nullptr) continue;
      const Standing& pods = standings[id];
      rows.push_back({world_.jobKey(id), job.queue != none ? world_.queues[job.queue] : job.group->spec->queue,
                      std::string(nameOf(job.phase)), std::to_string(pods.running), std::to_string(pods.waiting),
                      std::to_string(pods.finished), std::to_string(pods.evictions)});
    }
    if (rows.size() == 1) return;
    line("");
    for (const std::string& row : alignedLines(rows)) line(row);
  }

  void writeRejections() const {
    std::set<JobId> told;
    for (const Event& event : run_.events()) {
      if (event.type != Event::Type::Reject || told.size() >= mostJobs || !told.insert(event.job).second) continue;
      const Journal journal = run_.detail(run_.cycleAt(event.time)).journal;
      const auto rejection = std::ranges::find_if(journal.steps, [&](const Step& step) {
        return step.kind == StepKind::Refuse && step.headline.about.job == event.job;
      });
      line("");
      writeStep(*rejection, "");
    }
  }

  void writeObstacles(const std::vector<Standing>& standings) const {
    std::vector<JobId> waiting;
    for (JobId job = 0; job < standings.size(); ++job) {
      if (standings[job].waiting > 0) waiting.push_back(job);
    }
    // Only a cycle that leads nowhere tells why things stay as they are.
    if (waiting.empty() || report_.steps || run_.cycles().empty()) return;
    if (run_.cycles().back().decided && run_.ending() != Ending::Settled) return;
    const Journal journal = run_.detail(run_.cycles().size() - 1).journal;
    for (const JobId job : waiting | std::views::take(mostJobs)) {
      line(std::format("\nWhy {} waits:", world_.jobs[job].name));
      for (const Obstacle& obstacle : obstaclesOf(journal, job, run_.cluster().jobs[job].queue)) {
        const Step& step = journal.steps[obstacle.step];
        line(std::format("  {}: {}", stageOf(journal, step), sentenceOf(world_, *obstacle.fact)));
        if (obstacle.fact != &step.headline) continue;
        for (const Fact& reason : step.reasons) {
          if (reason.rule->verdict != Verdict::Pass) writeReason(reason, "");
        }
      }
    }
    if (waiting.size() > mostJobs)
      line(std::format("\n{} more jobs wait. --steps shows every step.", waiting.size() - mostJobs));
  }

  void writeStatuses() const {
    const Statuses& statuses = run_.statuses();
    line("\nWhat kubectl would show:");
    for (const auto& [job, message] : statuses.jobs)
      line(std::format("  PodGroup {}, condition {}: {}", world_.jobKey(job), message.reason, message.text));
    for (const auto& [job, texts] : statuses.events) {
      for (const std::string& text : texts) line(std::format("  PodGroup {}, event: {}", world_.jobKey(job), text));
    }
    for (const auto& [pod, message] : statuses.pods)
      line(std::format("  Pod {}, condition {}: {}", world_.podKey(pod), message.reason, message.text));
  }

  void writeLuck() const {
    const OutcomeSearch* search = report_.outcomes;
    if (search == nullptr) {
      if (run_.ties() > 0)
        line("\nThe real scheduler would break some ties here at random. --outcomes shows whether that matters.");
      return;
    }
    const auto& outcomes = search->outcomes();
    line(std::format(
        "\n{} in {}. {}", counted(std::ssize(outcomes), "outcome"), counted(search->runs(), "run"),
        search->complete() ? "Every tie-break was tried." : "The list may be partial: not every tie-break was tried."));
    for (std::size_t i = 0; outcomes.size() > 1 && i < outcomes.size(); ++i) {
      const Luck& luck = outcomes[i].luck;
      line(std::format("  {}. {}{}", i + 1,
                       luck.script.empty() ? std::format("--seed {}", luck.seed) : "--ties " + luck.scriptText(),
                       outcomes[i].ending == Ending::Crash ? " (the scheduler crashes)" : ""));
      for (const Fate& fate : search->differences(outcomes[i])) line("       " + describe(world_, fate));
    }
  }

  void writeExpectations() const {
    const auto& results = report_.expectations;
    if (results.empty()) return;
    line("");
    int met = 0;
    int unchecked = 0;
    for (const ExpectationResult& result : results) {
      const Place& place = result.expectation->place;
      if (!result.failures.empty())
        line(std::format("{}:{}: expectation failed: {}", place.file, place.line, join(result.failures, "; ")));
      met += static_cast<int>(result.checked && result.failures.empty());
      unchecked += static_cast<int>(!result.checked);
    }
    line(std::format("{} of {} met{}.", met, counted(std::ssize(results), "expectation"),
                     unchecked > 0 ? std::format("; the run stopped before {}", unchecked) : ""));
  }

  const Report& report_;
  Run& run_;
  const World& world_;
  const Writer& write_;
};

}  // namespace

bool Report::failed() const {
  return std::ranges::any_of(expectations, [](const ExpectationResult& result) { return !result.failures.empty(); });
}

void writeText(const Report& report, const Writer& write) { TextReport(report, write).writeAll(); }

std::string describeEnding(const Run& run) {
  if (run.cycles().empty()) return "The input was read, and no cycle was run.";
  const std::string last = formatClock(run.cycles().back().time);
  std::string loop;
  if (const auto& found = run.loop(); found && found->evictions > 0) {
    loop = std::format("An eviction loop starts at {}: {} every {}{}", formatClock(found->from),
                       counted(found->evictions, "eviction"), formatDuration(found->period),
                       found->endless ? ", for ever." : ", until something else changes. ");
  }
  switch (run.ending()) {
    case Ending::Crash: return std::format("The real scheduler crashes at {}: {}.", last, run.crash());
    case Ending::Loop: return loop;
    case Ending::Settled:
      return loop + (run.stalledOnLuck() ? std::format("Nothing changes after {}, in {} further draws of the ties.",
                                                       last, Simulation::mostRetries)
                                         : std::format("Nothing more can change after {}.", last));
    case Ending::TooLong: return loop + std::format("Stopped at {}, at the limit on the length of a run.", last);
    case Ending::Limit:
      return std::format("{}{}Stopped at {}, as asked.", loop, loop.ends_with('.') ? " " : "",
                         formatClock(run.lastMoment()));
    case Ending::Unfinished: break;
  }
  return loop + std::format("Worked out up to {}.", last);
}

std::string describeNote(const Note& note) {
  return std::format("{}: {}, {}: {}", note.kind == "not-modelled" ? "not modelled" : note.kind, note.object,
                     note.field, note.message);
}

}  // namespace fairground
