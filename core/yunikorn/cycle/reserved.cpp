// YuniKorn v1.9.0, pkg/scheduler/objects: TryReservedAllocate in queue.go, and tryReservedAllocate in application.go.
#include "core/yunikorn/accounts.h"
#include "core/yunikorn/applications.h"
#include "core/yunikorn/cycle/passes.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/preemption/required_node.h"
#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule ownNodeFree{"reserved/own-node", Verdict::Pass, "The node that was kept for it has room now"};
constexpr Rule otherNodeFree{"reserved/other-node", Verdict::Pass,
                             "It has room there sooner than on {node}, which was kept for it"};
constexpr Rule expires{"reserved/expires", Verdict::Info,
                       "{node} is no longer kept for {pod}: after an hour, it is still short of quota."};
constexpr Rule reservationsTie{"luck/reservation-order", Verdict::Luck,
                               "{pods} could each start, and map order decides"};

struct Chances {
  std::vector<PodId> pods;
  std::vector<NodeId> nodes;

  void add(PodId pod, NodeId node) {
    if (node == none) return;
    pods.push_back(pod);
    nodes.push_back(node);
  }
};

// Other nodes are tried only if none of the application's own has room.
void addChances(Core& core, JobId job, const Units& headroom, Chances& chances) {
  if (const Journal::Quiet quiet(*core.journal); heldBack(core, job)) return;
  const Units accountHeadroom = accountHeadroomOf(core, job);
  const std::size_t before = chances.pods.size();
  std::vector<PodId> movable;
  for (const PodId pod : std::vector(core.app(job).reservations)) {
    const Ask& ask = core.ask(pod);
    const NodeId node = ask.reservedNode;
    const bool pinned = core.traits(pod).pinned;
    if (overLimit(core.size(pod), accountHeadroom) != none || overLimit(core.size(pod), headroom) != none) {
      if (pinned) continue;
      const Time expiry = ask.reservedAt + reservationPatience + Time(1);
      core.wakeAt(expiry);
      if (core.now() < expiry) continue;
      unreserve(core, pod);
      core.enter(Action::Reserved);
      core.journal->step(StepKind::Discard, expires, core.about(pod, node));
    } else if (takes(core, node, pod)) {
      chances.add(pod, node);
    } else if (!pinned) {
      movable.push_back(pod);
    } else if (!ask.hasPreempted && lacking(core.size(pod), core.node(node).available) != none) {
      preemptOnRequiredNode(core, pod);
    }
  }
  if (chances.pods.size() > before) return;
  for (const PodId pod : movable) chances.add(pod, firstNodeFor(core, pod));
}

Result fulfilOne(Core& core, QueueId leaf) {
  const Units headroom = headroomOf(core, leaf);
  Chances chances;
  for (const JobId job : std::set(core.queue(leaf).reserving)) addChances(core, job, headroom, chances);
  if (chances.pods.empty()) return Result::Nothing;
  const bool tie = chances.pods.size() > 1;
  const std::size_t chosen = tie ? core.chooser->pick({.topic = Question::Topic::Pods}, chances.pods) : 0;
  const NodeId kept = core.ask(chances.pods[chosen]).reservedNode;
  core.enter(Action::Reserved);
  core.journal->because(kept == chances.nodes[chosen] ? ownNodeFree : otherNodeFree, {.node = kept});
  if (tie) core.journal->becauseOfAll(chances.pods, reservationsTie);
  return start(core, chances.pods[chosen], chances.nodes[chosen]);
}

}  // namespace

Result allocateReserved(Core& core) {
  return descend(
      core, core.root, *core.chooser, [&](QueueId id) { return core.queue(id).reservations > 0; },
      [&](QueueId leaf) { return fulfilOne(core, leaf); });
}

}  // namespace fairground::yunikorn
