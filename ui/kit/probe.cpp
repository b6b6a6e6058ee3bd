#include "ui/kit/probe.h"

#include <imgui.h>

#include <format>

#include "core/io/report.h"

namespace fairground::ui::probe {
namespace {

struct Listing {
  bool on = false;
  std::string panel;
  std::string focus;
  Tree controls{.kind = Tree::Kind::Map};
  Tree texts{.kind = Tree::Kind::Map};
} listing;

}  // namespace

void begin() { listing = {.on = true}; }

std::string end(bool resting, double buildSeconds) {
  Tree all;
  all.set("resting", Tree::ofFlag(resting));
  all.set("microseconds", Tree::ofInteger(static_cast<std::int64_t>(buildSeconds * 1e6)));
  all.set("focus", Tree::ofText(listing.focus));
  all.set("controls", std::move(listing.controls));
  all.set("texts", std::move(listing.texts));
  listing = {};
  return toJson(all);
}

void panel(std::string_view name) {
  if (listing.on) listing.panel = name;
}

void control(std::string_view name) {
  if (!listing.on || !ImGui::IsItemVisible()) return;
  Tree& box = listing.controls.set(std::format("{}/{}", listing.panel, name), {});
  if (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible) listing.focus = box.key;
  for (const ImVec2 corner : {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}) {
    for (const float place : {corner.x, corner.y}) box.push(Tree::ofInteger(static_cast<std::int64_t>(place)));
  }
}

void text(std::string_view text) {
  if (listing.on) listing.texts.reach(listing.panel).push(Tree::ofText(text));
}

}  // namespace fairground::ui::probe
