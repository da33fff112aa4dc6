// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Multiple-precision arithmetic: emits the operations on an integer of any
// width in terms of *limbs*, which are integers of a width that SPIR-V has. An
// integer of up to 64 bits is one limb of the next standard width, and a wider
// one is several of 64 bits.

#ifndef LLVM_SPIRV_LOWERING_TYPES_LIMBS_H
#define LLVM_SPIRV_LOWERING_TYPES_LIMBS_H

#include "Lowering/Context.h"

#include "llvm/IR/InstrTypes.h"

namespace spirv {

/// The legal values that stand for one value. Those of an integer are its
/// limbs, lowest first, and the bits above its width are always zero.
using Parts = SmallVector<Value *, 4>;

/// The bits of a constant integer or float.
std::optional<APInt> findBits(const Constant *Number);

/// A concatenation of integers, lowest first, from which others can be cut. It
/// does the work of bitcasts, and of loads and stores in pieces.
class BitString {
public:
  explicit BitString(LoweringContext &C) : C(C) {}

  /// Adds an integer of \p Width bits.
  void append(ArrayRef<Value *> Limbs, unsigned Width);
  /// The limbs of the \p Width bits at \p From. Those past the end are zero.
  Parts cut(uint64_t From, unsigned Width) const;

private:
  Value *cutLimb(uint64_t From, unsigned Width, Type *Ty) const;

  struct Piece {
    Value *V;
    uint64_t Begin, End;
  };
  LoweringContext &C;
  SmallVector<Piece, 8> Pieces;
};

/// The operations on integers of one width.
class LimbArithmetic {
public:
  using Limbs = ArrayRef<Value *>;

  LimbArithmetic(LoweringContext &C, unsigned Width);

  Parts splitConstant(const APInt &Number) const;
  /// `A <Opcode> B`. Only an integer of one limb can be divided.
  Parts compute(Instruction::BinaryOps Opcode, Limbs A, Limbs B) const;
  Value *compare(CmpInst::Predicate P, Limbs A, Limbs B) const;
  /// Extends or truncates \p A to \p NewWidth.
  Parts resize(Limbs A, unsigned NewWidth, bool Signed) const;
  /// Clears the bits of the top limb that are above the width.
  Parts wrap(Parts A) const;
  /// Fills the bits above the width with the sign, if \p Signed.
  Parts extend(Limbs A, bool Signed) const;

  IntegerType *getLimbType() const { return Limb; }

private:
  Value *apply(Instruction::BinaryOps Opcode, Value *A, Value *B) const;
  Parts add(Limbs A, Limbs B, bool Subtracts) const;
  Parts multiply(Limbs A, Limbs B) const;
  Parts shift(Instruction::BinaryOps Opcode, Parts A, Value *Amount) const;

  LoweringContext &C;
  IRBuilderBase &IR;
  unsigned Width, LimbWidth, Count;
  IntegerType *Limb;
  Value *Zero;
};

} // namespace spirv

#endif
