#include <cstdint>

#include "tests/fuzz/readers.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer sets this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fairground::test::feedReader({reinterpret_cast<const char*>(data), size});
  return 0;
}
