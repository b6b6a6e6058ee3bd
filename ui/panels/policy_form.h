#pragma once

#include "ui/view.h"

namespace fairground::ui {

// A preset, settings, or actions and tiers of plugins.
class PolicyPanel {
 public:
  void draw(View& view);

 private:
  void drawPresets(View& view, const Policy& policy);
  void drawSettings(View& view, const PolicyOutline& outline);
  void drawChanges(View& view, const Scenario& scenario);

  // These change `outline`, and draw() then applies it.
  static void drawActions(const Scheduler& scheduler, PolicyOutline& outline);
  void drawTier(const Scheduler& scheduler, PolicyOutline& outline, std::size_t tier);

  Form form_;
  std::string expanded_;  // the plugin whose switches show
};

}  // namespace fairground::ui
