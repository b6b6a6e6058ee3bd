#include "ui/history.h"

#include <algorithm>

#include "core/io/report.h"
#include "core/yaml/yaml_reader.h"

namespace fairground::ui {
namespace {

constexpr int autosaveFormat = 1;
constexpr std::size_t mostEntries = 200;
constexpr std::size_t mostBytes = std::size_t{64} << 20U;
constexpr std::size_t mostSavedBytes = std::size_t{4} << 20U;

std::size_t bytesOf(const History::Entry& entry) { return entry.text.size() + (entry.draft ? entry.draft->size() : 0); }

// The first of the entries before `position` that fit in the budget. One is always kept, so that the last edit can be
// undone.
std::size_t oldestKept(const std::vector<History::Entry>& entries, std::size_t position, std::size_t budget) {
  std::size_t first = position;
  for (std::size_t bytes = 0; first > 0 && position - first < mostEntries && (first == position || bytes < budget);) {
    bytes += bytesOf(entries[--first]);
  }
  return first;
}

}  // namespace

void History::push(Entry entry, std::string_view gesture) {
  if (!entries_.empty() && entry == current()) return;
  const bool continues = !gesture.empty() && gesture == gesture_;
  gesture_ = gesture;
  if (!entries_.empty()) entries_.resize(continues ? position_ : position_ + 1);
  entries_.push_back(std::move(entry));
  const auto dropped = static_cast<std::ptrdiff_t>(oldestKept(entries_, entries_.size() - 1, mostBytes));
  entries_.erase(entries_.begin(), entries_.begin() + dropped);
  position_ = entries_.size() - 1;
}

void History::undo() {
  endGesture();
  if (canUndo()) --position_;
}

void History::redo() {
  endGesture();
  if (canRedo()) ++position_;
}

std::string History::save(Cursor cursor) const {
  const std::size_t first = oldestKept(entries_, position_, mostSavedBytes);
  Tree saved;
  saved.set("autosave", Tree::ofInteger(autosaveFormat));
  saved.set("position", Tree::ofInteger(static_cast<std::int64_t>(position_ - first)));
  saved.set("time", Tree::ofInteger(cursor.time.count()));
  saved.set("step", Tree::ofInteger(static_cast<std::int64_t>(cursor.step)));
  Tree& list = saved.set("history", {});
  for (const Entry& entry : entries_ | std::views::drop(first)) {
    Tree& written = list.push({});
    written.set("text", Tree::ofText(entry.text));
    if (entry.draft) written.set("draft", Tree::ofText(*entry.draft));
  }
  return toJson(saved);
}

History::Cursor History::restore(std::string saved) {
  std::vector<Entry> entries;
  std::int64_t position = -1;
  Cursor cursor;
  const auto read = [&](Value document) {
    if (document["autosave"].integer() != autosaveFormat) document.fail("It was saved by a newer Fairground.");
    for (const Value entry : document["history"].items()) {
      entries.push_back({.text = std::string(entry["text"].text())});
      if (entry["draft"]) entries.back().draft = entry["draft"].text();
    }
    position = document["position"].integer();
    cursor = {.time = Time(std::clamp<std::int64_t>(document["time"].integer(), 0, never.count() / 4)),
              .step = static_cast<std::size_t>(document["step"].integer())};
  };
  readYaml(decodeText(std::move(saved), "autosave"), {.file = "autosave"}, {.document = read});
  if (position < 0 || position >= std::ssize(entries)) throw InputError({.file = "autosave"}, "It is damaged.");
  entries_ = std::move(entries);
  position_ = static_cast<std::size_t>(position);
  return cursor;
}

}  // namespace fairground::ui
