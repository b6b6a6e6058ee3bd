#include "core/yaml/field_reader.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "core/model/text.h"
#include "core/yaml/resource_text.h"

namespace fairground {

Value PathFinder::at(std::string_view path) {
  const bool sameParent =
      path.size() > parentPath_.size() && path[parentPath_.size()] == '.' && path.starts_with(parentPath_);
  if (!sameParent) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) return source_[path];
    parentPath_ = path.substr(0, dot);
    parent_ = source_[parentPath_];
  }
  return parent_.at(path.substr(parentPath_.size() + 1));
}

std::string readText(Value value, const FieldSpec& spec) {
  const std::string_view text = value.text();
  const auto control = [&](char c) { return c >= 0 && c < ' ' && !(spec.prose && (c == '\n' || c == '\t')); };
  if (std::ranges::any_of(text, control)) {
    value.fail(std::format("{} has a line break or control character in it.", value.subject()), "Remove it.");
  }
  if (spec.oneOf.empty() || text.empty()) return std::string(text);
  for (const auto choice : std::views::split(spec.oneOf, ' ')) {
    if (std::string_view(choice) == text) return std::string(text);
  }
  value.fail(std::format("{} cannot be {}.", value.subject(), inQuotes(text)), suggest(text, split(spec.oneOf, ' ')));
}

std::int64_t readInteger(Value value, std::int64_t least, std::int64_t most) {
  const std::int64_t number = value.integer();
  if (number < least) value.fail(std::format("{} must be at least {}, not {}.", value.subject(), least, number));
  if (number > most) value.fail(std::format("{} must be at most {}, not {}.", value.subject(), most, number));
  return number;
}

void refuseTemplate(Value value) {
  if (value.text().contains("{{")) value.fail(std::string(helmProblem), std::string(helmMend));
}

Time readDuration(Value value) {
  if (const auto time = parseDuration(value.text())) return *time;
  value.fail(std::format("{} should be a length of time, not {}.", value.subject(), inQuotes(value.text())),
             "Write it like 90s, 10m or 1h30m.");
}

Timestamp readTimestamp(Value value) {
  if (const auto stamp = parseTimestamp(value.text())) return *stamp;
  value.fail(std::format("{} should be a timestamp, not {}.", value.subject(), inQuotes(value.text())),
             "Write it like 2026-01-31T12:00:00Z.");
}

Resources readResources(Value value, Dialect dialect) {
  if (dialect == Dialect::Compact && value.isScalar()) return parseResources(value.text(), value.place());
  Resources resources;
  for (const Value member : value.members()) {
    if (!member) {
      member.fail(std::format("{} has no amount.", member.subject()),
                  "Write \"name: amount\", with a space after the colon and a point for decimals.");
    }
    std::string name =
        dialect == Dialect::Compact ? typedResourceName(member.key(), member.place()) : std::string(member.key());
    const Amount amount = readQuantity(name, trim(member.text()), [&] { return member.place(); });
    if (!resources.emplace(std::move(name), amount).second)
      member.fail(member.subject() + " is given twice.", "Remove one.");
  }
  return resources;
}

void refuseUnknownKeys(Value object, std::span<const std::string_view> known) {
  for (const Value member : object.members()) {
    if (std::ranges::count(known, member.key()) > 0) continue;
    const bool cramped = !member && member.key().contains(':');
    member.fail(std::format("There is no field {} here.", inQuotes(member.key())),
                cramped ? "Put a space after the colon." : suggest(member.key(), known));
  }
}

void refuseMissingKey(Value object, std::string_view key) {
  object.fail(std::format("{} has no {}.", object.subject(), inQuotes(key)), "Add it.");
}

}  // namespace fairground
