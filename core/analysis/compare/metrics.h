#pragma once

#include "core/analysis/scene.h"

namespace fairground {

// How a run went, from time 0 to a horizon. docs/answers.md defines each figure.
struct Metrics {
  struct JobFate {
    std::string job;
    JobPhase phase = JobPhase::Absent;
    Standing standing;
    std::optional<Time> wait;  // until its first pod started
  };

  struct QueueShare {
    std::string queue;
    std::vector<double> use;  // at even steps of time
    double entitled = 0;      // summed over those steps
    double received = 0;
  };

  static constexpr std::size_t samples = 48;

  std::string resource;
  Time horizon{};
  std::vector<JobFate> jobs;
  std::vector<QueueShare> queues;  // those with jobs of their own
  int neverStarted = 0;
  int evictions = 0;
  std::optional<Time> medianWait;
  std::optional<Time> p90Wait;
  std::optional<Time> longestWait;
  double capacity = 0;  // the most at any of those steps
  double utilisation = 0;
  double lostGpuHours = 0;
  std::optional<double> fairness;
};

// Long enough for every one of these to settle or to go round its loop, and a little more.
Time horizonOf(const std::shared_ptr<const World>& world);

// The resource that its jobs contend for most.
std::string mainResourceOf(const World& world);

// `run` has been finished, with the horizon as its limit.
Metrics metricsOf(Run& run, const std::string& resource);

}  // namespace fairground
