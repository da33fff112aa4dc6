// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Constants, as one function, or all the initializers, use them.

#ifndef LLVM_SPIRV_WRITER_CONSTANTS_H
#define LLVM_SPIRV_WRITER_CONSTANTS_H

#include "Writer/Emitter.h"

namespace llvm {
class APInt;
} // namespace llvm

namespace spirv::writer {

/// Appends the words of a literal number, low word first.
void appendLiteral(Operands &Ops, const APInt &Value);

/// Most constants are written once and remembered for the whole module. One
/// that names a global is remembered only here, so that each function finds
/// out for itself which globals it reaches.
class Declarations::ConstantWriter final : public Emitter {
public:
  ConstantWriter(const Context &C, Declarations &Decls)
      : Emitter(C, Decls, nullptr) {}

  // Each value that these two take is a constant.
  Typed writeValue(const Value *V) override;
  Id idAs(const Value *V, Id Wanted) override;
  const Global &use(const GlobalValue &G) override;

  /// \p C if it names a global and has been written through this object.
  Typed lookupAddress(const Constant *C) const { return Addresses.lookup(C); }
  /// The globals that were used, perhaps with repeats.
  SmallVector<const GlobalValue *, 2> takeUses() { return std::move(Uses); }

private:
  Typed get(const Constant *C, Id Wanted);
  void remember(const Constant *C, Typed Result, Id Wanted);
  Typed writeExpression(const Constant *C);
  Id writeData(const Constant *C, Id Type);
  Id wrapIfVariable(Typed Member);
  Id writeComposite(const Constant *C, Id Type);
  Id castAddress(Typed Address, Id Wanted);

  AddressMap<Constant, Typed> Addresses;
  /// By the aggregate and its type, which is not the one it was first given.
  DenseMap<std::pair<const Constant *, Id>, Id> Retyped;
  SmallVector<const GlobalValue *, 2> Uses;
};

using ConstantWriter = Declarations::ConstantWriter;

} // namespace spirv::writer

#endif
