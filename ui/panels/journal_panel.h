#pragma once

#include "ui/view.h"

namespace fairground::ui {

// The steps of the whole run, searched and filtered. A filter can be kept as a breakpoint.
class JournalPanel {
 public:
  void draw(View& view);

 private:
  void drawFilter(View& view);
  void drawSteps(View& view);

  Form form_;
  std::uint64_t followed_ = 0;  // the move that the list last scrolled for
};

}  // namespace fairground::ui
