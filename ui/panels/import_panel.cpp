#include "ui/panels/import_panel.h"

#include <imgui_stdlib.h>

#include <format>

#include "core/io/import/node_line.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"

namespace fairground::ui {
namespace {

// Returns whether it was closed.
bool drawTitle(std::string_view title, std::string_view close) {
  label(title, bold(size::large), 24);
  alignRight(24);
  return iconButton(close, icon::x);
}

std::string textOf(const std::vector<ReportSection>& sections) {
  std::string text;
  for (const ReportSection& section : sections)
    text += std::format("{}\n  {}\n", section.title, join(section.lines, "\n  "));
  return text;
}

}  // namespace

// A stage can take seconds. The frames between two let it be seen, and let a click on Cancel come through.
void ImportPanel::drawProgress(View& view, Importer::Progress progress) {
  constexpr int framesBetweenStages = 5;
  label(std::format("{}…", progress.stage), bold(size::large), size::control);
  alignRight(widthOf("Cancel", Button{}));
  if (button("Cancel")) {
    view.deferred = [&view] { view.importer.cancel(); };
  } else if (++framesWaited_ > framesBetweenStages) {
    framesWaited_ = 0;
    view.deferred = [&view] { view.attempt([&] { view.importer.advance(); }); };
  }
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, 8});
  fill(lastItem(), theme().well, 4);
  fill({lastItem().min, lastItem().min + lastItem().size() * ImVec2(progress.part + 0.1F, 1)}, theme().focus, 4);
}

bool ImportPanel::draw(View& view) {
  if (const auto progress = view.importer.progress()) {
    callout("progress", theme().surface, [&] { drawProgress(view, *progress); });
    return true;
  }
  const bool asking = view.importer.asking();
  if (!asking) complaint_.clear();
  if (asking || !view.importer.report.empty()) view.invitesImport = false;
  if (!asking && !view.invitesImport && view.importer.report.empty()) return false;
  callout("import", theme().surface, [&] {
    if (asking) return drawQuestions(view);
    view.invitesImport ? drawInvitation(view) : drawReport(view);
  });
  gap(8);
  return asking;
}

void ImportPanel::attempt(View& view, std::function<void()> action) {
  view.deferred = [this, action = std::move(action)] {
    try {
      complaint_.clear();
      action();
    } catch (const InputError& error) {
      complaint_ = error.what();
    }
  };
}

void ImportPanel::drawInvitation(View& view) {
  if (drawTitle("Bring your own cluster", "Close import")) view.invitesImport = false;
  paragraph(
      "Paste with Ctrl + V, or drop files on this window: kubectl's output, manifests, a scheduler's "
      "configuration, a whole bug report or a CSV trace. Nothing is sent anywhere.");
  heading("To capture a cluster that runs Volcano");
  paragraph(captureCommand, {.font = Font::Mono, .size = size::small});
  gap(4);
  if (button("Copy the command", {.icon = icon::copy})) ImGui::SetClipboardText(std::string(captureCommand).c_str());
  const Button opens{.icon = icon::folderOpen};
  sameLineIfRoom(widthOf("Open files", opens));
  if (button("Open files", opens)) view.platform.chooseFiles();
  sameLineIfRoom(widthOf("Open a folder", opens));
  if (button("Open a folder", opens)) view.platform.chooseFolder();
}

bool ImportPanel::ask(const char* name, std::string& text, std::string_view example, std::string_view action) {
  const Button face{.look = Look::Primary, .enabled = !trim(text).empty()};
  ImGui::PushID(name);
  const float beside = ImGui::GetContentRegionAvail().x - widthOf(action, face) - 9;
  ImGui::SetNextItemWidth(beside > widthOf(example) + 18 ? beside : -FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint("##line", std::string(example).c_str(), &text, ImGuiInputTextFlags_EnterReturnsTrue);
  probe::control(name);
  ImGui::PopID();
  sameLineIfRoom(widthOf(action, face));
  return (button(action, face) || entered) && !trim(text).empty();
}

void ImportPanel::drawQuestions(View& view) {
  Importer& importer = view.importer;
  if (drawTitle("One more thing before it can run", "Cancel import"))
    view.deferred = [&importer] { importer.cancel(); };
  Names read;
  for (const auto& [what, count] : importer.soFar().read) read.push_back(std::format("{} ({})", what, count));
  if (!read.empty())
    paragraph(std::format("Read so far: {}. What you paste or drop now joins it.", join(read, ", ")), muted(15));
  if (!complaint_.empty()) paragraph(complaint_, {.colour = theme().bad, .size = 15});
  if (!importer.unmapped().empty()) {
    heading("Which column is which?");
    paragraph(importer.unmapped());
    if (ask("Columns", columns_, "name=job_id,at=submitted,duration=runtime,gpu=gpus", "Use columns"))
      attempt(view, [this, &importer] { importer.supplyColumns(columns_); });
    return;
  }
  if (importer.lacksNodes()) {
    heading("It has no nodes");
    if (ask("Node line", nodes_, nodeLineExample, "Add these nodes"))
      attempt(view, [this, &importer] { importer.supplyNodes(nodes_); });
    paragraph("A semicolon starts another size. Add a label with label:pool=fast.", muted(size::small));
  }
  if (importer.lacksPolicy()) {
    heading("It has no scheduler configuration");
    paragraph("Paste the scheduler's ConfigMap, or choose a preset.");
    for (const Scheduler* scheduler : schedulers()) {
      label(scheduler->title(), bold(15), 24);
      for (const Preset& preset : scheduler->presets()) {
        if (row(preset.name, {.aside = preset.about}))
          attempt(view, [&importer, name = preset.name] { importer.supplyPreset(name); });
      }
    }
  }
  gap(8);
  if (button("Add to the open scenario",
             {.icon = icon::plus, .tip = "Runs it with the nodes, queues, jobs and policy that you have."}))
    attempt(view, [&importer] { importer.addToScenario(); });
}

void ImportPanel::drawReport(View& view) {
  const std::size_t mostLines = wholeReport_ ? 40 : 3;
  const std::vector<ReportSection>& report = view.importer.report;
  if (drawTitle("Import report", "Close report")) view.deferred = [&view] { view.importer.report.clear(); };
  std::size_t hidden = 0;
  for (const ReportSection& section : report) {
    const std::size_t shown = wholeReport_ || section.prominent ? std::min(section.lines.size(), mostLines) : 0;
    hidden += section.lines.size() - shown;
    const Style title{.colour = section.urgent ? theme().caution : theme().ink, .font = Font::Bold, .size = 15};
    for (const std::string& line : section.lines | std::views::take(shown))
      paragraph(std::vector<Piece>{{.text = std::format("{}: ", section.title), .style = title},
                                   {.text = line, .style = {.size = 15}}});
  }
  gap(2);
  if (hidden > 0 || wholeReport_) {
    const std::string caption = wholeReport_ ? "Show less" : std::format("Show {} more", hidden);
    if (button("Whole report", {.caption = caption, .height = 24})) wholeReport_ = !wholeReport_;
    ImGui::SameLine();
  }
  if (button("Copy report", {.look = Look::Plain, .icon = icon::copy, .height = 24}))
    ImGui::SetClipboardText(textOf(report).c_str());
}

}  // namespace fairground::ui
