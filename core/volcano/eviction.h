#pragma once

#include "core/volcano/statement.h"

namespace fairground::volcano {

// Whose pods a task may take.
enum class Reach : std::uint8_t { OtherQueues, OtherJobs, OwnJob };

// Whether a pod on a node is offered to the plugins at all. If not, the journal says why.
bool isCandidate(const Session& session, const Task& pod, const JobRecord& claimant, Reach reach);

// Whether the task's preemptionPolicy lets it evict. If not, writes the step.
bool mayEvict(const Session& session, const Task& task);

// The nodes that allocate did not find hopeless for this task. They are put in `storage` unless they are all.
std::span<const NodeId> hopefulNodes(const Session& session, const Task& task, std::vector<NodeId>& storage);

// Looks for a node where evictions make room, evicts there and pipelines the task.
bool evictFor(Session& session, Statement& statement, Task& task, Reach reach, RoleMemory& memory);

// Commits if the job's pods are all promised room, else discards. Returns whether it committed.
bool settleEvictions(Session& session, Statement& statement, const JobRecord& job);

}  // namespace fairground::volcano
