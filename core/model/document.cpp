#include "core/model/document.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "core/model/text.h"

namespace fairground {

Place Value::place() const {
  if (document_ == nullptr) return {};
  return {.file = document_->file, .line = exists() ? entry().line : 0};
}

Value Value::search(std::string_view key) const {
  Id found = none;
  for (Id id = isMap() ? entry().first : members().index; id != none; id = document_->entries[id].next) {
    const std::string_view own = document_->entries[id].key;
    // Size and first letter settle nearly all.
    if (own.size() != key.size() || (!key.empty() && own[0] != key[0]) || own != key) continue;
    found = id;
    if (!document_->mayRepeatKeys) break;
  }
  return {document_, found};
}

Value Value::at(std::string_view path) const {
  if (!*this) return {document_, none};
  Value value = *this;
  for (auto dot = path.find('.'); dot != std::string_view::npos && value; dot = path.find('.')) {
    value = value[path.substr(0, dot)];
    path.remove_prefix(dot + 1);
  }
  return value[path];
}

std::string_view Value::text() const {
  if (!*this) return "";
  if (!isScalar()) fail(std::format("{} should be a single value, not a {}.", subject(), isMap() ? "mapping" : "list"));
  return entry().text;
}

std::int64_t Value::integer() const {
  if (const auto number = parseInteger(text())) return *number;
  const auto number = parseNumber(text());
  if (number && std::abs(*number) < 1e15 && *number == std::floor(*number)) return static_cast<std::int64_t>(*number);
  fail(std::format("{} should be a whole number, not {}.", subject(), inQuotes(text())));
}

bool Value::boolean() const {
  if (const auto flag = plainBoolean()) return *flag;
  if (text() == "true" || text() == "false") return text() == "true";
  fail(std::format("{} should be true or false, not {}.", subject(), inQuotes(text())));
}

std::optional<bool> Value::plainBoolean() const {
  constexpr auto yes =
      std::to_array<std::string_view>({"true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON"});
  constexpr auto no =
      std::to_array<std::string_view>({"false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF"});
  if (kind() != Document::Kind::Plain) return std::nullopt;
  if (std::ranges::count(yes, text()) > 0) return true;
  if (std::ranges::count(no, text()) > 0) return false;
  return std::nullopt;
}

std::optional<std::int64_t> Value::plainInteger() const {
  return kind() == Document::Kind::Plain ? parseInteger(text()) : std::nullopt;
}

std::optional<double> Value::plainNumber() const {
  return kind() == Document::Kind::Plain ? parseNumber(text()) : std::nullopt;
}

Value::Children Value::items() const {
  if (!*this) return {.document = document_};
  if (!isList()) fail(subject() + " should be a list.", "Start each entry with \"- \", or write [a, b].");
  return {.document = document_, .index = entry().first};
}

Value::Children Value::members() const {
  if (!*this) return {.document = document_};
  if (!isMap()) {
    fail(std::format("{} should be a mapping, not {}.", subject(), isList() ? "a list" : inQuotes(text())),
         "Write \"key: value\", with a space after the colon.");
  }
  return {.document = document_, .index = entry().first};
}

void Value::fail(std::string problem, std::string mend) const {
  throw InputError(place(), std::move(problem), std::move(mend));
}

std::string Value::subject() const { return exists() && !key().empty() ? inQuotes(key()) : "This entry"; }

}  // namespace fairground
