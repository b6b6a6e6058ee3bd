#pragma once

#include "core/sim/checkpoints.h"
#include "core/sim/loop_watch.h"
#include "core/sim/simulation.h"

namespace fairground {

struct RunOptions {
  // With neither, a run goes on until nothing more can change or it is in an endless loop.
  std::optional<std::int64_t> cycles;  // each is reported, even where nothing changes
  std::optional<Time> until;
  bool messages = false;  // keep what kubectl would show
  bool seekable = false;  // keep checkpoints, so that detail() is quick anywhere
};

enum class Ending : std::uint8_t { Unfinished, Settled, Limit, Loop, Crash, TooLong };

// A cycle that was worked through. Those between two of them would have decided the same as the first.
struct CycleRecord {
  std::int64_t number = 0;
  Time time{};
  std::size_t firstEvent = 0;
  bool changed = false;
  bool decided = false;  // by the scheduler
};

// One cycle, run again with every step.
struct CycleDetail {
  Cluster before;
  Cluster opened;  // as the scheduler found it
  Cluster after;
  Journal journal{Detail::Steps};
};

// The latest of each message, as kubectl would show them.
struct Statuses {
  std::map<PodId, StatusMessage> pods;
  std::map<JobId, StatusMessage> jobs;
  std::map<JobId, std::vector<std::string>> events;  // of the last cycle

  // Takes in what one cycle wrote and did.
  void update(std::vector<StatusMessage> messages, std::span<const Event> happened);
};

// A world, run forwards once. It keeps effects and sparse checkpoints, and runs a cycle again to show its steps.
class Run {
 public:
  // Without a chooser, ties go as the scenario says.
  explicit Run(std::shared_ptr<const World> world, const RunOptions& options = {}, Chooser* chooser = nullptr);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  // Works through one cycle. Returns false once the run has ended.
  bool advance() { return advance(nullptr); }
  // The first cycle, with its steps, in a run that keeps no messages.
  std::shared_ptr<const CycleDetail> beginInDetail();
  Run& finish();

  const World& world() const { return *world_; }
  const std::shared_ptr<const World>& sharedWorld() const { return world_; }
  Time lastMoment() const { return lastMoment_; }
  const Cluster& cluster() const { return state_.cluster; }
  const std::vector<CycleRecord>& cycles() const { return cycles_; }
  const std::vector<Event>& events() const { return events_; }
  std::span<const Event> eventsOf(std::size_t cycle) const;
  const Statuses& statuses() const { return statuses_; }
  Ending ending() const { return ending_; }
  const std::optional<Loop>& loop() const { return loops_.loop(); }
  const std::string& crash() const { return crash_; }
  std::int64_t ties() const { return chooser_.ties(); }
  bool stalledOnLuck() const { return stalledOnLuck_; }
  bool rescuedByLuck() const { return rescuedByLuck_; }
  Time period() const { return simulation_.period(); }

  // The last cycle at or before a moment.
  std::size_t cycleAt(Time moment) const;
  CycleDetail detail(std::size_t cycle);
  // The same for all who hold it at one time, since a large cluster's takes seconds and hundreds of megabytes.
  std::shared_ptr<const CycleDetail> sharedDetail(std::size_t cycle);
  Cluster start() const { return simulation_.start(); }

 private:
  bool advance(CycleDetail* detail);
  Ending endingNow() const;
  CycleReport runInDetail(SimState& state, Chooser& chooser, std::vector<Event>& events, CycleDetail& detail);
  void repeatLastCycleUntil(Time moment);

  std::shared_ptr<const World> world_;
  RunOptions options_;
  Time lastMoment_;
  Chooser ownChooser_;
  Chooser& chooser_;
  Simulation simulation_;
  SimState state_;
  LoopWatch loops_;
  Ending ending_ = Ending::Unfinished;
  std::string crash_;
  std::int64_t worked_ = 0;
  bool stalledOnLuck_ = false;
  bool rescuedByLuck_ = false;
  std::vector<CycleRecord> cycles_;
  std::vector<Event> events_;
  std::vector<Event> standingPromises_;
  std::int64_t reportedUpTo_ = 0;
  Statuses statuses_;
  Checkpoints checkpoints_;
  bool latestDue_ = false;
  std::optional<SimState> lastSought_;
  std::map<std::size_t, std::weak_ptr<const CycleDetail>> shared_;
};

Luck luckOf(const Scenario& scenario);

}  // namespace fairground
