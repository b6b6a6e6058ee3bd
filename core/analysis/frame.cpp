#include "core/analysis/frame.h"

#include "core/analysis/standing.h"
#include "core/sim/lifecycle.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

class FrameBuilder {
 public:
  FrameBuilder(const World& world, const CycleDetail& cycle, std::size_t step)
      : world_(world), cycle_(cycle), cluster_(cycle.opened), step_(step) {
    frame_.queues.resize(world.queues.size());
    frame_.queueOfJob.assign(world.jobs.size(), none);
  }

  Frame build(bool nested) {
    replaySteps();
    std::vector<Id> nodeSlots(world_.nodes.size(), none);
    for (NodeId id = 0; id < nodeSlots.size(); ++id) {
      if (cluster_.nodes[id] == nullptr) continue;
      nodeSlots[id] = static_cast<Id>(frame_.nodes.size());
      frame_.nodes.push_back({.id = id});
      frame_.total += cluster_.nodes[id]->size;
    }
    for (JobId job = 0; job < world_.jobs.size(); ++job) {
      if (!toCome_[job]) frame_.queueOfJob[job] = cluster_.jobs[job].queue;
    }
    for (PodId pod = 0; pod < world_.pods.size(); ++pod) addPod(pod, nodeSlots);
    for (QueueFrame& queue : frame_.queues) orderContents(queue);
    arrangeQueues(nested);
    return std::move(frame_);
  }

 private:
  void replaySteps() {
    // The first cycle has no steps for the starting state.
    const Cluster& base = cycle_.before.policy != nullptr ? cycle_.before : cluster_;
    pods_.reserve(base.pods.size());
    for (const PodState& pod : base.pods) {
      pods_.push_back(pod.reserved != none ? Move{.look = PodLook::Pipelined, .node = pod.reserved}
                                           : Move{.look = lookOf(pod), .node = pod.node});
    }
    admitted_.resize(world_.jobs.size());
    toCome_.resize(world_.jobs.size());
    turn_.assign(world_.jobs.size(), std::numeric_limits<std::size_t>::max());
    const auto& steps = cycle_.journal.steps;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const JobId job = steps[i].headline.about.job;
      // Jobs still to be tried in this cycle come first, then the others as they were tried.
      if (job != none && steps[i].action >= 0) turn_[job] = std::min(turn_[job], i >= step_ ? i : steps.size() + i);
      if (steps[i].kind == StepKind::Submit) toCome_[job] = i > step_;
      if (i <= step_ || steps[i].kind == StepKind::Open) {
        for (const auto& [queue, share] : steps[i].shares) frame_.queues[queue].share = share;
      }
      if (i > step_) continue;
      if (steps[i].kind == StepKind::Admit) admitted_[job] = true;
      for (const Move& move : steps[i].moves) pods_[move.pod] = move;
    }
  }

  void append(std::vector<PodRun>& runs, PodId pod, PodLook look) const {
    const auto traits = [&](PodId id) {
      const PodInfo& info = world_.pods[id];
      return std::tuple(info.job, info.kind->shape, info.kind->preemptable, startOf(id));
    };
    if (!runs.empty()) {
      PodRun& last = runs.back();
      if (last.first + static_cast<Id>(last.count) == pod && last.look == look && traits(last.first) == traits(pod)) {
        ++last.count;
        return;
      }
    }
    runs.push_back({.first = pod, .count = 1, .look = look});
  }

  Time startOf(PodId pod) const {
    const PodState& state = cluster_.pods[pod];
    return state.node == none ? never : state.scheduled.value_or(state.created);
  }

  void addPod(PodId id, const std::vector<Id>& nodeSlots) {
    const PodInfo& pod = world_.pods[id];
    const QueueId queueId = pod.job == none ? none : frame_.queueOfJob[pod.job];
    PodLook look = pods_[id].look;
    if (pod.placeholder) {
      look = look == PodLook::Running ? PodLook::Placed : look;
    } else if (look == PodLook::Absent && cluster_.wanted[id]) {
      look = PodLook::Waiting;
    }
    if (look == PodLook::Absent || look == PodLook::Finished) return;
    if (look != PodLook::Waiting && pods_[id].node != none && nodeSlots[pods_[id].node] != none) {
      NodeFrame& node = frame_.nodes[nodeSlots[pods_[id].node]];
      append(node.runs, id, look);
      if (look != PodLook::Pipelined) node.used += pod.kind->request;
    }
    if (queueId == none) return;
    QueueFrame& queue = frame_.queues[queueId];
    if (look != PodLook::Waiting) {
      append(queue.runs, id, look);
      Amounts& part = look == PodLook::Pipelined     ? queue.promised
                      : look == PodLook::Terminating ? queue.leaving
                                                     : queue.used;
      part += pod.kind->request;
      return;
    }
    if (queue.waiting.empty() || queue.waiting.back().job != pod.job) {
      queue.waiting.push_back(
          {.job = pod.job, .admitted = admitted_[pod.job] || cluster_.jobs[pod.job].phase != JobPhase::Pending});
    }
    ++queue.waiting.back().pods;
    append(queue.waiting.back().runs, id, look);
    queue.wanted += pod.kind->request;
  }

  void orderContents(QueueFrame& queue) const {
    std::ranges::stable_sort(queue.runs, {}, [&](const PodRun& run) {
      return std::tuple(run.look == PodLook::Terminating, startOf(run.first));
    });
    std::ranges::stable_sort(queue.waiting, {}, [&](const WaitingJob& job) { return turn_[job.job]; });
  }

  void arrangeQueues(bool nested) {
    const QueueId root = world_.queueId("root");
    std::vector<QueueId> tops;
    for (QueueId id = 0; id < frame_.queues.size(); ++id) {
      QueueFrame& queue = frame_.queues[id];
      queue.id = id;
      const QueueVersion* version = cluster_.queues[id];
      if (version == nullptr) continue;
      const bool hasParent = nested && version->parent != root && isWithin(cluster_, version->parent, root);
      (hasParent ? frame_.queues[version->parent].children : tops).push_back(id);
    }
    for (const QueueId id : tops) {
      const QueueFrame& queue = frame_.queues[id];
      const Queue& spec = *cluster_.queues[id]->spec;
      const bool builtIn =
          (spec.name == "root" || spec.name == "default") && spec.deserved.empty() && spec.capability.empty();
      const bool everUsed = builtIn && std::ranges::count(world_.groupVersions, id, &GroupVersion::queue) > 0;
      if (!builtIn || everUsed || !queue.children.empty()) descend(id, 0);
    }
  }

  void descend(QueueId id, int depth) {
    frame_.queueOrder.push_back(id);
    QueueFrame& queue = frame_.queues[id];
    queue.depth = depth;
    for (const QueueId child : queue.children) {
      descend(child, depth + 1);
      for (const auto part : {&QueueFrame::used, &QueueFrame::promised, &QueueFrame::leaving, &QueueFrame::wanted}) {
        queue.*part += frame_.queues[child].*part;
      }
    }
  }

  const World& world_;
  const CycleDetail& cycle_;
  const Cluster& cluster_;
  std::size_t step_;
  Frame frame_;
  std::vector<Move> pods_;
  std::vector<bool> admitted_;
  std::vector<bool> toCome_;
  std::vector<std::size_t> turn_;
};

}  // namespace

Frame frameAt(const World& world, const CycleDetail& cycle, std::size_t step) {
  const auto fields = schedulerNamed(world.scenario->scheduler).queueFields(*cycle.opened.policy);
  return FrameBuilder(world, cycle, step).build(std::ranges::count(fields, "parent") > 0);
}

}  // namespace fairground
