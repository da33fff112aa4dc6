// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPIR-V can call an object volatile. LLVM has only volatile accesses.

#ifndef LLVM_SPIRV_READER_VOLATILEMEMORY_H
#define LLVM_SPIRV_READER_VOLATILEMEMORY_H

#include "Reader/IdTable.h"

namespace spirv {

class VolatileMemory {
public:
  explicit VolatileMemory(const IdTable &Ids)
      : Ids(Ids), IsUsed(Ids.context().index().uses(Decoration::Volatile)) {}

  /// Looks at each variable, parameter and result as it gets its value.
  void note(Id Result, Value *V) {
    if (IsUsed)
      noteIfVolatile(Result, V);
  }
  /// Marks the accesses through the pointers that were noted. Every function
  /// must have been read.
  void markAccesses() const;

private:
  void noteIfVolatile(Id Result, Value *V);

  const IdTable &Ids;
  const bool IsUsed;
  SmallVector<Value *, 0> Pointers;
};

} // namespace spirv

#endif
