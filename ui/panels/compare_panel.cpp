#include <cmath>
#include <format>

#include "ui/panels/answer_view.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

// Each queue's use, stacked, in the colour that the queue has now.
void drawUse(const View& view, const Comparison& comparison, std::size_t side) {
  const Metrics& metrics = comparison.metrics[side];
  label(comparison.names[side], muted(size::small));
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, 48});
  const Box box = lastItem();
  fill(box, theme().ground);
  const double most = std::max({comparison.metrics[0].capacity, comparison.metrics[1].capacity, 1.0});
  const auto xOf = [&](std::size_t sample) {
    return std::round(box.min.x + box.size().x * static_cast<float>(sample) / Metrics::samples);
  };
  const auto yOf = [&](double use) {
    return std::round(box.max.y - box.size().y * static_cast<float>(std::min(use / most, 1.0)));
  };
  std::array<double, Metrics::samples> below{};
  for (const Metrics::QueueShare& share : metrics.queues) {
    const QueueId queue = view.world().queueId(share.queue);
    const ImU32 colour =
        view.colourOf(queue != none ? queue : view.world().queueId(share.queue.substr(share.queue.rfind('.') + 1)));
    for (std::size_t sample = 0; sample < below.size(); ++sample) {
      fill({{xOf(sample), yOf(below[sample] + share.use[sample])}, {xOf(sample + 1), yOf(below[sample])}}, colour);
      below[sample] += share.use[sample];
    }
  }
  if (!comparison.partsAt) return;
  const float x = box.min.x + box.size().x * static_cast<float>(toSeconds(*comparison.partsAt) /
                                                                std::max(toSeconds(metrics.horizon), 1.0));
  dashedLine({x, box.min.y - 3}, {x, box.max.y + 3}, theme().ink);
}

}  // namespace

void drawComparePanel(View& view) {
  Inquiry& inquiry = view.inquiry;
  if (inquiry.pinned() == nullptr) {
    paragraph("Pin this run. Then change the policy, a queue or the scheduler, and see what that changes.", muted());
    gap(6);
    if (button("Pin this run", {.look = Look::Primary})) inquiry.pin();
    return;
  }
  if (button("Unpin")) view.deferred = [&inquiry] { inquiry.unpin(); };
  if (inquiry.pinned() == &view.world()) return paragraph("This run is pinned. Now edit anything.", muted());
  ImGui::SameLine();
  if (button("Pin this one")) view.deferred = [&inquiry] { inquiry.pin(); };
  const Comparison& comparison = inquiry.comparison();
  drawMarkdownButton(view, [&] { return replyOf(comparison); });
  gap(4);
  drawLines(view, comparison.answer.summary);
  heading(std::format("Use of {}, 00:00 to {}", resourceLabel(comparison.metrics[0].resource),
                      formatClock(comparison.metrics[0].horizon)),
          16);
  for (std::size_t side = 0; side < 2; ++side) drawUse(view, comparison, side);
  drawSections(view, comparison.answer.sections);
}

}  // namespace fairground::ui
