// The browser's side of this is page.js.
#include <GLFW/glfw3.h>
#include <emscripten/bind.h>
#include <emscripten/val.h>
#include <imgui_internal.h>

#include "ui/window.h"
#include "web/long_text.h"

namespace fairground {
namespace {

using emscripten::val;

class Browser final : public ui::Platform {
 public:
  Browser(val page, const val& saved, int width, int height)
      : page_(std::move(page)), window_(*this, bytesOf(saved), width, height) {
    ImGui::GetIO().ConfigMacOSXBehaviors = page_["onMac"].as<bool>();
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    io.Platform_ClipboardUserData = this;
    io.Platform_GetClipboardTextFn = [](ImGuiContext*) { return self().clipboard_.c_str(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
      self().page_.call<void>("copy", self().clipboard_ = text);
    };
  }

  // Returns whether another frame is due.
  bool draw() {
    window_.draw();
    constexpr auto cursors = std::to_array<std::pair<ImGuiMouseCursor, const char*>>(
        {{ImGuiMouseCursor_Hand, "pointer"}, {ImGuiMouseCursor_TextInput, "text"}});
    const auto* cursor = std::ranges::find(cursors, ImGui::GetMouseCursor(), &decltype(cursors)::value_type::first);
    page_.call<void>("show", std::string(cursor == cursors.end() ? "default" : cursor->second),
                     window_.app().sentence());
    const ImGuiPlatformImeData& caret = ImGui::GetCurrentContext()->PlatformImeData;
    page_.call<void>("placeCaret", caret.WantTextInput, caret.InputPos.x, caret.InputPos.y);
    return window_.awake();
  }

  std::string inspect() {
    ui::probe::begin();
    window_.draw();
    return ui::probe::end(!window_.awake(), window_.buildSeconds());
  }

  void open(const val& files) {
    std::vector<ui::File> read;
    for (const val& file : files)
      read.push_back({.name = file["name"].as<std::string>(),
                      .bytes = bytesOf(file["bytes"]),
                      .inFolder = file["inFolder"].as<bool>()});
    window_.app().open(std::move(read));
  }

  void wake() { window_.wake(); }
  void resize(int width, int height) { glfwSetWindowSize(window_.handle(), width, height); }
  void scroll(float across, float down) { ImGui::GetIO().AddMouseWheelEvent(across, down); }
  void paste(std::string text) { clipboard_ = std::move(text); }
  void type(const std::string& text) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); }
  void dropGraphics() { ui::Window::dropGraphics(); }
  void addChineseFont(const val& trueType) { ui::addChineseFont(bytesOf(trueType)); }
  void followSystem(bool dark, bool reducedMotion) {
    window_.app().setSystemDark(dark);
    window_.app().setReducedMotion(reducedMotion);
  }
  void report(std::string error) { window_.app().report(std::move(error)); }

  void chooseFiles() override { page_.call<void>("chooseFiles", false); }
  void chooseFolder() override { page_.call<void>("chooseFiles", true); }
  void saveFile(const std::string& suggestedName, const std::string& text) override {
    page_.call<void>("download", suggestedName, scriptString(text));
  }
  void autosave(const std::string& saved) override { page_.call<void>("autosave", scriptString(saved)); }
  std::string site() const override { return page_["site"].as<std::string>(); }
  void loadChineseFont() override { page_.call<void>("loadChineseFont"); }
  void showFidelity() override { page_.call<void>("showFidelity"); }

 private:
  static Browser& self() { return *static_cast<Browser*>(ImGui::GetPlatformIO().Platform_ClipboardUserData); }

  val page_;
  ui::Window window_;
  std::string clipboard_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(fairground) {
  emscripten::class_<Browser>("App")
      .constructor<val, const val&, int, int>()
      .function("draw", &Browser::draw)
      .function("inspect", &Browser::inspect)
      .function("open", &Browser::open)
      .function("wake", &Browser::wake)
      .function("resize", &Browser::resize)
      .function("scroll", &Browser::scroll)
      .function("paste", &Browser::paste)
      .function("type", &Browser::type)
      .function("dropGraphics", &Browser::dropGraphics)
      .function("addChineseFont", &Browser::addChineseFont)
      .function("followSystem", &Browser::followSystem)
      .function("report", &Browser::report);
}

}  // namespace fairground
