#include "core/yaml/yaml_writer.h"

#include <algorithm>
#include <array>
#include <c4/yml/emit.hpp>
#include <c4/yml/std/string.hpp>
#include <c4/yml/tree.hpp>

#include "core/model/text.h"

namespace fairground {
namespace {

constexpr std::size_t longestLine = 92;

// Only what no YAML reader could take for anything but this text goes without quotes.
bool safeUnquoted(std::string_view text) {
  const auto letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  const auto ordinary = [&](char c) {
    return letter(c) || (c >= '0' && c <= '9') || std::string_view(" ./_-").contains(c);
  };
  if (text.empty() || !std::ranges::all_of(text, ordinary) || text.back() == ' ') return false;
  if (!letter(text.front())) return text.front() >= '1' && text.front() <= '9' && letter(text.back());  // 16Gi, 10s
  constexpr auto keywords =
      std::to_array<std::string_view>({"y", "n", "yes", "no", "on", "off", "true", "false", "null"});
  return text.size() > 5 || std::ranges::count(keywords, lowerCase(text)) == 0;
}

c4::yml::NodeType_e styleOf(const Tree& scalar) {
  if (scalar.kind != Tree::Kind::Text || safeUnquoted(scalar.text)) return c4::yml::VAL_PLAIN;
  const bool readable = std::ranges::none_of(scalar.text, [](char c) { return c >= 0 && c < ' ' && c != '\n'; });
  const bool block =
      readable && scalar.text.ends_with('\n') && !scalar.text.ends_with("\n\n") && scalar.text.front() > ' ';
  return block ? c4::yml::VAL_LITERAL : c4::yml::VAL_DQUO;
}

std::size_t widthOf(const Tree& tree) {
  std::size_t width = tree.key.size() + tree.text.size() + 4 + (tree.text.contains('\n') ? longestLine : 0);
  for (auto child = tree.children.begin(); child != tree.children.end() && width <= longestLine; ++child)
    width += widthOf(*child);
  return width;
}

void copy(const Tree& from, c4::yml::Tree& to, c4::yml::id_type id, YamlStyle style) {
  if (from.kind != Tree::Kind::Map && from.kind != Tree::Kind::List) {
    to.ref(id) |= c4::yml::VAL;
    to.set_val(id, from.kind == Tree::Kind::Null ? c4::csubstr("null") : c4::to_csubstr(from.text));
    to.set_val_style(id, styleOf(from));
    return;
  }
  const bool isMap = from.kind == Tree::Kind::Map;
  to.ref(id) |= isMap ? c4::yml::MAP : c4::yml::SEQ;
  const bool ofEntries = !isMap && !from.children.empty() && !from.children.front().children.empty();
  const bool section = to.is_root(id) || (ofEntries && to.is_root(to.parent(id)));
  const bool oneLine =
      from.children.empty() || (style == YamlStyle::Compact && !section && widthOf(from) <= longestLine);
  to.set_container_style(id, oneLine ? c4::yml::FLOW_SL | c4::yml::FLOW_SPC : c4::yml::BLOCK);
  for (const Tree& child : from.children) {
    const auto childId = to.append_child(id);
    if (isMap) {
      to.ref(childId) |= c4::yml::KEY;
      to.set_key(childId, c4::to_csubstr(child.key));
      to.set_key_style(childId, safeUnquoted(child.key) ? c4::yml::KEY_PLAIN : c4::yml::KEY_DQUO);
    }
    copy(child, to, childId, style);
  }
}

}  // namespace

std::string toYaml(const Tree& tree, YamlStyle style) {
  c4::yml::Tree emitted;
  copy(tree, emitted, emitted.root_id(), style);
  return c4::yml::emitrs_yaml<std::string>(emitted, c4::yml::EmitOptions().max_depth(128));
}

}  // namespace fairground
