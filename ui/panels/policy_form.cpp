#include "ui/panels/policy_form.h"

#include <format>

#include "core/io/export/export.h"
#include "core/sim/policy.h"
#include "ui/panels/panels.h"
#include "ui/panels/timed_form.h"

namespace fairground::ui {
namespace {

enum class Reorder : std::uint8_t { Keep, Up, Down, Remove };

Reorder drawReorderButtons(std::string_view name, bool canRise, bool canSink, bool canGo) {
  Reorder asked = Reorder::Keep;
  ImGui::SameLine(0, 0);
  if (iconButton(std::format("Move {} up", name), icon::arrowUp, canRise, 26)) asked = Reorder::Up;
  ImGui::SameLine(0, 0);
  if (iconButton(std::format("Move {} down", name), icon::arrowDown, canSink, 26)) asked = Reorder::Down;
  ImGui::SameLine(0, 0);
  if (iconButton(std::format("Remove {}", name), icon::x, canGo, 26)) asked = Reorder::Remove;
  return asked;
}

float nameWidth() { return ImGui::GetContentRegionAvail().x - 3 * 26; }

std::string_view aboutOf(std::span<const Choice> choices, std::string_view name) {
  const auto found = std::ranges::find(choices, name, &Choice::name);
  return found == choices.end() ? "Not modelled." : found->about;
}

// Returns the name chosen.
std::optional<std::string_view> drawAddMenu(std::string_view name, std::string_view caption,
                                            std::span<const Choice> choices, const auto& present) {
  std::optional<std::string_view> chosen;
  menu(name, {.look = Look::Plain, .caption = caption, .icon = icon::plus, .height = 24}, 490, [&] {
    for (const Choice& choice : choices) {
      if (!present(choice.name) && row(choice.name, {.about = choice.about})) chosen = choice.name;
    }
  });
  return chosen;
}

// From the edge of a tier, a plugin moves into the next.
void movePlugin(PolicyOutline& outline, std::size_t tier, std::size_t index, Reorder asked) {
  auto& plugins = outline.tiers[tier];
  const std::size_t neighbour = asked == Reorder::Up ? index - 1 : index + 1;
  if (asked != Reorder::Remove && neighbour < plugins.size()) return std::swap(plugins[index], plugins[neighbour]);
  PolicyOutline::Plugin moved = std::move(plugins[index]);
  plugins.erase(plugins.begin() + static_cast<std::ptrdiff_t>(index));
  if (asked == Reorder::Up) {
    outline.tiers[tier - 1].push_back(std::move(moved));
  } else if (asked == Reorder::Down) {
    outline.tiers.resize(std::max(outline.tiers.size(), tier + 2));
    outline.tiers[tier + 1].insert(outline.tiers[tier + 1].begin(), std::move(moved));
  }
  if (outline.tiers[tier].empty()) outline.tiers.erase(outline.tiers.begin() + static_cast<std::ptrdiff_t>(tier));
}

}  // namespace

void PolicyPanel::draw(View& view) {
  const auto scenario = view.bench.scenario();
  const Scheduler& scheduler = view.player().scheduler();
  const Policy& policy = policyAt(*scenario, view.editMoment());
  drawEditMoment(view);
  drawPresets(view, policy);
  drawCopyButton(view, "Copy policy", [&] { return exportPolicy(view.world(), view.editMoment()); });
  form_.showComplaint();
  drawChanges(view, *scenario);

  PolicyOutline outline = scheduler.outline(policy);
  if (!scheduler.policySettings().empty()) return drawSettings(view, outline);
  const Tree before = scheduler.policyDocument(outline);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 1);
  drawActions(scheduler, outline);
  for (std::size_t tier = 0; tier < outline.tiers.size(); ++tier) drawTier(scheduler, outline, tier);
  gap(8);
  if (button("Add tier", {.look = Look::Plain, .icon = icon::plus, .height = 24})) outline.tiers.emplace_back();
  ImGui::PopStyleVar();
  if (scheduler.policyDocument(outline) == before) return;
  form_.attempt([&] {
    view.bench.edit(
        [&](Scenario& edited) { setPolicyFrom(edited, view.editMoment(), policyFromOutline(scheduler, outline)); });
  });
}

void PolicyPanel::drawSettings(View& view, const PolicyOutline& outline) {
  const Scheduler& scheduler = view.player().scheduler();
  gap(8);
  for (const Setting& setting : scheduler.policySettings()) {
    form_.setting(setting, valueOf(outline.settings, setting.key), [&](const std::string& value) {
      PolicyOutline changed = outline;
      changed.settings[std::string(setting.key)] = value;
      view.bench.edit(
          [&](Scenario& edited) { setPolicyFrom(edited, view.editMoment(), policyFromOutline(scheduler, changed)); },
          form_.gesture());
    });
  }
  gap(8);
  paragraph("Under Source, the policy takes the scheduler's whole configuration.", muted(size::small));
}

