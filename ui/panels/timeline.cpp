#include "ui/panels/timeline.h"

#include <cmath>
#include <format>
#include <numeric>

#include "core/analysis/usage.h"

namespace fairground::ui {
namespace {

constexpr float axisWidth = 58;
constexpr float markerHeight = 20;

}  // namespace

float Timeline::xOf(Time time) const { return static_cast<float>(toSeconds(time) / toSeconds(span_)) * key_.width; }

void Timeline::prepare(const View& view, Key key) {
  key_ = std::move(key);
  preparedAt_ = ImGui::GetTime();
  const Run& run = view.player().run();
  // A settled run goes on as it is, and a job can be submitted there.
  const Time end = std::max(run.cycles().back().time, key_.reach) + run.period();
  span_ = run.ending() == Ending::Settled ? end + std::max<Time>(end / 8, std::chrono::seconds(10)) : end;
  columns_ = {{}};
  top_ = 0;
  for (const UsageChange& change : usageChanges(run, view.player().start(), key_.resource)) {
    if (const float x = std::floor(xOf(change.time)); x > columns_.back().x)
      columns_.push_back({.x = x, .use = columns_.back().use});
    columns_.back().use[view.hueOf(change.queue)] += change.amount;
  }
  for (const Column& column : columns_) top_ = std::max(top_, std::reduce(column.use.begin(), column.use.end()));
  addMarkers(view);
  addWaits(view);
  addCountdowns(view);
}

void Timeline::addCountdowns(const View& view) {
  countdowns_.clear();
  std::map<QueueId, std::size_t> running;
  for (const Event& event : view.player().run().events()) {
    if (event.type == Event::Type::Countdown && running.try_emplace(event.queue, countdowns_.size()).second)
      countdowns_.push_back({.from = event.time, .to = span_, .queue = event.queue});
    if (event.type != Event::Type::CountdownEnd) continue;
    if (const auto ended = running.extract(event.queue)) countdowns_[ended.mapped()].to = event.time;
  }
}

// A bar above the chart. The one under the cursor says how long is left.
void Timeline::drawCountdowns(const View& view, Box plot) const {
  const Time now = view.player().time();
  const Style style{.colour = theme().bad, .font = Font::Bold, .size = 13};
  bool labelled = false;
  for (const auto& [from, to, queue] : countdowns_) {
    const Box bar{{plot.min.x + xOf(from), plot.min.y - 4}, {plot.min.x + xOf(to), plot.min.y - 1}};
    fill({bar.min, {bar.max.x, plot.max.y}}, faded(theme().bad, 0.12F));
    fill(bar, theme().bad);
    const auto& limits = view.player().cycle().journal.limits;
    const auto own = limits.find(queue);
    if (now < from || now >= to || own == limits.end() || own->second.deadline == never ||
        std::exchange(labelled, true))
      continue;
    const std::string text =
        std::format("{} evicts in {}", view.world().queues[queue],
                    formatDuration(roundedUp(own->second.deadline - now, std::chrono::seconds(1))));
    drawText({std::min(bar.max.x + 8, plot.max.x - widthOf(text, style)), plot.min.y - 14}, text, style);
  }
}

// Those of one hue that touch are joined.
void Timeline::addWaits(const View& view) {
  std::vector<Wait> all;
  std::map<JobId, std::size_t> open;
  for (const Event& event : view.player().run().events()) {
    if (event.type == Event::Type::Submit) {
      open[event.job] = all.size();
      all.push_back({.from = xOf(event.time), .to = key_.width, .hue = view.hueOf(event.queue)});
    } else if (event.type == Event::Type::Accept && open.contains(event.job)) {
      all[open[event.job]].hue = view.hueOf(event.queue);
    } else if (event.type == Event::Type::Bind || event.type == Event::Type::Reject ||
               event.type == Event::Type::Appear || event.type == Event::Type::End) {
      if (const auto ended = open.extract(event.job)) all[ended.mapped()].to = xOf(event.time);
    }
  }
  std::ranges::stable_sort(all, {}, &Wait::hue);
  waits_.clear();
  for (const Wait& wait : all) {
    if (waits_.empty() || waits_.back().hue != wait.hue || waits_.back().to + 1 < wait.from) waits_.push_back(wait);
    waits_.back().to = std::max(waits_.back().to, wait.to);
  }
}

// At most one of each sort to a pixel.
void Timeline::addMarkers(const View& view) {
  markers_.clear();
  for (const Event& event : view.player().run().events()) {
    const bool eviction = event.type == Event::Type::Evict;
    if (!eviction && event.type != Event::Type::Submit && event.type != Event::Type::End) continue;
    const std::string& job = view.world().jobs[event.job].name;
    if (!markers_.empty() && markers_.back().eviction == eviction && xOf(event.time) - xOf(markers_.back().time) < 1) {
      std::string& text = markers_.back().text;
      if (event.type == Event::Type::Submit && text.size() < 20 && !text.ends_with(" ends")) text += ", " + job;
      continue;
    }
    const std::string_view what = eviction ? " evicted" : event.type == Event::Type::End ? " ends" : "";
    markers_.push_back({.time = event.time, .text = job + std::string(what), .eviction = eviction});
  }
}

void Timeline::drawUse(const View& view, Box plot) const {
  const double top = std::max(top_, view.player().frame().total[key_.resource]);
  fill(plot, theme().ground);
  if (top <= 0) return;
  const std::string& resource = view.world().resources[key_.resource];
  const auto axisLabel = [&](const std::string& text, float y) {
    drawText({plot.min.x - 6 - std::min(widthOf(text, muted(13)), axisWidth + 6), y}, text, muted(13), axisWidth + 6);
  };
  const std::string full = formatAmount(resource, top);
  axisLabel(widthOf(full, muted(13)) > axisWidth + 6 ? formatAmount(resource, top, false) : full, plot.min.y - 3);
  axisLabel("0", plot.max.y - 10);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const float right = i + 1 < columns_.size() ? plot.min.x + columns_[i + 1].x : plot.max.x;
    float floor = plot.max.y;
    for (std::size_t hue = 0; hue < columns_[i].use.size(); ++hue) {
      const float height = static_cast<float>(columns_[i].use[hue] / top) * plot.size().y;
      if (height > 0.05F)
        fill({{plot.min.x + columns_[i].x, floor - height}, {right, floor}},
             blended(theme().queues[hue], theme().surface, 0.18F));
      floor -= height;
    }
  }
}

