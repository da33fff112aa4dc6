// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What each type and constant of SPIR becomes on another target.
//
// Memory must keep SPIR's layout, since the host and the module's byte offsets
// rely on it. But amdgcn has 32 bits for a pointer to local or private memory,
// and its null there is not zero. So in memory, in an aggregate and as an
// integer, such a narrow pointer is held as a generic one.

#ifndef LLVM_SPIRV_READER_PASSES_TARGETTYPES_H
#define LLVM_SPIRV_READER_PASSES_TARGETTYPES_H

#include "Reader/Target.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DataLayout.h"

namespace llvm {
class Constant;
class GlobalObject;
class Module;
} // namespace llvm

namespace spirv {

class TargetTypes {
public:
  /// \p M must still have SPIR's data layout.
  TargetTypes(const Module &M, const Target &For);

  /// The type that a value of \p Ty gets.
  Type *ofValue(Type *Ty);
  /// The type that memory of \p Ty gets.
  Type *inMemory(Type *Ty) { return widen(ofValue(Ty)); }
  /// The generic pointer that holds \p Mapped, if that is a narrow one or a
  /// vector of them. Otherwise \p Mapped.
  Type *widen(Type *Mapped) const;

  /// Puts \p G in its address space. That goes for all of them before any
  /// constant is mapped.
  void moveGlobal(GlobalObject &G);
  Constant *mapConstant(Constant *C);
  Constant *mapConstantInMemory(Constant *C);

  /// Notes that the address of a function is cast to \p Mapped.
  void checkHoldsCode(Type *Mapped);
  /// Whether the module has something that the target cannot hold.
  Error takeError() const;

private:
  Type *makeType(Type *Ty);
  Type *makeAggregate(Type *Ty);
  Type *pointerInto(unsigned Space) const;
  Constant *makeConstant(Constant *C);
  Constant *makeExpression(Constant *C, Type *Ty);

  LLVMContext &Ctx;
  const Target &For;
  const DataLayout Before, After;
  DenseMap<Type *, Type *> Types;
  DenseMap<Constant *, Constant *> Constants;
  /// The first type whose layout would change.
  Type *Misfit = nullptr;
  bool CutsCodeAddress = false;
};

} // namespace spirv

#endif
