#include "core/model/tree.h"

#include <algorithm>
#include <ranges>

#include "core/model/text.h"

namespace fairground {

Tree Tree::of(Value value) {
  if (!value) return {};
  Tree tree{.kind = value.isMap() ? Kind::Map : Kind::List};
  if (value.isMap()) {
    for (const Value member : value.members()) tree.set(member.key(), of(member));
  } else if (value.isList()) {
    for (const Value item : value.items()) tree.push(of(item));
  } else if (const auto flag = value.plainBoolean()) {
    tree = ofFlag(*flag);
  } else {
    tree = ofText(value.text());
    if (value.plainNumber()) tree.kind = value.plainInteger() ? Kind::Integer : Kind::Number;
  }
  return tree;
}

const Tree& Tree::operator[](std::string_view name) const {
  static const Tree absent;
  for (const Tree& child : children | std::views::reverse) {
    if (child.key == name) return child;
  }
  return absent;
}

Tree& Tree::set(std::string_view name, Tree value) {
  kind = Kind::Map;
  value.key = name;
  return children.emplace_back(std::move(value));
}

Tree& Tree::push(Tree value) {
  kind = Kind::List;
  value.key.clear();
  return children.emplace_back(std::move(value));
}

Tree& Tree::reach(std::string_view path) {
  Tree* tree = this;
  for (const std::string_view name : split(path, '.')) {
    const auto found = std::ranges::find(tree->children, name, &Tree::key);
    tree = found != tree->children.end() ? &*found : &tree->set(name, {.kind = Kind::Map});
  }
  return *tree;
}

}  // namespace fairground
