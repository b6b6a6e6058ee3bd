#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

struct Binding {
  std::string_view keys;
  std::string_view does;
  ImGuiKeyChord back;  // run with -1; none if there is only one key
  ImGuiKeyChord forwards;
  void (*run)(View& view, int direction);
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
    {"K", "Show or hide these keys", ImGuiKey_None, ImGuiKey_K,
     [](View& view, int) { view.showsKeys = !view.showsKeys; }},
});

}  // namespace

void handleKeys(View& view) {
  const bool typing = ImGui::GetIO().WantTextInput;
  for (const Binding& binding : bindings) {
    if (typing && !binding.whileTyping) continue;
    const bool repeats = binding.back != ImGuiKey_None && !binding.whileTyping;
    for (const auto& [chord, direction] : {std::pair{binding.back, -1}, std::pair{binding.forwards, 1}}) {
      const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
      if (key == ImGuiKey_None || ImGui::GetIO().KeyMods != (chord & ImGuiMod_Mask_) ||
          !ImGui::IsKeyPressed(key, repeats))
        continue;
      if (key != ImGuiKey_Space) view.playing = false;
      binding.run(view, direction);
    }
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) view.showsKeys = false;
}

void drawKeyList(View& view) {
  callout("keys", theme().surface, [&] {
    heading("Keys", 0);
    alignRight(24);
    if (iconButton("Close keys", icon::x)) view.showsKeys = false;
    for (const Binding& binding : bindings) {
      label(binding.keys, bold());
      ImGui::SameLine(150);
      label(binding.does);
    }
  });
}

}  // namespace fairground::ui
