#pragma once

#include "core/volcano/heap.h"

namespace fairground::volcano {

// The queues and jobs that an action has yet to try, each kept in the plugins' order.
class Agenda {
 public:
  // `evicts`: the action changes queues and jobs other than the one whose turn it is.
  Agenda(Session& session, std::span<const JobId> queuesOf, std::span<const JobId> jobs, bool evicts);

  bool empty() const { return queues_.empty(); }
  QueueId popQueue();
  void pushQueue(QueueId queue) { queues_.push(queue); }

  bool hasJobs(QueueId queue) const;
  JobRecord& popJob(QueueId queue);
  void pushJob(const JobRecord& job) { jobs_.at(job.queue).push(job.id); }
  void dropJobs(QueueId queue, const std::function<bool(JobId)>& unwanted) { jobs_.at(queue).drop(unwanted); }

  // If the queue holds all that it deserves, writes the step that passes it over.
  bool overused(QueueId queue) const;

 private:
  Session& session_;
  Heap queues_;
  std::map<QueueId, Heap> jobs_;
};

// The jobs that are admitted and valid. Writes a step for each that has pods waiting and is not.
std::vector<JobId> admittedJobs(Session& session);

// Those that may evict. Writes a step for each that has pods waiting and may not.
std::vector<JobId> starvingJobs(Session& session, std::span<const JobId> jobs);

enum class Requests : std::uint8_t { Some, None, Any };

// A job's pending, ungated tasks.
std::vector<PodId> pendingTasks(const Session& session, const JobRecord& job, Requests requests);

// Opens the action in the journal.
void announce(const Session& session, std::size_t jobs);

bool remembersMisfits(const Session& session, std::string_view action);

}  // namespace fairground::volcano
