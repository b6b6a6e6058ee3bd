// Volcano v1.15.1, plugins/drf/drf.go.
#include "core/volcano/plugins/drf_tree.h"

#include "core/model/text.h"

namespace fairground::volcano {
namespace {

constexpr Rule unsaturatedFirst{"drf/saturated", Verdict::Info,
                                "{queue} goes before {text}, whose branch can use no more"};
constexpr Rule lowerWeightedShare{"drf/queue-order", Verdict::Info,
                                  "{queue} goes before {text}: weighted share {ours:ratio} against {theirs:ratio}"};
constexpr Rule weightsMissing{"drf/crash", Verdict::Defect,
                              "Volcano crashes here: the hierarchy of {queue} has more levels than weights."};

}  // namespace

DrfTree::DrfTree(const Session& session, std::span<const Amounts> heldByJob) : total_(&session.total), branches_(1) {
  for (std::size_t i = 0; i < session.jobList.size(); ++i) {
    const JobRecord& job = session.jobs[session.jobList[i]];
    auto [path, isNew] = paths_.try_emplace(job.queue);
    if (isNew) path->second = pathOf(*session.queue(job.queue).spec);
    if (path->second.empty()) {
      session.journal->step(StepKind::Crash, weightsMissing, {.queue = job.queue});
      throw Crash{"a queue's hierarchy has more levels than weights"};
    }
    Branch leaf{.isJob = true, .held = heldByJob[i]};
    for (const Task& task : session.tasksOf(job)) {
      if (task.now.status != Status::Absent) leaf.request += task.request();
    }
    totalHeld_ += leaf.held;
    leaves_[job.id] = static_cast<Id>(branches_.size());
    branches_[path->second.back()].children.push_back(leaves_[job.id]);
    branches_.push_back(std::move(leaf));
  }
  update();
}

std::vector<Id> DrfTree::pathOf(const Queue& queue) {
  const auto names = split(valueOf(queue.annotations, "volcano.sh/hierarchy"), '/');
  const auto weights = split(valueOf(queue.annotations, "volcano.sh/hierarchy-weights"), '/');
  std::vector<Id> path{0};
  for (std::size_t level = 1; level < names.size(); ++level) {
    const std::vector<Id>& siblings = branches_[path.back()].children;
    const auto known = std::ranges::find_if(
        siblings, [&](Id child) { return !branches_[child].isJob && branches_[child].name == names[level]; });
    if (known != siblings.end()) {
      path.push_back(*known);
      continue;
    }
    if (level >= weights.size()) return {};
    const auto id = static_cast<Id>(branches_.size());
    branches_[path.back()].children.push_back(id);
    branches_.push_back({.name = names[level], .weight = std::max(1.0, parseNumber(weights[level]).value_or(1))});
    path.push_back(id);
  }
  return path;
}

void DrfTree::charge(JobId job, const Amounts& request, int sign) {
  branches_[leaves_.at(job)].held.add(request, sign);
  totalHeld_.add(request, sign);
}

void DrfTree::update() {
  for (Branch& branch : branches_ | std::views::reverse) updateBranch(branch);
}

void DrfTree::updateBranch(Branch& branch) const {
  branch.saturated = !branch.isJob;
  if (branch.isJob) {
    // A job is saturated once it has all it wants of something, or holds something that has run out.
    for (const ResourceId resource : substantial(branch.held)) {
      const bool runOut = totalHeld_[resource] >= (*total_)[resource];
      branch.saturated = branch.saturated || runOut || branch.held[resource] >= branch.request[resource];
    }
  } else {
    // Children that could use more are scaled down to the smallest share among them.
    double smallest = 1;
    for (const Id id : branch.children) {
      if (branches_[id].share != 0 && !branches_[id].saturated) smallest = std::min(smallest, branches_[id].share);
    }
    branch.held = {};
    for (const Id id : branch.children) {
      const Branch& child = branches_[id];
      branch.saturated = branch.saturated && child.saturated;
      if (child.share != 0) branch.held += child.saturated ? child.held : child.held * (smallest / child.share);
    }
  }
  branch.share = dominantShare(branch.held, *total_);
}

Ranking DrfTree::rank(QueueId left, QueueId right) const {
  const std::vector<Id>& leftPath = paths_.at(left);
  const std::vector<Id>& rightPath = paths_.at(right);
  for (std::size_t level = 0; level < std::min(leftPath.size(), rightPath.size()); ++level) {
    const Branch& first = branches_[leftPath[level]];
    const Branch& second = branches_[rightPath[level]];
    if (first.saturated != second.saturated) {
      return lowerFirst(unsaturatedFirst, first.saturated ? 1 : 0, second.saturated ? 1 : 0);
    }
    const Ranking ranking = lowerFirst(lowerWeightedShare, first.share / first.weight, second.share / second.weight);
    if (ranking.sign != 0) return ranking;
  }
  return {};
}

}  // namespace fairground::volcano
