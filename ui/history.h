#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/time.h"

namespace fairground::ui {

// The source text as it has been, for undo and redo. It is all that has to be saved.
class History {
 public:
  struct Entry {
    std::string text;                  // the last that could be read
    std::optional<std::string> draft;  // typed since, and not readable
    bool operator==(const Entry&) const = default;
  };

  struct Cursor {
    Time time{};
    std::size_t step = 0;
  };

  const Entry& current() const { return entries_[position_]; }

  // Edits in a row with the same non-empty `gesture`, such as the keystrokes in one field, are undone together.
  void push(Entry entry, std::string_view gesture);
  void endGesture() { gesture_.clear(); }

  bool canUndo() const { return position_ > 0; }
  bool canRedo() const { return position_ + 1 < entries_.size(); }
  void undo();
  void redo();

  std::string save(Cursor cursor) const;

  // Throws InputError, and is then unchanged.
  Cursor restore(std::string saved);

 private:
  std::vector<Entry> entries_;
  std::size_t position_ = 0;
  std::string gesture_;
};

}  // namespace fairground::ui
