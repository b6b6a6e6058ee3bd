#include "ui/kit/terms.h"

#include <imgui_internal.h>

#include <utility>

#include "core/model/text.h"
#include "ui/kit/text.h"

namespace fairground::ui::terms {
namespace {

struct Pointing {
  Glossary glossary;
  std::string now;
  std::string last;
  double since = 0;
} pointing;

}  // namespace

void use(Glossary glossary) { pointing.glossary = std::move(glossary); }

const Glossary& glossary() { return pointing.glossary; }

void pointAt(std::string_view word) {
  std::string term = lowerCase(word);
  std::erase_if(term, [](char c) { return std::string_view(".,:;()\"").contains(c); });
  if (term.ends_with('s') && !pointing.glossary.contains(term)) term.pop_back();
  if (pointing.glossary.contains(term)) pointing.now = std::move(term);
}

bool showTip() {
  constexpr double delaySeconds = 0.3;
  const std::string term = std::exchange(pointing.now, "");
  if (std::exchange(pointing.last, term) != term) pointing.since = ImGui::GetTime();
  const ImGuiWindow* other = GImGui->TooltipPreviousWindow;
  if (term.empty() || (other != nullptr && other->Active) || ImGui::IsAnyItemActive()) return false;
  if (ImGui::GetTime() < pointing.since + delaySeconds) return true;
  tooltip(std::vector<Piece>{{.text = term + "\n", .style = bold(15)},
                             {.text = pointing.glossary[term], .style = {.size = 15}}});
  return false;
}

}  // namespace fairground::ui::terms
