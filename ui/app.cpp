#include "ui/app.h"

#include <cmath>
#include <format>

#include "ui/assets.h"
#include "ui/kit/terms.h"
#include "ui/panels/panels.h"

namespace fairground::ui {
namespace {

constexpr double secondsPerPlayedStep = 0.6;
constexpr float sentenceHeight = 44;

// Half of each frame, so that work is not starved where drawing is slow.
std::chrono::milliseconds workPerFrame() {
  return std::chrono::milliseconds(std::lround(std::clamp(ImGui::GetIO().DeltaTime * 500, 8.F, 200.F)));
}

// A region of the window, with a line on its right and below it.
void region(const char* name, Box box, ImU32 colour, ImVec2 padding, bool scrolls,
            const std::function<void()>& contents) {
  fill(box, theme().line);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  box.max -= ImVec2(box.max.x < screen.x ? 1 : 0, box.max.y < screen.y ? 1 : 0);
  fill(box, colour);
  ImGui::SetCursorScreenPos(box.min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::BeginChild(name, box.size(), ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened,
                    scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  probe::panel(name);
  if (scrolls) scrollByKeys();
  contents();
  ImGui::EndChild();
}

void drawMessage(std::string_view name, std::string& text, ImU32 colour) {
  if (text.empty()) return;
  callout(name, faded(colour, 0.12F), [&] {
    paragraph(text, {}, ImGui::GetContentRegionAvail().x - 32);
    alignRight(24);
    if (iconButton("Dismiss", icon::x)) text.clear();
  });
  gap(8);
}

}  // namespace

App::App(Platform& platform, std::string saved)
    : bench_(std::string(assets::gallery.front().text)), view_(bench_, platform) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // or the app could never rest
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  loadFonts();
  useTheme(false);
  try {
    if (!saved.empty()) bench_.restore(saved);
  } catch (const InputError& error) {
    view_.notice = std::format("Your last work could not be restored. {} Its text is under Source.", error.problem);
    bench_.setSource(std::move(saved));
  }
  savedEdit_ = bench_.revision();
  savedCursor_ = bench_.player().revision();
}

std::string App::sentence() const { return sentenceOf(view_.world(), view_.player().step().headline); }

void App::reload(std::vector<File> files) {
  view_.attempt([&] {
    if (view_.importer.reload(std::move(files))) view_.remark = "Reloaded after a change on disk. Undo takes it back.";
  });
}

bool App::frame() {
  if (const bool dark = view_.dark.value_or(systemDark_); dark != theme().dark) useTheme(dark);
  const bool working = bench_.work(workPerFrame()) || view_.inquiry.work(workPerFrame());
  const bool searching = view_.debugger.work(workPerFrame());
  handleKeys(view_);
  lesson_.update(view_);
  play();
  if (!ImGui::GetIO().WantTextInput && !ImGui::IsAnyItemActive()) bench_.endGesture();

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("Fairground", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar(2);
  layOut();
  probe::panel("term");
  const bool tipToCome = terms::showTip();
  ImGui::End();

  const bool deferred = static_cast<bool>(view_.deferred);
  if (deferred) std::exchange(view_.deferred, nullptr)();
  keepSaved();
  return working || searching || deferred || tipToCome || view_.importer.progress() || view_.inquiry.findingFixes() ||
         view_.playing || cluster_.moving() || savedCursor_ != view_.player().revision();
}

// Panels that edit come first, so that the others show the result in the same frame.
void App::layOut() {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const Theme& colours = theme();
  const bool narrow = screen.x < 960;
  if (view_.importer.asking() || view_.importer.progress() || view_.invitesImport) view_.column = Column::Cluster;
  const float top = narrow ? 82 : 48;
  // Where the step's own panel is behind a tab, its sentence stands above the controls.
  const bool tellsStep = narrow && view_.column == Column::Cluster;
  const float bottom = screen.y - (screen.y < 700 || narrow ? 124.F : 152.F) - (tellsStep ? sentenceHeight : 0);
  const float left = view_.tab == Tab::Source ? std::round(std::clamp(screen.x * 0.36F, 340.F, 760.F)) : 304;
  const float right = screen.x - std::round(std::clamp(screen.x * 0.272F, 300.F, 480.F));
  const auto show = [&](Column column, const char* name, float from, float to, ImU32 colour,
                        const std::function<void()>& contents) {
    view_.refresh();
    if (!narrow || column == view_.column)
      region(name, {{narrow ? 0 : from, top}, {narrow ? screen.x : to, bottom}}, colour, {16, 12}, true, [&] {
        if (narrow || column == Column::Cluster) {
          drawMessage("notice", view_.notice, colours.bad);
          drawMessage("remark", view_.remark, colours.good);
        }
        contents();
      });
  };
  region("top", {{0, 0}, {screen.x, top}}, colours.surface, {16, 9}, false, [&] {
    drawTopBar(view_);
    constexpr auto panels = std::to_array<std::string_view>({"Build", "Cluster", "Answers"});
    if (const auto clicked = narrow ? tabs(panels, static_cast<std::size_t>(view_.column)) : std::nullopt)
      view_.column = static_cast<Column>(*clicked);
    drawFileButtons(view_, !narrow);
  });
  show(Column::Build, "build", 0, left, colours.surface, [&] { drawBuildPanel(); });
  view_.refresh();
  region("transport", {{0, bottom}, screen}, colours.surface, {16, 10}, false, [&] {
    if (tellsStep) {
      ImGui::BeginChild("sentence", {0, sentenceHeight - 4}, 0, ImGuiWindowFlags_NoNav);
      paragraph(view_.piecesOf(view_.player().step().headline, bold(15)));
      ImGui::EndChild();
    }
    drawTransport(view_);
    lesson_.hidesFuture() ? paragraph("The timeline comes back once you have made your prediction.", muted())
                          : timeline_.draw(view_);
  });
  show(Column::Cluster, "cluster", left, right, colours.ground, [&] {
    if (import_.draw(view_)) return;
    lesson_.draw(view_);
    cluster_.draw(view_);
  });
  show(Column::Answers, "step", right, screen.x, colours.surface, [&] { drawAnswerPanel(); });
}

void App::drawAnswerPanel() {
  constexpr auto names = std::to_array<std::string_view>({"Step", "Journal", "Why", "Compare", "Check"});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
  if (const auto clicked = tabs(names, static_cast<std::size_t>(view_.topic)))
    view_.topic = static_cast<Topic>(*clicked);
  gap(6);
  switch (view_.topic) {
    case Topic::Step: drawStepPanel(view_); break;
    case Topic::Journal: journal_.draw(view_); break;
    case Topic::Why: drawWhyPanel(view_); break;
    case Topic::Compare: drawComparePanel(view_); break;
    case Topic::Check: drawCheckPanel(view_); break;
  }
}

void App::drawBuildPanel() {
  constexpr auto names = std::to_array<std::string_view>({"Queues", "Jobs", "Nodes", "Policy", "Source"});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
  if (const auto clicked = tabs(names, static_cast<std::size_t>(view_.tab))) view_.tab = static_cast<Tab>(*clicked);
  gap(4);
  ImGui::PushID(static_cast<int>(view_.tab));
  switch (view_.tab) {
    case Tab::Queues:
      // The button stays in view, however long the forms are.
      ImGui::BeginChild("forms", {0, -SubmitForm::buttonHeight - 4}, ImGuiChildFlags_NavFlattened);
      scrollByKeys();
      queues_.draw(view_);
      probe::panel("submit");
      ImGui::PushID("submit");
      submit_.drawFields(view_);
      ImGui::PopID();
      ImGui::EndChild();
      submit_.drawButton(view_);
      break;
    case Tab::Jobs: jobs_.draw(view_); break;
    case Tab::Nodes: nodes_.draw(view_); break;
    case Tab::Policy: policy_.draw(view_); break;
    case Tab::Source: source_.draw(view_); break;
  }
  ImGui::PopID();
}

void App::play() {
  Player& player = view_.player();
  if (!view_.playing) {
    playedAt_ = 0;
    return;
  }
  if (playedAt_ > 0 && ImGui::GetTime() < playedAt_ + secondsPerPlayedStep) return;
  if (playedAt_ == 0 && player.atEnd()) {
    player.seek({});
  } else if (!view_.debugger.play(view_.stride)) {
    return;
  }
  playedAt_ = ImGui::GetTime();
  view_.playing = (!player.atEnd() || player.working()) && !view_.debugger.atBreakpoint();
}

// An edit is saved at once. The cursor can wait a moment, and is not worth writing a long text again for.
void App::keepSaved() {
  constexpr std::size_t longText = std::size_t{1} << 20U;
  const bool edited = savedEdit_ != bench_.revision();
  if (!edited && (savedCursor_ == view_.player().revision() || ImGui::GetTime() < savedAt_ + 0.5)) return;
  savedEdit_ = bench_.revision();
  savedCursor_ = view_.player().revision();
  savedAt_ = ImGui::GetTime();
  try {
    if (view_.importer.visiting()) return;  // a link does not displace the visitor's own work
    if (edited || bench_.source().size() < longText) view_.platform.autosave(bench_.save());
  } catch (const InputError& error) {
    view_.notice = std::format("Your work is not being kept. Save it as a file. {}", error.what());
  }
}

}  // namespace fairground::ui
