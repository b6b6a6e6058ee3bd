#include <imgui_stdlib.h>

#include <format>

#include "core/io/export/export.h"
#include "core/model/text.h"
#include "ui/panels/answer_view.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

const std::string& ownNameOf(const World& world, Subject subject) {
  return subject.kind == Subject::Kind::Queue ? world.queues[subject.id]
         : subject.kind == Subject::Kind::Job ? world.jobs[subject.id].name
                                              : world.pods[subject.id].name;
}

// Without a search, the jobs that wait come first, and pods are left out.
std::vector<Subject> subjectsMatching(View& view, const std::string& search) {
  const World& world = view.world();
  const std::string wanted = lowerCase(search);
  std::vector<Subject> found;
  const auto offer = [&](Subject subject) {
    if (lowerCase(ownNameOf(world, subject)).contains(wanted)) found.push_back(subject);
  };
  const std::vector<JobId>& waiting = view.inquiry.waitingJobs();
  for (const JobId job : waiting) offer({.kind = Subject::Kind::Job, .id = job});
  for (const QueueId queue : view.player().frame().queueOrder) offer({.kind = Subject::Kind::Queue, .id = queue});
  for (JobId job = 0; job < world.jobs.size(); ++job) {
    if (!std::ranges::binary_search(waiting, job)) offer({.kind = Subject::Kind::Job, .id = job});
  }
  for (PodId pod = 0; pod < world.pods.size() && !wanted.empty(); ++pod) offer({.kind = Subject::Kind::Pod, .id = pod});
  return found;
}

void drawSubject(View& view, Subject subject) {
  const World& world = view.world();
  const bool isQueue = subject.kind == Subject::Kind::Queue;
  const bool isPod = subject.kind == Subject::Kind::Pod;
  const JobId job = isPod ? world.pods[subject.id].job : subject.id;
  const std::string_view aside = isQueue                                                       ? "queue"
                                 : isPod                                                       ? "pod"
                                 : std::ranges::binary_search(view.inquiry.waitingJobs(), job) ? "waits"
                                                                                               : "job";
  const Row look{.chosen = view.inquiry.subject() == subject,
                 .swatch = view.colourOf(isQueue ? subject.id : view.queueOf(job)),
                 .aside = aside};
  if (row(ownNameOf(world, subject), look)) view.deferred = [&view, subject] { view.ask(subject); };
}

void drawSubjectMenu(View& view) {
  static Memo<std::pair<std::uint64_t, std::string>, std::vector<Subject>> matching;
  const Button face{.icon = icon::search, .tip = "Any job, pod or queue. Or click one in the picture."};
  menu("Ask about", face, 300, [&] {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##name", "Part of a name", &view.soughtName);
    probe::control("Name");
    gap(6);
    const std::string search(trim(view.soughtName));
    const std::vector<Subject>& subjects =
        matching.get({view.player().revision(), search}, [&] { return subjectsMatching(view, search); });
    if (subjects.empty()) label("Nothing has that name.", muted(), size::control);
    list("subjects", subjects.size(), [&](std::size_t i) { drawSubject(view, subjects[i]); }, {.mostRows = 11.5F});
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
