// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Pointers as operands, which work alike in functions and in constants.

#include "Writer/Emitter.h"

#include "llvm/IR/Constants.h"

namespace spirv::writer {

Id Emitter::pointerTo(const Value *Pointer, Id Pointee) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (isa<ConstantData>(Pointer))
    return idAs(Pointer, Types.pointer(Space, Pointee));
  Typed Original = value(Pointer);
  Id Current = Types.pointeeOf(Original.Type);
  // An untyped pointer serves for anything but a call.
  if (Current == Pointee ||
      (!Current && Out.declaration(Pointee).op() != Op::TypeFunction))
    return Original.Value;
  // Address space 0 is two storage classes, and a bitcast cannot change that.
  bool IsPrivate = Current && StorageClass(Out.declaration(Original.Type)[1]) ==
                                  StorageClass::Private;
  return idAs(Pointer, IsPrivate ? Types.pointerLike(Original.Type, Pointee)
                                 : Types.pointer(Space, Pointee));
}

Id Emitter::inferredType(const Value *V) {
  Type *Ty = V->getType();
  if (!Ty->isPointerTy())
    return Types.of(Ty);
  return Types.inferredPointer(Ty->getPointerAddressSpace(), pointeeNode(V));
}

Type *Emitter::inferredPointee(const Value *Pointer) {
  return Decls.pointers().graph().resolve(pointeeNode(Pointer)).Ty;
}

Type *Emitter::findMatrixMemory(const Value *Pointer) {
  if (!Features.allows(Extension::SPV_KHR_cooperative_matrix) ||
      isa<Constant>(Pointer))
    return nullptr;
  Type *Ty = inferredPointee(Pointer);
  return Decls.pointers().offsets().holdsMatrix(Ty) ? Ty : nullptr;
}

Id Emitter::typeAt(const Value *Pointer, Type *Ty) {
  PointeeNode N = pointeeNode(Pointer);
  return Decls.pointers().graph().resolve(N).Ty == Ty ? Types.ofPointee(N)
                                                      : Types.of(Ty);
}

} // namespace spirv::writer
