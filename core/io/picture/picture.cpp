#include "core/io/picture/picture.h"

#include <cmath>
#include <format>

#include "core/analysis/compare/metrics.h"
#include "core/analysis/frame.h"
#include "core/analysis/usage.h"
#include "core/io/picture/svg.h"
#include "core/journal/sentence.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

constexpr double margin = 14;
constexpr double letterWidth = 7.4;  // on the wide side, since the reader's font is not known
constexpr std::size_t mostQueuesDrawn = 14;

// In the order in which the scenario lists them.
std::string colourOfQueue(const World& world, QueueId queue) {
  std::vector<QueueId> order;
  for (const Queue& own : world.scenario->queues) {
    if (const QueueId id = world.queueId(own.name); std::ranges::count(order, id) == 0) order.push_back(id);
    if (order.back() == queue) return svg::palette[(order.size() - 1) % svg::palette.size()];
  }
  return svg::palette[(order.size() + queue) % svg::palette.size()];
}

ResourceId pictured(const World& world) { return world.resourceId(mainResourceOf(world)); }

// Returns the baseline of the line that would come next.
double addWrapped(Xml& parent, double x, double y, double width, std::string_view text,
                  svg::Attributes attributes = {}) {
  constexpr double lineHeight = 18;
  std::string line;
  for (const std::string_view word : split(text, ' ')) {
    if (!line.empty() && static_cast<double>(line.size() + word.size()) * letterWidth > width)
      svg::addText(parent, x, std::exchange(y, y + lineHeight), std::exchange(line, ""), attributes);
    line.append(line.empty() ? "" : " ").append(word);
  }
  svg::addText(parent, x, y, line, attributes);
  return y + lineHeight;
}

class StepPicture {
 public:
  StepPicture(const World& world, const CycleDetail& cycle, std::size_t step, const PictureOptions& options)
      : world_(world),
        journal_(cycle.journal),
        scheduler_(schedulerNamed(world.scenario->scheduler)),
        frame_(frameAt(world, cycle, step)),
        resource_(pictured(world)),
        width_(options.width - 2 * margin),
        most_(std::max(frame_.total[resource_], 1.0)) {
    for (const QueueId id : frame_.queueOrder) {
      const QueueFrame& queue = frame_.queues[id];
      most_ = std::max(
          {most_, deservedBy(id), queue.used[resource_] + queue.promised[resource_] + queue.leaving[resource_]});
    }
  }

  // Returns its height.
  double drawInto(Xml& contents, std::string_view caption) const {
    double y = margin + 12;
    if (!caption.empty()) y = addWrapped(contents, margin, y, width_ * 0.93, caption, {{"font-weight", "600"}}) + 10;
    for (const QueueId id : frame_.queueOrder | std::views::take(mostQueuesDrawn))
      y = addQueue(contents, frame_.queues[id], y);
    if (frame_.queueOrder.size() > mostQueuesDrawn)
      y = addWrapped(contents, margin, y, width_,
                     std::format("and {} more queues", frame_.queueOrder.size() - mostQueuesDrawn));
    return y - 10;
  }

 private:
  double deservedBy(QueueId queue) const {
    return journal_.limits.contains(queue) ? journal_.limits.at(queue).deserved[resource_] : 0;
  }
  double widthOf(double amount) const { return amount / most_ * width_; }

  // Returns the width that they take.
  double addPods(Xml& bar, const PodRun& pods, double x, double y) const {
    const PodInfo& pod = world_.pods[pods.first];
    const double each = widthOf(pod.kind->request[resource_]);
    const int boxes = each >= 6 ? pods.count : 1;
    const double width = each * pods.count / boxes;
    const bool solid = pods.look == PodLook::Running || pods.look == PodLook::Doomed;
    const bool victim = pods.look == PodLook::Doomed || pods.look == PodLook::Terminating;
    const std::string name = victim ? "evicted" : pod.job != none ? world_.jobs[pod.job].name : pod.name;
    for (int box = 0; box < boxes && width > 0.5; ++box) {
      svg::addRectangle(bar, {.x = x + box * width + 1, .y = y + 2, .width = std::max(width - 2, 0.5), .height = 22},
                        {{"rx", "4"},
                         {"fill-opacity", solid ? "1" : "0.25"},
                         {"stroke", victim  ? "#E03131"
                                    : solid ? "none"
                                            : "currentColor"},
                         {"stroke-dasharray", pods.look == PodLook::Pipelined ? "4 3" : "none"}});
      if (static_cast<double>(name.size()) * letterWidth * 0.9 < width - 4)
        svg::addText(bar, x + (box + 0.5) * width, y + 17, name,
                     {{"text-anchor", "middle"}, {"font-size", "11.5"}, {"fill", solid ? "white" : "currentColor"}});
    }
    return each * pods.count;
  }

