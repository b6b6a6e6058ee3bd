#include "core/analysis/check/check.h"

#include <format>

#include "core/analysis/why/why.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"

namespace fairground {
namespace {

std::optional<Fault> faultLike(const Fault& wanted, const Scenario& scenario) {
  for (Fault& fault : faultsOf(scenario)) {
    if (fault.sameAs(wanted)) return std::move(fault);
  }
  return std::nullopt;
}

// Numbers the jobs that are left, unless their names decided something.
void renumber(Finding& finding) {
  Scenario scenario = finding.scenario;
  for (int number = 0; Job & job : scenario.jobs) job.name = std::format("job-{}", ++number);
  if (auto fault = faultLike(finding.fault, scenario))
    std::tie(finding.fault, finding.scenario) = std::pair(std::move(*fault), std::move(scenario));
}

void describe(Finding& finding) {
  finding.scenario.title = titleOf(finding.fault);
  finding.scenario.about = finding.fault.text;
  if (finding.fault.job.empty()) return;
  Run run(buildWorld(finding.scenario));
  finding.why = whyJob(Scene(run.finish(), never), run.world().jobId(finding.fault.job)).summary;
  for (Line& line : finding.why) line.at.reset();
}

}  // namespace

std::string titleOf(const Fault& fault) { return std::format("{} ({})", fault.promise->broken, fault.cause); }

void Check::shrinkOnce() {
  Finding& finding = shrinking_.back();
  for (Scenario& candidate : Workloads::simpler(finding.scenario)) {
    if (auto fault = faultLike(finding.fault, candidate)) {
      finding.fault = std::move(*fault);
      finding.scenario = std::move(candidate);
      return;
    }
  }
  renumber(finding);
  describe(finding);
  const auto promiseOf = [](const Finding& one) { return one.fault.promise; };
  findings_.insert(std::ranges::upper_bound(findings_, promiseOf(finding), {}, promiseOf), std::move(finding));
  shrinking_.pop_back();
}

bool Check::advance() {
  if (!shrinking_.empty()) {
    shrinkOnce();
    return true;
  }
  if (tried() == seeds_.size()) return false;
  const Scenario scenario = workloads_.make(next_);
  for (Fault& fault : faultsOf(scenario)) {
    if (!looksFor(*fault.promise)) continue;
    const auto known =
        std::ranges::find_if(findings_, [&](const Finding& finding) { return finding.fault.sameAs(fault); });
    if (known != findings_.end()) ++known->workloads;
    if (known == findings_.end())
      shrinking_.push_back({.fault = std::move(fault), .seed = next_, .workloads = 1, .scenario = scenario});
  }
  ++next_;
  return true;
}

Check& Check::finish() {
  while (advance()) {
  }
  return *this;
}

std::vector<Line> linesOf(const Finding& finding) {
  std::vector<Line> lines{{.text = finding.fault.text, .verdict = Verdict::Fail}};
  for (Line line : finding.why) {
    line.depth = 1;
    lines.push_back(std::move(line));
  }
  lines.push_back(
      {.text = std::format("Seen in {}, first with seed {}. Shrunk to {}.", counted(finding.workloads, "workload"),
                           finding.seed, counted(std::ssize(finding.scenario.jobs), "job"))});
  return lines;
}

Line Check::verdict() const {
  const std::string among = counted(static_cast<std::int64_t>(tried()), "workload");
  if (findings_.empty())
    return {.text = std::format("Found no broken promise in {}. That does not prove that there is none.", among)};
  return {.text = std::format("Found {} to break a promise, in {}.", counted(std::ssize(findings_), "way"), among),
          .verdict = Verdict::Fail};
}

std::vector<Line> Check::coverage() const {
  std::vector<Line> lines{
      {.text = std::format("Tried {}, from seed {}: 2 to {} jobs in {}, contending for {}. They vary in size, gang "
                           "minimum, priority, arrival and "
                           "duration, and in whether they may be evicted.",
                           counted(static_cast<std::int64_t>(tried()), "workload"), seeds_.first, Workloads::mostJobs,
                           counted(std::ssize(workloads_.queues()), "queue"), join(workloads_.resources(), " or "))},
      {.text = "Not tried: selectors, affinity, jobs of several roles or resources, and other ways of breaking ties. A "
               "promise without a finding "
               "is not shown to hold."}};
  for (const Note& note : notes_) {
    if (note.kind == "not-modelled" || note.kind == "warning")
      lines.push_back(
          {.text = std::format("{}, {}: {}", note.object, note.field, note.message), .verdict = Verdict::Fail});
  }
  return lines;
}

}  // namespace fairground
