#include <cmath>
#include <format>

#include "core/model/text.h"
#include "ui/panels/cluster_panel.h"

namespace fairground::ui {
namespace {

constexpr float cardPadding = 16;
constexpr float barHeight = 34;
constexpr float waitingRowHeight = 32;
constexpr std::size_t mostWaitingShown = 6;
constexpr std::size_t mostQueueCards = 24;

// A queue's limits on the resource shown. One that is not set, or cannot be reached, is absent.
struct Marks {
  std::optional<double> guarantee;
  std::optional<double> deserved;
  std::optional<double> ceiling;
  bool ceilingIsOwn = false;  // its capability, rather than what the others leave
  std::string_view state;
  Time deadline = never;
};

class QueueCards {
 public:
  QueueCards(View& view, PodChips& chips)
      : view_(view), chips_(chips), world_(view.world()), frame_(view.player().frame()), resource_(view.resource()) {
    widest_ = frame_.total[resource_];
    for (const QueueId id : frame_.queueOrder) {
      const QueueFrame& queue = frame_.queues[id];
      widest_ = std::max(widest_, reachOf(queue));
      deepest_ = std::max(deepest_, queue.depth);
    }
  }

  void draw() {
    if (frame_.queueOrder.empty())
      paragraph("No queues yet. Add one on the left, or submit a job to the default queue.", muted());
    const Subjects& about = view_.player().step().headline.about;
    const QueueId inFocus = about.job != none ? view_.queueOf(about.job) : about.queue;
    if (frame_.queueOrder.size() <= mostQueueCards) {
      for (const QueueId id : frame_.queueOrder) addCard(id, id == inFocus, indentOf(frame_.queues[id].depth));
      return;
    }
    list("queue list", frame_.queueOrder.size(), [&](std::size_t i) { drawRow(frame_.queues[frame_.queueOrder[i]]); });
    const QueueId picked = world_.queueId(view_.pickedQueue);
    for (const QueueId id : frame_.queueOrder) {
      if (id != picked && id != inFocus) continue;
      widest_ = reachOf(frame_.queues[id]);
      deepest_ = 0;
      addCard(id, id == inFocus, 0);
    }
  }

 private:
  static float indentOf(int depth) { return std::min(18.F * static_cast<float>(depth), 108.F); }

  // The most that its bar has to show.
  double reachOf(const QueueFrame& queue) const {
    const Marks marks = marksOf(queue.id);
    return std::max({extentOf(queue), marks.deserved.value_or(0), marks.guarantee.value_or(0)});
  }

  void addCard(QueueId id, bool inFocus, float indent) {
    const QueueFrame& queue = frame_.queues[id];
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent);
    const auto rows = static_cast<float>(std::min(queue.waiting.size(), mostWaitingShown + 1));
    const ImVec2 size(ImGui::GetContentRegionAvail().x, barTop_ + barHeight + 14 + rows * waitingRowHeight);
    if (!card(size, inFocus ? std::optional(view_.colourOf(id)) : std::nullopt)) return;
    if (view_.highlightsQueue(id)) outline(lastItem().grown(2), faded(theme().caution, 0.55F), 12, 3);
    drawCard(queue, lastItem(), indent);
  }

  // The bar is the queue's use, and its middle is what the queue deserves.
  void drawRow(const QueueFrame& queue) {
    constexpr float barWidth = 72;
    const Marks marks = marksOf(queue.id);
    const std::string& name = world_.queues[queue.id];
    std::string summary = summaryOf(queue, marks);
    if (!queue.waiting.empty()) summary += std::format(" · {} waiting", queue.waiting.size());
    if (row(name, {.chosen = name == view_.pickedQueue,
                   .aside = summary,
                   .indent = barWidth + 8 + indentOf(queue.depth) / 2}))
      view_.pickedQueue = name;
    const ImVec2 at = lastItem().min + ImVec2(6, 8);
    const double whole = marks.deserved ? 2 * *marks.deserved : std::max(frame_.total[resource_], 1.0);
    const auto used = static_cast<float>(std::min(queue.used[resource_] / whole, 1.0));
    fill({at, at + ImVec2(barWidth, 10)}, theme().line, 2);
    fill({at, at + ImVec2(barWidth * used, 10)}, view_.colourOf(queue.id), 2);
    if (marks.deserved) fill({at + ImVec2(barWidth / 2, -3), at + ImVec2(barWidth / 2 + 1, 13)}, theme().ink);
  }

  double extentOf(const QueueFrame& queue) const {
    return queue.used[resource_] + queue.promised[resource_] + queue.leaving[resource_];
  }

  std::string amount(double value) const { return formatAmount(world_.resources[resource_], value, false); }

