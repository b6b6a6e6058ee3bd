// YuniKorn v1.9.0, pkg/scheduler/objects/sorters.go.
#include "core/yunikorn/backlog.h"

namespace fairground::yunikorn {
namespace {

using Line = decltype(QueueState::waiting);

// Points the waiter before `place` at it, which may be the end.
void linkTo(const Core& core, const Line& line, Line::const_iterator place) {
  if (place == line.begin()) return;
  const auto before = std::prev(place);
  Waiter& waiter = core.waiter(before->second);
  waiter.next = place == line.end() ? none : place->second;
  waiter.tiesWithNext = place != line.end() && place->first.first == before->first.first;
}

}  // namespace

void noteWaiting(Core& core, PodId pod) {
  Waiter& waiter = core.waiter(core.jobOf(pod));
  const bool alone = core.app(core.jobOf(pod)).pending == 1;
  const bool alike = alone || waiter.shape == core.shapeOf(pod);
  waiter.shape = alike && !core.traits(pod).pinned ? core.shapeOf(pod) : none;
  waiter.youngest = std::max(alone ? longAgo : waiter.youngest, core.ask(pod).created);
}

void rerank(Core& core, JobId job) {
  Application& app = core.app(job);
  QueueState& queue = core.queue(app.queue);
  Rank& rank = core.scratchRank;
  rank.clear();
  if (app.pending > 0) {
    if (queue.settings.fairSort) {
      const ResourceSet all(~std::uint64_t{0} >> (64 - core.world.resources.size()));
      appendShares(rank, app.allocated, queue.guaranteed, all);
    } else {
      rank.push_back(static_cast<double>(app.submitted.count()));
    }
    rank.insert(queue.settings.byPriority ? rank.begin() : rank.end(), -static_cast<double>(app.priority));
  }
  if (rank == app.rank) return;
  Line& line = queue.waiting;
  if (!app.rank.empty()) linkTo(core, line, line.erase(line.find({std::move(app.rank), app.arrival})));
  app.rank = rank;
  if (rank.empty()) return;
  const auto place = line.emplace(std::pair(rank, app.arrival), job).first;
  linkTo(core, line, place);
  linkTo(core, line, std::next(place));
}

}  // namespace fairground::yunikorn
