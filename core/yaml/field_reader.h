#pragma once

#include <span>

#include "core/yaml/notes.h"
#include "core/yaml/scenario_fields.h"

namespace fairground {

// Each throws InputError.
std::string readText(Value value, const FieldSpec& spec = {});
std::int64_t readInteger(Value value, std::int64_t least, std::int64_t most);
void refuseTemplate(Value value);
Time readDuration(Value value);
Timestamp readTimestamp(Value value);
Resources readResources(Value value, Dialect dialect);
void refuseUnknownKeys(Value object, std::span<const std::string_view> known);
[[noreturn]] void refuseMissingKey(Value object, std::string_view key);

template <Dialect D, class T>
void readInto(Value value, T& target, Notes& notes, const FieldSpec& spec = {});

// Follows paths from one value. Neighbours in a table of fields mostly share their parent, so that is kept.
class PathFinder {
 public:
  explicit PathFinder(Value source) : source_(source), parent_(source) {}

  Value at(std::string_view path);

 private:
  Value source_;
  std::string_view parentPath_;
  Value parent_;
};

// Sets the fields that are given, and leaves the others as they are.
template <Dialect D, class T>
class FieldReader {
 public:
  FieldReader(Value source, T& target, Notes& notes) : source_(source), target_(target), notes_(notes) {}

  template <class Member, class Owner>
  void operator()(std::string_view key, Member Owner::* member, const FieldSpec& spec = {}) {
    if constexpr (D == Dialect::Compact) known.push_back(key);
    const Value value = source_.at(key);
    if (value) {
      readInto<D>(value, target_.*member, notes_, spec);
    } else if (spec.required) {
      missing = key;
    } else if (D == Dialect::Compact && value.exists()) {
      target_.*member = T{}.*member;
    }
  }

  void custom(std::string_view key, std::string_view /*about*/) { known.push_back(key); }

  std::vector<std::string_view> known;
  std::string_view missing;

 private:
  PathFinder source_;
  T& target_;
  Notes& notes_;
};

template <Dialect D, class T>
void readFields(Value value, T& target, Notes& notes) {
  value.members();  // refuses anything but a mapping
  if constexpr (requires { target.place; }) target.place = value.place();
  if constexpr (std::is_same_v<T, Job> && D == Dialect::Compact) {
    notes.objectKind = "Job";
    notes.objectName = value["name"].text();
  }
  FieldReader<dialectOf<D, T>, T> reader(value, target, notes);
  FormOf<D, T>::fields(reader);
  if constexpr (dialectOf<D, T> == Dialect::Compact) refuseUnknownKeys(value, reader.known);
  if (!reader.missing.empty()) refuseMissingKey(value, reader.missing);
  if constexpr (std::is_same_v<T, PodSpec>) noteUnmodelled(value, target, notes);
}

template <Dialect D, class T>
void readInto(Value value, T& target, Notes& notes, const FieldSpec& spec) {
  if constexpr (std::is_same_v<T, std::string>) {
    // Kubernetes takes an empty string for an absent one.
    if constexpr (D == Dialect::Kube) refuseTemplate(value);
    if (std::string text = readText(value, spec); D == Dialect::Compact || !text.empty()) target = std::move(text);
  } else if constexpr (std::is_same_v<T, bool>) {
    target = value.boolean();
  } else if constexpr (std::is_integral_v<T>) {
    target = static_cast<T>(readInteger(value, spec.least, std::numeric_limits<T>::max()));
  } else if constexpr (std::is_same_v<T, Time>) {
    target = readDuration(value);
  } else if constexpr (std::is_same_v<T, Timestamp>) {
    target = readTimestamp(value);
  } else if constexpr (std::is_same_v<T, Resources>) {
    target = readResources(value, D);
  } else if constexpr (std::is_same_v<T, Labels> || std::is_same_v<T, Counts>) {
    target.clear();
    for (const Value member : value.members()) readInto<D>(member, target[std::string(member.key())], notes, spec);
  } else if constexpr (isOptional<T>) {
    readInto<D>(value, target.emplace(), notes, spec);
  } else if constexpr (isShared<T>) {
    readInto<D>(value, *(target = std::make_shared<typename T::element_type>()), notes, spec);
  } else if constexpr (isVector<T>) {
    target.clear();
    if (D == Dialect::Compact && std::is_same_v<T, Names> && value.isScalar() && !spec.onlyAsList)
      return readInto<D>(value, target.emplace_back(), notes, spec);
    for (const Value item : value.items()) {
      if (item) readInto<D>(item, target.emplace_back(), notes, spec);
    }
  } else {
    readFields<D>(value, target, notes);
  }
}

}  // namespace fairground
