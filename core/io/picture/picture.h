#pragma once

#include "core/sim/run.h"

// A run as standalone SVG. Each shows the resource that is contended most.
namespace fairground {

struct PictureOptions {
  double width = 720;
  bool caption = true;  // the step's sentence
};

// The queues just after one step.
std::string drawStep(const World& world, const CycleDetail& cycle, std::size_t step, const PictureOptions& options);

// Each queue's use over time.
std::string drawTimeline(const Run& run, const PictureOptions& options);

}  // namespace fairground
