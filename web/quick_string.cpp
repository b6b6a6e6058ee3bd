// Emscripten builds its C++ library for size, and there each copy of a string passes through five calls. These
// definitions are built for speed, and the linker takes them first.
#include <string>

template class std::basic_string<char>;
