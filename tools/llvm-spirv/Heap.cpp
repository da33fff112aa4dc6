// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A megabyte of bitcode is 50 of IR. In pages of 4 KiB, the faults on those and
// the misses in the TLB take a fifth of the run. Most systems give huge pages
// only to memory that asks, and glibc asks only if the environment tells it to.

#include "Heap.h"

#include <algorithm>
#include <cstdlib>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

void command::prepareHeap(size_t InputSize) {
  constexpr size_t HugePage = 2 << 20, MaxReserved = 1 << 30;
  constexpr size_t SmallInput = 128 << 10, HeapPerByte = 128;
  // Under `ulimit -v`, the block below could leave no room for a thread's
  // stack.
  rlimit Addresses;
  if (InputSize <= SmallInput || getrlimit(RLIMIT_AS, &Addresses) != 0 ||
      Addresses.rlim_cur != RLIM_INFINITY)
    return;
  // Every thread takes every block from the one heap, which never shrinks.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  // So this block, once freed, is what later ones are cut from. Until they are
  // written to, it is only addresses.
  size_t Size = std::min(InputSize, MaxReserved / HeapPerByte) * HeapPerByte;
  void *Block = nullptr;
  if (posix_memalign(&Block, HugePage, Size) == 0)
    madvise(Block, Size, MADV_HUGEPAGE);
  std::free(Block);
}
#else
void command::prepareHeap(size_t) {}
#endif
