// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Pointers as operands, which work alike in functions and in constants, and an
// operation as a constant.

#include "Writer/Emitter.h"

namespace spirv::writer {

Emitter::Emitter(const Context &C, Declarations &Decls, FunctionBody *Body)
    : Context(C), Decls(Decls), Types(Decls.types()),
      Pointers(Decls.pointers()), Locals(Pointers.locals()), Body(Body),
      WritesPoison(Body && Features.allows(Extension::SPV_KHR_poison_freeze) &&
                   Features.isNamed(Extension::SPV_KHR_poison_freeze)) {}

Id Emitter::emitConstant(Op Code, Id Type, ArrayRef<Word> Ops) {
  Features.require(*findEntry(Code));
  Operands Wrapped{Word(Code)};
  append_range(Wrapped, Ops);
  return Out.intern(Op::SpecConstantOp, Type, Wrapped);
}

Id Emitter::castPointerTo(const Value *Pointer, Id Pointee) {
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

Id Emitter::inferredPointer(const Value *Pointer) {
  return Types.inferredPointer(Pointer->getType()->getPointerAddressSpace(),
                               pointeeNode(Pointer));
}

Type *Emitter::inferredPointee(const Value *Pointer) {
  return Pointers.graph().resolve(pointeeNode(Pointer)).Ty;
}

Type *Emitter::searchMatrixMemory(const Value *Pointer) {
  if (isa<Constant>(Pointer))
    return nullptr;
  Type *Ty = inferredPointee(Pointer);
  return Pointers.offsets().holdsMatrix(Ty) ? Ty : nullptr;
}

Id Emitter::typeAt(const Value *Pointer, Type *Ty) {
  PointeeNode N = pointeeNode(Pointer);
  return Pointers.graph().resolve(N).Ty == Ty ? Types.ofPointee(N)
                                              : Types.of(Ty);
}

} // namespace spirv::writer
