#pragma once

#include <map>

#include "core/engine/scheduler.h"
#include "ui/kit/widgets.h"

namespace fairground::ui {

struct FieldNotes {
  std::string_view empty;  // shown in an empty field
  std::string_view tip;
  bool inert = false;  // it makes no difference under the current policy
};

// Labelled fields. Each keystroke that makes sense is applied at once; `apply` throws InputError for one that does not,
// and the text then stays in the field, with the reason below it.
class Form {
 public:
  void text(const char* name, const std::string& value, const FieldNotes& notes,
            const std::function<void(const std::string&)>& apply);
  void number(const char* name, std::optional<int> value, int least, const FieldNotes& notes,
              const std::function<void(std::optional<int>)>& apply);
  void duration(const char* name, std::optional<Time> value, const FieldNotes& notes,
                const std::function<void(std::optional<Time>)>& apply);
  void resources(const char* name, const Resources& value, const FieldNotes& notes,
                 const std::function<void(const Resources&)>& apply);
  void flag(const char* name, bool value, const FieldNotes& notes, const std::function<void(bool)>& apply);
  void choice(const char* name, const std::string& value, std::span<const std::string> options, const FieldNotes& notes,
              const std::function<void(const std::string&)>& apply);

  // A scheduler's own field: text, or a choice. An empty value leaves it unset.
  void setting(const Setting& field, std::string_view value, const std::function<void(const std::string&)>& apply);

  // Runs what a button does, and keeps any complaint for showComplaint().
  void attempt(const std::function<void()>& action);
  void showComplaint() const;

  // Whether a field holds text that was not applied.
  bool faulty() const { return !faults_.empty(); }

  // For when the form turns to another object.
  void reset();

  // The field being applied, so that its keystrokes can be undone together.
  const std::string& gesture() const { return gesture_; }

 private:
  struct Fault {
    std::string text;
    std::string reason;
    std::string value;  // as it was meanwhile; if that changes, the fault is dropped
  };

  std::map<ImGuiID, Fault> faults_;
  std::string gesture_;
  std::string complaint_;
};

}  // namespace fairground::ui
