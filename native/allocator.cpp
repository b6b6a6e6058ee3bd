// Short runs and searches spend a fifth of their time in the C library's allocator, and far less in this one.
#include <mimalloc-new-delete.h>
