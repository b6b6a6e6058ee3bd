#pragma once

#include "ui/panels/cluster_panel.h"
#include "ui/panels/import_panel.h"
#include "ui/panels/job_form.h"
#include "ui/panels/journal_panel.h"
#include "ui/panels/lesson_panel.h"
#include "ui/panels/node_form.h"
#include "ui/panels/policy_form.h"
#include "ui/panels/queue_form.h"
#include "ui/panels/source_panel.h"
#include "ui/panels/timeline.h"

namespace fairground::ui {

// The whole app, for either shell. It needs a Dear ImGui context.
class App {
 public:
  // `saved` is what the platform was last given to autosave, or empty.
  App(Platform& platform, std::string saved);

  // Builds one frame. Returns whether another is needed soon, even without input.
  bool frame();

  // Errors are shown, and leave the current scenario as it is.
  void open(std::vector<File> files) { view_.open(std::move(files)); }
  void report(std::string error) { view_.notice = std::move(error); }

  // The paths that the open scenario was read from, and what they hold now. The cursor stays.
  const Names& origins() const { return view_.importer.origins(); }
  void reload(std::vector<File> files);

  void setSystemDark(bool dark) { systemDark_ = dark; }
  void setReducedMotion(bool reduced) { view_.reducedMotion = reduced; }

  // The current step, as a sentence.
  std::string sentence() const;

 private:
  void layOut();
  void drawBuildPanel();
  void drawAnswerPanel();

  void play();
  void keepSaved();

  Workbench bench_;
  View view_;
  QueuesPanel queues_;
  SubmitForm submit_;
  JobsPanel jobs_;
  NodesPanel nodes_;
  PolicyPanel policy_;
  SourcePanel source_;
  ImportPanel import_;
  JournalPanel journal_;
  LessonPanel lesson_;
  ClusterPanel cluster_;
  Timeline timeline_;

  bool systemDark_ = false;
  double playedAt_ = 0;
  std::uint64_t savedEdit_ = 0;
  std::uint64_t savedCursor_ = 0;
  double savedAt_ = 0;
};

}  // namespace fairground::ui
