#pragma once

#include "core/analysis/answer.h"
#include "core/analysis/scene.h"

// What earlier evictions have to do with a job that waits now.
namespace fairground {

// For whom, and by which rules. `then` is the scene of the eviction.
std::string groundsOf(const Scene& then, const Eviction& eviction);

// Its own pods were evicted.
std::optional<Line> lossOf(const Scene& scene, JobId job);
// Pods were evicted for it, and another job took their room.
std::optional<Line> stolenRoomOf(const Scene& scene, JobId job);

}  // namespace fairground
