// YuniKorn v1.9.0, pkg/scheduler/objects/application.go: tryPlaceholderAllocate.
#include "core/yunikorn/applications.h"
#include "core/yunikorn/backlog.h"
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

// Those of its task group that are not on their way out.
auto placeholdersFor(Core& core, PodId pod) {
  Application& app = core.app(core.jobOf(pod));
  while (app.releasedAtFront < app.placeholders.size() && core.ask(app.placeholders[app.releasedAtFront]).released)
    ++app.releasedAtFront;
  const auto serves = [&core, pod](PodId placeholder) {
    const Ask& ask = core.ask(placeholder);
    return !ask.released && !ask.preempted && core.traits(placeholder).taskGroup == core.traits(pod).taskGroup;
  };
  return std::span(app.placeholders).subspan(app.releasedAtFront) | std::views::filter(serves);
}

bool anyTooSmall(const Core& core, PodId pod) {
  return std::ranges::any_of(core.app(core.jobOf(pod)).request->gang->firstOfEachGroup, [&](PodId placeholder) {
    return core.traits(placeholder).taskGroup == core.traits(pod).taskGroup &&
           lacking(core.size(pod), core.size(placeholder)) != none;
  });
}

void cancelTooSmall(Core& core, PodId pod) {
  if (!anyTooSmall(core, pod)) return;
  for (const PodId placeholder : placeholdersFor(core, pod)) {
    Subjects about = core.about(pod);
    about.resource = lacking(core.size(pod), core.size(placeholder));
    if (about.resource == none) continue;
    core.ask(placeholder).released = true;
    dismiss(core, placeholder, Cause::TimedOut);
    core.enter(Action::Replace);
    core.journal->stepFor(placeholder, StepKind::Discard, tooSmall, about);
  }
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

Result replaceInPlace(Core& core, PodId pod) {
  const NodeFilter filter(core, pod);
  std::map<NodeId, PodId> byNode;
  for (const PodId placeholder : placeholdersFor(core, pod)) {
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
    cancelTooSmall(core, pod);
    auto placeholders = placeholdersFor(core, pod);
    if (placeholders.empty()) continue;
    if (firstPair.first == none) firstPair = {pod, placeholders.front()};
    if (const Result result = replaceInPlace(core, pod); result != Result::Nothing) return result;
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
