#pragma once

#include <memory>

#include "ui/view.h"

class TextEditor;

namespace fairground::ui {

// The scenario as text.
class SourcePanel {
 public:
  SourcePanel();
  ~SourcePanel();

  void draw(View& view);

 private:
  void load(View& view);
  void drawStatus(View& view);

  std::unique_ptr<TextEditor> editor_;
  std::uint64_t revision_ = 0;  // of the workbench, as the editor has it
  bool typed_ = false;
  std::optional<bool> dark_;
  std::optional<Piece> verdict_;  // on the expectations, once the run has ended
};

}  // namespace fairground::ui
