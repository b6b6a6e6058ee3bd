#pragma once

#include <format>

#include "ui/edits.h"
#include "ui/view.h"

// For the forms of what can change in the middle of a run: queues, nodes and the policy.
namespace fairground::ui {

// Whether edits apply from the start, or from the cursor on.
void drawEditMoment(View& view);

// Returns whether the change is to be dropped.
bool changeRow(std::string_view what, Time at);

template <class T>
class TimedForm {
 public:
  TimedForm(View& view, Form& form, std::vector<T> Scenario::* entries, std::string name)
      : view_(view), form_(form), entries_(entries), name_(std::move(name)) {}

  // What a field calls to set this member.
  template <class Member, class Owner>
  auto set(Member Owner::* member) const {
    return [this, member](const Member& value) {
      view_.bench.edit(
          [&](Scenario& scenario) { setFrom(scenario.*entries_, name_, view_.editMoment(), member, value); },
          form_.gesture());
    };
  }

  // Its later entries, each with a button that removes it.
  void drawChanges(const Scenario& scenario) const {
    const Time first = entryAt(scenario.*entries_, name_, Time(0))->at;
    if (first > Time(0)) label(std::format("Appears at {}", formatClock(first)), muted(size::small), 22);
    for (const T& entry : scenario.*entries_) {
      if (entry.name != name_ || entry.at == first) continue;
      if (!changeRow(entry.removed ? "Removed" : "Changes", entry.at)) continue;
      form_.attempt([&] { view_.bench.edit([&](Scenario& edited) { std::erase(edited.*entries_, entry); }); });
    }
  }

 private:
  View& view_;
  Form& form_;
  std::vector<T> Scenario::* entries_;
  std::string name_;
};

}  // namespace fairground::ui
