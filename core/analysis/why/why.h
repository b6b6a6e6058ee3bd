#pragma once

#include "core/analysis/answer.h"
#include "core/analysis/scene.h"

// Explanations read the journal. Only what stands behind an obstacle takes another run, without that obstacle.
namespace fairground {

struct Subject {
  enum class Kind : std::uint8_t { Job, Pod, Queue };
  Kind kind = Kind::Job;
  Id id = none;
  bool operator==(const Subject&) const = default;
};

// By name, namespace/name, or either after "job:", "pod:" or "queue:". Throws InputError.
Subject subjectNamed(const World& world, std::string_view name);

// The form that names nothing else.
std::string qualifiedNameOf(const World& world, Subject subject);

Answer why(const Scene& scene, Subject subject);

// The job itself, or that of the pod, or the first that waits in the queue. None if nothing of it waits.
JobId jobToFix(const Scene& scene, Subject subject);

Answer whyJob(const Scene& scene, JobId job);
Answer whyPod(const Scene& scene, PodId pod);
Answer whyQueue(const Scene& scene, QueueId queue);

// The first thing in a waiting job's way, as one line.
Line firstObstacleOf(const Scene& scene, JobId job);

}  // namespace fairground
