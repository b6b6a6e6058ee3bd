// YuniKorn v1.9.0, pkg/scheduler/objects: required_node_preemptor.go and preemption_utilities.go.
#include "core/yunikorn/preemption/required_node.h"

#include "core/yunikorn/nodes.h"
#include "core/yunikorn/preemption/victims.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule higherPriority{"victims/priority", Verdict::Protected,
                              "priority {theirs:number} is above {ours:number}"};
constexpr Rule inOrder{"victims/required-node-order", Verdict::MayGo,
                       "ordinary pods go first, then lower priority, then newer"};
constexpr Rule notEnough{"victims/too-few", Verdict::Fail,
                         "{node} would have {free:amount} free, and the pod needs {needs:bare}"};
constexpr Rule doesNotSuit{"node/predicate", Verdict::Fail, "{node}: {text}"};
constexpr Rule alreadyEvicted{"required-node/only-once", Verdict::Info,
                              "It has evicted pods there, and may not a second time"};
constexpr Rule evictedOnNode{"required-node/evicted", Verdict::Pass,
                             "YuniKorn evicts {pods}, since {pod} requires {node}."};
constexpr Rule waitsForNode{"required-node/waits", Verdict::Fail,
                            "{pod} waits for room on {node}, the node that it requires."};

// Free room counts only once the victims are chosen, so more may go than need to.
std::vector<PodId> victimsFor(Core& core, PodId pod, Chooser& chooser) {
  const NodeId node = core.traits(pod).pin;
  const int priority = core.traits(pod).priority;
  std::vector<PodId> candidates;
  for (const PodId other : core.node(node).pods) {
    if (!mayBeVictim(core, other)) continue;
    if (core.traits(other).priority <= priority) {
      candidates.push_back(other);
    } else {
      core.journal->becauseOf(other, higherPriority, {.job = core.jobOf(other)}, core.traits(other).priority, priority);
    }
  }
  const auto keyOf = [&](PodId id) {
    const int standing = core.ask(id).originator ? 2 : static_cast<int>(core.traits(id).optedOut);
    return std::tuple(standing, core.traits(id).priority, -core.ask(id).created);
  };
  Lineup lineup(core, chooser, std::move(candidates), keyOf);
  // Then smaller first, where one is smaller in every resource.
  std::vector<PodId>& pods = lineup.pods;
  for (std::size_t i = 1; i < pods.size(); ++i) {
    for (std::size_t j = i;
         j > 0 && keyOf(pods[j]) == keyOf(pods[j - 1]) && !exceeds(core.size(pods[j]), core.size(pods[j - 1])); --j)
      std::swap(pods[j], pods[j - 1]);
  }
  std::vector<PodId> victims;
  Units freed;
  for (const PodId victim : pods) {
    if (covers(freed, core.size(pod))) break;
    freed += core.size(victim);
    victims.push_back(victim);
    core.journal->becauseOf(victim, inOrder, {.job = core.jobOf(victim)});
  }
  freed += core.node(node).available;
  const Units& size = core.size(pod);
  const ResourceId lacks =
      firstWhere(freed.named() | size.named(), [&](ResourceId id) { return freed[id] < size[id]; });
  if (lacks != none) {
    core.weigh(notEnough, {.node = node, .resource = lacks}, freed[lacks], size[lacks]);
    return {};
  }
  lineup.noteTies(victims, pods);
  return victims;
}

}  // namespace

void preemptOnRequiredNode(Core& core, PodId pod) {
  core.enter(Action::Preempt);
  const std::vector<PodId> victims = victimsFor(core, pod, *core.chooser);
  if (victims.empty()) return;
  for (const PodId victim : victims) evict(core, victim, "required-node");
  core.ask(pod).hasPreempted = true;
  core.journal->stepOfAll(victims, StepKind::Commit, evictedOnNode, core.about(pod, core.traits(pod).pin));
}

void explainRequiredNode(Core& core, PodId pod) {
  const NodeId node = core.traits(pod).pin;
  Chooser chooser;
  if (const kube::Objection* objection = NodeFilter(core, pod).objectionTo(node)) {
    core.journal->because(doesNotSuit, {.node = node, .text = objection->message});
  } else if (core.ask(pod).hasPreempted) {
    core.journal->because(alreadyEvicted);
  } else {
    victimsFor(core, pod, chooser);
  }
  core.journal->step(StepKind::Refuse, waitsForNode, core.about(pod, node));
}

}  // namespace fairground::yunikorn
