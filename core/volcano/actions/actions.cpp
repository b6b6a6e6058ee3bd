#include "core/volcano/actions/actions.h"

namespace fairground::volcano {

std::span<const ActionType> actionTypes() {
  static constexpr auto types = std::to_array<ActionType>({
      {{"enqueue", "Admits jobs whose minimum resources their queue can take."}, enqueue},
      {{"allocate", "Gives free room on nodes to waiting pods."}, allocate},
      {{"preempt", "Evicts pods within a queue, for a job of higher standing."}, preempt},
      {{"reclaim", "Evicts pods of other queues, for a queue that is owed its share."}, reclaim},
      {{"backfill", "Places pods that request no resources."}, backfill},
      {{"gangpreempt", "Like preempt, but plans for a whole job and evicts in bundles."}, gangPreempt},
      {{"gangreclaim", "Like reclaim, but plans for a whole job and evicts in bundles."}, gangReclaim},
      {{"shuffle", "Evicts every running pod that a plugin names."}, shuffle},
  });
  return types;
}

}  // namespace fairground::volcano
