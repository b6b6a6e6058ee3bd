#include "core/io/export/anonymize.h"
#include "core/io/export/export.h"
#include "core/io/link.h"
#include "core/io/scenario_writer.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

std::shared_ptr<const World> sharedWorld(const View& view) {
  if (!view.anonymizes) return view.player().run().sharedWorld();
  return buildWorld(anonymized(*view.bench.scenario()));
}

std::string sharedScenario(const View& view) {
  return view.anonymizes ? writeScenario(anonymized(*view.bench.scenario())) : view.bench.history().current().text;
}

void save(View& view, std::string_view ending, const Exported& exported) {
  view.platform.saveFile((view.anonymizes ? "scenario" : view.fileStem()).append(ending), exported.text);
  view.remark = join(exported.caveats, " ");
}

}  // namespace

void drawShareMenu(View& view, const Button& face) {
  menu("Share", face, 430, [&] {
    const auto offer = [&](std::string_view name, std::string_view about, const std::function<void()>& action) {
      if (row(name, {.about = about})) view.attempt(action);
    };
    offer("Copy a link",
          view.anonymizes ? "It holds the anonymized scenario and this step."
                          : "It holds the whole source, with names, and this step.",
          [&] {
            const auto [time, step] = view.player().cursor();
            ImGui::SetClipboardText(
                linkTo(view.platform.site(), {.scenario = sharedScenario(view), .time = time, .step = step}).c_str());
            view.remark = "The link is on the clipboard. Whoever has it can read the scenario.";
          });
    offer("Copy the scenario", "As text, for an issue or a chat.", [&] {
      ImGui::SetClipboardText(sharedScenario(view).c_str());
      view.remark = "The scenario is on the clipboard.";
    });
    offer("Save the scenario", "A file that Fairground opens.",
          [&] { save(view, ".yaml", {.text = sharedScenario(view)}); });
    offer("Save manifests", "For kubectl apply, on a test cluster with KWOK.",
          [&] { save(view, "-manifests.yaml", exportManifests(*sharedWorld(view))); });
    offer("Save stored objects", "What the API server holds before this cycle, as JSON.",
          [&] { save(view, "-stored.json", exportStored(sharedWorld(view), view.player().time())); });
    ImGui::Separator();
    ImGui::Indent(8);
    if (checkbox("Anonymize", view.anonymizes, "Anonymize")) view.anonymizes = !view.anonymizes;
    paragraph("Replaces names and drops comments. No decision changes.", muted(size::small));
    ImGui::Unindent(8);
  });
}

void drawCopyButton(View& view, std::string_view name, const std::function<std::string()>& text) {
  const Button face{.look = Look::Plain,
                    .caption = "Copy as YAML",
                    .icon = icon::copy,
                    .tip = "As a manifest for kubectl apply.",
                    .height = 24};
  if (!button(name, face)) return;
  view.attempt([&] {
    ImGui::SetClipboardText(text().c_str());
    view.remark = "The manifest is on the clipboard.";
  });
}

}  // namespace fairground::ui
