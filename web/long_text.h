#pragma once

#include <emscripten/val.h>

#include <string>

// Moves text between scripts and C++ in one piece. embind goes a byte at a time, which is slow for a large cluster.
namespace fairground {

inline emscripten::val viewOf(const std::string& bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
}

// Of a string, as UTF-8, or of a buffer.
inline std::string bytesOf(const emscripten::val& given) {
  using emscripten::val;
  const val source = given.isString() ? val::global("TextEncoder").new_().call<val>("encode", given)
                                      : val::global("Uint8Array").new_(given);
  std::string bytes(source["length"].as<std::size_t>(), '\0');
  viewOf(bytes).call<void>("set", source);
  return bytes;
}

inline emscripten::val scriptString(const std::string& text) {
  return emscripten::val::global("TextDecoder").new_().call<emscripten::val>("decode", viewOf(text));
}

}  // namespace fairground
