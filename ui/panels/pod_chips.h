#pragma once

#include <unordered_map>

#include "ui/view.h"

namespace fairground::ui {

struct ChipLook {
  ImU32 colour = 0;
  PodLook look = PodLook::Running;
  bool locked = false;
  float borrowedFrom = 1;  // the part of its width from which it is hatched
  bool victim = false;
  bool subject = false;
};

void drawChip(Box box, const ChipLook& look, std::string_view caption);

// Draws pods, after everything else so that one on the move passes over the cards.
class PodChips {
 public:
  // A pod appears in its queue's bar, and either on a node or among those that wait.
  enum class Lane : std::uint8_t { Queue, Place };

  void begin(const View& view);

  // Lays a run out from the left of `area`, `each` wide per pod. Pods too narrow to tell apart become one chip.
  // Returns the width taken.
  float add(const PodRun& run, Lane lane, Box area, float each, float borrowedFromX = FLT_MAX);

  void finish(View& view);
  bool moving() const;

 private:
  struct Chip {
    PodRun pods;
    Lane lane = Lane::Queue;
    Box box;
    float room = 0;  // its width before rounding
    float borrowedFromX = FLT_MAX;
  };

  Box onItsWay(const Chip& chip) const;
  static void describe(View& view, const Chip& chip);

  std::vector<Chip> chips_;
  ImVec2 origin_;                                 // of the scrolled content
  std::unordered_map<std::uint64_t, Box> drawn_;  // by pod and lane, from the origin
  std::unordered_map<std::uint64_t, Box> leftFrom_;
  const World* world_ = nullptr;
  std::uint64_t revision_ = 0;
  double movedAt_ = -1;
};

}  // namespace fairground::ui
