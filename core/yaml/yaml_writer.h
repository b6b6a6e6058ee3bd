#pragma once

#include "core/model/tree.h"

namespace fairground {

enum class YamlStyle : std::uint8_t {
  Block,
  Compact,  // what is short goes on one line
};

std::string toYaml(const Tree& tree, YamlStyle style);

}  // namespace fairground
