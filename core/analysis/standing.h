#pragma once

#include "core/sim/run.h"

namespace fairground {

// How the pods of a job, or of several, stand.
struct Standing {
  int running = 0;
  int waiting = 0;  // with those that a controller has yet to make
  int terminating = 0;
  int finished = 0;
  int failed = 0;
  int evictions = 0;
  Amounts uses;
  Amounts wants;  // of those that wait

  Standing& operator+=(const Standing& other);
};

// What a pod counts as, given that a controller makes it only after its job is admitted.
PodLook lookInJob(const Cluster& cluster, PodId pod);

// By job, as the run now stands.
std::vector<Standing> standingsOf(const Run& run);
std::vector<Standing> standingsOf(const World& world, const Cluster& cluster, std::span<const Event> events);

bool isWithin(const Cluster& cluster, QueueId queue, QueueId ancestor);

// The steps of a cycle that speak of a job, of its queue as a whole, or of leaving the job out.
std::vector<std::size_t> stepsAbout(const Journal& journal, JobId job, QueueId queue);

// One thing that stood in a job's way: a step's headline, or the reason why an action left the job out.
struct Obstacle {
  std::size_t step = 0;
  const Fact* fact = nullptr;
};

// The action of an obstacle's step, or the controller.
std::string_view stageOf(const Journal& journal, const Step& step);

// In the order met.
std::vector<Obstacle> obstaclesOf(const Journal& journal, JobId job, QueueId queue);

}  // namespace fairground
