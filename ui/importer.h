#pragma once

#include "core/io/input.h"
#include "ui/workbench.h"

namespace fairground::ui {

struct File {
  std::string name;
  std::string bytes;
  bool inFolder = false;
  std::string origin;  // the file or folder from which it can be read again, if any
};

// Takes what people open, drop or paste into the workbench, and holds on to it while they are asked for what it lacks.
// Whatever throws InputError leaves everything as it was.
class Importer {
 public:
  explicit Importer(Workbench& bench) : bench_(bench) {}

  // They join what is being held, if anything is.
  void add(std::vector<File> files);
  void supplyNodes(std::string line);
  void supplyPreset(std::string_view preset);
  void supplyColumns(std::string columns);
  // What is being held joins the open scenario, in place of replacing it.
  void addToScenario();
  void cancel() { held_ = {}; }

  // Empty unless all of what is open can be read again.
  const Names& origins() const { return opened_.origins; }
  // Opens what the origins hold now, with whatever was supplied before. Returns false if nothing has changed.
  bool reload(std::vector<File> files);

  // Whether what is open came from a link, and has not been changed since.
  bool visiting() const { return visited_ == bench_.revision(); }

  bool asking() const { return held_.lacksNodes || held_.lacksPolicy || !held_.unmapped.empty(); }
  bool lacksNodes() const { return held_.lacksNodes; }
  bool lacksPolicy() const { return held_.lacksPolicy; }
  // Why a table could not be read without a column mapping, or empty.
  const std::string& unmapped() const { return held_.unmapped; }
  const ImportReport& soFar() const { return held_.input.report(); }

  // Of the last import, until it is cleared.
  std::vector<ReportSection> report;

 private:
  struct Recipe {
    Names origins;
    Input::Supplied supplied;
    std::string columns;
  };

  struct Held {
    Input input;
    Recipe recipe;
    std::vector<File> tables;  // awaiting their mapping
    std::string unmapped;
    Player::Cursor cursor;
    bool lacksNodes = false;
    bool lacksPolicy = false;
  };

  void openLink(std::string_view link);
  static void read(Held& held, std::vector<File> files);
  // `asWritten` is the text to keep, if it turns out to be one scenario.
  void open(Held& held, std::string asWritten);
  // Opens it, or holds it and asks for what it lacks.
  void settle(Held held, std::string asWritten = "");

  Workbench& bench_;
  Held held_;
  Recipe opened_;
  std::optional<std::uint64_t> visited_;
};

}  // namespace fairground::ui
