// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Limits on how deep and how large a type or a constant may be.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_SIZELIMITS_H
#define LLVM_SPIRV_READER_DECLARATIONS_SIZELIMITS_H

#include "Reader/IdTable.h"

namespace spirv {

/// LLVM recurses into types and constants, and may visit a shared part once for
/// each use. So a few words of SPIR-V could overflow the stack, or take
/// exponential time.
class SizeLimits {
public:
  explicit SizeLimits(const IdTable &Ids)
      : Ids(Ids), Extents(Ids.context().input().idLimit()) {}

  /// Call this for each declaration before it is read. Fails if it nests too
  /// deeply or has too many parts.
  bool measure(const Step &S);
  /// For a constant that has folded to a number, and so has no parts left.
  void forget(Id Result) { Extents[Result] = {}; }

private:
  struct Extent {
    /// Parts is the size of the tree, in which a shared part counts once for
    /// each use.
    Word Depth = 0, Parts = 0;
  };

  const IdTable &Ids;
  /// By id.
  std::vector<Extent> Extents;
};

} // namespace spirv

#endif
