#include "core/yunikorn/preemption/victims.h"

#include <numeric>

#include "core/yunikorn/shim.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule otherScheduler{"victims/foreign", Verdict::Protected, "another scheduler's pod"};
constexpr Rule daemonPod{"victims/required-node", Verdict::Protected, "a DaemonSet's pod"};
constexpr Rule victimsTie{"luck/victim-order", Verdict::Luck, "{pods} tie, and map order decides which of them go"};

}  // namespace

bool mayBeVictim(const Core& core, PodId pod) {
  const Ask& ask = core.ask(pod);
  const Rule* shield = ask.stage == Ask::Stage::Foreign ? &otherScheduler
                       : core.traits(pod).pinned        ? &daemonPod
                                                        : nullptr;
  if (shield != nullptr) core.journal->becauseOf(pod, *shield, {.job = core.jobOf(pod)});
  return shield == nullptr && ask.held && !ask.released && !ask.preempted;
}

void Lineup::putInMapOrder(std::size_t turn) {
  if (pods.size() < 2) return;
  std::ranges::sort(pods);
  std::ranges::rotate(pods, pods.begin() + static_cast<std::ptrdiff_t>(turn % pods.size()));
  ticket_ = chooser_.arrange({.topic = Question::Topic::Victims}, pods);
}

void Lineup::noteTies(std::span<const PodId> taken, std::span<const PodId> rivals) const {
  const std::set<PodId> isTaken(taken.begin(), taken.end());
  std::vector<PodId> counting;
  for (auto first = rivals.begin(), end = first; first != rivals.end(); first = end) {
    end = std::find_if(first, rivals.end(), [&](PodId pod) { return !tie_(*first, pod); });
    const auto count = std::count_if(first, end, [&](PodId pod) { return isTaken.contains(pod); });
    if (count > 0 && count < end - first) counting.insert(counting.end(), first, end);
  }
  if (counting.empty()) return;
  std::ranges::sort(counting);
  core_.journal->becauseOfAll(counting, victimsTie);
  // Among replicas on one node, luck changes only the numbers in the victims' names.
  const auto kindOf = [&](PodId pod) { return std::tuple(core_.jobOf(pod), core_.shapeOf(pod), core_.ask(pod).node); };
  const bool replicas = std::ranges::adjacent_find(counting, std::not_equal_to{}, kindOf) == counting.end();
  chooser_.mattered(ticket_, std::span(counting).first(replicas ? 1 : counting.size()));
}

void Lineup::noteUnequalTies(std::span<const PodId> rivals) const {
  const auto tie = std::ranges::adjacent_find(rivals, [&](PodId left, PodId right) {
    return tie_(left, right) && (core_.size(left) != core_.size(right) || core_.queueOf(left) != core_.queueOf(right));
  });
  if (tie != rivals.end()) noteTies({tie, 1}, rivals);
}

PodsByNode::PodsByNode(const Core& core, std::span<const PodId> pods)
    : pods_(pods.size()), starts_(core.world.nodes.size() + 1) {
  for (const PodId pod : pods) ++starts_[core.ask(pod).node];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const PodId pod : pods | std::views::reverse) pods_[--starts_[core.ask(pod).node]] = pod;
}

void evict(Core& core, PodId victim, std::string_view action) {
  core.ask(victim).preempted = true;
  for (const QueueId id : core.pathOf(core.queueOf(victim))) core.queue(id).preempting += core.size(victim);
  dismiss(core, victim, Cause::Preempted, action);
}

}  // namespace fairground::yunikorn
