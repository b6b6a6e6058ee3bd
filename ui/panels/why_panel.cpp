#include <format>

#include "core/io/export/export.h"
#include "core/model/text.h"
#include "ui/panels/answer_view.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

void drawSubjectMenu(View& view) {
  constexpr std::size_t mostListed = 12;
  const World& world = view.world();
  menu("Ask about", {.iconAfter = icon::chevronDown, .tip = "Or click a pod or a queue in the picture."}, 280, [&] {
    const auto offer = [&](const std::string& name, std::string_view aside, QueueId queue, Subject subject) {
      ImGui::PushID(static_cast<int>(subject.id * 2 + (subject.kind == Subject::Kind::Job ? 1 : 0)));
      if (row(name, {.chosen = view.inquiry.subject() == subject, .swatch = view.colourOf(queue), .aside = aside}))
        view.deferred = [&view, subject] { view.ask(subject); };
      ImGui::PopID();
    };
    for (const JobId job : view.inquiry.waitingJobs() | std::views::take(mostListed))
      offer(world.jobs[job].name, "waits", view.queueOf(job), {.kind = Subject::Kind::Job, .id = job});
    for (const QueueId queue : view.player().frame().queueOrder | std::views::take(mostListed))
      offer(world.queues[queue], "queue", queue, {.kind = Subject::Kind::Queue, .id = queue});
  });
}

void drawFix(View& view, const Fix& fix, std::size_t number) {
  callout(std::format("fix {}", number), theme().ground, [&] {
    for (const std::string& edit : fix.edits) paragraph(edit, bold(reasonSize));
    paragraph(describeEffect(fix), muted(size::small));
    if (button(std::format("Try {}", number), {.caption = "Try", .height = 26})) {
      view.deferred = [&view, fix] {
        view.attempt([&] {
          view.inquiry.apply(fix);
          view.remark = std::format("Applied: {}. Undo takes it back.", join(fix.edits, "; "));
        });
      };
    }
    ImGui::SameLine();
    drawCopyButton(view, std::format("Copy fix {}", number), [&] { return exportChange(view.world(), *fix.world); });
  });
}

void drawFixes(View& view) {
  Inquiry& inquiry = view.inquiry;
  const FixSearch* search = inquiry.fixes();
  if (search == nullptr) {
    gap(6);
    if (button("Find fixes",
               {.look = Look::Primary, .tip = "Runs small changes, and offers those under which it starts."}))
      inquiry.findFixes();
    return;
  }
  heading("Fixes", 16);
  paragraph(inquiry.findingFixes() ? std::format("Ran {} so far.", counted(search->tried(), "change"))
                                   : describeSearch(*search),
            muted(reasonSize));
  if (inquiry.findingFixes() && button("Stop")) inquiry.stopFindingFixes();
  for (std::size_t number = 0; const Fix& fix : search->fixes()) drawFix(view, fix, ++number);
}

}  // namespace

void drawWhyPanel(View& view) {
  Inquiry& inquiry = view.inquiry;
  drawSubjectMenu(view);
  if (!inquiry.subject()) return paragraph("Click a pod or a queue to ask why it stands as it does.", muted());
  drawMarkdownButton(view, [&] { return inquiry.reply(); });
  gap(4);
  paragraph(inquiry.answer().title, bold(size::large));
  gap(4);
  drawLines(view, inquiry.answer().summary);
  if (inquiry.fixable()) drawFixes(view);
  drawSections(view, inquiry.answer().sections);
}

}  // namespace fairground::ui
