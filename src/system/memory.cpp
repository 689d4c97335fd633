#include "system/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace irlog {

void tune_allocator() {
#ifdef __GLIBC__
  constexpr int megabyte = 1 << 20;
  // Each function's arrays are freed just before the next one's are made, so keep that memory.
  mallopt(M_MMAP_THRESHOLD, 16 * megabyte);
  mallopt(M_TRIM_THRESHOLD, 128 * megabyte);
  // Grow the heap once, untouched, and ask for huge pages in it.
  mallopt(M_TOP_PAD, 48 * megabyte);
  char* const start = static_cast<char*>(::sbrk(0));
  void* volatile block = std::malloc(megabyte);
  std::free(block);
  ::madvise(start, static_cast<std::size_t>(static_cast<char*>(::sbrk(0)) - start), MADV_HUGEPAGE);
#endif
}

}  // namespace irlog
