#include "core/io/import/trace_reader.h"

#include <format>
#include <set>

#include "core/io/import/trace_table.h"
#include "core/model/limits.h"
#include "core/model/text.h"

namespace fairground {
namespace {

Job jobFrom(const TraceTable& row, std::size_t number) {
  Job job;
  job.place = row.place();
  job.name = row.has("name") ? row.text("name") : std::format("job-{}", number);
  const std::string lower = lowerCase(job.name);
  if (lower.empty() || lower == "total" || lower == "sum") row.refuse("name", "the name of a job", "Remove the row.");
  if (row.has("at") && !row.time("at")) row.refuse("at", "the time of submission", "Fill it in, or remove the row.");
  job.at = row.time("at").value_or(Time(0));
  if (std::string queue = row.text("queue"); !queue.empty()) job.queue = std::move(queue);
  if (std::string space = row.text("namespace"); !space.empty()) job.space = std::move(space);
  job.pods = row.integer("pods", 0).value_or(1);
  job.min = row.integer("min", 0);
  job.priority = row.integer("priority", std::numeric_limits<int>::min());
  job.preemptable = row.flag("preemptable");
  job.requests = row.resources();
  job.duration = row.time("duration");
  const std::optional<Time> end = row.time("end");
  if (job.duration || !end) return job;
  const std::optional<Time> start = row.has("start") ? row.time("start") : job.at;
  if (*end < start.value_or(job.at)) row.refuse("end", "no earlier than the job's start", "");
  if (start && *end - *start > longestTime) row.refuse("end", "within 291 years of the job's start", "");
  // One that never started has no known length, and was withdrawn in the end.
  if (start) job.duration = *end - *start;
  if (!start) job.deleteAt = std::max(*end, job.at + std::chrono::seconds(1));
  return job;
}

// Dates, and seconds since 1970, count from the first submission.
void startAtFirst(std::span<Job> jobs, Notes& notes) {
  constexpr Time longestTrace = std::chrono::days(3650);
  const Time first = std::ranges::min(jobs | std::views::transform(&Job::at));
  if (first >= Time(0) && first < longestTrace) return;
  for (Job& job : jobs) {
    job.at -= first;
    if (job.deleteAt) *job.deleteAt -= first;
  }
  notes.add("defaulted", "at", std::format("Time 0 is the first submission, {}.", formatTimestamp(Timestamp(first))));
}

// A mistyped year, or year 1 for a time that is not known, would give a scenario that cannot be read again.
void checkSpan(std::span<const Job> jobs) {
  const Job& first = *std::ranges::min_element(jobs, {}, &Job::at);
  for (const Job& job : jobs) {
    if (job.deleteAt.value_or(job.at) > longestTime) {
      throw InputError(job.place,
                       std::format("This job is more than 291 years after the first, on line {}.", first.place.line),
                       "Check the dates in both rows.");
    }
  }
}

// A spreadsheet counts days since 1900, with the time of day as a fraction.
bool looksLikeSerialDates(std::span<const Job> jobs) {
  const auto inThisCentury = [](const Job& job) { return toSeconds(job.at) >= 36'526 && toSeconds(job.at) < 60'000; };
  const auto fractional = [](const Job& job) { return job.at % std::chrono::seconds(1) != Time(0); };
  return std::ranges::all_of(jobs, inThisCentury) && std::ranges::any_of(jobs, fractional);
}

}  // namespace

void readTrace(std::string_view text, const std::string& file, std::string_view columns, Scenario& scenario,
               ImportReport& report, Notes& notes) {
  TraceTable table(text, file, columns);
  notes.objectKind = "Trace";
  notes.objectName = file.substr(file.find_last_of('/') + 1);
  const bool ofNodes = table.has("node");
  const std::size_t firstJob = scenario.jobs.size();
  int rows = 0;
  for (; table.next(); ++rows) {
    if (rows >= (ofNodes ? limits::nodes : limits::pods))
      throw InputError(table.place(), std::format("There are more rows than the limit of {}.", rows));
    if (ofNodes) {
      scenario.nodes.push_back(
          {{.name = table.text("node"), .place = table.place()}, table.integer("count", 0), table.resources()});
    } else {
      scenario.jobs.push_back(jobFrom(table, scenario.jobs.size() + 1));
    }
  }
  if (rows == 0) throw InputError({.file = file}, "This table has a header and no rows.");
  report.read[ofNodes ? "rows of nodes" : "rows of jobs"] += rows;
  if (const Names unused = table.unusedColumns(); !unused.empty())
    notes.add("ignored", "columns", std::format("Nothing is read from {}.", join(unused, ", ")));
  if (ofNodes) return;
  if (table.lacksUnit("at") && looksLikeSerialDates(std::span(scenario.jobs).subspan(firstJob))) {
    throw InputError({.file = file}, "The times of submission may be seconds, or a spreadsheet's dates.",
                     "Write them like 2026-01-31 12:00:00, or give the column the unit :s.");
  }
  startAtFirst(std::span(scenario.jobs).subspan(firstJob), notes);
  checkSpan(std::span(scenario.jobs).subspan(firstJob));
  if (!table.has("at")) notes.add("assumed", "at", "No column says when a job is submitted, so all are at time 0.");
  if (!table.has("duration") && !table.has("end"))
    notes.add("assumed", "duration", "No column says how long a job runs, so each runs for ever.");
  if (table.preset() == "openb") {
    notes.add("assumed", "gpu_milli", "A pod that shares a GPU takes a whole one.");
    notes.add("assumed", "scheduled_time", "A pod that never started runs until its deletion_time.");
  }
}

}  // namespace fairground
