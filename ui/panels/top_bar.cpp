#include <format>

#include "core/io/switch.h"
#include "core/sim/schedulers.h"
#include "ui/assets.h"
#include "ui/panels/lesson_panel.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

void drawScenarioMenu(View& view, float widest) {
  const std::string title = view.bench.scenario()->title.empty() ? "Untitled scenario" : view.bench.scenario()->title;
  Button face{.caption = title, .iconAfter = icon::chevronDown, .height = 30, .alignLeft = true};
  face.width = std::min(widthOf(title, face), widest);
  menu("Scenario", face, 400, [&] {
    const auto open = [&](std::string_view text) {
      view.importer.cancel();
      view.open({{.name = "source", .bytes = std::string(text)}});
    };
    if (row("New, empty", {.icon = icon::filePlus})) open(emptyScenario);
    if (row("Bring your own cluster", {.icon = icon::clipboardPaste, .aside = "Ctrl + V"})) view.invitesImport = true;
    std::string_view section;
    for (const assets::Example& example : assets::gallery) {
      if (std::exchange(section, example.scheduler) != example.scheduler) {
        ImGui::Indent(8);
        heading(schedulerNamed(section).title(), 8);
        ImGui::Unindent(8);
      }
      if (row(example.title, {.chosen = example.title == title})) open(example.text);
    }
  });
}

void switchTo(View& view, const Scheduler& scheduler) {
  view.deferred = [&view, &scheduler] {
    try {
      view.bench.edit([&](Scenario& scenario) { scenario = switchedTo(scheduler, view.world()); });
      view.notice.clear();
    } catch (const InputError& error) {
      view.notice = std::format("This scenario cannot be switched. {} {}", error.problem, error.mend);
    }
  };
}

void drawSchedulerMenu(View& view, bool roomy) {
  const Scheduler& scheduler = view.player().scheduler();
  const std::string name =
      roomy ? std::format("{} {}", scheduler.title(), scheduler.version()) : std::string(scheduler.title());
  menu("Scheduler", {.caption = name, .iconAfter = icon::chevronDown, .height = 30}, 520, [&] {
    if (row("How faithful is it?", {.about = "What was compared with the real scheduler, and what is not modelled."})) {
      view.platform.showFidelity();
    }
    for (const Scheduler* other : schedulers()) {
      if (other == &scheduler) continue;
      const Row look{.about = "Keeps the cluster and the jobs, and lists the settings that do not carry over."};
      if (row(std::format("Switch to {}", other->title()), look)) switchTo(view, *other);
    }
    if (scheduler.variants().empty()) return;
    ImGui::Indent(8);
    heading("Variants: what this release does not do", 8);
    ImGui::Unindent(8);
    for (const Choice& variant : scheduler.variants()) {
      const bool on = std::ranges::count(view.bench.scenario()->variants, variant.name) > 0;
      if (!row(variant.name, {.chosen = on, .aside = on ? "on" : "off", .about = variant.about})) continue;
      view.bench.edit([&](Scenario& scenario) {
        if (std::erase(scenario.variants, variant.name) == 0) scenario.variants.emplace_back(variant.name);
      });
    }
  });
}

}  // namespace

void drawTopBar(View& view) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (width > 700) {
    label("Fairground", bold(size::large), 30);
    ImGui::SameLine(0, 12);
  }
  drawScenarioMenu(view, std::clamp(ImGui::GetContentRegionAvail().x - (width > 1200  ? 680
                                                                        : width > 900 ? 615
                                                                        : width > 500 ? 265
                                                                                      : 222),
                                    70.F, 380.F));
  ImGui::SameLine();
  drawLessonMenu(view, width > 1200);
  ImGui::SameLine();
  drawSchedulerMenu(view, width > 500);
  ImGui::SameLine();
  if (iconButton("Undo", icon::undo2, view.bench.history().canUndo(), 30)) view.bench.undo();
  ImGui::SameLine(0, 0);
  if (iconButton("Redo", icon::redo2, view.bench.history().canRedo(), 30)) view.bench.redo();
}

void drawFileButtons(View& view, bool roomy) {
  const Button open{.caption = roomy ? "Open" : "",
                    .icon = icon::folderOpen,
                    .tip = "Open a scenario, manifests, a bug report or a trace. Or paste one, with Ctrl + V",
                    .height = 30};
  const Button save{.look = Look::Primary,
                    .caption = roomy ? "Save" : "",
                    .icon = icon::download,
                    .tip = "Save the scenario as a file",
                    .height = 30};
  const Button share{.caption = roomy ? "Share" : "", .icon = icon::share2, .height = 30};
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, roomy ? 8 : 3);
  alignRight(widthOf("", open) + widthOf("", share) + widthOf("", save) + 2 * 30 + 3 * ImGui::GetStyle().ItemSpacing.x);
  if (iconButton("Keys", icon::keyboard, true, 30)) view.showsKeys = !view.showsKeys;
  ImGui::SameLine(0, 0);
  if (iconButton("Light or dark", theme().dark ? icon::sun : icon::moon, true, 30)) view.dark = !theme().dark;
  ImGui::SameLine();
  if (button("Open", open)) view.platform.chooseFiles();
  ImGui::SameLine();
  drawShareMenu(view, share);
  ImGui::SameLine();
  if (button("Save", save)) view.save();
  ImGui::PopStyleVar();
}

}  // namespace fairground::ui
