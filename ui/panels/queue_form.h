#pragma once

#include "ui/view.h"

namespace fairground::ui {

// The queues as a tree, and the fields of the chosen one.
class QueuesPanel {
 public:
  void draw(View& view);

 private:
  void drawPolicyQueues(View& view);
  void drawFields(View& view, const Scenario& scenario, const Queue& queue);

  Form form_;
  std::string shown_;
  bool expanded_ = false;
  std::shared_ptr<const World> restatedFor_;
  std::vector<Queue> restated_;
};

}  // namespace fairground::ui
