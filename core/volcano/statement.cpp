// Volcano v1.15.1, framework/statement.go.
#include "core/volcano/statement.h"

namespace fairground::volcano {

namespace {

constexpr Rule reserveFails{"predicates/reserve-fails", Verdict::Defect,
                            "With enablePredicate: false, the predicates plugin makes every placement fail"};

}  // namespace

bool Statement::canPlace() const {
  if (session_.placementsFail) session_.journal->because(reserveFails);
  return !session_.placementsFail;
}

void Statement::apply(Task& task, Status status, NodeId node) {
  session_.setStatus(task, status, node);
  constexpr std::size_t usual = 16;
  if (operations_.empty()) operations_.reserve(usual);
  operations_.push_back({.task = task.id, .made = status});
}

void Statement::allocate(Task& task, NodeId node) { apply(task, Status::Allocated, node); }

void Statement::pipeline(Task& task, NodeId node, bool causedEviction) {
  task.now.causedEviction = causedEviction;
  apply(task, Status::Pipelined, node);
}

void Statement::evict(Task& task) { apply(task, Status::Releasing, task.now.node); }

void Statement::absorb(Statement& other) {
  operations_.insert(operations_.end(), other.operations_.begin(), other.operations_.end());
  other.operations_.clear();
}

void Statement::commit() {
  for (const auto [id, made] : operations_) {
    Task& task = session_.tasks[id];
    task.undone.reset();
    if (made == Status::Allocated) session_.bind(task);
    if (made == Status::Releasing) session_.evict(task);
  }
  operations_.clear();
}

void Statement::discard() {
  for (const auto [id, made] : operations_ | std::views::reverse) {
    Task& task = session_.tasks[id];
    task.undone = task.now;
    if (made == Status::Releasing) {
      session_.setStatus(task, Status::Running, task.now.node);  // even one that was only Bound
    } else {
      session_.setStatus(task, Status::Pending, none);
    }
  }
  operations_.clear();
}

int Statement::count(Status made) const {
  return static_cast<int>(std::ranges::count(operations_, made, &Operation::made));
}

}  // namespace fairground::volcano
