#include "ui/window.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <stdexcept>

namespace fairground::ui {
namespace {

// Emscripten 3.1.58 ignores the row length of a part of an image once memory may pass 2 GB, and new glyphs stay blank.
void widenTextureUpdates() {
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
    if (texture->Status != ImTextureStatus_WantUpdates) continue;
    texture->Updates.resize(1);
    texture->Updates[0] = {0, texture->UpdateRect.y, static_cast<unsigned short>(texture->Width),
                           texture->UpdateRect.h};
  }
}

}  // namespace

// Pixels to a point, where the window system counts in pixels, as X11 does.
float Window::pointScale() const {
  int points = 0;
  int pixels = 0;
  int unused = 0;
  float scale = 1;
  float vertical = 1;
  glfwGetWindowSize(handle_, &points, &unused);
  glfwGetFramebufferSize(handle_, &pixels, &unused);
  glfwGetWindowContentScale(handle_, &scale, &vertical);
  return zoom * (points == pixels && scale > 0 ? scale : 1);
}

Window::Window(Platform& platform, std::string saved, int width, int height) : platform_(platform) {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("There is no display to open a window on.");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  handle_ = glfwCreateWindow(width, height, "Fairground", nullptr, nullptr);
  if (handle_ == nullptr) throw std::runtime_error("Fairground needs OpenGL 3.0, or WebGL 2 in a browser.");
  glfwMakeContextCurrent(handle_);
  ImGui::CreateContext();
  ImGui_ImplGlfw_InitForOpenGL(handle_, true);
  ImGui::GetIO().UserData = this;
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* window, double x, double y) {
    const double scale = static_cast<Window*>(ImGui::GetIO().UserData)->pointScale();
    ImGui_ImplGlfw_CursorPosCallback(window, x / scale, y / scale);
  });
  ImGui_ImplOpenGL3_Init();
  app_ = std::make_unique<App>(platform, std::move(saved));
  wake();
}

Window::~Window() {
  app_.reset();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::wake() {
  if (!awake()) buildSeconds_ = 0;
  awakeUntil_ = glfwGetTime() + 0.4;
  framesDue_ = 3;
}

bool Window::awake() const { return framesDue_ > 0 || glfwGetTime() < awakeUntil_; }

void Window::dropGraphics() { ImGui_ImplOpenGL3_DestroyDeviceObjects(); }

void Window::draw() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(handle_, &width, &height);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize /= pointScale();
  if (io.DisplaySize.x > 0 && io.DisplaySize.y > 0)
    io.DisplayFramebufferScale = ImVec2(static_cast<float>(width), static_cast<float>(height)) / io.DisplaySize;
  // The first frame after a rest would otherwise finish every animation at once.
  io.DeltaTime = std::min(io.DeltaTime, 0.1F);
  const double started = glfwGetTime();
  ImGui::NewFrame();
  const bool busy = app_->frame();
  ImGui::Render();
  buildSeconds_ = std::max(buildSeconds_, glfwGetTime() - started);
  widenTextureUpdates();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(handle_);
  framesDue_ = std::max(0, framesDue_ - 1);
  // Dear ImGui takes queued input a little at a time, and repeats a held key by itself.
  bool held = false;
  for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key) {
    const auto named = static_cast<ImGuiKey>(key);
    held = held || ImGui::IsKeyDown(named) || ImGui::IsKeyReleased(named);
  }
  if (busy || held) framesDue_ = 3;
  if (takeNeedForChinese()) platform_.loadChineseFont();
}

}  // namespace fairground::ui
