#include "core/io/answers/replies.h"

#include <cmath>
#include <format>

#include "core/analysis/why/why.h"
#include "core/io/answers/render.h"
#include "core/io/export/export.h"
#include "core/io/report.h"
#include "core/io/scenario_writer.h"
#include "core/model/text.h"
#include "core/yaml/yaml_writer.h"

namespace fairground {
namespace {

std::optional<double> inSeconds(std::optional<Time> time) {
  return time.transform([](Time span) { return toSeconds(span); });
}
Tree numberOrNull(std::optional<double> number) { return number ? treeOf(*number) : Tree{}; }

Tree metricsTree(const std::string& name, const Metrics& metrics) {
  Tree side;
  side.set("name", Tree::ofText(name));
  side.set("resource", Tree::ofText(metrics.resource));
  side.set("horizon", treeOf(toSeconds(metrics.horizon)));
  for (const auto& [figure, value] : figuresIn(metrics)) side.set(figure, numberOrNull(value));
  Tree& jobs = side.set("jobs", {.kind = Tree::Kind::List});
  for (const auto& [job, phase, standing, wait] : metrics.jobs) {
    Tree& entry = jobs.push({});
    entry.set("job", Tree::ofText(job));
    entry.set("phase", Tree::ofText(nameOf(phase)));
    entry.set("wait", numberOrNull(inSeconds(wait)));
    for (const auto& [key, count] : {std::pair{"running", standing.running},
                                     {"waiting", standing.waiting},
                                     {"finished", standing.finished},
                                     {"evictions", standing.evictions}})
      entry.set(key, Tree::ofInteger(count));
  }
  Tree& queues = side.set("queues", {.kind = Tree::Kind::List});
  for (const Metrics::QueueShare& share : metrics.queues) {
    Tree& entry = queues.push({});
    entry.set("queue", Tree::ofText(share.queue));
    entry.set("fairness", share.entitled > 0 ? treeOf(share.received / share.entitled) : Tree{});
    Tree& use = entry.set("use", {.kind = Tree::Kind::List});
    for (const double amount : share.use) use.push(treeOf(amount / static_cast<double>(unitOf(metrics.resource))));
  }
  return side;
}

// Each queue's use over time in both runs, one above the other.
Section timelineOf(const Comparison& comparison) {
  constexpr std::string_view levels = " .:-=+*#";
  constexpr std::size_t mostQueues = 12;
  const Metrics& first = comparison.metrics[0];
  Section section{
      .title = std::format("Use of {} from 00:00 to {}", resourceLabel(first.resource), formatClock(first.horizon)),
      .verbatim = true};
  const double most = std::max({first.capacity, comparison.metrics[1].capacity, 1.0});
  std::vector<Names> rows;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Metrics::QueueShare& share : comparison.metrics[side].queues | std::views::take(mostQueues)) {
      std::string bars = "|";
      for (const double use : share.use)
        bars += levels[static_cast<std::size_t>(std::ceil(std::clamp(use / most, 0.0, 1.0) * (levels.size() - 1)))];
      rows.push_back({share.queue, comparison.names[side], bars + "|"});
    }
  }
  std::ranges::stable_sort(rows, {}, [](const Names& row) { return row[0].substr(row[0].rfind('.') + 1); });
  for (std::string& row : alignedLines(rows)) section.lines.push_back({.text = std::move(row)});
  return section;
}

}  // namespace

std::string Reply::written(std::string_view format) const {
  if (format != "json") return format == "markdown" ? toMarkdown(answer) : toText(answer);
  Tree tree = treeOf(answer);
  for (const Tree& member : data.children) tree.set(member.key, member);
  return toJson(tree);
}

std::string describeSearch(const FixSearch& search) {
  const std::optional<Time> anyway = search.startsAnyway();
  const std::string tried = counted(search.tried(), "change");
  if (!search.fixes().empty())
    return std::format("Ran {}. Under each of these, it starts{} and stays running.", tried,
                       anyway ? " before " + formatClock(*anyway) : "");
  if (anyway)
    return std::format("Unchanged, its last pod starts at {}.{}", formatClock(*anyway),
                       search.tried() > 0 ? std::format(" None of {} starts it sooner.", tried) : "");
  return std::format("Ran {}, and none lets all its pods run and stay running.", tried);
}

std::string describeEffect(const Fix& fix) {
  const std::string rest = fix.leftWaiting > 0 ? std::format(", with {} above its gang minimum left waiting",
                                                             counted(fix.leftWaiting, "pod"))
                                               : "";
  return std::format(
      "It starts by {}{}. {}", formatClock(fix.startsAt), rest,
      fix.costs.empty() ? "No other job ends up with less." : std::format("The cost: {}.", join(fix.costs, "; ")));
}

