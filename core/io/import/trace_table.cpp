#include "core/io/import/trace_table.h"

#include <boost/tokenizer.hpp>
#include <cmath>
#include <format>
#include <ranges>

#include "core/io/import/trace_reader.h"
#include "core/model/text.h"
#include "core/yaml/resource_text.h"

namespace fairground {
namespace {

using Columns = TraceTable::Columns;

constexpr int mostLinesAboveHeader = 20;
constexpr std::size_t longestRecord = std::size_t{1} << 20U;
constexpr std::string_view fieldNames =
    "name at duration start end queue namespace pods min priority preemptable node count cpu memory gpu";

struct TracePreset {
  std::string_view name;
  std::string_view columns;
};

// The Alibaba GPU cluster trace of 2023: its pods, and its nodes.
constexpr auto tracePresets = std::to_array<TracePreset>({
    {"openb",
     "name=name,at=creation_time,start=scheduled_time,end=deletion_time,cpu=cpu_milli:m,"
     "memory=memory_mib:Mi,gpu=num_gpu"},
    {"openb", "node=sn,cpu=cpu_milli:m,memory=memory_mib:Mi,gpu=gpu"},
});

bool isResource(std::string_view field) {
  return field == "cpu" || field == "memory" || field == "gpu" || field.contains('/');
}

void addColumns(Columns& columns, std::string_view mapping) {
  const std::vector<std::string_view> fields = split(fieldNames, ' ');
  for (const std::string_view part : split(mapping, ',')) {
    if (part.empty() || std::ranges::count(tracePresets, part, &TracePreset::name) > 0) continue;
    const std::vector<std::string_view> sides = split(part, '=');
    if (sides.size() != 2)
      throw InputError({}, std::format("The column mapping {} cannot be read.", inQuotes(part)),
                       "Write FIELD=COLUMN or FIELD=COLUMN:UNIT, or name the preset openb.");
    if (std::ranges::count(fields, sides[0]) == 0 && !isResource(sides[0]))
      throw InputError({}, std::format("A trace has no field {}.", inQuotes(sides[0])), suggest(sides[0], fields));
    const std::vector<std::string_view> source = split(sides[1], ':');
    columns[std::string(sides[0])] = {.heading = std::string(source[0]),
                                      .unit = std::string(source.size() > 1 ? source[1] : "")};
  }
}

// Those that are headed by a field's own name.
Columns naturalColumns(const Names& header) {
  Columns columns;
  for (const std::string& heading : header) {
    const std::string field = lowerCase(heading);
    if (std::ranges::count(split(fieldNames, ' '), field) > 0 || (field.contains('/') && field.contains('.')))
      columns[field] = {.heading = heading};
  }
  return columns;
}

// [D-]HH:MM:SS, as batch systems print it.
std::optional<Time> parseClock(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 3) return std::nullopt;
  std::string hours(parts[0]);
  std::ranges::replace(hours, '-', 'd');
  return parseDuration(std::format("{}h{}m{}s", hours, parts[1], parts[2]));
}

}  // namespace

TraceTable::TraceTable(std::string_view text, std::string file, std::string_view columns)
    : place_{.file = std::move(file)} {
  Columns given;
  addColumns(given, columns);
  Names widest;
  for (const char separator : {',', ';', '\t'}) {
    rest_ = text;
    linesRead_ = 0;
    separator_ = separator;
    while (linesRead_ < mostLinesAboveHeader && readRecord()) {
      header_ = cells_;
      if (header_.size() > widest.size()) widest = header_;
      for (const TracePreset& preset : tracePresets) {
        Columns mapped;
        addColumns(mapped, preset.columns);
        if (!mapped.contains("node")) addColumns(mapped, columns);
        if (preset_ = preset.name; adopt(std::move(mapped))) return;
      }
      preset_ = "";
      Columns mapped = naturalColumns(header_);
      if (mapped.contains("node") && !mapped.contains("name") && !given.contains("name") && adopt(mapped)) return;
      // Among jobs, a column called node says where they ran.
      mapped.erase("node");
      addColumns(mapped, columns);
      if (adopt(std::move(mapped))) return;
    }
  }
  const std::vector<std::string_view> headings(widest.begin(), widest.end());
  for (const Column& column : given | std::views::values) {
    if (std::ranges::count(widest, lowerCase(column.heading), lowerCase) == 0)
      throw UnmappedTrace({.file = place_.file}, std::format("There is no column {}.", inQuotes(column.heading)),
                          suggest(column.heading, headings));
  }
  throw UnmappedTrace(
      {.file = place_.file}, "No column of this table is headed cpu, memory or gpu.",
      "Rename its columns, or map them, as in --columns name=job_id,at=submitted,duration=runtime,gpu=gpus.");
}

bool TraceTable::adopt(Columns columns) {
  if (std::ranges::none_of(columns | std::views::keys, isResource)) return false;
  for (Column& column : columns | std::views::values) {
    const auto found = std::ranges::find(header_, lowerCase(column.heading), lowerCase);
    if (found == header_.end()) return false;
    if (std::ranges::count(header_, lowerCase(column.heading), lowerCase) > 1)
      throw InputError(place_, std::format("Two columns are headed {}.", inQuotes(column.heading)), "Rename one.");
    column.index = static_cast<std::size_t>(found - header_.begin());
  }
  columns_ = std::move(columns);
  return true;
}

