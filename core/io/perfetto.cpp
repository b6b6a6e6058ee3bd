#include "core/io/perfetto.h"

#include <format>
#include <set>

#include "core/analysis/usage.h"
#include "core/journal/sentence.h"
#include "core/model/text.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

using Micros = std::chrono::microseconds;

// A queue is a process and its pods are threads. Viewers treat id 0 apart, so none has it.
struct TraceTrack {
  std::int64_t process = 1;
  std::int64_t thread = 1;
};

class TraceWriter {
 public:
  TraceWriter(Run& run, const Writer& write)
      : run_(run), world_(run.world()), write_(write), start_(run.start()), stays_(world_.pods.size()) {}

  void writeAll() {
    write_(R"({"displayTimeUnit": "ms", "traceEvents": [)");
    const Scheduler& scheduler = schedulerNamed(world_.scenario->scheduler);
    nameTrack({}, "process_name", std::format("{} {}", scheduler.title(), scheduler.version()));
    nameTrack({}, "thread_name", "steps");
    for (QueueId queue = 0; queue < world_.queues.size(); ++queue)
      nameTrack(trackOf(queue), "process_name", "queue " + world_.queues[queue]);
    for (std::size_t cycle = 0; cycle < run_.cycles().size(); ++cycle) writeCycle(cycle);
    writeUse();
    writePods();
    write_("\n]}\n");
  }

 private:
  // A stretch of a pod's life that has yet to end.
  struct Stay {
    std::string name;
    Time since{};
    QueueId queue = none;
  };

  static TraceTrack trackOf(QueueId queue) {
    return {.process = std::int64_t{queue} + 2, .thread = std::int64_t{queue} + 2};
  }

  void emit(std::string_view phase, TraceTrack track, std::string_view name, Micros at, Tree event) {
    event.set("ph", Tree::ofText(phase));
    event.set("name", Tree::ofText(name));
    event.set("pid", Tree::ofInteger(track.process));
    event.set("tid", Tree::ofInteger(track.thread));
    event.set("ts", Tree::ofInteger(at.count()));
    write_(std::exchange(any_, true) ? ",\n" : "\n");
    write_(toJsonLine(event));
  }

  void nameTrack(TraceTrack track, std::string_view kind, std::string_view name) {
    Tree event;
    event.reach("args").set("name", Tree::ofText(name));
    emit("M", track, kind, {}, std::move(event));
  }

  void slice(TraceTrack track, std::string_view name, Micros from, Micros to, Tree event = {}) {
    event.set("dur", Tree::ofInteger((to - from).count()));
    emit("X", track, name, from, std::move(event));
  }

  // Steps take no time, so they are spread evenly over their cycle's period.
  void writeCycle(std::size_t cycle) {
    const CycleRecord& record = run_.cycles()[cycle];
    const Journal journal = run_.detail(cycle).journal;
    const auto& steps = journal.steps;
    const auto startOf = [&](std::size_t step) {
      return record.time + Micros(run_.period()) * static_cast<std::int64_t>(step) / std::ssize(steps);
    };
    slice({}, std::format("cycle {}", record.number), record.time, record.time + run_.period());
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      if (step.action >= 0 && (index == 0 || steps[index - 1].action != step.action)) {
        std::size_t end = index;
        while (end < steps.size() && steps[end].action == step.action) ++end;
        slice({}, journal.actions[static_cast<std::size_t>(step.action)], startOf(index), startOf(end));
      }
      Tree event;
      event.set("cat", Tree::ofText(nameOf(step.kind)));
      Tree& details = event.reach("args");
      details.set("rule", Tree::ofText(step.headline.rule->id));
      Tree& reasons = details.set("reasons", {.kind = Tree::Kind::List});
      for (const Fact& reason : step.reasons) reasons.push(Tree::ofText(sentenceOf(world_, reason)));
      slice({}, sentenceOf(world_, step.headline), startOf(index), startOf(index + 1), std::move(event));
    }
  }

  void writeUse() {
    ResourceSet requested;
    for (const PodKind& kind : world_.kinds) requested = requested | kind.request.positive();
    for (const ResourceId resource : requested.without(podSlots)) {
      const std::string& name = world_.resources[resource];
      std::vector<double> use(world_.queues.size());
      for (const auto& [time, queue, amount] : usageChanges(run_, start_, resource)) {
        use[queue] += amount;
        Tree event;
        event.reach("args").set("used", {.kind = Tree::Kind::Number,
                                         .text = formatNumber(use[queue] / static_cast<double>(unitOf(name)), 3)});
        emit("C", trackOf(queue), name, time, std::move(event));
      }
    }
  }

  // Ends what the pod was doing. An empty name begins nothing.
  void turn(PodId pod, Time at, QueueId queue, std::string name) {
    const Stay ended = std::exchange(stays_[pod], {.name = std::move(name), .since = at, .queue = queue});
    if (ended.name.empty() || ended.queue == none) return;
    const TraceTrack track{.process = trackOf(ended.queue).process, .thread = std::ssize(world_.queues) + 2 + pod};
    if (named_.emplace(pod, ended.queue).second) nameTrack(track, "thread_name", world_.podKey(pod));
    slice(track, ended.name, ended.since, at);
  }

  void writePods() {
    for (PodId pod = 0; pod < world_.firstLoosePod; ++pod) {
      if (start_.pods[pod].onNode())
        turn(pod, {}, start_.jobs[world_.pods[pod].job].queue, "on " + world_.nodes[start_.pods[pod].node]);
    }
    using enum Event::Type;
    for (const Event& event : run_.events()) {
      if (event.type == Bind || event.type == Appear || event.type == Hold) {
        turn(event.pod, event.time, event.queue, "on " + world_.nodes[event.node]);
      } else if ((event.type == Evict || event.type == Terminate) && !stays_[event.pod].name.empty()) {
        turn(event.pod, event.time, stays_[event.pod].queue,
             event.type == Evict ? std::format("evicted by {}", event.action) : "leaving");
      } else if (event.type == Finish || event.type == Gone || event.type == Release) {
        turn(event.pod, event.time, none, "");
      }
    }
    const Time end = run_.cycles().empty() ? Time(0) : run_.cycles().back().time + run_.period();
    for (PodId pod = 0; pod < stays_.size(); ++pod) turn(pod, end, none, "");
  }

  Run& run_;
  const World& world_;
  const Writer& write_;
  Cluster start_;
  std::vector<Stay> stays_;
  std::set<std::pair<PodId, QueueId>> named_;
  bool any_ = false;
};

}  // namespace

void writePerfetto(Run& run, const Writer& write) { TraceWriter(run, write).writeAll(); }

}  // namespace fairground