void PolicyPanel::drawPresets(View& view, const Policy& policy) {
  const Scheduler& scheduler = view.player().scheduler();
  const std::string caption = policy.preset.empty() ? "Your own policy" : "Preset: " + policy.preset;
  menu("Preset",
       {.caption = caption,
        .iconAfter = icon::chevronDown,
        .width = ImGui::GetContentRegionAvail().x,
        .alignLeft = true},
       440, [&] {
         for (const Preset& preset : scheduler.presets()) {
           if (!row(preset.name, {.chosen = preset.name == policy.preset, .about = preset.about})) continue;
           form_.attempt([&] {
             view.bench.edit([&](Scenario& edited) {
               setPolicyFrom(edited, view.editMoment(), policyFromPreset(scheduler, preset.name));
             });
           });
         }
       });
}

void PolicyPanel::drawChanges(View& view, const Scenario& scenario) {
  for (const Policy& policy : scenario.policies | std::views::drop(1)) {
    if (!changeRow("Changes", policy.at)) continue;
    form_.attempt([&] { view.bench.edit([&](Scenario& edited) { std::erase(edited.policies, policy); }); });
  }
}

void PolicyPanel::drawActions(const Scheduler& scheduler, PolicyOutline& outline) {
  Names& actions = outline.actions;
  heading("Actions, in order", 12);
  for (std::size_t i = 0; i < actions.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::Dummy({nameWidth(), 26});
    drawText(lastItem().min + ImVec2(8, 5), actions[i]);
    tip(aboutOf(scheduler.actions(), actions[i]));
    const Reorder asked = drawReorderButtons(actions[i], i > 0, i + 1 < actions.size(), actions.size() > 1);
    ImGui::PopID();
    if (asked == Reorder::Up || asked == Reorder::Down)
      std::swap(actions[i], actions[asked == Reorder::Up ? i - 1 : i + 1]);
    if (asked == Reorder::Remove) actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(i));
  }
  const auto present = [&](std::string_view name) { return std::ranges::count(actions, name) > 0; };
  if (const auto added = drawAddMenu("Add action", "Add action", scheduler.actions(), present))
    actions.emplace_back(*added);
}

void PolicyPanel::drawTier(const Scheduler& scheduler, PolicyOutline& outline, std::size_t tier) {
  ImGui::PushID(static_cast<int>(tier) + 1000);
  heading(std::format("Tier {}", tier + 1), 12);
  tip("The first tier whose plugins agree on victims decides, and later tiers are not asked.");
  std::optional<std::pair<std::size_t, Reorder>> change;
  auto& plugins = outline.tiers[tier];
  for (std::size_t i = 0; i < plugins.size(); ++i) {
    PolicyOutline::Plugin& plugin = plugins[i];
    ImGui::PushID(static_cast<int>(i));
    const bool expanded = plugin.name == expanded_;
    const auto changed =
        std::ranges::count_if(plugin.switches, [](const auto& entry) { return entry.on != entry.byDefault; });
    const std::string aside = changed > 0 ? std::format("{} set", changed) : "";
    if (row(plugin.name, {.chosen = expanded,
                          .icon = expanded ? icon::chevronDown : icon::chevronRight,
                          .aside = aside,
                          .width = nameWidth()})) {
      expanded_ = expanded ? "" : plugin.name;
    }
    tip(aboutOf(scheduler.plugins(), plugin.name));
    const bool last = tier + 1 == outline.tiers.size() && plugins.size() == 1;
    if (const Reorder asked = drawReorderButtons(plugin.name, tier + i > 0, !last, true); asked != Reorder::Keep)
      change = {i, asked};
    ImGui::Indent(28);
    for (PolicyOutline::Switch& entry : plugin.switches | std::views::take(expanded ? plugin.switches.size() : 0)) {
      if (checkbox(entry.name, entry.on, entry.name)) entry.on = !entry.on;
    }
    ImGui::Unindent(28);
    ImGui::PopID();
  }
  const auto present = [&](std::string_view name) {
    return std::ranges::count(outline.tiers | std::views::join, name, &PolicyOutline::Plugin::name) > 0;
  };
  if (const auto added =
          drawAddMenu(std::format("Add plugin to tier {}", tier + 1), "Add plugin", scheduler.plugins(), present)) {
    plugins.push_back(scheduler.newPlugin(*added));
  }
  bool dropsTier = false;
  if (plugins.empty()) {
    alignRight(26);
    dropsTier = iconButton("Remove this tier", icon::x);
  }
  ImGui::PopID();
  if (dropsTier) outline.tiers.erase(outline.tiers.begin() + static_cast<std::ptrdiff_t>(tier));
  if (change) movePlugin(outline, tier, change->first, change->second);
}

}  // namespace fairground::ui
