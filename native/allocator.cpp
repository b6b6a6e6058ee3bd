// Short runs and searches spend a fifth of their time in the C library's allocator, and far less in this one.
#include <mimalloc-new-delete.h>

namespace {

// Huge pages would triple the memory of a small run, and clearing them can take longer than the run.
[[gnu::constructor(101)]] void refuseHugePages() { mi_option_disable(mi_option_allow_thp); }

}  // namespace
