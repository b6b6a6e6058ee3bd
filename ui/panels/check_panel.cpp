#include <format>

#include "core/sim/build_world.h"
#include "ui/panels/answer_view.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

void drawFinding(View& view, const Finding& finding, std::size_t number) {
  callout(std::format("finding {}", number), theme().ground, [&] {
    paragraph(titleOf(finding.fault), bold(reasonSize));
    paragraph(finding.fault.text, {.size = reasonSize});
    paragraph(linesOf(finding).back().text, muted(size::small));
    if (!button(std::format("Open finding {}", number), {.caption = "Open", .height = 26})) return;
    view.deferred = [&view, finding] {
      view.attempt([&] {
        view.bench.open(buildWorld(finding.scenario), "");
        view.player().seekEnd();
        if (const JobId job = view.world().jobId(finding.fault.job); job != none)
          view.ask({.kind = Subject::Kind::Job, .id = job});
        view.remark = "This is the finding's workload. Undo brings yours back.";
      });
    };
  });
}

}  // namespace

void drawCheckPanel(View& view) {
  Inquiry& inquiry = view.inquiry;
  const Check* check = inquiry.check();
  const bool current = check != nullptr && !inquiry.checkIsStale();
  if (check == nullptr) {
    paragraph("Keeps your nodes, queues and policy, and searches for workloads that break one of these promises.",
              muted());
    for (const Promise& promise : promises)
      drawLines(view, std::array{Line{.text = std::string(promise.broken) + "."}});
    gap(6);
  }
  if (inquiry.checking()) {
    if (button("Stop")) inquiry.stopChecking();
  } else if (button("Search", {.look = current ? Look::Outlined : Look::Primary,
                               .caption = current ? "Search other workloads" : "Search"})) {
    view.deferred = [&view] { view.attempt([&] { view.inquiry.startCheck(); }); };
  }
  if (check == nullptr) return;
  drawMarkdownButton(view, [&] { return replyOf(*check); });
  gap(4);
  if (!current)
    paragraph("The nodes, queues or policy have changed since this search.",
              {.colour = theme().caution, .size = reasonSize});
  paragraph(inquiry.checking() ? std::format("Tried {} of {} workloads.", check->tried(), check->seeds().size())
                               : check->verdict().text,
            bold());
  for (std::size_t number = 0; const Finding& finding : check->findings()) drawFinding(view, finding, ++number);
  if (!inquiry.checking())
    drawSections(view, std::array{Section{.title = "What this covered", .lines = check->coverage()}});
}

}  // namespace fairground::ui
