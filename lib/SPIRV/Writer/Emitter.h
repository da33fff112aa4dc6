// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A place to emit operations, and to get the ids of their operands. There are
// two: the body of a function, and the module's constants, where an operation
// becomes an OpSpecConstantOp. Code that takes an Emitter serves both.

#ifndef LLVM_SPIRV_WRITER_EMITTER_H
#define LLVM_SPIRV_WRITER_EMITTER_H

#include "Writer/Declarations.h"

namespace spirv::writer {

class Emitter : protected Context {
public:
  /// \p V with its own type.
  virtual Typed value(const Value *V) = 0;
  /// \p V with the type \p Wanted, which may take a bitcast.
  virtual Id idAs(const Value *V, Id Wanted) = 0;
  /// Adds an instruction, and gives its result, or zero if it has none.
  virtual Id emit(Op Code, Id Type, ArrayRef<Word> Ops) = 0;
  /// Declares \p G if need be, and notes that it is used from here.
  virtual const Declarations::Global &use(const GlobalValue &G) = 0;
  virtual PointeeNode pointeeNode(const Value *Pointer) = 0;

  Id id(const Value *V) { return value(V).Value; }
  Typed emitTyped(Op Code, Id Type, ArrayRef<Word> Ops) {
    return {emit(Code, Type, Ops), Type};
  }
  /// \p V with the type \p Wanted. OpBitcast may not keep a type, so this
  /// writes one only if they differ.
  Id castTo(Typed V, Id Wanted) {
    return V.Type == Wanted ? V.Value : emit(Op::Bitcast, Wanted, {V.Value});
  }
  /// \p Pointer as a pointer through which a \p Pointee can be reached.
  Id pointerTo(const Value *Pointer, Id Pointee);

  /// The type of \p V, with the pointee that was inferred for it.
  Id inferredType(const Value *V);
  /// What \p Pointer was inferred to point to, or null.
  Type *inferredPointee(const Value *Pointer);
  /// The same, if that is or holds a cooperative matrix. Otherwise null.
  Type *findMatrixMemory(const Value *Pointer);
  /// The type of the \p Ty that \p Pointer points to. Inference may know the
  /// pointees of the pointers in it, which \p Ty does not say.
  Id typeAt(const Value *Pointer, Type *Ty);

  TypeTable &types() const { return Types; }
  Declarations &declarations() const { return Decls; }

protected:
  Emitter(const Context &C, Declarations &Decls)
      : Context(C), Decls(Decls), Types(Decls.types()) {}
  ~Emitter() = default;

  Declarations &Decls;
  TypeTable &Types;
};

} // namespace spirv::writer

#endif
