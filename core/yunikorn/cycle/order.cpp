// YuniKorn v1.9.0, pkg/scheduler/objects/sorters.go.
#include "core/yunikorn/cycle/order.h"

#include "core/yunikorn/queues.h"

namespace fairground::yunikorn {
namespace {

constexpr Rule higherQueue{"order/queue-priority", Verdict::Info,
                           "{queue} goes before {text}: priority {first:number} against {second:number}"};
constexpr Rule lowerShare{"order/share", Verdict::Info,
                          "{queue} goes before {text}: share {first:ratio} against {second:ratio}"};
constexpr Rule morePending{"order/pending", Verdict::Info,
                           "{queue} goes before {text}: they tie, and it has more pending"};
constexpr Rule wrongMax{"order/wrong-max", Verdict::Defect,
                        "{queue} goes before {text}: while sorting, YuniKorn measures a queue against another's max"};
constexpr Rule queuesByLuck{"luck/queue-order", Verdict::Luck, "The order among {queues} depends on map order"};
constexpr Rule queuesPassed{"order/queues-passed", Verdict::Info, "Nothing can start in {queues}, which came first"};
constexpr Rule higherApplication{"order/application-priority", Verdict::Info,
                                 "{job} goes before {text}: priority {first:number} against {second:number}"};
constexpr Rule olderApplication{"order/fifo", Verdict::Info, "fifo: {job} goes before {text}, being older"};
constexpr Rule smallerApplication{"order/fair", Verdict::Info, "fair: {job} goes before {text}, using less"};
constexpr Rule applicationsTie{"luck/application-order", Verdict::Luck,
                               "{job} ties with {text}, and map order decides"};

// Up to this many entries, a Go map starts anywhere and then keeps the order in which they came.
constexpr std::size_t smallMap = 8;

QueueKey keyOf(const QueueState& queue, double share, bool byPriority) {
  const double priority = -static_cast<double>(priorityOf(queue));
  return byPriority ? QueueKey{priority, share} : QueueKey{share, priority};
}

class QueueSort {
 public:
  QueueSort(const Core& core, QueueId parent) : core_(core), byPriority_(core.queue(parent).settings.byPriority) {}

  QueueKey ownKey(QueueId id) const { return keyOf(core_.queue(id), core_.queue(id).share, byPriority_); }

  bool hasMorePending(QueueId left, QueueId right) const {
    return exceeds(core_.queue(left).pending, core_.queue(right).pending);
  }

  // The children with pending asks, each against its own max. Few move between two calls, so `sorted` is kept.
  std::vector<QueueId> asIntended(std::span<const QueueId> children, std::vector<KeyedQueue>& sorted) const {
    bool sameChildren = sorted.size() == children.size();
    for (KeyedQueue& entry : sorted) {
      const QueueState& queue = core_.queue(entry.id);
      sameChildren = sameChildren && queue.exists;
      entry.key = keyOf(queue, queue.share, byPriority_);
    }
    if (!sameChildren) {
      sorted.clear();
      for (const QueueId id : children) sorted.push_back({.key = ownKey(id), .id = id});
      std::ranges::sort(sorted, std::less{});
    }
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      for (std::size_t j = i; j > 0 && sorted[j] < sorted[j - 1]; --j) std::swap(sorted[j], sorted[j - 1]);
    }
    std::vector<QueueId> queues;
    queues.reserve(sorted.size());
    std::size_t firstEqual = 0;
    const QueueKey* previous = nullptr;
    for (const auto& [key, id] : sorted) {
      if (core_.queue(id).pendingAsks == 0) continue;
      if (previous == nullptr || *previous != key) firstEqual = queues.size();
      previous = &key;
      queues.push_back(id);
      for (std::size_t j = queues.size() - 1; j > firstEqual && hasMorePending(id, queues[j - 1]); --j)
        std::swap(queues[j], queues[j - 1]);
    }
    return queues;
  }

  // An insertion sort, in which the maxima stay where they were while the queues move.
  std::vector<QueueId> asGoDoes(const std::vector<QueueId>& start) const {
    std::vector<QueueId> queues = start;
    const auto keyAt = [&](std::size_t i) {
      const QueueState& queue = core_.queue(queues[i]);
      return keyOf(queue, shareOf(queue, core_.queue(start[i]).fairMax), byPriority_);
    };
    const auto rises = [&](std::size_t i) {
      const auto order = keyAt(i) <=> keyAt(i - 1);
      return order < 0 || (order == 0 && hasMorePending(queues[i], queues[i - 1]));
    };
    for (std::size_t i = 1; i < queues.size(); ++i) {
      for (std::size_t j = i; j > 0 && rises(j); --j) std::swap(queues[j], queues[j - 1]);
    }
    return queues;
  }

  bool anyTie(std::span<const QueueId> sorted) const {
    return std::ranges::adjacent_find(sorted, [&](QueueId left, QueueId right) {
             return ownKey(left) == ownKey(right) && !hasMorePending(left, right);
           }) != sorted.end();
  }

  bool maximaDiffer(std::span<const QueueId> queues) const {
    return queues.size() > 2 &&
           std::ranges::adjacent_find(queues, std::not_equal_to{}, [&](QueueId id) -> const Amounts& {
             return core_.queue(id).fairMax;
           }) != queues.end();
  }

