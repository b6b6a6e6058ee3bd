#include "core/analysis/compare/compare.h"

#include <format>

#include "core/analysis/why/hurdles.h"
#include "core/analysis/why/why.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

// Each bind and eviction, under its pod and how many like it came before.
using Decided = std::map<std::tuple<Event::Type, std::string, int>, const Event*>;

Decided decisionsOf(const Run& run) {
  Decided decided;
  std::map<std::pair<Event::Type, PodId>, int> repeats;
  for (const Event& event : run.events()) {
    if (event.type == Event::Type::Bind || event.type == Event::Type::Evict)
      decided[{event.type, run.world().podKey(event.pod), repeats[{event.type, event.pod}]++}] = &event;
  }
  return decided;
}

struct Difference {
  std::size_t side = 0;
  const Event* event = nullptr;
  const Event* counterpart = nullptr;
};

std::string_view nodeOf(const Run& run, const Event& event) {
  return event.node != none ? std::string_view(run.world().nodes[event.node]) : "";
}

// Schedulers take a cycle or two to get going, which is no difference in what they decide. With `placesToo`, another
// node is one.
std::optional<Difference> firstDifference(std::array<Run*, 2> runs, bool placesToo) {
  constexpr Time slack = std::chrono::seconds(2);
  const std::array decided{decisionsOf(*runs[0]), decisionsOf(*runs[1])};
  std::optional<Difference> first;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& [key, event] : decided[side]) {
      const auto found = decided[1 - side].find(key);
      const Event* other = found != decided[1 - side].end() ? found->second : nullptr;
      const bool moved =
          other != nullptr && placesToo && nodeOf(*runs[side], *event) != nodeOf(*runs[1 - side], *other);
      if (other != nullptr && other->time <= event->time + slack && !moved) continue;
      if (!first || event->time < first->event->time || (side == first->side && event < first->event))
        first = {side, event, other};
    }
  }
  return first;
}

std::string tell(const Run& run, const Event& event) {
  const bool binds = event.type == Event::Type::Bind;
  return std::format("{} {} {} {} at {}", binds ? "binds" : "evicts", run.world().pods[event.pod].name,
                     binds ? "to" : "from", nodeOf(run, event), formatClock(event.time));
}

void addWhy(Section& section, Answer answer, bool steppable) {
  for (Line& line : answer.summary) {
    if (!steppable) line.at.reset();
    section.lines.push_back(std::move(line));
  }
}

void explain(std::array<Run*, 2> runs, const Difference& difference, const std::array<std::string, 2>& names,
             std::vector<Section>& sections) {
  const std::size_t side = difference.side;
  const Scene doer(*runs[side], difference.event->time);
  addWhy(sections.emplace_back(Section{.title = "Why, under " + names[side]}), whyPod(doer, difference.event->pod),
         side == 1);

  Section& other = sections.emplace_back(Section{.title = "And under " + names[1 - side]});
  const Event* counterpart = difference.counterpart;
  if (counterpart != nullptr && counterpart->time <= doer.time + std::chrono::seconds(2))
    return addWhy(other, whyPod(Scene(*runs[1 - side], counterpart->time), counterpart->pod), side == 0);
  // The job that gains there, and does not here.
  JobId gainer = difference.event->job;
  for (const Eviction& eviction : evictionsIn(doer)) {
    if (eviction.event.pod == difference.event->pod && eviction.forJob != none) gainer = eviction.forJob;
  }
  const Scene scene(*runs[1 - side], doer.time + std::chrono::seconds(2));
  if (const JobId job = scene.world.jobId(doer.world.jobKey(gainer)); job != none)
    addWhy(other, whyJob(scene, job), side == 0);
}

std::string percent(std::optional<double> part) { return part ? formatNumber(*part * 100, 1) + "%" : "-"; }
std::string span(std::optional<Time> time) {
  return time ? formatDuration(std::chrono::round<std::chrono::seconds>(*time)) : "-";
}

Section figuresOf(const Comparison& comparison) {
  Section section{.title = std::format("Up to {}", formatClock(comparison.metrics[0].horizon)),
                  .table = {{"", comparison.names[0], comparison.names[1]}}};
  const auto row = [&](std::string name, const auto& cell) {
    section.table.push_back({std::move(name), cell(comparison.metrics[0]), cell(comparison.metrics[1])});
  };
  row("Median wait", [](const Metrics& run) { return span(run.medianWait); });
  row("90th percentile", [](const Metrics& run) { return span(run.p90Wait); });
  row("Longest wait", [](const Metrics& run) { return span(run.longestWait); });
  row("Jobs never started", [](const Metrics& run) { return std::to_string(run.neverStarted); });
  row("Use of " + resourceLabel(comparison.metrics[0].resource),
      [](const Metrics& run) { return percent(run.utilisation); });
  row("Evictions", [](const Metrics& run) { return std::to_string(run.evictions); });
  row("GPU-hours lost", [](const Metrics& run) { return formatNumber(run.lostGpuHours, 3); });
  row("Fairness", [](const Metrics& run) { return percent(run.fairness); });
  return section;
}

