// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces each byte type with the integer of its width, as LLVM's back ends
// do. A byte value is raw memory: it can be moved and cast, and no more.
//
//   %raw = load b64, ptr %from             %raw = load i64, ptr %from
//   %p = bitcast b64 %raw to ptr     =>    %p = inttoptr i64 %raw to ptr

#include "IR/Retyper.h"
#include "Lowering/Rewriting.h"
#include "Lowering/Types/Passes.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

/// Whether \p V is a bitcast between bytes and a pointer, or vectors of them.
bool castsPointerBytes(const Value &V) {
  const auto *Cast = dyn_cast<BitCastOperator>(&V);
  return Cast && Cast->getSrcTy()->isPtrOrPtrVectorTy() !=
                     Cast->getDestTy()->isPtrOrPtrVectorTy();
}

class ByteRetyper final : Retyper {
public:
  explicit ByteRetyper(LoweringContext &C)
      : Retyper(/*TakesNames=*/false), C(C), IR(C.IR) {}

  void run() {
    for (Function &F : make_early_inc_range(C.M))
      if (!F.getIntrinsicID())
        retypeDeclaration(F);
    for (GlobalVariable &G : C.M.globals())
      retypeVariable(G);
    for (Function &F : C.M)
      if (!F.isDeclaration() && !hasMetDeepType())
        retypeBody(F);
    IR.ClearInsertionPoint();
    if (hasMetDeepType())
      return refuseDeepType(C);
    for (Function &F : make_early_inc_range(C.M))
      if (F.use_empty() && mapType(F.getFunctionType()) != F.getFunctionType())
        F.eraseFromParent();
  }

private:
  Type *mapScalarType(Type *Ty) override {
    return isByte(Ty) ? IR.getIntNTy(Ty->getScalarSizeInBits()) : Ty;
  }

  Constant *mapSpecialConstant(Constant *V) override {
    if (const APInt *Bits = findByteValue(V))
      return ConstantInt::get(mapType(V->getType()), *Bits);
    if (const auto *Table = dyn_cast<ConstantDataSequential>(V)) {
      auto *GetRaw = isa<ConstantDataArray>(V) ? ConstantDataArray::getRaw
                                               : ConstantDataVector::getRaw;
      return GetRaw(Table->getRawDataValues(), Table->getNumElements(),
                    mapType(Table->getElementType()));
    }
    // With only constants to work on, the builder folds and inserts nothing.
    if (castsPointerBytes(*V))
      return cast<Constant>(
          castThroughAddress(mapConstant(cast<Constant>(V->getOperand(0))),
                             mapType(V->getType())));
    return nullptr;
  }

  /// Gives the bits of \p V the type \p To. One of the two is of pointers.
  Value *castThroughAddress(Value *V, Type *To) {
    bool GivesPointer = To->isPtrOrPtrVectorTy();
    Type *Pointer = GivesPointer ? To : V->getType();
    // The lanes of the other side may be of any width, so the sizes of the two
    // sides say how wide an address is.
    Type *Other = GivesPointer ? V->getType() : To;
    Type *Address = Pointer->getWithNewType(
        IR.getIntNTy(Other->getPrimitiveSizeInBits().getKnownMinValue() /
                     std::max(vectorLength(Pointer), 1U)));
    return GivesPointer ? IR.CreateIntToPtr(IR.CreateBitCast(V, Address), To)
                        : IR.CreateBitCast(IR.CreatePtrToInt(V, Address), To);
  }

  void retypeBody(Function &F) {
    for (Instruction &I : instructions(F))
      retypeInstruction(I);
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      auto *Callee =
          Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
      if (Callee && Callee->getIntrinsicID()) {
        selectOverload(*Call, Call->getType());
      } else if (castsPointerBytes(I)) {
        IR.SetInsertPoint(&I);
        replaceInstruction(I, castThroughAddress(I.getOperand(0), I.getType()));
      }
    }
  }

  LoweringContext &C;
  IRBuilderBase &IR;
};

} // namespace

void replaceByteTypes(LoweringContext &C) {
  if (HasByteTypes && C.census().HasBytes && checkNesting(C))
    ByteRetyper(C).run();
}

} // namespace spirv
