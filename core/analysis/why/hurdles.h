#pragma once

#include "core/analysis/answer.h"
#include "core/analysis/scene.h"

namespace fairground {

// Obstacles of one job that differ only in the pod that met them.
struct Hurdle {
  std::size_t step = 0;
  std::string_view stage;
  const Fact* headline = nullptr;
  std::span<const Fact> reasons;
  int more = 0;  // like it

  // The resource that is short, and the queue that is short of it, if any.
  const Fact* shortage() const;
};

// In the order met.
std::vector<Hurdle> hurdlesOf(const Scene& scene, JobId job);

// As a clause, with the reasons that decided it.
std::string briefOf(const Scene& scene, const Hurdle& hurdle);
// The reason that says most, or else the headline.
const Fact& decisiveFactOf(const Hurdle& hurdle);

// With every reason below it.
void addLines(const Scene& scene, const Hurdle& hurdle, std::vector<Line>& lines);
// Reasons that differ only in their numbers become one line, once there are many.
void addReasons(const Scene& scene, std::span<const Fact> reasons, std::vector<Line>& lines);

}  // namespace fairground
