// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces scalar types, such as the pointers of one address space, throughout
// a module: in types, constants, attributes, variables and instructions. Each
// value changes its type in place.
//
//   %p = load { ptr, i32 }, ptr %q
//     =>
//   %p = load { ptr addrspace(4), i32 }, ptr addrspace(4) %q
//
// A subclass says what becomes of a scalar type, and of the constants that
// cannot simply be rebuilt from their mapped operands.

#ifndef LLVM_SPIRV_IR_RETYPER_H
#define LLVM_SPIRV_IR_RETYPER_H

#include "Support/Basics.h"

#include "llvm/IR/Attributes.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace spirv {

class Retyper : ValueMapTypeRemapper, ValueMaterializer {
public:
  /// The type that a value of \p Ty gets.
  Type *mapType(Type *Ty) { return mapType(Ty, 0); }
  /// The type that memory of \p Ty gets.
  Type *mapStoredType(Type *Ty) { return getStorageType(mapType(Ty)); }
  /// \p C must nest at most MaxNesting deep.
  Constant *mapConstant(Constant *C);
  /// \p Attrs, with the types of `byval` and the like mapped.
  AttributeList mapAttributes(AttributeList Attrs);

  /// Maps the value type and the initializer of \p G.
  void retypeVariable(GlobalVariable &G);
  /// Maps the signature and the attributes of \p F, which may be replaced. Its
  /// body stays as it is.
  void retypeDeclaration(Function &F);
  /// Maps the type of \p I, the types that it names, and its constants. A
  /// function that it calls or casts stays as it is.
  void retypeInstruction(Instruction &I);

  /// Whether a type was left as it was, because it nests too deeply.
  bool hasMetDeepType() const { return HasMetDeepType; }

  /// The type in which memory and aggregates hold a value of type \p Mapped.
  virtual Type *getStorageType(Type *Mapped) const { return Mapped; }

protected:
  /// A new struct \p TakesNames from the old one, or else gets a number after
  /// the name. Other modules of the context may share the old one.
  explicit Retyper(bool TakesNames) : TakesNames(TakesNames) {}
  ~Retyper() override = default;

private:
  /// Maps a pointer type, or any other that has no parts.
  virtual Type *mapScalarType(Type *Ty) = 0;
  /// Null if \p C is to be rebuilt from its mapped type and operands.
  virtual Constant *mapSpecialConstant(Constant *C) = 0;
  virtual Constant *mapStoredConstant(Constant *C) { return mapConstant(C); }
  virtual void noteAggregate(Type * /*Old*/, Type * /*New*/) {}

  Type *mapType(Type *Ty, unsigned Depth);
  Type *rebuildType(Type *Like, ArrayRef<Type *> Parts) const;
  Type *remapType(Type *Ty) final { return mapType(Ty); }
  Value *materialize(Value *V) final;

  const bool TakesNames;
  bool HasMetDeepType = false;
  DenseMap<Type *, Type *> Types;
  ValueToValueMapTy Constants;
};

} // namespace spirv

#endif