// Under another scheduler a queue goes by its path.
Section sharesOf(const Comparison& comparison) {
  std::map<std::string, std::array<std::string, 2>> rows;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Metrics::QueueShare& share : comparison.metrics[side].queues) {
      const std::string name =
          share.queue.starts_with("root.") ? share.queue.substr(share.queue.rfind('.') + 1) : share.queue;
      if (share.entitled > 0)
        rows[rows[name][side].empty() ? name : share.queue][side] = percent(share.received / share.entitled);
    }
  }
  Section section{.title = "What each queue got of its entitlement",
                  .table = {{"Queue", comparison.names[0], comparison.names[1]}}};
  for (const auto& [queue, cells] : rows)
    section.table.push_back({queue, cells[0].empty() ? "-" : cells[0], cells[1].empty() ? "-" : cells[1]});
  return section;
}

// Those that differ come first.
Section fatesOf(const Comparison& comparison) {
  constexpr std::size_t mostRows = 40;
  std::map<std::string, std::array<std::string, 2>> rows;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& [job, phase, standing, wait] : comparison.metrics[side].jobs) {
      Names parts;
      if (phase == JobPhase::Failed || phase == JobPhase::Rejected || phase == JobPhase::Deleted)
        parts.push_back(lowerCase(nameOf(phase)));
      for (const auto& [count, what] : {std::pair{standing.running, "running"},
                                        {standing.finished, "finished"},
                                        {standing.waiting, "waiting"},
                                        {standing.evictions, "evicted"}}) {
        if (count > 0) parts.push_back(std::format("{} {}", count, what));
      }
      if (wait > std::chrono::seconds(2)) parts.push_back("after " + span(wait));
      rows[job.starts_with("default/") ? job.substr(job.find('/') + 1) : job][side] = join(parts, ", ");
    }
  }
  std::vector<Names> table;
  for (const auto& [job, cells] : rows)
    table.push_back({job, cells[0].empty() ? "-" : cells[0], cells[1].empty() ? "-" : cells[1]});
  std::ranges::stable_partition(table, [](const Names& row) { return row[1] != row[2]; });
  Section section{.title = "Each job", .table = {{"Job", comparison.names[0], comparison.names[1]}}};
  std::ranges::move(table | std::views::take(mostRows), std::back_inserter(section.table));
  if (table.size() > mostRows)
    section.lines.push_back({.text = std::format("And {} more, which the JSON has.", table.size() - mostRows)});
  return section;
}

}  // namespace

Comparison compare(const Side& first, const Side& second, std::optional<Time> until) {
  const RunOptions options{.until = until ? *until : std::max(horizonOf(first.world), horizonOf(second.world)),
                           .seekable = true};
  Run one(first.world, options);
  Run other(second.world, options);
  const std::array runs{&one.finish(), &other.finish()};
  const std::string resource = mainResourceOf(*first.world);
  Comparison comparison{.names = {first.name, second.name},
                        .metrics = {metricsOf(one, resource), metricsOf(other, resource)}};
  Answer& answer = comparison.answer;
  answer.title = std::format("{} against {}", first.name, second.name);
  const std::optional<Difference> earliest = firstDifference(runs, true);
  if (!earliest)
    answer.summary.push_back(
        {.text = "Both bind and evict the same pods, on the same nodes, at the same times.", .verdict = Verdict::Pass});
  const auto report = [&](const Difference& difference, std::string_view lead) {
    const std::size_t side = difference.side;
    answer.summary.push_back(
        {.text = std::format(
             "{}: {} {}, and {} {}.", lead, comparison.names[side], tell(*runs[side], *difference.event),
             comparison.names[1 - side],
             difference.counterpart != nullptr ? tell(*runs[1 - side], *difference.counterpart) : "never does")});
  };
  if (earliest) {
    comparison.partsAt = earliest->event->time;
    report(*earliest, "The first decision that differs");
    // Another node seldom matters as much as whether a pod runs at all.
    const std::optional<Difference> weighty = firstDifference(runs, false);
    if (weighty && weighty->event != earliest->event) report(*weighty, "The first that differs in more than its node");
    explain(runs, weighty.value_or(*earliest), comparison.names, answer.sections);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    if (!runs[side]->crash().empty())
      answer.summary.push_back(
          {.text = std::format("Under {}, the scheduler crashes: {}.", comparison.names[side], runs[side]->crash()),
           .verdict = Verdict::Defect});
  }
  if (earliest && one.ties() + other.ties() > 0)
    answer.summary.push_back({.text = "The real scheduler breaks some ties here at random.", .verdict = Verdict::Luck});
  for (Section section : {figuresOf(comparison), sharesOf(comparison), fatesOf(comparison)})
    answer.sections.push_back(std::move(section));
  std::erase_if(answer.sections,
                [](const Section& section) { return section.lines.empty() && section.table.size() < 2; });
  return comparison;
}

}  // namespace fairground
