#pragma once

#include <algorithm>

#include "core/model/tree.h"
#include "core/yaml/resource_text.h"
#include "core/yaml/scenario_fields.h"

namespace fairground {

template <Dialect D, class T>
Tree writeValue(const T& value);

// Writes the fields that differ from `base`, which is what a reader would start from.
template <Dialect D, class T>
class FieldWriter {
 public:
  FieldWriter(const T& source, const T& base, Tree& target) : source_(source), base_(base), target_(target) {}

  template <class Member, class Owner>
  void operator()(std::string_view key, Member Owner::* member, const FieldSpec& spec = {}) {
    if (!spec.required && source_.*member == base_.*member) return;
    const auto dot = key.rfind('.');
    Tree& parent = dot == std::string_view::npos ? target_ : target_.reach(key.substr(0, dot));
    Tree written = writeValue<D>(source_.*member);
    const auto begun = std::ranges::find(parent.children, key.substr(dot + 1), &Tree::key);
    if (begun == parent.children.end()) {
      parent.set(key.substr(dot + 1), std::move(written));
    } else {
      std::ranges::move(written.children, std::back_inserter(begun->children));
    }
  }

  // Holds the key's place in the order.
  void custom(std::string_view key, std::string_view /*about*/) { target_.set(key, {}); }

 private:
  const T& source_;
  const T& base_;
  Tree& target_;
};

template <Dialect D, class T>
void writeFields(const T& value, Tree& target, const T& base = {}) {
  target.kind = Tree::Kind::Map;
  FieldWriter<dialectOf<D, T>, T> writer(value, base, target);
  FormOf<D, T>::fields(writer);
}

template <Dialect D, class T>
Tree writeValue(const T& value) {
  Tree tree{.kind = Tree::Kind::Map};
  if constexpr (std::is_same_v<T, std::string>) {
    tree = Tree::ofText(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    tree = Tree::ofFlag(value);
  } else if constexpr (std::is_integral_v<T>) {
    tree = Tree::ofInteger(value);
  } else if constexpr (std::is_same_v<T, Time>) {
    tree = Tree::ofText(formatDuration(value));
  } else if constexpr (std::is_same_v<T, Timestamp>) {
    tree = Tree::ofText(formatTimestamp(value));
  } else if constexpr (std::is_same_v<T, Resources>) {
    for (const auto& [name, amount] : value) {
      Tree quantity = Tree::ofText(formatQuantity(name, amount));
      if (quantity.text.back() <= '9') quantity.kind = Tree::Kind::Integer;
      tree.set(D == Dialect::Compact ? shortResourceName(name) : name, std::move(quantity));
    }
  } else if constexpr (std::is_same_v<T, Labels> || std::is_same_v<T, Counts>) {
    for (const auto& [key, member] : value) tree.set(key, writeValue<D>(member));
  } else if constexpr (isOptional<T>) {
    tree = value ? writeValue<D>(*value) : Tree{};
  } else if constexpr (isVector<T>) {
    tree.kind = Tree::Kind::List;
    for (const auto& item : value) tree.push(writeValue<D>(item));
  } else {
    writeFields<D>(value, tree);
  }
  return tree;
}

}  // namespace fairground
