#pragma once

#include "core/journal/sentence.h"
#include "ui/debugger.h"
#include "ui/importer.h"
#include "ui/inquiry.h"
#include "ui/kit/form.h"
#include "ui/kit/memo.h"
#include "ui/platform.h"
#include "ui/workbench.h"

namespace fairground::ui {

enum class Tab : std::uint8_t { Queues, Jobs, Nodes, Policy, Source };
enum class Topic : std::uint8_t { Step, Journal, Why, Compare, Check };
enum class Column : std::uint8_t { Build, Cluster, Answers };

// What the panels share, beside the scenario.
class View {
 public:
  View(Workbench& workbench, Platform& host) : bench(workbench), platform(host) {}

  Workbench& bench;
  Platform& platform;
  Importer importer{bench};
  Inquiry inquiry{bench};
  Debugger debugger{bench};

  Tab tab = Tab::Queues;
  Topic topic = Topic::Step;
  Column column = Column::Cluster;  // the one shown where there is no room for three
  std::string chosenQueue;
  std::string pickedQueue;  // whose card is shown, where queues are too many for each to have one
  std::string chosenJob;    // as namespace/name
  std::string chosenNodes;
  std::string chosenResource;
  std::string soughtName;
  Names highlights;  // of queues and jobs
  bool editsFromNow = false;
  Stride stride = Stride::Decision;
  bool playing = false;
  bool showsKeys = false;
  bool invitesImport = false;
  bool anonymizes = false;
  bool reducedMotion = false;
  std::optional<bool> dark;  // by default, as the system has it
  std::string notice;        // an error that belongs to no field
  std::string remark;        // on something that went well

  // For panels that read the run while they draw: it is run after them.
  std::function<void()> deferred;

  Player& player() const { return bench.player(); }
  const Vocabulary& words() const { return player().scheduler().vocabulary(); }
  const World& world() const { return player().world(); }

  // The moment from which forms change nodes, queues and the policy.
  Time editMoment() const { return editsFromNow ? player().now() : Time(0); }

  // Brings the tables below up to date with the player's world.
  void refresh();

  // Those in use, the one that says most first.
  const std::vector<ResourceId>& resources() const { return resources_; }
  ResourceId resource() const;

  // A position in the theme's palette, the same everywhere. Pods in no queue get the last.
  std::size_t hueOf(QueueId queue) const;
  ImU32 colourOf(QueueId queue) const { return theme().queues[hueOf(queue)]; }
  QueueId queueOf(JobId job) const;
  bool highlightsQueue(QueueId queue) const;
  bool highlightsJob(JobId job) const;

  // A fact, with each name in the colour of its queue.
  std::vector<Piece> piecesOf(const Fact& fact, const Style& style) const;

  void ask(Subject subject);

  // Shows what it throws as the notice.
  void attempt(const std::function<void()>& action);
  void open(std::vector<File> files);
  std::string fileStem() const;
  void save();

 private:
  std::shared_ptr<const World> known_;
  std::vector<ResourceId> resources_;
  std::vector<std::size_t> hues_;
};

}  // namespace fairground::ui
