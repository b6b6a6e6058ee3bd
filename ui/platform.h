#pragma once

#include <string>
#include <string_view>

namespace fairground::ui {

// What the app needs from the desktop or the browser.
class Platform {
 public:
  virtual ~Platform() = default;

  // Asks for files, and later passes them to App::open.
  virtual void chooseFiles() = 0;
  virtual void chooseFolder() = 0;

  // These two throw InputError, or later call App::report.
  virtual void saveFile(const std::string& suggestedName, const std::string& text) = 0;
  virtual void autosave(const std::string& saved) = 0;

  // The address of the browser app, for links.
  virtual std::string site() const = 0;

  // Later passes it to addChineseFont.
  virtual void loadChineseFont() = 0;

  // Opens docs/fidelity.md, as a page.
  virtual void showFidelity() = 0;
};

}  // namespace fairground::ui
