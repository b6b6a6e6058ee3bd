#include <set>

#include "ui/kit/terms.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

struct Binding {
  std::string_view keys;
  std::string_view does;
  ImGuiKeyChord back = ImGuiKey_None;  // run with -1; none if there is only one key
  ImGuiKeyChord forwards = ImGuiKey_None;
  void (*run)(View& view, int direction) = nullptr;
  bool whileTyping = false;
};

constexpr auto bindings = std::to_array<Binding>({
    {"←  →", "Step back or forwards", ImGuiKey_LeftArrow, ImGuiKey_RightArrow,
     [](View& view, int direction) { view.player().move(view.stride, direction); }},
    {"Shift + ←  →", "By action", ImGuiMod_Shift | ImGuiKey_LeftArrow, ImGuiMod_Shift | ImGuiKey_RightArrow,
     [](View& view, int direction) { view.player().move(Stride::Action, direction); }},
    {"↑  ↓", "By cycle", ImGuiKey_UpArrow, ImGuiKey_DownArrow,
     [](View& view, int direction) { view.player().move(Stride::Cycle, direction); }},
    {"P  N", "Previous or next change", ImGuiKey_P, ImGuiKey_N,
     [](View& view, int direction) { view.player().moveToChange(direction); }},
    {"[  ]", "Scrub by a twentieth of the run", ImGuiKey_LeftBracket, ImGuiKey_RightBracket,
     [](View& view, int direction) {
       Player& player = view.player();
       const Time span = std::max(player.run().cycles().back().time / 20, player.run().period());
       player.seek({.time = std::max(Time(0), player.time() + direction * span), .step = Player::lastStep});
     }},
    {"Home  End", "To the start or the end", ImGuiKey_Home, ImGuiKey_End,
     [](View& view, int direction) { direction < 0 ? view.player().seek({}) : view.player().seekEnd(); }},
    {"Space", "Play or pause", ImGuiKey_None, ImGuiKey_Space, [](View& view, int) { view.playing = !view.playing; }},
    {"C", "Continue to the next breakpoint", ImGuiKey_None, ImGuiKey_C,
     [](View& view, int) { view.debugger.resume(); }},
    {"B", "Change what a step goes by", ImGuiKey_None, ImGuiKey_B,
     [](View& view, int) { view.stride = static_cast<Stride>((static_cast<int>(view.stride) + 1) % 3); }},
    {"Ctrl + Z  Y", "Undo or redo", ImGuiMod_Ctrl | ImGuiKey_Z, ImGuiMod_Ctrl | ImGuiKey_Y,
     [](View& view, int direction) { direction < 0 ? view.bench.undo() : view.bench.redo(); }},
    {"Ctrl + Shift + Z", "Redo", ImGuiKey_None, ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z,
     [](View& view, int) { view.bench.redo(); }},
    {"Ctrl + O  S", "Open or save", ImGuiMod_Ctrl | ImGuiKey_O, ImGuiMod_Ctrl | ImGuiKey_S,
     [](View& view, int direction) { direction < 0 ? view.platform.chooseFiles() : view.save(); }, true},
    {"Ctrl + V", "Paste manifests, a bug report or a link", ImGuiKey_None, ImGuiMod_Ctrl | ImGuiKey_V,
     [](View& view, int) {
       const char* text = ImGui::GetClipboardText();
       if (text != nullptr && *text != '\0') view.open({{.name = "pasted text", .bytes = text}});
     }},
    {"Tab", "Move among the controls. Enter presses one, and Esc leaves them"},
    {"Page Up  Down", "Scroll the panel that has the focus"},
    {"K", "Show or hide these keys, and the terms", ImGuiKey_None, ImGuiKey_K,
     [](View& view, int) { view.showsKeys = !view.showsKeys; }},
});

// While a control shows the keyboard's focus, these are its keys.
bool movesFocus(ImGuiKeyChord chord) {
  constexpr std::array keys{ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
                            ImGuiKey_Home,      ImGuiKey_End,        ImGuiKey_Space};
  return ImGui::GetIO().NavVisible && std::ranges::count(keys, chord) > 0;
}

}  // namespace

void handleKeys(View& view) {
  const bool typing = ImGui::GetIO().WantTextInput;
  for (const Binding& binding : bindings) {
    if (typing && !binding.whileTyping) continue;
    const bool repeats = binding.back != ImGuiKey_None && !binding.whileTyping;
    for (const auto& [chord, direction] : {std::pair{binding.back, -1}, std::pair{binding.forwards, 1}}) {
      if (chord == ImGuiKey_None || movesFocus(chord) ||
          !ImGui::Shortcut(chord, ImGuiInputFlags_RouteGlobal | ImGuiInputFlags_RouteOverFocused |
                                      (repeats ? ImGuiInputFlags_Repeat : 0)))
        continue;
      if (chord != ImGuiKey_Space) view.playing = false;
      binding.run(view, direction);
    }
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) view.showsKeys = false;
}

void scrollByKeys() {
  for (const auto& [key, direction] : {std::pair{ImGuiKey_PageUp, -1.F}, std::pair{ImGuiKey_PageDown, 1.F}}) {
    if (ImGui::GetScrollMaxY() > 0 && ImGui::Shortcut(key, ImGuiInputFlags_Repeat))
      ImGui::SetScrollY(ImGui::GetScrollY() + direction * 0.8F * ImGui::GetWindowHeight());
  }
}

void drawKeyList(View& view) {
  callout("keys", theme().surface, [&] {
    heading("Keys", 0);
    alignRight(24);
    if (iconButton("Close keys", icon::x)) view.showsKeys = false;
    const auto explain = [](std::string_view name, std::string_view about) {
      label(name, bold(), 19);
      ImGui::SameLine(140);
      paragraph(about);
    };
    for (const Binding& binding : bindings) explain(binding.keys, binding.does);
    heading("Terms");
    std::set<std::string_view> told;
    for (const auto& [term, about] : terms::glossary()) {
      if (told.insert(about).second) explain(term, about);
    }
  });
}

}  // namespace fairground::ui
