#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/ids.h"
#include "core/model/input_error.h"

namespace fairground {

// Parsed YAML or JSON, as linked entries that point into the text.
struct Document {
  enum class Kind : std::uint8_t { Null, Plain, Quoted, List, Map };

  struct Entry {
    std::string_view key;
    std::string_view text;
    std::uint64_t keySigns = 0;  // of a mapping: signOf() each of its keys, which shows at once that most are absent
    Id first = none;
    Id next = none;
    int line = 0;
    Kind kind = Kind::Null;
  };

  static std::uint64_t signOf(std::string_view key) {
    if (key.empty()) return 1;
    const auto letter = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(key[at]); };
    return std::uint64_t{1} << ((key.size() * 11 + letter(0) * 3 + letter(key.size() - 1)) % 64);
  }

  std::string file;
  std::vector<Entry> entries;
  bool mayRepeatKeys = false;
};

// One value of a Document. Asking for the wrong type throws an InputError that names the line.
class Value {
 public:
  Value() = default;
  Value(const Document* document, Id index) : document_(document), index_(index) {}

  bool exists() const { return index_ != none; }
  explicit operator bool() const { return kind() != Document::Kind::Null; }
  Document::Kind kind() const { return exists() ? entry().kind : Document::Kind::Null; }
  bool isMap() const { return kind() == Document::Kind::Map; }
  bool isList() const { return kind() == Document::Kind::List; }
  bool isScalar() const { return kind() == Document::Kind::Plain || kind() == Document::Kind::Quoted; }

  std::string_view key() const { return entry().key; }
  Place place() const;

  // The last member with this key, or a value that does not exist.
  Value operator[](std::string_view key) const {
    return isMap() && (entry().keySigns & Document::signOf(key)) == 0 ? Value(document_, none) : search(key);
  }

  // Follows keys separated by dots.
  Value at(std::string_view path) const;

  // Empty where the value is absent or null.
  std::string_view text() const;
  std::int64_t integer() const;
  bool boolean() const;

  // What YAML 1.1, which Kubernetes reads, makes of an unquoted scalar.
  std::optional<bool> plainBoolean() const;
  std::optional<std::int64_t> plainInteger() const;
  std::optional<double> plainNumber() const;

  // Ranges over the children; an absent or null value has none.
  struct Children {
    const Document* document = nullptr;
    Id index = none;

    Children begin() const { return *this; }
    Children end() const { return {.document = document}; }
    Value operator*() const { return {document, index}; }
    void operator++() { index = document->entries[index].next; }
    bool operator==(const Children&) const = default;
  };
  Children items() const;
  Children members() const;

  [[noreturn]] void fail(std::string problem, std::string mend = "") const;

  // "\"pods\"" or "This entry", to start a message with.
  std::string subject() const;

 private:
  Value search(std::string_view key) const;
  const Document::Entry& entry() const { return document_->entries[index_]; }

  const Document* document_ = nullptr;
  Id index_ = none;
};

}  // namespace fairground