void addFixes(const FixSearch& search, const World& world, Reply& reply) {
  reply.answer.sections.push_back({.title = "Fixes", .lines = {{.text = describeSearch(search)}}});
  Tree& fixes = reply.data.set("fixes", {.kind = Tree::Kind::List});
  for (const Fix& fix : search.fixes()) {
    Tree& entry = fixes.push({});
    const std::string yaml = exportChange(world, *fix.world);
    entry.set("edits", treeOf(fix.edits));
    entry.set("addsCapacity", Tree::ofFlag(fix.kind == Remedy::Kind::Capacity));
    entry.set("startsAt", treeOf(toSeconds(fix.startsAt)));
    entry.set("leftWaiting", Tree::ofInteger(fix.leftWaiting));
    entry.set("costs", treeOf(fix.costs));
    entry.set("yaml", Tree::ofText(yaml));
    reply.answer.sections.push_back({.title = std::format("Fix {}: {}", fixes.children.size(), join(fix.edits, "; ")),
                                     .lines = {{.text = describeEffect(fix), .verdict = Verdict::Pass}},
                                     .yaml = yaml});
  }
}

Reply replyTo(const WhyQuestion& question, const std::shared_ptr<const World>& world) {
  const Subject subject = subjectNamed(*world, question.name);
  Run run(world, {.until = question.at, .seekable = true});
  const Scene scene(run.finish(), question.at.value_or(never));
  Reply reply{.answer = why(scene, subject)};
  if (!question.fix) return reply;
  if (const JobId job = jobToFix(scene, subject); job != none) {
    addFixes(FixSearch(scene, job).finish(), *world, reply);
  } else {
    reply.answer.sections.push_back(
        {.title = "Fixes", .lines = {{.text = "Nothing of it waits, so there is nothing to fix."}}});
    reply.data.set("fixes", {.kind = Tree::Kind::List});
  }
  return reply;
}

std::vector<Figure> figuresIn(const Metrics& metrics) {
  return {{"medianWait", inSeconds(metrics.medianWait)},
          {"p90Wait", inSeconds(metrics.p90Wait)},
          {"longestWait", inSeconds(metrics.longestWait)},
          {"neverStarted", metrics.neverStarted},
          {"utilisation", metrics.utilisation},
          {"evictions", metrics.evictions},
          {"lostGpuHours", metrics.lostGpuHours},
          {"fairness", metrics.fairness}};
}

Reply replyOf(const Comparison& comparison) {
  Reply reply{.answer = comparison.answer};
  if (Section timeline = timelineOf(comparison); !timeline.lines.empty())
    reply.answer.sections.push_back(std::move(timeline));
  reply.data.set("partsAt", numberOrNull(inSeconds(comparison.partsAt)));
  Tree& sides = reply.data.set("sides", {.kind = Tree::Kind::List});
  for (std::size_t side = 0; side < 2; ++side)
    sides.push(metricsTree(comparison.names[side], comparison.metrics[side]));
  return reply;
}

Reply replyOf(const Check& check) {
  Reply reply{.answer = {.title = "What could go wrong", .summary = {check.verdict()}}};
  reply.data.set("tried", Tree::ofInteger(static_cast<std::int64_t>(check.tried())));
  Tree& findings = reply.data.set("findings", {.kind = Tree::Kind::List});
  for (const Finding& finding : check.findings()) {
    Tree jobs;
    jobs.set("jobs", scenarioTree(finding.scenario)["jobs"]);
    Section section{
        .title = titleOf(finding.fault), .lines = linesOf(finding), .yaml = toYaml(jobs, YamlStyle::Compact)};
    reply.answer.sections.push_back(std::move(section));
    Tree& entry = findings.push({});
    entry.set("promise", Tree::ofText(finding.fault.promise->id));
    entry.set("cause", Tree::ofText(finding.fault.cause));
    entry.set("text", Tree::ofText(finding.fault.text));
    entry.set("seed", Tree::ofInteger(static_cast<std::int64_t>(finding.seed)));
    entry.set("workloads", Tree::ofInteger(finding.workloads));
    entry.set("scenario", Tree::ofText(writeScenario(finding.scenario)));
  }
  reply.answer.sections.push_back({.title = "What this covered", .lines = check.coverage()});
  return reply;
}

}  // namespace fairground
