#pragma once

#include <emscripten/val.h>

#include "core/model/world.h"

// What the functions for scripts share.
namespace fairground {

// Both throw InputError. An empty text is no duration.
std::shared_ptr<const World> worldIn(const emscripten::val& text);
std::optional<Time> durationIn(const std::string& text);

// The script's error is thrown only after C++ has unwound, or its memory would be lost.
auto orError(const auto& produce) {
  emscripten::val failure;
  try {
    return produce();
  } catch (const InputError& error) {
    failure = emscripten::val::global("Error").new_(std::string(error.what()));
  }
  failure.throw_();
}

}  // namespace fairground
