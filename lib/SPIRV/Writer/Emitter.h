// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A place to emit operations, and to get the ids of their operands. There are
// two: the body of a function, and the module's constants, where an operation
// becomes an OpSpecConstantOp. Code that takes an Emitter serves both.

#ifndef LLVM_SPIRV_WRITER_EMITTER_H
#define LLVM_SPIRV_WRITER_EMITTER_H

#include "Writer/Declarations.h"
#include "Writer/FunctionBody.h"

#include "llvm/IR/Constants.h"

namespace spirv::writer {

class Emitter : protected Context {
public:
  /// \p V with its own type.
  Typed value(const Value *V) {
    const Typed *Known = nullptr;
    if (const auto *C = dyn_cast<Constant>(V))
      Known =
          WritesPoison && isa<PoisonValue>(C) ? nullptr : Decls.findConstant(C);
    else if (const LocalValue *Local = Locals.find(V))
      Known = &Local->As;
    return LLVM_LIKELY(Known && Known->Value) ? *Known : writeValue(V);
  }
  /// \p V with the type \p Wanted, which may take a bitcast.
  virtual Id idAs(const Value *V, Id Wanted) = 0;
  /// Adds an instruction, and gives its result, or zero if it has none.
  Id emit(Op Code, Id Type, ArrayRef<Word> Ops) {
    return Body ? Body->emit(Code, Type, Ops) : emitConstant(Code, Type, Ops);
  }
  template <size_t N> Id emit(Op Code, Id Type, const Word (&Ops)[N]) {
    return Body ? Body->emit(Code, Type, Ops) : emitConstant(Code, Type, Ops);
  }
  /// Declares \p G if need be, and notes that it is used from here.
  virtual const Declarations::Global &use(const GlobalValue &G) = 0;
  PointeeNode pointeeNode(const Value *Pointer) { return Pointers.of(Pointer); }

  Id id(const Value *V) { return value(V).Value; }
  Typed emitTyped(Op Code, Id Type, ArrayRef<Word> Ops) {
    return {emit(Code, Type, Ops), Type};
  }
  template <size_t N> Typed emitTyped(Op Code, Id Type, const Word (&Ops)[N]) {
    return {emit(Code, Type, Ops), Type};
  }
  /// \p V with the type \p Wanted. OpBitcast may not keep a type, so this
  /// writes one only if they differ.
  Id castTo(Typed V, Id Wanted) {
    return V.Type == Wanted ? V.Value : emit(Op::Bitcast, Wanted, {V.Value});
  }
  /// \p Pointer as a pointer through which a \p Pointee can be reached.
  Id pointerTo(const Value *Pointer, Id Pointee) {
    const LocalValue *Local = Locals.find(Pointer);
    return LLVM_LIKELY(Local && Pointee &&
                       Types.pointeeOf(Local->As.Type) == Pointee)
               ? Local->As.Value
               : castPointerTo(Pointer, Pointee);
  }

  /// The type of \p V, with the pointee that was inferred for it.
  Id inferredType(const Value *V) {
    Type *Ty = V->getType();
    return Ty->isPointerTy() ? inferredPointer(V) : Types.of(Ty);
  }
  /// What \p Pointer was inferred to point to, or null.
  Type *inferredPointee(const Value *Pointer);
  /// The same, if that is or holds a cooperative matrix. Otherwise null.
  Type *findMatrixMemory(const Value *Pointer) {
    return Features.allows(Extension::SPV_KHR_cooperative_matrix)
               ? searchMatrixMemory(Pointer)
               : nullptr;
  }
  /// The type of the \p Ty that \p Pointer points to. Inference may know the
  /// pointees of the pointers in it, which \p Ty does not say.
  Id typeAt(const Value *Pointer, Type *Ty);

  TypeTable &types() const { return Types; }
  Declarations &declarations() const { return Decls; }

protected:
  /// With no \p Body, it emits constants.
  Emitter(const Context &C, Declarations &Decls, FunctionBody *Body);
  ~Emitter() = default;

  /// Writes a value that has no id yet.
  virtual Typed writeValue(const Value *V) = 0;

  Declarations &Decls;
  TypeTable &Types;
  PointerTypes &Pointers;
  LocalValues &Locals;
  FunctionBody *const Body;
  /// Whether each use of poison is an instruction.
  const bool WritesPoison;

private:
  Id emitConstant(Op Code, Id Type, ArrayRef<Word> Ops);
  Id castPointerTo(const Value *Pointer, Id Pointee);
  Id inferredPointer(const Value *Pointer);
  Type *searchMatrixMemory(const Value *Pointer);
};

} // namespace spirv::writer

#endif
