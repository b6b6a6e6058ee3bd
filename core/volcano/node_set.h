#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/model/ids.h"

namespace fairground::volcano {

// A bit for each node, so that a search can pass over 64 at a time.
class NodeSet {
 public:
  using Word = std::uint64_t;
  static constexpr NodeId wordSize = 64;

  static Word bitOf(NodeId node) { return Word{1} << (node % wordSize); }

  static void forEach(std::size_t index, Word word, const auto& visit) {
    for (; word != 0; word &= word - 1) visit(static_cast<NodeId>(index * wordSize + std::countr_zero(word)));
  }

  // Makes it empty, with room for so many.
  void clear(std::size_t nodeCount) { words.assign((nodeCount + wordSize - 1) / wordSize, 0); }

  void assign(std::span<const NodeId> nodes, std::size_t nodeCount) {
    clear(nodeCount);
    for (const NodeId node : nodes) insert(node);
  }

  void insert(NodeId node) { words[node / wordSize] |= bitOf(node); }

  std::vector<Word> words;
};

}  // namespace fairground::volcano