  Marks marksOf(QueueId id) const {
    const auto& all = view_.player().cycle().journal.limits;
    const auto found = all.find(id);
    if (found == all.end()) return {};
    const QueueLimits& limits = found->second;
    Marks marks;
    if (limits.guarantee[resource_] > 0) marks.guarantee = limits.guarantee[resource_];
    if (limits.deserved[resource_] > 0) marks.deserved = limits.deserved[resource_];
    const double ceiling = limits.ceiling[resource_];
    const double own = limits.ownCeiling[resource_];
    marks.state = limits.state;
    marks.deadline = limits.deadline;
    marks.ceilingIsOwn = own > 0 && own == ceiling;
    if (ceiling < frame_.total[resource_] || (marks.ceilingIsOwn && ceiling == frame_.total[resource_]))
      marks.ceiling = ceiling;
    return marks;
  }

  std::string summaryOf(const QueueFrame& queue, const Marks& marks) const {
    const double used = queue.used[resource_];
    Names parts{"uses " + amount(used)};
    if (marks.ceilingIsOwn && marks.ceiling && used > *marks.ceiling + 0.5)
      parts.push_back(std::format("{} over {}", amount(used - *marks.ceiling), view_.words().capability));
    if (marks.deserved) {
      parts.push_back(std::format("{} {}", view_.words().deserves, amount(*marks.deserved)));
      const double owed = std::min(*marks.deserved - used - queue.promised[resource_], queue.wanted[resource_]);
      if (used > *marks.deserved + 0.5) parts.push_back("borrows " + amount(used - *marks.deserved));
      if (owed > 0.5) parts.push_back("is owed " + amount(owed));
    }
    if (queue.promised[resource_] > 0)
      parts.push_back(std::format("{} {}", view_.words().isPromised, amount(queue.promised[resource_])));
    if (queue.leaving[resource_] > 0) parts.push_back(amount(queue.leaving[resource_]) + " leaving");
    const std::string& state = view_.player().cycle().opened.queues[queue.id]->spec->state;
    if (state != "Open" || !marks.state.empty())
      parts.emplace(parts.begin(), marks.state.empty() ? state : marks.state);
    return join(parts, " · ");
  }

  void drawCard(const QueueFrame& queue, Box box, float indent) {
    const Marks marks = marksOf(queue.id);
    ImVec2 pen = box.min + ImVec2(cardPadding, 13);
    float right = box.max.x - cardPadding;
    if (queue.share) {
      const std::string share = std::format("{:.2f}", *queue.share);
      right -= widthOf(share, bold());
      drawText({right, pen.y}, share, bold());
      right -= widthOf("share") + 6;
      drawText({right, pen.y}, "share", muted());
    }
    fill({pen + ImVec2(0, 3), pen + ImVec2(10, 13)}, view_.colourOf(queue.id), 3);
    pen.x += 17;
    askOnClick(world_.queues[queue.id], pen, right - pen.x - 60, {.kind = Subject::Kind::Queue, .id = queue.id});
    pen.x += drawText(pen, world_.queues[queue.id], bold(), right - pen.x - 60) + 10;
    if (const Time now = view_.player().time(); marks.deadline != never && marks.deadline > now) {
      const std::string left = formatDuration(roundedUp(marks.deadline - now, std::chrono::seconds(1)));
      pen.x += drawText(pen, "evicts in " + left, {.colour = theme().bad, .font = Font::Bold}, right - pen.x) + 10;
    }
    if (narrow_) {
      drawText(box.min + ImVec2(cardPadding, 33), summaryOf(queue, marks), muted(size::small),
               box.size().x - 2 * cardPadding);
    } else {
      drawText(pen, summaryOf(queue, marks), muted(), right - pen.x - 10);
    }

    // Nested cards are narrower, but every bar has the same scale.
    const float deepest = indentOf(deepest_);
    const Box bar{box.min + ImVec2(cardPadding, barTop_),
                  {box.max.x - cardPadding - (deepest - indent), box.min.y + barTop_ + barHeight}};
    drawBar(queue, bar, marks);
    drawMarks(bar, marks);
    for (std::size_t i = 0; i < std::min(queue.waiting.size(), mostWaitingShown + 1); ++i) {
      const ImVec2 at(bar.min.x, bar.max.y + 8 + static_cast<float>(i) * waitingRowHeight);
      if (i < mostWaitingShown) {
        drawWaiting(queue.waiting[i], {at, {box.max.x - cardPadding, at.y + 26}});
      } else {
        drawText(at + ImVec2(0, 5), std::format("and {} more waiting", queue.waiting.size() - i), muted());
      }
    }
  }

