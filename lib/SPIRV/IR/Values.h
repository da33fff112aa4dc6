// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Small questions about LLVM's types and values, and ways to make values.

#ifndef LLVM_SPIRV_IR_VALUES_H
#define LLVM_SPIRV_IR_VALUES_H

#include "Support/Basics.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {
class Constant;
class DataLayout;
class Instruction;
class IRBuilderBase;
} // namespace llvm

namespace spirv {

/// Zero for anything but a vector.
inline unsigned vectorLength(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 0;
}
/// The lanes of a vector, or the members of an aggregate.
uint64_t numMembers(const Type *Ty);
Type *memberType(const Type *Ty, uint64_t Index);
/// The element of an array, however many dimensions it has. Any other type is
/// its own.
inline Type *innermostElement(Type *Ty) {
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty;
}
/// Whether \p Ty is a vector whose lanes are not whole bytes.
bool isBitPacked(const Type *Ty);

/// In bytes, with and without the padding at the end.
uint64_t allocSize(const DataLayout &Layout, Type *Ty);
uint64_t storeSize(const DataLayout &Layout, Type *Ty);

/// The value of an integer constant.
std::optional<uint64_t> constantOf(const Value *V);
/// As Value::getName(), without the call into LLVM if there is none.
inline StringRef nameIfAny(const Value &V) {
  return V.hasName() ? V.getName() : StringRef();
}
/// Whether \p V is an i1, or a vector of them.
inline bool isBool(const Value *V) {
  // Type::isIntOrIntVectorTy() would be a call into LLVM.
  const auto *Integer = dyn_cast<IntegerType>(V->getType()->getScalarType());
  return Integer && Integer->getBitWidth() == 1;
}

/// As stripPointerCasts(), but for at most MaxNesting steps, so that asking
/// about each link of a chain is not quadratic.
Value *withoutCasts(Value *Pointer);

/// A vector, an array or a struct of type \p Ty.
Constant *constantComposite(Type *Ty, ArrayRef<Constant *> Members);
Value *buildComposite(IRBuilderBase &IR, Type *Ty, ArrayRef<Value *> Members);
Value *buildVector(IRBuilderBase &IR, ArrayRef<Value *> Lanes);
/// The same, for the lanes that \p Lane gives for each index in turn.
Value *buildVector(IRBuilderBase &IR, uint64_t Length,
                   function_ref<Value *(uint64_t)> Lane);

/// `Condition ? -V : V`, for an integer or a float. A null \p Condition is
/// false.
Value *negateIf(IRBuilderBase &IR, Value *Condition, Value *V);
/// A select, or the value itself if the choice is known or makes no difference.
Value *foldSelect(IRBuilderBase &IR, Value *Condition, Value *IfTrue,
                  Value *IfFalse);
/// A float or a vector of them, as integers of the same width.
Value *castToBits(IRBuilderBase &IR, Value *V);

/// Replaces \p I with \p V, which takes its name, and erases it. \p V is
/// ignored if \p I has no result.
void replaceInstruction(Instruction &I, Value *V);

/// Erases those of \p Roots that are unused instructions which \p MayErase
/// accepts, and then in the same way their operands.
void eraseUnusedInstructions(SmallVector<WeakVH> Roots,
                             function_ref<bool(const Instruction &)> MayErase);

/// A type or a value as LLVM prints it, for messages.
template <typename T> std::string printed(const T &Thing) {
  std::string Text;
  raw_string_ostream(Text) << Thing;
  return Text;
}

} // namespace spirv

#endif
