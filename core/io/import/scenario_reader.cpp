#include <algorithm>
#include <format>

#include "core/io/input.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"
#include "core/yaml/field_reader.h"

namespace fairground {
namespace {

void checkFormat(Value document) {
  const Value version = document["fairground"];
  if (!version)
    document.fail("This scenario does not say its format.",
                  std::format("Start it with \"fairground: {}\".", scenarioFormat));
  if (version.integer() != scenarioFormat) {
    version.fail(std::format("This scenario is in format {}, and this Fairground reads format {}.", version.integer(),
                             scenarioFormat),
                 "Use a newer Fairground.");
  }
}

std::vector<Value> entriesOf(Value list) {
  std::vector<Value> entries;
  for (const Value item : list.items()) {
    if (item) entries.push_back(item);
  }
  return entries;
}

// A later entry starts from the earlier one of its name, so that it need give only what changes.
template <class T>
void inheritFields(Value list, std::vector<T>& objects, Notes& notes) {
  const std::vector<Value> entries = entriesOf(list);
  std::vector<std::size_t> order(objects.size());
  std::ranges::copy(std::views::iota(std::size_t{0}, objects.size()), order.begin());
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return objects[i].at; });
  std::map<std::string, const T*> latest;
  for (const std::size_t i : order) {
    const T*& earlier = latest[objects[i].name];
    if (earlier != nullptr && !earlier->removed) readFields<Dialect::Compact>(entries[i], objects[i] = *earlier, notes);
    earlier = &objects[i];
  }
}

void checkJobEntry(Value entry) {
  for (const char* key : {"pods", "spec"}) {
    if (entry["roles"] && entry[key])
      entry[key].fail(std::format("A job with roles cannot have \"{}\" of its own.", key), "Put it in each role.");
  }
  if (entry["priority"] && entry["priorityClass"])
    entry["priority"].fail("A job cannot have both \"priority\" and \"priorityClass\".", "Remove one.");
}

void checkVariants(Value list, const Names& chosen, const Scheduler& scheduler) {
  std::vector<std::string_view> known;
  for (const Choice& variant : scheduler.variants()) known.push_back(variant.name);
  for (const std::string& name : chosen) {
    if (std::ranges::count(known, name) == 0)
      list.fail(std::format("There is no variant {}.", inQuotes(name)), suggest(name, known));
  }
}

void checkExpectationEntry(Value entry, const Expectation& expectation, const Scheduler& scheduler) {
  checkVariants(entry["variants"], expectation.variants.value_or(Names{}), scheduler);
  const Expectation subjectOnly{
      .at = expectation.at, .variants = expectation.variants, .job = expectation.job, .queue = expectation.queue};
  if (expectation == subjectOnly)
    entry.fail("This expectation checks nothing.", "Add a field such as \"running\" or \"evictions\".");
  if (!expectation.phase.empty() && expectation.job.empty())
    entry["phase"].fail("Only a job has a phase.", "Add \"job\".");
}

void checkLessonPage(Value entry, const LessonPage& page, const Scheduler& scheduler) {
  if (page.answer > std::ssize(page.choices) || (page.answer == 0 && !page.choices.empty()))
    entry.fail("This page's answer is not one of its choices.",
               "Give \"answer\" as a position in \"choices\", from 1.");
  const std::vector<Value> goals = entriesOf(entry["goal"]);
  for (std::size_t i = 0; i < goals.size(); ++i) checkExpectationEntry(goals[i], page.goal[i], scheduler);
}

template <class T>
void append(std::vector<T>& to, std::vector<T>& from) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

void Input::addJobEntry(Value entry) {
  if (scenario_.jobs.size() >= limits::pods)
    entry.fail(std::format("There are more jobs than the limit of {}.", limits::pods));
  Job& job = scenario_.jobs.emplace_back();
  readFields<Dialect::Compact>(entry, job, notes_);
  checkJobEntry(entry);
  if (!job.kind.empty()) settled_.insert(identityOf(job));
}

void Input::addScenario(Value document) {
  checkFormat(document);
  ++scenarios_;
  inScenario_ = true;
  Scenario read;
  FieldReader<Dialect::Compact, Scenario> reader(document, read, notes_);
  reader.known = {"fairground", "$schema"};
  Compact<Scenario>::fields(reader);
  refuseUnknownKeys(document, reader.known);
  inheritFields(document["nodes"], read.nodes, notes_);
  inheritFields(document["queues"], read.queues, notes_);
  // These two lists have been read already, unless they have an anchor.
  for (const Value job : entriesOf(document["jobs"])) addJobEntry(job);
  for (const Value manifest : entriesOf(document["manifests"])) addManifest(manifest);

  const Scheduler& scheduler = read.scheduler.empty() ? ownerOfPolicy(document["policy"])
                                                      : schedulerNamed(read.scheduler, document["scheduler"].place());
  checkVariants(document["variants"], read.variants, scheduler);
  const std::vector<Value> expectations = entriesOf(document["expect"]);
  for (std::size_t i = 0; i < expectations.size(); ++i)
    checkExpectationEntry(expectations[i], read.expectations[i], scheduler);
  const std::vector<Value> pages = entriesOf(document["lesson"]);
  for (std::size_t i = 0; i < pages.size(); ++i) checkLessonPage(pages[i], read.lesson[i], scheduler);
  if (document["policy"]) addPolicy(scheduler, policyFromValue(scheduler, document["policy"]), document["policy"]);
  for (const Value change : entriesOf(document["policyChanges"])) {
    constexpr auto keys = std::to_array<std::string_view>({"at", "policy"});
    refuseUnknownKeys(change, keys);
    for (const std::string_view key : keys) {
      if (!change[key]) refuseMissingKey(change, key);
    }
    Policy policy = policyFromValue(scheduler, change["policy"]);
    policy.at = readDuration(change["at"]);
    addPolicy(scheduler, std::move(policy), change);
  }

  // Of several scenario files, the first that gives a setting holds.
  for (const auto text : {&Scenario::title, &Scenario::about, &Scenario::ties}) {
    if ((scenario_.*text).empty()) scenario_.*text = std::move(read.*text);
  }
  if (scenario_.scheduler.empty()) scenario_.scheduler = read.scheduler;
  scenario_.otherPolicies.merge(read.otherPolicies);
  scenario_.now = std::max(scenario_.now, read.now);
  if (scenario_.seed == 0) scenario_.seed = read.seed;
  append(scenario_.variants, read.variants);
  append(scenario_.nodes, read.nodes);
  append(scenario_.queues, read.queues);

  append(scenario_.lesson, read.lesson);
  append(scenario_.expectations, read.expectations);
  append(scenario_.notes, read.notes);
}

}  // namespace fairground