  // Over a name that is drawn there in bold.
  void askOnClick(const std::string& name, ImVec2 at, float widest, Subject subject) {
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(at);
    ImGui::PushID(qualifiedNameOf(world_, subject).c_str());
    if (hotspot("Why " + name, {std::max(1.F, std::min(widthOf(name, bold()), widest)), size::body + 2}))
      view_.ask(subject);
    if (ImGui::IsItemHovered()) fill({{at.x, lastItem().max.y - 1}, lastItem().max}, theme().ink);
    tip(subject.kind == Subject::Kind::Job ? "Why does it wait?" : "What may it have, and why?");
    ImGui::PopID();
    ImGui::SetCursorScreenPos(cursor);
  }

  float widthFor(Box bar, double value) const {
    return widest_ > 0 ? static_cast<float>(value / widest_) * bar.size().x : 0;
  }

  void drawBar(const QueueFrame& queue, Box bar, const Marks& marks) {
    fill({bar.min,
          {bar.min.x + (marks.ceiling ? widthFor(bar, std::min(*marks.ceiling, widest_)) : bar.size().x), bar.max.y}},
         theme().well, size::corner);
    Box free{bar.min + ImVec2(2, 3), bar.max - ImVec2(0, 3)};
    const float borrowedFrom = marks.deserved ? bar.min.x + widthFor(bar, *marks.deserved) : FLT_MAX;
    for (const QueueId child : queue.children) {
      const float width = widthFor(bar, frame_.queues[child].used[resource_]);
      const Box part{free.min, {free.min.x + width - 4, free.max.y}};
      const bool named = widthOf(world_.queues[child]) < width;
      if (width > 5) {
        drawChip(part, {.colour = view_.colourOf(child), .borrowedFrom = (borrowedFrom - part.min.x) / part.size().x},
                 named ? world_.queues[child] : "");
      }
      free.min.x += width;
    }
    for (const PodRun& run : queue.runs) {
      free.min.x += chips_.add(run, PodChips::Lane::Queue, free,
                               widthFor(bar, world_.pods[run.first].kind->request[resource_]), borrowedFrom);
    }
  }

  // Labels go to the left of their lines where there is room, and are joined where the lines coincide.
  void drawMarks(Box bar, const Marks& marks) const {
    std::map<double, Names> labels;
    if (marks.guarantee) labels[*marks.guarantee].emplace_back("guarantee");
    if (marks.deserved) labels[*marks.deserved].emplace_back(view_.words().deserved);
    if (marks.ceiling) labels[*marks.ceiling].emplace_back(marks.ceilingIsOwn ? view_.words().capability : "can have");
    const Style style = muted(13);
    float taken = bar.min.x - 4;
    for (const auto& [value, names] : labels) {
      const float x = std::round(bar.min.x + widthFor(bar, value));
      const ImVec2 top(x, bar.min.y - 19);
      if (value > widest_) continue;
      if (value == marks.ceiling) {
        fill({top, {x + 1, bar.max.y + 4}}, theme().ink);
      } else {
        dashedLine(top, {x, bar.max.y + 4}, theme().ink);
      }
      const std::string text = std::format("{} {}", join(names, ", "), amount(value));
      const float width = widthOf(text, style);
      const float left = x - 4 - width >= taken ? x - 4 - width : std::max(x + 5, taken);
      fill({{left - 1, top.y}, {std::min(left + width + 1, bar.max.x + 12), top.y + 14}}, theme().surface);
      taken = left + drawText({left, top.y}, text, style, bar.max.x + 12 - left) + 8;
    }
  }

  void drawWaiting(const WaitingJob& waiting, Box line) {
    const JobState& job = view_.player().cycle().opened.jobs[waiting.job];
    const int minimum = job.group->spec->minMember;
    ImVec2 pen = line.min + ImVec2(0, 5);
    pen.x += drawText(pen, waiting.admitted ? "Waiting: " : "Not admitted: ", muted());
    askOnClick(world_.jobs[waiting.job].name, pen, line.size().x * 0.3F,
               {.kind = Subject::Kind::Job, .id = waiting.job});
    pen.x += drawText(pen, world_.jobs[waiting.job].name, bold(), line.size().x * 0.3F);
    if (minimum > 1) pen.x += drawText(pen, std::format(", gang of {}", minimum), muted());
    Box free{{pen.x + 12, line.min.y}, line.max};
    const float each = std::min(62.F, free.size().x / static_cast<float>(waiting.pods));
    for (const PodRun& run : waiting.runs) free.min.x += chips_.add(run, PodChips::Lane::Place, free, each);
  }

  View& view_;
  PodChips& chips_;
  const World& world_;
  const Frame& frame_;
  ResourceId resource_;
  double widest_ = 0;
  int deepest_ = 0;
  bool narrow_ = ImGui::GetContentRegionAvail().x < 500;  // the summary gets a line of its own
  float barTop_ = narrow_ ? 72 : 56;
};

}  // namespace

void drawQueueCards(View& view, PodChips& chips) { QueueCards(view, chips).draw(); }

}  // namespace fairground::ui
