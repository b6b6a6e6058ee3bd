#include "ui/panels/cluster_panel.h"

#include <cmath>
#include <format>

#include "core/model/text.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

void drawResourcePills(View& view) {
  const ResourceId shown = view.resource();
  const auto nameOf = [&](ResourceId id) {
    return id == memory ? "Memory" : resourceLabel(view.world().resources[id]);
  };
  const Button pill{.look = Look::Pill, .height = 24};
  float width = -6;
  for (const ResourceId id : view.resources()) width += widthOf(nameOf(id), pill) + 6;
  const auto choose = [&](ResourceId id) { view.chosenResource = view.world().resources[id]; };
  if (width > ImGui::GetContentRegionAvail().x - 80) {
    const std::string name = nameOf(shown);
    const Button face{.look = Look::ChosenPill, .caption = name, .iconAfter = icon::chevronDown, .height = 24};
    alignRight(widthOf(name, face));
    menu("Resource", face, 240, [&] {
      for (const ResourceId id : view.resources()) {
        if (row(nameOf(id), {.chosen = id == shown})) choose(id);
      }
    });
    return;
  }
  alignRight(width);
  for (const ResourceId id : view.resources()) {
    if (id != view.resources().front()) ImGui::SameLine(0, 6);
    if (button(nameOf(id), {.look = id == shown ? Look::ChosenPill : Look::Pill, .height = 24})) choose(id);
  }
}

void drawLegend(const Vocabulary& words) {
  const ImU32 grey = theme().queues.back();
  const auto entries = std::to_array<std::pair<std::string_view, ChipLook>>({
      {words.shielded, {.colour = grey, .locked = true}},
      {"borrowed", {.colour = grey, .borrowedFrom = 0}},
      {"waiting", {.colour = grey, .look = PodLook::Waiting}},
      {words.placed, {.colour = grey, .look = PodLook::Placed}},
      {words.promised, {.colour = grey, .look = PodLook::Pipelined}},
      {"victim", {.colour = grey, .victim = true}},
      {"leaving", {.colour = grey, .look = PodLook::Terminating}},
  });
  gap(8);
  for (const auto& [name, look] : entries) {
    const float width = 24 + widthOf(name, muted(size::small));
    if (name != entries.front().first) sameLineIfRoom(width, 14);
    ImGui::Dummy({width, 18});
    const ImVec2 at(std::round(lastItem().min.x), lastItem().min.y);
    drawChip(Box{at, at + ImVec2(18, 17)}.grown(look.victim ? -3.F : 0), look, "");
    drawText(at + ImVec2(24, 1), name, muted(size::small));
  }
}

// What must stand beside the result.
void drawCaveats(const World& world) {
  const auto unmodelled = std::ranges::count(world.notes, "not-modelled", &Note::kind);
  const Names& variants = world.scenario->variants;
  if (variants.empty() && unmodelled == 0) return;
  callout("caveats", faded(theme().caution, 0.13F), [&] {
    for (const std::string& variant : variants)
      paragraph(std::format("{}  {}", icon::flaskConical, warningOfVariant(variant)));
    if (unmodelled > 0) {
      paragraph(std::format("{}  The input has {} not modelled, listed beside the step.", icon::circleAlert,
                            counted(unmodelled, "thing")));
    }
  });
  gap(6);
}

}  // namespace

bool card(ImVec2 size, std::optional<ImU32> accent) {
  ImGui::Dummy(size);
  if (!ImGui::IsItemVisible()) return false;
  fill(lastItem(), theme().surface, 10);
  outline(lastItem(), accent.value_or(theme().line), 10, accent ? 1.5F : 1);
  return true;
}

void ClusterPanel::draw(View& view) {
  if (view.showsKeys) drawKeyList(view);
  drawCaveats(view.world());
  if (const std::string_view about = trim(view.world().scenario->about); !about.empty()) {
    paragraph(about, muted());
    gap(10);
  }
  chips_.begin(view);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 10);
  label("QUEUES", {.colour = theme().muted, .font = Font::Bold, .size = 13}, 24);
  drawResourcePills(view);
  drawQueueCards(view, chips_);
  heading("Nodes", 0);
  drawNodeCards(view, chips_);
  ImGui::PopStyleVar();
  drawLegend(view.words());
  chips_.finish(view);
  probe::panel("motion");
  if (chips_.moving()) probe::text("pods");
}

}  // namespace fairground::ui
