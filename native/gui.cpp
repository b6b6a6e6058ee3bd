#include <GLFW/glfw3.h>
#include <fcntl.h>
#include <portable_file_dialogs.h>
#include <sys/file.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <format>

#include "core/io/link.h"
#include "core/model/text.h"
#include "native/file_watch.h"
#include "native/files.h"
#include "ui/assets.h"
#include "ui/window.h"

namespace fairground {
namespace {

namespace fs = std::filesystem;

fs::path stateFolder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  const fs::path base =
      state != nullptr && *state != '\0' ? fs::path(state) : fs::path(home != nullptr ? home : ".") / ".local/state";
  std::error_code reportedOnFirstSave;
  fs::create_directories(base / "fairground", reportedOnFirstSave);
  fs::permissions(base / "fairground", fs::perms::owner_all, reportedOnFirstSave);
  return base / "fairground";
}

// Each open window locks a slot of its own, so that none overwrites another's work.
fs::path claimAutosave(const fs::path& folder) {
  for (int slot = 1;; ++slot) {
    const int lock = open((folder / std::format("autosave-{}.lock", slot)).c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      return folder / std::format("autosave-{}.json", slot);
    close(lock);
  }
}

std::vector<ui::File> readAll(const Names& paths) {
  std::vector<ui::File> files;
  for (const std::string& path : paths) {
    std::error_code unknown;
    const bool lasts = fs::is_regular_file(path, unknown) || fs::is_directory(path, unknown);
    for (const FoundFile& file : filesAt({path}))
      files.push_back(
          {.name = file.name(), .bytes = file.read(), .inFolder = file.inFolder, .origin = lasts ? path : ""});
  }
  return files;
}

class Desktop final : public ui::Platform {
 public:
  Desktop() : window_(*this, fs::exists(autosavePath_) ? readFile(autosavePath_) : "", 1440, 900) {
    glfwSetWindowUserPointer(window_.handle(), this);
    glfwSetWindowSizeLimits(window_.handle(), 480, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSwapInterval(1);
    glfwSetDropCallback(window_.handle(), [](GLFWwindow* window, int count, const char** paths) {
      static_cast<Desktop*>(glfwGetWindowUserPointer(window))->open(Names(paths, paths + count));
    });
  }

  void open(const Names& paths) {
    try {
      if (!paths.empty()) window_.app().open(readAll(paths));
    } catch (const InputError& error) {
      window_.app().report(error.what());
    }
  }

  // `listing`, if given, is rewritten after every frame with its controls and texts.
  void run(const std::string& listing) {
    for (bool awake = true; glfwWindowShouldClose(window_.handle()) == 0;) {
      if (awake) {
        glfwPollEvents();
      } else {
        glfwWaitEvents();
        window_.wake();
      }
      followFiles();
      if (!listing.empty()) ui::probe::begin();
      window_.draw();
      followZoomKeys();
      awake = window_.awake();
      if (!listing.empty()) writeFileAtomically(listing, ui::probe::end(!awake, window_.buildSeconds()));
    }
  }

  void chooseFolder() override {
    if (!hasDialogs()) return;
    if (const std::string folder = pfd::select_folder("Open a folder of manifests").result(); !folder.empty())
      open({folder});
  }

  void chooseFiles() override {
    if (!hasDialogs()) return;
    open(pfd::open_file("Open a scenario or manifests", "",
                        {"Manifests, reports and traces", "*.yaml *.yml *.json *.conf *.md *.csv", "All files", "*"},
                        pfd::opt::multiselect)
             .result());
  }

  void saveFile(const std::string& suggestedName, const std::string& text) override {
    if (pfd::settings::available()) {
      const std::string path = pfd::save_file("Save", suggestedName).result();
      if (!path.empty()) writeFileAtomically(path, text);
      return;
    }
    fs::path path = fs::absolute(suggestedName);
    for (int copy = 2; fs::exists(path); ++copy)
      path.replace_filename(
          std::format("{}-{}{}", fs::path(suggestedName).stem().string(), copy, path.extension().string()));
    writeFileAtomically(path, text);
    window_.app().report(std::format("Saved as {}. {}", path.string(), noDialogs));
  }

  void autosave(const std::string& saved) override { writeFileAtomically(autosavePath_, saved); }

  std::string site() const override { return std::string(localSite); }

  void loadChineseFont() override {
    ui::addChineseFont(std::string(ui::assets::chineseFont));
    window_.wake();
  }

  void showFidelity() override {
    const fs::path page = folder_ / "fidelity.html";
    try {
      writeFileAtomically(page, ui::assets::fidelityPage);
      if (!ImGui::GetPlatformIO().Platform_OpenInShellFn(ImGui::GetCurrentContext(), page.c_str())) {
        window_.app().report(std::format("No browser could be started. The page is at {}.", page.string()));
      }
    } catch (const InputError& error) {
      window_.app().report(error.what());
    }
  }

 private:
  void followFiles() {
    const Names origins = window_.app().origins();
    if (origins.empty()) return watch_.reset();
    if (!watch_ || watch_->paths() != origins) watch_.emplace(origins, glfwPostEmptyEvent);
    try {
      if (watch_->takeChange()) window_.app().reload(readAll(origins));
    } catch (const InputError& error) {
      window_.app().report(error.what());
    }
  }

  void followZoomKeys() {
    const auto pressed = [](ImGuiKey key) { return ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(key, false); };
    if (pressed(ImGuiKey_Equal)) window_.zoom = std::min(window_.zoom + 0.25F, 3.F);
    if (pressed(ImGuiKey_Minus)) window_.zoom = std::max(window_.zoom - 0.25F, 0.75F);
    if (pressed(ImGuiKey_0)) window_.zoom = 1;
  }

  bool hasDialogs() {
    if (!pfd::settings::available())
      window_.app().report(std::format("{} You can also drop files on this window.", noDialogs));
    return pfd::settings::available();
  }

  static constexpr std::string_view noDialogs = "For file dialogs, install zenity or kdialog.";

  fs::path folder_ = stateFolder();
  fs::path autosavePath_ = claimAutosave(folder_);
  ui::Window window_;
  std::optional<FileWatch> watch_;
};

}  // namespace
}  // namespace fairground

int main(int argc, char** argv) {
  using namespace fairground;
  try {
    CLI::App app("Fairground's desktop app.", "fairground-gui");
    app.set_version_flag("--version", "fairground-gui " FAIRGROUND_VERSION);
    Names files;
    std::string listing;
    app.add_option("files", files, "Files, folders or a link to open; - is standard input");
    app.add_option("--inspect", listing, "Keep this file up to date with the controls and texts on screen, as JSON")
        ->type_name("FILE");
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : 2;
    }
    Desktop desktop;
    desktop.open(files);
    desktop.run(listing);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(printable(std::format("fairground-gui: {}\n", error.what())).c_str(), stderr);
    return 2;
  }
}
