// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces each value of a type that SPIR-V lacks with legal values, its
// *parts*.
//
//   i24                    one i32, whose upper 8 bits are zero
//   i128, fp128            two i64 *limbs*, lowest first
//   <5 x float>            five floats
//   { i128, <4 x i32> }    two limbs and a <4 x i32>
//
// A legal value is its own one part.

#ifndef LLVM_SPIRV_LOWERING_TYPES_SPLITTER_H
#define LLVM_SPIRV_LOWERING_TYPES_SPLITTER_H

#include "Lowering/Types/Limbs.h"

#include "llvm/IR/Instructions.h"

namespace spirv {

/// Splits one function, in reverse post-order. Each old instruction stays until
/// the end, and Split maps it to its parts.
class Splitter {
public:
  explicit Splitter(LoweringContext &C);
  /// If the signature changes, another function takes the place of \p F.
  void run(Function &F);
  /// Gives the declaration \p F a legal signature, if other modules would agree
  /// on it.
  void splitDeclaration(Function &F);

private:
  // Splitter.cpp

  void appendPartTypes(Type *Ty, SmallVectorImpl<Type *> &Out);
  SmallVector<Type *, 4> getPartTypes(Type *Ty);
  Parts getParts(Value *V);
  ArrayRef<Value *> viewParts(Value *V, Parts &Storage);
  Parts takeParts(Value *V);
  /// Where member \p Index starts among the parts of the illegal type \p Ty.
  uint64_t findFirstPart(Type *Ty, uint64_t Index);
  Parts extractMember(ArrayRef<Value *> Whole, Type *Ty, uint64_t Index);
  /// The parts of a value of type \p Ty, given those of each member.
  Parts compose(Type *Ty, function_ref<Parts(uint64_t)> Member);
  /// These two convert between parts and the bits that memory or a bitcast
  /// sees.
  void appendBits(BitString &Bits, ArrayRef<Value *> V, Type *Ty);
  Parts buildFromBits(const BitString &Bits, uint64_t From, Type *Ty);
  /// A select of each part.
  Parts choose(Value *Condition, Parts IfTrue, ArrayRef<Value *> IfFalse);
  Parts freeze(Parts V);
  Parts convert(Instruction &I, Type *From, Type *To, Parts V);
  Parts computeLane(Instruction &I, Type *Ty, ArrayRef<Parts> Operands);
  Parts splitLaneByLane(Instruction &I);
  /// Whether \p Index equals \p Lane.
  Value *testLane(Value *Index, uint64_t Lane);
  Parts shuffle(ShuffleVectorInst &I);
  Parts insert(Parts Whole, Type *Ty, ArrayRef<unsigned> Indices, Value *V);
  void splitSwitch(SwitchInst &I);
  /// Emits the code for \p I, and gives the parts of its result.
  Parts split(Instruction &I);
  /// Gives the phis of each part their incoming values, once all are split.
  void completePhi(PHINode &Phi);
  bool replace(Instruction &I);
  void splitDebugRecords(Function &F);

  // SplitMemory.cpp
  struct Access {
    /// The load or store that is being split.
    Instruction *Original;
    Value *Base;
    Align Alignment;
  };
  Value *loadAt(const Access &A, uint64_t Offset, Type *Ty);
  void storeAt(const Access &A, uint64_t Offset, Value *V);
  Parts load(const Access &A, uint64_t Offset, Type *Ty);
  void store(const Access &A, uint64_t Offset, Type *Ty, const Parts &V);
  Value *computeAddress(GetElementPtrInst &GEP, ArrayRef<Parts> Operands);

  // SplitCalls.cpp
  /// The type in which a function takes or returns a \p Ty.
  Type *getPackedType(Type *Ty);
  Value *pack(Value *V);
  Parts unpack(Value *Packed, Type *Ty);
  Parts splitCall(CallInst &Call);
  /// Replaces \p F with a function that has a legal signature, unless it has
  /// one.
  Function &splitSignature(Function &F);

  LoweringContext &C;
  IRBuilderBase &IR;
  Legality &Types;
  /// The front end's data layout, which says where the bytes are.
  const DataLayout &Layout;
  DenseMap<Value *, Parts> Split;
  /// What the old instructions use in place of the illegal parameters.
  SmallVector<std::unique_ptr<Argument>> StandIns;
  /// The instructions that stay even if nothing uses them. Other unused ones
  /// are parts that turned out not to be needed.
  SmallPtrSet<Instruction *, 32> Kept;
};

/// Reports that \p Operation cannot be done on the float \p Ty.
void refuseArithmetic(LoweringContext &C, StringRef Operation, Type *Ty);

/// \p Attrs, with a type that is storable in \p Space in each `byval` and
/// `sret`.
AttributeList legalizePointeeTypes(LoweringContext &C, AttributeList Attrs,
                                   unsigned Space = PrivateSpace);

} // namespace spirv

#endif
