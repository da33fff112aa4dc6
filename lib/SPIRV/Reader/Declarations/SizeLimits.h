// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Limits on how deep and how large a type or a constant may be.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_SIZELIMITS_H
#define LLVM_SPIRV_READER_DECLARATIONS_SIZELIMITS_H

#include "Reader/IdTable.h"

namespace spirv {

/// LLVM recurses on types and constants, and may walk what they share again for
/// each use. So a few words could ask for more stack or time than there is.
class SizeLimits {
public:
  explicit SizeLimits(const IdTable &Ids)
      : Ids(Ids), Extents(Ids.context().input().idLimit()) {}

  /// Takes each declaration before it is read. Fails if it is past a limit.
  bool measure(const Step &S);
  /// For a constant that has folded to a number, and so has no parts left.
  void forget(Id Result) { Extents[Result] = {}; }

private:
  struct Extent {
    /// The parts count all that is shared each time.
    Word Depth = 0, Parts = 0;
  };

  const IdTable &Ids;
  /// By id.
  std::vector<Extent> Extents;
};

} // namespace spirv

#endif