  // Returns the baseline of the next queue's name.
  double addQueue(Xml& contents, const QueueFrame& queue, double y) const {
    const std::string& unit = world_.resources[resource_];
    const double deserved = deservedBy(queue.id);
    std::string summary = std::format("{} uses {}", world_.queues[queue.id], formatAmount(unit, queue.used[resource_]));
    if (deserved > 0)
      summary += std::format(", and {} {}", scheduler_.vocabulary().deserves, formatAmount(unit, deserved, false));
    const double top = addWrapped(contents, margin, y, width_, summary) - 11;
    svg::addRectangle(contents, {.x = margin, .y = top, .width = width_, .height = 26},
                      {{"rx", "5"}, {"opacity", "0.08"}});
    Xml& bar = svg::addGroup(contents, {{"fill", colourOfQueue(world_, queue.id)}});
    double x = margin;
    for (const PodRun& pods : queue.runs) x += addPods(bar, pods, x, top);
    for (const QueueId child : queue.children) {
      const double width = widthOf(frame_.queues[child].used[resource_]);
      svg::addRectangle(bar, {.x = std::exchange(x, x + width), .y = top + 2, .width = width, .height = 22},
                        {{"rx", "4"}, {"fill", colourOfQueue(world_, child)}});
    }
    if (deserved > 0)
      svg::addRectangle(contents, {.x = margin + widthOf(deserved) - 1, .y = top - 3, .width = 2, .height = 32}, {});
    Names waiting;
    for (const WaitingJob& job : queue.waiting | std::views::take(3))
      waiting.push_back(std::format("{} ({}{})", world_.jobs[job.job].name, counted(job.pods, "pod"),
                                    job.admitted ? "" : ", not admitted"));
    if (queue.waiting.size() > waiting.size())
      waiting.push_back(std::format("{} more", queue.waiting.size() - waiting.size()));
    // The line is kept even when empty, so that the picture holds still from step to step.
    return addWrapped(contents, margin, top + 42, width_, waiting.empty() ? "" : "Waiting: " + join(waiting, ", "),
                      {{"opacity", "0.72"}}) +
           6;
  }

  const World& world_;
  const Journal& journal_;
  const Scheduler& scheduler_;
  Frame frame_;
  ResourceId resource_;
  double width_;
  double most_;
};

}  // namespace

std::string drawStep(const World& world, const CycleDetail& cycle, std::size_t step, const PictureOptions& options) {
  const std::string sentence =
      std::format("{}  {}", formatClock(cycle.opened.now), sentenceOf(world, cycle.journal.steps[step].headline));
  Xml contents;
  const double height = StepPicture(world, cycle, step, options).drawInto(contents, options.caption ? sentence : "");
  return svg::documentOf(contents, options.width, height, sentence);
}

std::string drawTimeline(const Run& run, const PictureOptions& options) {
  const World& world = run.world();
  const ResourceId resource = pictured(world);
  const svg::Rectangle chart{.x = margin, .y = margin + 22, .width = options.width - 2 * margin, .height = 120};
  const Time end = roundedUp(run.cycles().back().time * 9 / 8 + std::chrono::seconds(10), std::chrono::seconds(1));
  // The use from each whole pixel at which it changes.
  std::map<double, std::map<QueueId, double>> columns{{0, {}}};
  for (const UsageChange& change : usageChanges(run, run.start(), resource)) {
    const double x = std::floor(toSeconds(change.time) / toSeconds(end) * chart.width);
    columns.try_emplace(x, columns.rbegin()->second).first->second[change.queue] += change.amount;
  }
  double most = 0;
  for (const auto& uses : columns | std::views::values) {
    double sum = 0;
    for (const double use : uses | std::views::values) sum += use;
    most = std::max(most, sum);
  }
  Xml contents;
  const std::string title = std::format("Use over time, up to {}", formatAmount(world.resources[resource], most));
  svg::addText(contents, margin, margin + 12, title, {{"font-weight", "600"}});
  svg::addRectangle(contents, chart, {{"opacity", "0.08"}});
  Xml& areas = svg::addGroup(contents, {{"shape-rendering", "crispEdges"}});
  const auto colour = [&](QueueId queue) { return queue != none ? colourOfQueue(world, queue) : "#6B7280"; };
  for (auto column = columns.begin(); column != columns.end(); ++column) {
    const double width = (std::next(column) != columns.end() ? std::next(column)->first : chart.width) - column->first;
    double y = chart.y + chart.height;
    for (const auto& [queue, use] : column->second) {
      const double height = use / std::max(most, 1.0) * chart.height;
      if (height > 0)
        svg::addRectangle(areas, {.x = chart.x + column->first, .y = y -= height, .width = width, .height = height},
                          {{"fill", colour(queue)}});
    }
  }
  double y = chart.y + chart.height + 16;
  svg::addText(contents, margin, y, formatClock(Time(0)));
  svg::addText(contents, margin + chart.width, y, formatClock(end), {{"text-anchor", "end"}});
  double x = options.width;
  for (const QueueId queue : columns.rbegin()->second | std::views::keys | std::views::take(mostQueuesDrawn)) {
    const std::string name = queue != none ? world.queues[queue] : "no queue";
    const double width = 28 + static_cast<double>(name.size()) * letterWidth;
    if (x + width > options.width) std::tie(x, y) = std::pair(margin, y + 22);
    svg::addRectangle(contents, {.x = x, .y = y - 10, .width = 10, .height = 10},
                      {{"rx", "3"}, {"fill", colour(queue)}});
    svg::addText(contents, std::exchange(x, x + width) + 15, y, name);
  }
  return svg::documentOf(contents, options.width, y + margin, title);
}

}  // namespace fairground