 private:
  const Core& core_;
  bool byPriority_;
};

void explainPair(const Core& core, QueueId first, QueueId second) {
  const QueueState& left = core.queue(first);
  const QueueState& right = core.queue(second);
  const QueueSort sort(core, left.parent);
  const Subjects about{.queue = first, .text = core.world.queues[second]};
  const bool samePriority = priorityOf(left) == priorityOf(right);
  if (sort.ownKey(second) < sort.ownKey(first)) {
    core.journal->because(wrongMax, about);
  } else if (left.share != right.share && (samePriority || !core.queue(left.parent).settings.byPriority)) {
    core.journal->because(lowerShare, about, left.share, right.share);
  } else if (!samePriority) {
    core.journal->because(higherQueue, about, priorityOf(left), priorityOf(right));
  } else if (sort.hasMorePending(first, second)) {
    core.journal->because(morePending, about);
  }
}

}  // namespace

Fork forkAt(Core& core, QueueId parent, Chooser& chooser, const std::function<bool(QueueId)>& relevant) {
  const std::vector<QueueId>& children = core.queue(parent).children;
  const auto isPending = [&](QueueId id) { return core.queue(id).pendingAsks > 0; };
  const QueueSort sort(core, parent);
  Fork fork{.order = sort.asIntended(children, core.sortedChildren[parent])};
  const auto firstRelevant = std::ranges::find_if(fork.order, std::cref(relevant));
  if (firstRelevant == fork.order.end() || std::none_of(firstRelevant + 1, fork.order.end(), std::cref(relevant)))
    return fork;
  const bool maximaDiffer = sort.maximaDiffer(fork.order);
  if (!maximaDiffer && !sort.anyTie(fork.order)) return fork;

  const Question question{.topic = Question::Topic::Queues};
  if (children.size() > smallMap) {
    std::vector<QueueId> start = fork.order;
    chooser.mattered(chooser.arrange(question, start), fork.order);
    // Against equal maxima, Go's sort leaves the intended order as it is.
    if (maximaDiffer || start.size() <= 2 || start != fork.order) fork.order = sort.asGoDoes(start);
    fork.byLuck = true;
    return fork;
  }
  std::vector<QueueId> start;
  std::ranges::copy_if(children, std::back_inserter(start), isPending);
  const auto alike = [&](std::span<const QueueId> left, std::span<const QueueId> right) {
    return std::ranges::equal(left | std::views::filter(relevant), right | std::views::filter(relevant));
  };
  std::vector<std::vector<QueueId>> orders;
  for (std::size_t turn = 0; turn < start.size(); ++turn, std::ranges::rotate(start, start.begin() + 1)) {
    std::vector<QueueId> order = sort.asGoDoes(start);
    if (std::ranges::any_of(orders, [&](const auto& known) { return alike(known, order); })) continue;
    orders.insert(alike(order, fork.order) ? orders.begin() : orders.end(), std::move(order));
  }
  fork.byLuck = orders.size() > 1;
  std::vector<QueueId> firsts;
  for (const auto& order : orders) firsts.push_back(order.front());
  fork.order = std::move(orders[fork.byLuck ? chooser.pick(question, firsts) : 0]);
  return fork;
}

Result descend(Core& core, QueueId id, Chooser& chooser, const std::function<bool(QueueId)>& relevant,
               const std::function<Result(QueueId)>& visit) {
  if (core.queue(id).pendingAsks == 0 || !relevant(id)) return Result::Nothing;
  if (core.queue(id).leaf) return visit(id);
  const std::size_t level = core.trail.size();
  core.trail.push_back(forkAt(core, id, chooser, relevant));
  Result result = Result::Nothing;
  for (; result == Result::Nothing && core.trail[level].taken < core.trail[level].order.size();
       ++core.trail[level].taken)
    result = descend(core, core.trail[level].order[core.trail[level].taken], chooser, relevant, visit);
  core.trail.pop_back();
  return result;
}

void explainQueueTurn(const Core& core) {
  if (!core.journal->detailed()) return;
  for (const auto& [order, taken, byLuck] : core.trail) {
    if (taken > 0) core.journal->becauseOfAll(std::span(order).first(taken), queuesPassed);
    if (taken + 1 < order.size()) explainPair(core, order[taken], order[taken + 1]);
    if (byLuck) core.journal->becauseOfAll(order, queuesByLuck);
  }
}

void explainApplicationTurn(const Core& core, JobId job) {
  if (!core.journal->detailed()) return;
  const Application& app = core.app(job);
  const QueueState& queue = core.queue(app.queue);
  const auto own = queue.waiting.find({app.rank, app.arrival});
  const bool tiesAhead = own != queue.waiting.begin() && std::prev(own)->first.first == app.rank;
  const auto rival = tiesAhead ? std::prev(own) : std::next(own);
  if (rival == queue.waiting.end()) return;
  const Application& other = core.app(rival->second);
  const Subjects about{.job = job, .text = core.world.jobs[rival->second].name};
  const auto decisive = std::ranges::mismatch(app.rank, other.rank).in1;
  if (decisive == app.rank.end()) {
    core.journal->because(applicationsTie, about);
  } else if (decisive == (queue.settings.byPriority ? app.rank.begin() : app.rank.end() - 1)) {
    core.journal->because(higherApplication, about, app.priority, other.priority);
  } else {
    core.journal->because(queue.settings.fairSort ? smallerApplication : olderApplication, about);
  }
}

}  // namespace fairground::yunikorn
