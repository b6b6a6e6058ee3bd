#include <atomic>
#include <format>
#include <future>
#include <iomanip>
#include <sstream>

#include "core/io/settings.h"
#include "core/model/text.h"
#include "native/files.h"
#include "native/plot.h"
#include "native/questions.h"

namespace fairground {
namespace {

constexpr std::size_t mostCells = 100'000;

// Of KEY=A,B,C or KEY=1..5.
Names settingsAlong(std::string_view axis) {
  const std::size_t equals = axis.find('=');
  if (equals == std::string_view::npos)
    throw InputError({}, std::format("--vary cannot be {}.", inQuotes(axis)),
                     "Write it like queues.a.weight=1,2,4 or seed=1..20.");
  Names settings;
  const auto add = [&](std::string_view value) {
    std::string setting = std::format("{}={}", trim(axis.substr(0, equals)), value);
    if (settings.empty() || settings.front() != setting) settings.push_back(std::move(setting));
  };
  for (const std::string_view value : split(axis.substr(equals + 1), ',')) {
    const auto range = parseRange(value);
    if (!range || range->second < range->first) {
      add(value);
      continue;
    }
    for (std::int64_t number = range->first; number < range->second && settings.size() <= mostCells; ++number)
      add(std::to_string(number));
    add(std::to_string(range->second));
  }
  return settings;
}

std::vector<Names> gridOf(const Names& axes) {
  std::vector<Names> grid(1);
  for (const std::string& axis : axes) {
    const Names settings = settingsAlong(axis);
    if (grid.size() * settings.size() > mostCells)
      throw InputError({}, std::format("The grid has more than {} cells.", mostCells), "Vary less at a time.");
    for (const Names& before : std::exchange(grid, {})) {
      for (const std::string& setting : settings) grid.emplace_back(before).push_back(setting);
    }
  }
  return grid;
}

void onAllCores(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    });
  }
  for (auto& worker : workers) worker.get();
}

// A spreadsheet would run text that starts like a formula.
std::string csvField(std::string_view text) {
  if (parseNumber(text)) return std::string(text);
  std::ostringstream field;
  field << std::quoted((text.find_first_of("=+-@") == 0 ? "'" : "") + printable(text), '"', '"');
  return field.str();
}

std::string toCsv(std::span<const Cell> cells) {
  Names header;
  for (const std::string& setting : cells[0].settings) header.push_back(csvField(setting.substr(0, setting.find('='))));
  for (const Figure& figure : cells[0].figures) header.emplace_back(figure.name);
  std::string text = join(header, ",") + "\n";
  for (const Cell& cell : cells) {
    Names row;
    for (const std::string& setting : cell.settings) row.push_back(csvField(setting.substr(setting.find('=') + 1)));
    for (const Figure& figure : cell.figures) row.push_back(figure.value ? formatNumber(*figure.value, 4) : "");
    text += join(row, ",") + "\n";
  }
  return text;
}

// Every cell is measured up to the same time, so that their figures compare.
std::vector<Cell> sweep(const std::shared_ptr<const World>& world, const std::vector<Names>& grid,
                        std::optional<Time> until) {
  std::vector<Time> horizons(grid.size(), until.value_or(Time(0)));
  if (!until)
    onAllCores(grid.size(), [&](std::size_t index) { horizons[index] = horizonOf(withSettings(world, grid[index])); });
  const RunOptions options{.until = std::ranges::max(horizons), .seekable = true};
  const std::string resource = mainResourceOf(*world);
  std::vector<Cell> cells(grid.size());
  onAllCores(grid.size(), [&](std::size_t index) {
    Run run(withSettings(world, grid[index]), options);
    cells[index] = {.settings = grid[index], .figures = figuresIn(metricsOf(run.finish(), resource))};
  });
  return cells;
}

}  // namespace

void addSweepCommand(CLI::App& app) {
  struct Sweeping {
    InputArguments input;
    Names axes;
    std::optional<std::string> until;
    std::string plot;
  };
  const auto asking = std::make_shared<Sweeping>();
  CLI::App& command =
      *app.add_subcommand("sweep", "Run a grid of settings on all cores, and print their figures as CSV");
  describeInput(command, asking->input);
  command.add_option("--vary", asking->axes, "An axis, such as queues.a.weight=1,2,4 or seed=1..20")
      ->type_name("KEY=VALUES")
      ->required()
      ->allow_extra_args(false);
  command.add_option("--until", asking->until, "Measure up to this time; by default until all settle")
      ->type_name("DURATION");
  command.add_option("--plot", asking->plot, "Also draw the figures, as SVG")->type_name("FILE");
  command.callback([=] {
    const std::vector<Names> grid = gridOf(asking->axes);
    const std::vector<Cell> cells =
        sweep(loadForSettings(asking->input, grid), grid, optionalDuration("--until", asking->until));
    print(toCsv(cells));
    if (!asking->plot.empty()) writeFileAtomically(asking->plot, plotOf(cells));
    leave(Done);
  });
}

}  // namespace fairground
