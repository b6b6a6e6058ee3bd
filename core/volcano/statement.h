#pragma once

#include "core/volcano/session.h"

namespace fairground::volcano {

// Changes that take effect in the session at once, and in the cluster only if committed.
// One that is dropped stays in the session until the cycle ends.
class Statement {
 public:
  explicit Statement(Session& session) : session_(session) {}

  // Whether allocate() and pipeline() can succeed. If not, records why.
  bool canPlace() const;
  void allocate(Task& task, NodeId node);
  void pipeline(Task& task, NodeId node, bool causedEviction);
  void evict(Task& task);

  // Takes over another's changes.
  void absorb(Statement& other);

  void commit();
  void discard();

  int count(Status made) const;
  bool empty() const { return operations_.empty(); }

 private:
  struct Operation {
    PodId task;
    Status made;
  };

  void apply(Task& task, Status status, NodeId node);

  Session& session_;
  std::vector<Operation> operations_;
};

}  // namespace fairground::volcano
