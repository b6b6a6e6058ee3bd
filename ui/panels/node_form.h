#pragma once

#include "ui/view.h"

namespace fairground::ui {

// Groups of equal nodes, and the fields of the chosen one.
class NodesPanel {
 public:
  void draw(View& view);

 private:
  void drawFields(View& view, const Scenario& scenario, const Node& node);

  Form form_;
  std::string shown_;
  Memo<std::uint64_t, Names> names_;
};

}  // namespace fairground::ui
