// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPIR-V can call an object or a struct's member volatile. LLVM has only
// volatile accesses.

#ifndef LLVM_SPIRV_READER_VOLATILEMEMORY_H
#define LLVM_SPIRV_READER_VOLATILEMEMORY_H

#include "Reader/IdTable.h"

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class GEPOperator;
} // namespace llvm

namespace spirv {

/// It errs on the safe side: an access that is volatile without need only costs
/// time.
class VolatileMemory {
public:
  explicit VolatileMemory(const IdTable &Ids)
      : Ids(Ids), IsUsed(Ids.context().index().uses(Decoration::Volatile)) {}

  /// Looks at each type as it is declared.
  void noteType(Id Result, Type *Ty);
  /// Looks at each variable, parameter and result as it gets its value.
  void noteValue(Id Result, Value *V) {
    if (IsUsed && V)
      notePointer(Result, V);
  }
  /// Marks the accesses to all that was noted. Every function must have been
  /// read.
  void markAccesses();

private:
  void notePointer(Id Result, Value *V);
  bool entersVolatileMember(const GEPOperator &GEP) const;
  void findMemberAccesses();

  const IdTable &Ids;
  const bool IsUsed;
  DenseSet<std::pair<Type *, uint64_t>> Members;
  /// The types that have such a member, at any depth.
  DenseSet<Type *> Containers;
  SmallVector<Value *, 0> ToVolatile, ToContainers;
};

} // namespace spirv

#endif
