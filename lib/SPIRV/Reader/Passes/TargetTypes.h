// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What each type and constant of SPIR becomes on another target.
//
// Memory must keep SPIR's layout, since the host and the module's byte offsets
// rely on it. But amdgcn has 32 bits for a pointer to local or private memory,
// and its null there is not zero. So in memory, in an aggregate and as an
// integer, such a narrow pointer is held as a generic one:
//
//   ptr addrspace(3)              =>   ptr addrspace(3)
//   { ptr addrspace(3), i32 }     =>   { ptr, i32 }        amdgcn's generic is
//   0

#ifndef LLVM_SPIRV_READER_PASSES_TARGETTYPES_H
#define LLVM_SPIRV_READER_PASSES_TARGETTYPES_H

#include "IR/Retyper.h"
#include "Reader/Target.h"

#include "llvm/IR/DataLayout.h"

namespace spirv {

class TargetTypes final : public Retyper {
public:
  /// \p M must still have SPIR's data layout.
  TargetTypes(const Module &M, const Target &For);

  /// The generic pointer that holds \p Mapped, if that is a narrow one or a
  /// vector of them. Otherwise \p Mapped.
  Type *getStorageType(Type *Mapped) const override;

  /// Puts \p G in its address space. Every global must be moved before any
  /// constant is mapped.
  void moveGlobal(GlobalObject &G);

  /// Notes that the address of a function is cast to \p Mapped.
  void checkHoldsCode(Type *Mapped);
  /// An error if the module has something that the target cannot hold.
  Error takeError() const;

private:
  Type *mapScalarType(Type *Ty) override;
  Constant *mapSpecialConstant(Constant *C) override;
  Constant *mapStoredConstant(Constant *C) override;
  void noteAggregate(Type *Old, Type *New) override;
  Type *pointerInto(unsigned Space) const;
  Constant *mapExpression(ConstantExpr &E);

  LLVMContext &Ctx;
  const Target &For;
  const DataLayout Before, After;
  /// The type of the pointers that hold each global's address. A function's own
  /// type may be another, in the address space of the program.
  DenseMap<const Constant *, Type *> AddressTypes;
  /// The first type whose layout would change.
  Type *Misfit = nullptr;
  bool CutsCodeAddress = false;
};

} // namespace spirv

#endif
