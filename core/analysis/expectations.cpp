#include "core/analysis/expectations.h"

#include <format>

#include "core/analysis/standing.h"
#include "core/journal/sentence.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"

namespace fairground {
namespace {

[[noreturn]] void refuseName(const Expectation& expectation, std::string_view thing, std::string_view name,
                             const auto& known) {
  const std::vector<std::string_view> names(known.begin(), known.end());
  throw InputError(expectation.place, std::format("There is no {} {}.", thing, inQuotes(name)), suggest(name, names));
}

void checkNames(const World& world, const Expectation& expectation) {
  if (!expectation.job.empty() && world.jobId(expectation.job) == none) {
    refuseName(expectation, "job", expectation.job, world.jobs | std::views::transform(&JobInfo::name));
  }
  if (!expectation.queue.empty() && world.queueId(expectation.queue) == none)
    refuseName(expectation, "queue", expectation.queue, world.queues);
  for (const std::string& name : expectation.uses | std::views::keys) {
    if (world.resourceId(name) == none) refuseName(expectation, "resource", name, world.resources);
  }
}

// Everything that the last cycle says of the jobs in scope.
std::string wordsOf(Run& run, const std::vector<JobId>& jobs) {
  const Journal journal = run.detail(run.cycles().size() - 1).journal;
  std::string words;
  for (const JobId job : jobs) {
    for (const std::size_t index : stepsAbout(journal, job, run.cluster().jobs[job].queue)) {
      words += sentenceOf(run.world(), journal.steps[index].headline) + "\n";
      for (const Fact& reason : journal.steps[index].reasons) words += sentenceOf(run.world(), reason) + "\n";
    }
    for (const StatusMessage& message : journal.messages) words += message.job == job ? message.text + "\n" : "";
  }
  return words;
}

Names failuresOf(Run& run, const Expectation& expectation) {
  const World& world = run.world();
  const JobId only = expectation.job.empty() ? none : world.jobId(expectation.job);
  const std::vector<Standing> standings = standingsOf(run);
  std::vector<JobId> jobs;
  Standing total;
  for (JobId job = 0; job < world.jobs.size(); ++job) {
    const bool inQueue = expectation.queue.empty() ||
                         isWithin(run.cluster(), run.cluster().jobs[job].queue, world.queueId(expectation.queue));
    if (!inQueue || (only != none && job != only)) continue;
    jobs.push_back(job);
    total += standings[job];
  }

  Names failures;
  const auto compare = [&](std::string_view what, const auto& expected, const auto& found) {
    if (expected != found) failures.push_back(std::format("{} is {}, not {}", what, found, expected));
  };
  compare("running", expectation.running.value_or(total.running), total.running);
  compare("waiting", expectation.waiting.value_or(total.waiting), total.waiting);
  compare("finished", expectation.finished.value_or(total.finished), total.finished);
  compare("evictions", expectation.evictions.value_or(total.evictions), total.evictions);
  if (!expectation.phase.empty()) compare("phase", expectation.phase, nameOf(run.cluster().jobs[only].phase));
  for (const auto& [name, amount] : expectation.uses) {
    const auto used = static_cast<Amount>(std::min(total.uses[world.resourceId(name)], 9e18));
    compare("the use of " + resourceLabel(name), formatQuantity(name, amount), formatQuantity(name, used));
  }
  if (expectation.loop) {
    const Loop loop = run.loop().value_or(Loop{});
    compare("the loop's period", formatDuration(*expectation.loop),
            formatDuration(loop.evictions > 0 ? loop.period : Time(0)));
  }
  const std::string words = expectation.says.empty() ? "" : wordsOf(run, jobs);
  for (const std::string& phrase : expectation.says) {
    if (!words.contains(phrase)) failures.push_back(std::format("nothing says \"{}\"", phrase));
  }
  return failures;
}

}  // namespace

std::vector<ExpectationResult> checkExpectations(Run& run) {
  return checkExpectations(run, run.world().scenario->expectations);
}

std::vector<ExpectationResult> checkExpectations(Run& run, std::span<const Expectation> expectations) {
  const std::shared_ptr<const World>& world = run.sharedWorld();
  std::vector<ExpectationResult> results;
  for (const Expectation& expectation : expectations) {
    checkNames(*world, expectation);
    ExpectationResult& result = results.emplace_back(ExpectationResult{.expectation = &expectation});
    result.checked =
        run.ending() == Ending::Limit ? expectation.at.value_or(never) <= run.lastMoment() : !run.cycles().empty();
    if (!result.checked) continue;
    if (!expectation.at && !expectation.variants) {
      result.failures = failuresOf(run, expectation);
      continue;
    }
    auto varied = world;
    if (expectation.variants) {
      auto scenario = std::make_shared<Scenario>(*world->scenario);
      scenario->variants = *expectation.variants;
      varied = buildWorld(std::move(scenario));
    }
    result.failures = failuresOf(Run(varied, {.until = expectation.at}).finish(), expectation);
  }
  return results;
}

}  // namespace fairground
