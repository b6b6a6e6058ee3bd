#pragma once

#include "core/sim/run.h"

namespace fairground {

// Pods with consecutive ids that differ only in name.
struct PodRun {
  PodId first = none;
  int count = 0;
  PodLook look = PodLook::Absent;
};

struct WaitingJob {
  JobId job = none;
  bool admitted = false;
  int pods = 0;
  std::vector<PodRun> runs;
};

struct QueueFrame {
  QueueId id = none;
  int depth = 0;
  std::vector<QueueId> children;
  std::optional<double> share;
  // Each with that of the queues below it.
  Amounts used;
  Amounts promised;
  Amounts leaving;
  Amounts wanted;
  std::vector<PodRun> runs;         // oldest first
  std::vector<WaitingJob> waiting;  // in the order in which they will be tried
};

struct NodeFrame {
  NodeId id = none;
  Amounts used;
  std::vector<PodRun> runs;
};

// The cluster as it stands just after one step.
struct Frame {
  std::vector<QueueFrame> queues;   // by id
  std::vector<QueueId> queueOrder;  // those worth showing, each before its children
  std::vector<NodeFrame> nodes;
  std::vector<QueueId> queueOfJob;
  Amounts total;
};

Frame frameAt(const World& world, const CycleDetail& cycle, std::size_t step);

}  // namespace fairground
