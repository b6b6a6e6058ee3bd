#pragma once

#include "core/model/document.h"

namespace fairground {

// A YAML value that owns its text: kept from a Document, or built to be written.
struct Tree {
  enum class Kind : std::uint8_t { Null, Flag, Integer, Number, Text, List, Map };

  Kind kind = Kind::Null;
  std::string key;
  std::string text;
  std::vector<Tree> children;

  static Tree of(Value value);
  static Tree ofText(std::string_view text) { return {.kind = Kind::Text, .text = std::string(text)}; }
  static Tree ofFlag(bool flag) { return {.kind = Kind::Flag, .text = flag ? "true" : "false"}; }
  static Tree ofInteger(std::int64_t number) { return {.kind = Kind::Integer, .text = std::to_string(number)}; }

  // The last member with this key, or a null tree.
  const Tree& operator[](std::string_view name) const;

  // Each makes this a mapping or a list, and returns the new child.
  Tree& set(std::string_view name, Tree value);
  Tree& push(Tree value);

  // The mapping that keys separated by dots lead to, made where missing.
  Tree& reach(std::string_view path);

  bool operator==(const Tree&) const = default;
};

}  // namespace fairground