// A record ends at the first line end outside quotes.
bool TraceTable::readRecord() {
  if (rest_.empty()) return false;
  place_.line = ++linesRead_;
  std::size_t end = 0;
  bool quoted = false;
  for (; end < rest_.size() && (quoted || rest_[end] != '\n'); ++end) {
    quoted = quoted != (rest_[end] == '"');
    linesRead_ += static_cast<int>(rest_[end] == '\n');
    if (end > longestRecord)
      throw InputError(place_, "This row is longer than the limit of 1 MB.", "Check its quotes.");
  }
  if (quoted) throw InputError(place_, "A quote in this row is never closed.", "Close it, or remove it.");
  const std::string_view record = rest_.substr(0, end);
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  using Separator = boost::escaped_list_separator<char>;
  cells_.clear();
  for (const std::string& cell :
       boost::tokenizer<Separator, std::string_view::const_iterator>(record, Separator("", {separator_}, "\"")))
    cells_.emplace_back(trim(cell));
  return true;
}

bool TraceTable::next() {
  while (readRecord()) {
    if (std::ranges::all_of(cells_, &std::string::empty) || cells_ == header_ || cells_.front().starts_with('#'))
      continue;
    const auto beyond = cells_ | std::views::drop(header_.size());
    const auto lacks = [&](const Column& column) { return column.index >= cells_.size(); };
    if (!std::ranges::all_of(beyond, &std::string::empty) ||
        std::ranges::any_of(columns_ | std::views::values, lacks)) {
      throw InputError(
          place_,
          std::format("This row has {}, and the header has {}.", counted(std::ssize(cells_), "cell"), header_.size()),
          "Mend the row, or remove it.");
    }
    return true;
  }
  return false;
}

Names TraceTable::unusedColumns() const {
  Names unused;
  for (std::size_t i = 0; i < header_.size(); ++i) {
    if (!header_[i].empty() && std::ranges::count(columns_ | std::views::values, i, &Column::index) == 0)
      unused.push_back(header_[i]);
  }
  return unused;
}

void TraceTable::refuse(std::string_view field, std::string_view wanted, std::string mend) const {
  const Column& column = columns_.find(field)->second;
  throw InputError(
      place_, std::format("{} should be {}, not {}.", inQuotes(column.heading), wanted, inQuotes(cells_[column.index])),
      std::move(mend));
}

std::string TraceTable::text(std::string_view field) const {
  const auto column = columns_.find(field);
  if (column == columns_.end()) return "";
  const std::string& cell = cells_[column->second.index];
  if (printable(cell) != cell || cell.contains('\n'))
    refuse(field, "one line of text", "Remove the line break or control character.");
  return cell;
}

// With its unit. Where semicolons part the cells, a comma may be the decimal sign and a point may group thousands.
std::string TraceTable::number(std::string_view field) const {
  std::string cell = text(field);
  const std::size_t sign = cell.find_first_of(separator_ == ';' ? ",." : ",");
  if (sign != std::string::npos) {
    const std::size_t decimals = std::min(cell.find_first_not_of("0123456789", sign + 1), cell.size()) - sign - 1;
    if (decimals == 3 && !cell.starts_with('0'))
      refuse(field, "a number that cannot be misread", "Leave out any sign for thousands.");
    cell[sign] = '.';
  }
  return parseNumber(cell) ? cell + columns_.find(field)->second.unit : cell;
}

std::optional<int> TraceTable::integer(std::string_view field, int least) const {
  if (text(field).empty()) return std::nullopt;
  const double value = parseNumber(number(field)).value_or(0.5);
  if (value != std::floor(value) || value < least || value > std::numeric_limits<int>::max())
    refuse(field, least < 0 ? "a whole number" : "a count", "");
  return static_cast<int>(value);
}

std::optional<bool> TraceTable::flag(std::string_view field) const {
  const std::string word = lowerCase(text(field));
  if (word.empty()) return std::nullopt;
  if (word == "yes" || word == "no") return word == "yes";
  if (const auto value = parseFlag(word)) return value;
  refuse(field, "true or false", "");
}

std::optional<Time> TraceTable::time(std::string_view field) const {
  std::string cell = text(field);
  if (cell.empty()) return std::nullopt;
  constexpr std::size_t dateLength = 10;
  if (cell.size() > dateLength && cell[4] == '-') {
    if (field == "duration") refuse(field, "a length of time", "If it says when the job ends, map it to end.");
    cell[dateLength] = 'T';
    // Without a zone, only the differences between the times matter.
    for (const char* ending : {"", "Z", ":00Z"}) {
      if (const auto stamp = parseTimestamp(cell + ending)) return stamp->time_since_epoch();
    }
  } else if (const auto length = cell.contains(':') ? parseClock(cell) : parseDuration(number(field))) {
    return length;
  }
  refuse(field, "a time",
         "Write seconds, 90s, 01:30:00 or 2026-01-31 12:00:00, or give the column a unit such as :ms.");
}

Resources TraceTable::resources() const {
  constexpr Amount leastMemory = Amount{1} << 20U;
  Resources amounts;
  for (const std::string& field : columns_ | std::views::keys) {
    if (!isResource(field) || text(field).empty()) continue;
    const std::string name = typedResourceName(field, place_);
    const Amount amount = readQuantity(name, number(field), [&] { return place_; });
    if (name == "memory" && amount > 0 && amount < leastMemory)
      refuse(field, "an amount of memory with its unit",
             "Write it like 16Gi, or map the column with a unit, as in memory=mem:Gi.");
    if (amount > 0) amounts[name] = amount;
  }
  return amounts;
}

}  // namespace fairground
