#include <format>

#include "core/analysis/standing.h"
#include "ui/panels/answer_view.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

constexpr std::size_t mostReasons = 60;

bool judgesVictims(const Fact& fact) {
  return fact.rule->verdict == Verdict::MayGo || fact.rule->verdict == Verdict::Protected;
}

void drawReason(const View& view, const Fact& fact) {
  const Verdict verdict = fact.rule->verdict;
  std::vector<Piece> pieces =
      view.piecesOf(fact, {.colour = verdict == Verdict::Info ? theme().muted : theme().ink, .size = reasonSize});
  if (verdict == Verdict::Luck || verdict == Verdict::Defect) {
    pieces.insert(pieces.begin(), {.text = verdict == Verdict::Luck ? "Luck: " : "Known defect: ",
                                   .style = {.colour = theme().caution, .font = Font::Bold, .size = reasonSize}});
  }
  drawMarked(verdict, pieces);
}

void drawVictimTable(const View& view, std::span<const Fact> verdicts, bool withHeader) {
  if (!ImGui::BeginTable("victims", 3, ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_BordersOuterH)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.15F);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, 74);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
  if (withHeader) {
    for (const char* title : {"Possible victim", "Verdict", "Because"}) {
      ImGui::TableNextColumn();
      label(title, muted(size::small));
    }
  }
  for (const Fact& fact : verdicts) {
    ImGui::TableNextColumn();
    paragraph(namesOfPods(view.world(), fact.list),
              {.colour = theme().queueInks[view.hueOf(view.queueOf(fact.about.job))], .size = size::small});
    ImGui::TableNextColumn();
    const Piece mark = markOf(fact.rule->verdict);
    paragraph(mark.text + (fact.rule->verdict == Verdict::MayGo ? " may go" : " protected"),
              {.colour = mark.style.colour, .size = size::small}, 200);
    ImGui::TableNextColumn();
    paragraph(view.piecesOf(fact, {.size = size::small}));
  }
  ImGui::EndTable();
}

void drawReasons(const View& view, std::span<const Fact> all) {
  bool anyTable = false;
  for (auto reasons = all.first(std::min(all.size(), mostReasons)); !reasons.empty();) {
    const auto verdicts = static_cast<std::size_t>(std::ranges::find_if_not(reasons, judgesVictims) - reasons.begin());
    ImGui::PushID(static_cast<int>(reasons.size()));
    if (verdicts > 0) {
      drawVictimTable(view, reasons.first(verdicts), !std::exchange(anyTable, true));
    } else {
      drawReason(view, reasons.front());
    }
    ImGui::PopID();
    reasons = reasons.subspan(std::max<std::size_t>(verdicts, 1));
  }
  if (all.size() > mostReasons)
    paragraph(std::format("And {} more, which \"fairground run --steps\" lists.", all.size() - mostReasons),
              muted(size::small));
}

// The job that the step is about if it waits, or else the first that does.
JobId waitingJobInFocus(const View& view) {
  const Frame& frame = view.player().frame();
  const JobId subject = view.player().step().headline.about.job;
  const auto wanted = [&](JobId job) { return subject == none || job == subject; };
  for (const QueueId queue : frame.queueOrder) {
    for (const WaitingJob& job : frame.queues[queue].waiting) {
      if (wanted(job.job)) return job.job;
    }
    for (const PodRun& run : frame.queues[queue].runs) {
      const JobId job = view.world().pods[run.first].job;
      if (run.look == PodLook::Pipelined && wanted(job)) return job;
    }
  }
  return none;
}

struct Waiting {
  JobId job = none;
  std::vector<Obstacle> obstacles;  // met so far
  const StatusMessage* message = nullptr;
};

Waiting waitingInFocus(const View& view) {
  Waiting waiting{.job = waitingJobInFocus(view)};
  if (waiting.job == none) return waiting;
  const Journal& journal = view.player().cycle().journal;
  waiting.obstacles = obstaclesOf(journal, waiting.job, view.queueOf(waiting.job));
  std::erase_if(waiting.obstacles, [&](const Obstacle& obstacle) { return obstacle.step > view.player().stepIndex(); });
  for (const StatusMessage& message : journal.messages) {
    if (message.job == waiting.job && (waiting.message == nullptr || message.detail > waiting.message->detail))
      waiting.message = &message;
  }
  return waiting;
}

void drawKubectl(const std::string& message) {
  gap(8);
  callout("kubectl", theme().ground, [&] {
    label("What kubectl would show", muted(size::small), 20);
    alignRight(20);
    if (iconButton("Copy", icon::copy, true, 20)) ImGui::SetClipboardText(message.c_str());
    paragraph(message, {.font = Font::Mono, .size = reasonSize});
  });
}

void drawWhyItWaits(View& view) {
  constexpr std::size_t mostObstacles = 8;
  const Player& player = view.player();
  const Journal& journal = player.cycle().journal;
  static Memo<std::uint64_t, Waiting> known;
  const auto& [job, obstacles, message] = known.get(player.revision(), [&] { return waitingInFocus(view); });
  if (obstacles.empty()) return;
  heading(std::format("Why {} waits", view.world().jobs[job].name), 16);
  for (const Obstacle& obstacle : obstacles | std::views::take(mostObstacles)) {
    std::vector<Piece> pieces = view.piecesOf(*obstacle.fact, {.size = reasonSize});
    const std::string_view stage = stageOf(journal, journal.steps[obstacle.step]);
    pieces.insert(pieces.begin(), {.text = std::format("{}: ", stage), .style = bold(reasonSize)});
    drawMarked(Verdict::Fail, pieces);
    linkToStep(view, {.time = player.record().time, .step = obstacle.step});
  }
  if (message != nullptr) drawKubectl(message->text);
  if (button("The whole answer, and fixes", {.look = Look::Plain, .iconAfter = icon::chevronRight}))
    view.ask({.kind = Subject::Kind::Job, .id = job});
}

}  // namespace

void drawStepPanel(View& view) {
  const Player& player = view.player();
  const Step& step = player.step();
  const Journal& journal = player.cycle().journal;
  const std::string action =
      step.action < 0 ? "" : std::format(" · {}", journal.actions[static_cast<std::size_t>(step.action)]);
  heading(std::format("Cycle {}{} · step {} of {}", player.record().number, action, player.stepIndex() + 1,
                      journal.steps.size()),
          0);
  if (view.debugger.atBreakpoint())
    label("Stopped at a breakpoint", {.colour = theme().caution, .font = Font::Bold, .size = reasonSize});
  paragraph(view.piecesOf(step.headline, bold(size::large)));
  gap(8);
  if (player.time() > player.record().time) {
    paragraph(std::format("Every cycle from {} to {} decides the same as this one.", formatClock(player.record().time),
                          formatClock(player.time())),
              muted(reasonSize));
  }
  drawReasons(view, step.reasons);
  drawWhyItWaits(view);
  drawRunSummary(view);
}

}  // namespace fairground::ui
