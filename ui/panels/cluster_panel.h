#pragma once

#include "ui/panels/pod_chips.h"

namespace fairground::ui {

// The middle of the window: queues against their limits, and nodes.
class ClusterPanel {
 public:
  void draw(View& view);
  bool moving() const { return chips_.moving(); }

 private:
  PodChips chips_;
};

void drawQueueCards(View& view, PodChips& chips);
void drawNodeCards(View& view, PodChips& chips);

// Takes the room for a card and, if it can be seen, draws its face. An accent marks it as part of the current step.
bool card(ImVec2 size, std::optional<ImU32> accent);

}  // namespace fairground::ui
