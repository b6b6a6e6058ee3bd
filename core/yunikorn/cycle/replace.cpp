// YuniKorn v1.9.0, pkg/scheduler/objects/application.go: tryPlaceholderAllocate.
#include "core/yunikorn/applications.h"
#include "core/yunikorn/cycle/passes.h"
#include "core/yunikorn/nodes.h"
#include "core/yunikorn/shim.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule tooSmall{"gang/placeholder-too-small", Verdict::Info,
                        "{pod} asks for more {resource} than its task group said, so YuniKorn cancels {pods}."};
constexpr Rule swapped{"gang/swapped", Verdict::Pass, "The placeholder {text} makes way for {pod}."};
constexpr Rule otherNode{"gang/other-node", Verdict::Info,
                         "No placeholder is on a node that suits it, so it takes {node}"};
constexpr Rule anyPlaceholder{"luck/placeholder", Verdict::Luck,
                              "It could replace one on {nodes}, and map order decides"};

// Those of its task group that it can replace. Any that are too small for it are cancelled.
std::vector<PodId> placeholdersFor(Core& core, PodId pod) {
  std::vector<PodId> found;
  for (const PodId placeholder : core.app(core.jobOf(pod)).placeholders) {
    Ask& ask = core.ask(placeholder);
    if (ask.released || ask.preempted || core.traits(placeholder).taskGroup != core.traits(pod).taskGroup) continue;
    Subjects about = core.about(pod);
    about.resource = lacking(core.size(pod), core.size(placeholder));
    if (about.resource == none) {
      found.push_back(placeholder);
      continue;
    }
    ask.released = true;
    dismiss(core, placeholder, Cause::TimedOut);
    core.enter(Action::Replace);
    core.journal->stepFor(placeholder, StepKind::Discard, tooSmall, about);
  }
  return found;
}

// No headroom is checked. The pod starts when the placeholder has gone.
Result makeWay(Core& core, PodId pod, PodId placeholder) {
  takeAsk(core, pod);
  rerank(core, core.jobOf(pod));
  core.ask(placeholder).released = true;
  core.ask(placeholder).successor = pod;
  dismiss(core, placeholder, Cause::Replaced);
  Subjects about = core.about(pod);
  about.text = core.world.pods[placeholder].name;
  core.journal->step(StepKind::Place, swapped, about);
  return Result::Allocated;
}

Result replaceInPlace(Core& core, PodId pod, std::span<const PodId> placeholders) {
  const NodeFilter filter(core, pod);
  std::map<NodeId, PodId> byNode;
  for (const PodId placeholder : placeholders) {
    const NodeId node = core.ask(placeholder).node;
    if (filter.objectionTo(node) == nullptr) byNode.emplace(node, placeholder);
    if (byNode.size() > 1 && core.chooser->takesFirst()) break;
  }
  if (byNode.empty()) return Result::Nothing;
  std::vector<NodeId> nodes;
  std::ranges::copy(byNode | std::views::keys, std::back_inserter(nodes));
  core.enter(Action::Replace);
  if (nodes.size() == 1) return makeWay(core, pod, byNode.begin()->second);
  core.journal->becauseOfAll(nodes, anyPlaceholder);
  return makeWay(core, pod, byNode[nodes[core.chooser->pick({.topic = Question::Topic::Node, .pod = pod}, nodes)]]);
}

Result replaceFor(Core& core, JobId job) {
  std::pair<PodId, PodId> firstPair{none, none};
  for (const PodId pod : asksOf(core, job)) {
    if (core.ask(pod).stage != Ask::Stage::Pending || core.isPlaceholder(pod) || core.traits(pod).taskGroup.empty())
      continue;
    const std::vector<PodId> placeholders = placeholdersFor(core, pod);
    if (placeholders.empty()) continue;
    if (firstPair.first == none) firstPair = {pod, placeholders.front()};
    if (const Result result = replaceInPlace(core, pod, placeholders); result != Result::Nothing) return result;
  }
  const auto [pod, placeholder] = firstPair;
  const NodeId node = pod == none || core.ask(placeholder).released ? none : firstNodeFor(core, pod);
  if (node == none) return Result::Nothing;
  occupy(core, pod, node);
  core.enter(Action::Replace);
  core.journal->because(otherNode, {.node = node});
  return makeWay(core, pod, placeholder);
}

}  // namespace

Result replacePlaceholder(Core& core) {
  const auto ready = [&](JobId job) { return !core.app(job).placeholders.empty() && !core.app(job).withholding; };
  return descend(
      core, core.root, *core.chooser, [&](QueueId id) { return core.queue(id).placeholders > 0; },
      [&](QueueId leaf) {
        return amongApplications(core, leaf, *core.chooser, ready, [&](JobId job) { return replaceFor(core, job); });
      });
}

}  // namespace fairground::yunikorn
