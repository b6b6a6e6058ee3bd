#pragma once

#include <memory>

#include "ui/app.h"

struct GLFWwindow;

namespace fairground::ui {

// The app in a GLFW window, which is a canvas in the browser.
class Window {
 public:
  // Throws std::runtime_error where there is no display or no OpenGL.
  Window(Platform& platform, std::string saved, int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  GLFWwindow* handle() const { return handle_; }
  App& app() { return *app_; }

  // Something happened, so frames are due for a while: tooltips and layout take a few to settle.
  void wake();
  bool awake() const;
  void draw();
  // Of the longest frame since the app last rested, without OpenGL's part.
  double buildSeconds() const { return buildSeconds_; }

  // Of everything, on top of the screen's own scale. A browser has its own zoom.
  float zoom = 1;

  // After the OpenGL context is lost. The next frame makes everything again.
  static void dropGraphics();

 private:
  float pointScale() const;

  Platform& platform_;
  GLFWwindow* handle_ = nullptr;
  std::unique_ptr<App> app_;
  double awakeUntil_ = 0;
  double buildSeconds_ = 0;
  int framesDue_ = 0;
};

}  // namespace fairground::ui
