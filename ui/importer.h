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
  void cancel() {
    held_ = {};
    opening_.reset();
  }

  // A large input is not opened at once, but by stages, between which it can be cancelled.
  struct Progress {
    std::string_view stage;
    float part = 0;
  };
  std::optional<Progress> progress() const;
  void advance();

  // Empty unless all of what is open can be read again.
  const Names& origins() const { return opened_.origins; }
  // Opens what the origins hold now, with whatever was supplied before. Returns whether that is done and differs.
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
    std::size_t bytes = 0;
    bool lacksNodes = false;
    bool lacksPolicy = false;
  };

  enum class Purpose : std::uint8_t { Open, Link, Reload };
  enum class Stage : std::uint8_t { Read, Check, Schedule };

  struct Opening {
    Held held;
    std::vector<File> files;
    Purpose purpose = Purpose::Open;
    Stage stage = Stage::Read;
    std::string text;
    bool asWritten = false;  // it turned out to be one scenario, whose text is kept
    Scenario scenario;
    std::shared_ptr<const World> world;
  };

  void begin(Held held, std::vector<File> files, Purpose purpose = Purpose::Open);
  static bool isSlow(const Opening& opening);
  static void read(Held& held, std::vector<File> files);
  // Returns false if people must be asked for more.
  static bool gather(Opening& opening);
  void show(Opening& opening);

  Workbench& bench_;
  Held held_;
  std::unique_ptr<Opening> opening_;
  Recipe opened_;
  std::optional<std::uint64_t> visited_;
};

}  // namespace fairground::ui
