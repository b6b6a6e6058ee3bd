#include "ui/history.h"

#include <algorithm>
#include <format>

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

// Some lines at a time: a large cluster's text is too much to copy whole in a browser's memory.
void appendQuoted(std::string& json, std::string_view text) {
  constexpr std::size_t pieceBytes = 1 << 16;
  json += '"';
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find('\n', pieceBytes));
    const std::string quoted = toJsonLine(Tree::ofText(piece));
    json.append(quoted, 1, quoted.size() - 2);
    text.remove_prefix(piece.size());
  }
  json += '"';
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
  const auto kept = entries_ | std::views::drop(first);
  std::size_t bytes = 0;
  for (const Entry& entry : kept) bytes += bytesOf(entry);
  std::string saved =
      std::format(R"({{"autosave": {}, "position": {}, "time": {}, "step": {}, "history": [)", autosaveFormat,
                  position_ - first, cursor.time.count(), static_cast<std::int64_t>(cursor.step));
  saved.reserve(bytes + bytes / 8);
  for (const Entry& entry : kept) {
    appendQuoted(saved += &entry == &kept.front() ? R"({"text": )" : R"(, {"text": )", entry.text);
    if (entry.draft) appendQuoted(saved += R"(, "draft": )", *entry.draft);
    saved += '}';
  }
  saved += "]}\n";
  return saved;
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