void Timeline::drawMarkers(Box plot) const {
  for (const Wait& wait : waits_) {
    const float y = plot.max.y + 2 + static_cast<float>(wait.hue % 2) * 2;
    fill({{plot.min.x + wait.from, y}, {plot.min.x + wait.to, y + 2}}, theme().queues[wait.hue]);
  }
  float taken = plot.min.x - 8;
  const std::string end = formatClock(span_);
  const float limit = plot.max.x - widthOf(end, muted(13));
  drawText({limit, plot.max.y + 7}, end, muted(13));
  for (const Marker& marker : markers_) {
    const float x = plot.min.x + std::floor(xOf(marker.time));
    const Style style{.colour = marker.eviction ? theme().bad : theme().muted, .size = 13};
    fill({{x, plot.max.y}, {x + (marker.eviction ? 2.F : 1.F), plot.max.y + 6}}, style.colour);
    if (x >= taken + 8 && x + widthOf(marker.text, style) < limit - 8)
      taken = x + drawText({x, plot.max.y + 7}, marker.text, style);
  }
}

void Timeline::drawCursor(const View& view, Box plot) const {
  const Player& player = view.player();
  // A cycle's steps are spread over the time until the next.
  const float part = static_cast<float>(player.stepIndex()) / static_cast<float>(player.cycle().journal.steps.size());
  const float within = player.time() > player.record().time ? 0 : part * xOf(player.run().period());
  const float x = std::round(std::min(plot.min.x + xOf(player.time()) + within, plot.max.x));
  fill({{x - 1, plot.min.y - 6}, {x + 1, plot.max.y + 5}}, theme().ink);
  ImGui::GetWindowDrawList()->AddCircleFilled({x, plot.min.y - 6}, 5, theme().ink);
}

void Timeline::draw(View& view) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + axisWidth);
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav, true);  // it has keys of its own
  hotspot("Timeline", ImGui::GetContentRegionAvail());
  ImGui::PopItemFlag();
  const Box plot{lastItem().min + ImVec2(0, 13), lastItem().max - ImVec2(0, markerHeight)};
  const Run& run = view.player().run();
  Key key{
      .world = run.sharedWorld(), .cycles = run.cycles().size(), .resource = view.resource(), .width = plot.size().x};
  key.reach = key.world == key_.world && view.player().time() <= span_ ? key_.reach : view.player().time();
  // While the run grows, a few times a second is enough.
  if (view.player().working() && ImGui::GetTime() < preparedAt_ + 0.25) key.cycles = key_.cycles;
  if (key != key_) prepare(view, std::move(key));

  const double pointed = std::clamp((ImGui::GetIO().MousePos.x - plot.min.x) / plot.size().x, 0.F, 1.F);
  const Time moment(static_cast<std::int64_t>(pointed * static_cast<double>(span_.count())));
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    view.playing = false;
    view.deferred = [&view, moment] { view.player().seek({.time = moment, .step = Player::lastStep}); };
  }
  drawUse(view, plot);
  drawCountdowns(view, plot);
  drawMarkers(plot);
  drawCursor(view, plot);
  if (ImGui::IsItemHovered()) tip(formatClock(moment) + ". A line below the chart is a job that waits.");
}

}  // namespace fairground::ui
