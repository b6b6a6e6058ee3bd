#pragma once

#include <functional>

#include "core/volcano/session.h"

namespace fairground::volcano {

// Volcano's priority queue: Go's container/heap, move for move.
//
// Volcano fills its heaps in map order, and lets keys change inside them. While the order stays consistent that makes
// no difference. Once it does not, what comes out depends on the layout, and so on luck.
class Heap {
 public:
  using Before = std::function<bool(Id, Id)>;

  // `mayDrift`: keys can change inside, or `before` can go round in a circle.
  Heap(Session& session, const Question& question, std::vector<Id> items, Before before, bool mayDrift);

  bool empty() const { return items_.empty(); }
  Id top() const { return items_.front(); }
  void push(Id item);
  Id pop();

  std::vector<Id> drain();

  // Volcano has no such move, so it is only for a heap that cannot drift.
  void drop(const std::function<bool(Id)>& unwanted);

 private:
  bool consistent() const;
  void watch();

  Session* session_;
  Question question_;
  Before before_;
  std::vector<Id> items_;

  // Kept only until the layout is known to matter.
  std::optional<Chooser::Ticket> ticket_;
  std::vector<Id> filledWith_;
  std::vector<Id> expected_;  // in the order in which they should come out
  std::optional<std::uint64_t> checkedAt_;
};

// A job's tasks in task order. pop() notes ties that only random UIDs break.
class TaskHeap {
 public:
  TaskHeap(Session& session, const JobRecord& job, std::vector<PodId> tasks);

  bool empty() const { return heap_.empty(); }
  Task& pop();

 private:
  Session* session_;
  Heap heap_;
};

// Records that only their random UIDs put `first` before `second`.
void noteUidTie(Session& session, PodId first, PodId second);

}  // namespace fairground::volcano
