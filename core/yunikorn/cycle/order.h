#pragma once

#include "core/yunikorn/core.h"

// The order in which a pass meets queues and applications.
namespace fairground::yunikorn {

// What a pass did. Anything but Nothing ends it.
enum class Result : std::uint8_t { Nothing, Reserved, Allocated };

// Its children with pending asks. Ties among those that are not `relevant` do not count.
Fork forkAt(Core& core, QueueId parent, Chooser& chooser, const std::function<bool(QueueId)>& relevant);

// Visits the relevant leaves in order, until one has a result.
Result descend(Core& core, QueueId id, Chooser& chooser, const std::function<bool(QueueId)>& relevant,
               const std::function<Result(QueueId)>& visit);

// Likewise for the applications of a leaf that have pending asks.
Result amongApplications(Core& core, QueueId leaf, Chooser& chooser, const auto& relevant, const auto& visit) {
  const auto& waiting = core.queue(leaf).waiting;
  // A chooser that takes the first needs only to know that there is a second.
  const std::size_t enough = chooser.takesFirst() ? 2 : waiting.size();
  std::vector<JobId> tied;
  bool nextTies = false;
  for (JobId next = waiting.empty() ? none : waiting.begin()->second; next != none || !tied.empty();) {
    // Most tie with nobody, and a backlog may have thousands.
    for (; next != none && tied.empty() && !core.waiter(next).tiesWithNext; next = core.waiter(next).next) {
      if (const Result result = relevant(next) ? visit(next) : Result::Nothing; result != Result::Nothing)
        return result;
    }
    for (; next != none && tied.size() < enough && (tied.empty() || nextTies); next = core.waiter(next).next) {
      if (relevant(next)) tied.push_back(next);
      nextTies = core.waiter(next).tiesWithNext;
    }
    if (tied.empty()) break;
    const auto chosen = tied.begin() + static_cast<std::ptrdiff_t>(
                                           tied.size() > 1 ? chooser.pick({.topic = Question::Topic::Jobs}, tied) : 0);
    if (const Result result = visit(*chosen); result != Result::Nothing) return result;
    tied.erase(chosen);
  }
  return Result::Nothing;
}

// Why the walk has come to this queue, and to this application. Call before anything changes.
void explainQueueTurn(const Core& core);
void explainApplicationTurn(const Core& core, JobId job);

}  // namespace fairground::yunikorn
