#pragma once

#include <string_view>

namespace fairground::test {

// Gives the bytes to the reader that the first of them picks. Anything but a result or an InputError is a fault, and
// so is a scenario that does not read back as it was written: that throws std::logic_error.
void feedReader(std::string_view bytes);

}  // namespace fairground::test
