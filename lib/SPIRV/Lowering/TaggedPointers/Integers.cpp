// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives each generic pointer an integer type, once nothing is accessed through
// one. Offsets become sums, and casts add or take away a space's origin.
//
//   %any = addrspacecast ptr %slot to ptr addrspace(4)
//   %next = getelementptr i32, ptr addrspace(4) %any, i64 1
//     =>
//   %bits = ptrtoint ptr %slot to i64
//   %any = add i64 %bits, 0x3000000000000000
//   %next = add i64 %any, 4

#include "IR/Retyper.h"
#include "Lowering/Rewriting.h"
#include "Lowering/TaggedPointers/Passes.h"
#include "Lowering/TaggedPointers/Tags.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

/// Whether \p Operation gives the bits of a generic pointer, or the reverse.
bool convertsGenericPointer(const User &Operation) {
  unsigned Opcode = Operator::getOpcode(&Operation);
  return Instruction::isCast(Opcode) && Opcode != Instruction::AddrSpaceCast &&
         isGenericPointer(Operation.getType()) !=
             isGenericPointer(Operation.getOperand(0)->getType());
}

bool isKnownNonNull(const Value *Pointer) {
  Pointer = Pointer->stripInBoundsConstantOffsets();
  if (const auto *A = dyn_cast<Argument>(Pointer))
    return A->hasByValAttr();
  return isa<AllocaInst, GlobalObject>(Pointer);
}

class IntegerRetyper final : Retyper {
public:
  IntegerRetyper(LoweringContext &C, const Tags &Encoding)
      : Retyper(/*TakesNames=*/false), C(C), IR(C.IR), Encoding(Encoding) {}

  void run() {
    // Each step needs the types that the one after it changes.
    for (Function &F : C.M)
      for (Instruction &I : make_early_inc_range(instructions(F)))
        expressInBits(I);
    for (Function &F : C.M)
      for (Instruction &I : instructions(F))
        if (convertsGenericPointer(I))
          Conversions.push_back(&I);
    for (Function &F : make_early_inc_range(C.M))
      retypeFunction(F);
    for (GlobalVariable &G : C.M.globals())
      if (isProgramVariable(G))
        retypeVariable(G);
    for (Instruction *I : Conversions) {
      IR.SetInsertPoint(I);
      Value *Bits = I->getOperand(0);
      // In a block that never runs, an instruction may be its own operand.
      I->replaceAllUsesWith(Bits == I
                                ? PoisonValue::get(I->getType())
                                : IR.CreateZExtOrTrunc(Bits, I->getType()));
      I->eraseFromParent();
    }
    if (hasMetDeepType())
      refuseDeepType(C);
    if (!C.Diags.failed())
      Encoding.fillBlock();
  }

private:
  Value *emitBits(Value *Generic) {
    return IR.CreatePtrToInt(Generic, mapType(Generic->getType()));
  }

  /// Null is zero as a generic pointer, whatever its bits are in its own space.
  Value *emitCastToGeneric(Value *Pointer) {
    Value *Zero =
        getZero(Pointer->getType()->getWithNewType(Encoding.getIntegerType()));
    if (isa<ConstantData>(Pointer))
      return Zero;
    Value *Bits = Encoding.encode(Pointer);
    if (!needsTag(Pointer->getType()->getPointerAddressSpace()) ||
        isKnownNonNull(Pointer))
      return Bits;
    return IR.CreateSelect(IR.CreateIsNull(Pointer), Zero, Bits);
  }

  Value *emitCastFromGeneric(Value *Bits, Type *Named) {
    Value *Pointer = Encoding.decode(Bits, Named);
    return needsTag(Named->getPointerAddressSpace())
               ? IR.CreateSelect(IR.CreateIsNull(Bits), getZero(Named), Pointer)
               : Pointer;
  }

  Value *emitOffset(Value *Bits, User &Step) {
    Value *Offset = emitGEPOffset(&IR, C.Types.sourceLayout(), &Step,
                                  /*NoAssumptions=*/true);
    Type *Ty = mapType(Step.getType());
    if (Bits->getType() != Ty)
      Bits = IR.CreateVectorSplat(vectorLength(Ty), Bits);
    return IR.CreateAdd(Bits, IR.CreateSExtOrTrunc(Offset, Ty));
  }

  /// Rewrites \p I, if it is an offset or a cast, so that generic pointers only
  /// pass through `ptrtoint` and `inttoptr`. Those then have nothing left to
  /// do.
  void expressInBits(Instruction &I) {
    if (!isa<GetElementPtrInst, AddrSpaceCastInst>(I))
      return;
    Value *Source = I.getOperand(0);
    if (!isGenericPointer(I.getType()) && !isGenericPointer(Source->getType()))
      return;
    IR.SetInsertPoint(&I);
    if (!isGenericPointer(I.getType()))
      return replaceInstruction(
          I, emitCastFromGeneric(emitBits(Source), I.getType()));
    Value *Bits = isa<GetElementPtrInst>(I) ? emitOffset(emitBits(Source), I)
                                            : emitCastToGeneric(Source);
    replaceInstruction(I, IR.CreateIntToPtr(Bits, I.getType()));
  }

  Type *mapScalarType(Type *Ty) override {
    return isGenericPointer(Ty) ? Encoding.getIntegerType() : Ty;
  }

  /// LLVM's default layout aligns an i64 less strictly than a pointer.
  void noteAggregate(Type *Old, Type *New) override {
    if (Old == New || !Old->isStructTy() || !Old->isSized())
      return;
    const StructLayout *Before =
        C.Types.sourceLayout().getStructLayout(cast<StructType>(Old));
    const StructLayout *After =
        C.Types.sourceLayout().getStructLayout(cast<StructType>(New));
    if (Before->getSizeInBytes() != After->getSizeInBytes() ||
        Before->getMemberOffsets() != After->getMemberOffsets())
      C.Diags.error(
          ErrorKind::UnsupportedByDevice,
          "generic pointers become integers on " + C.Features.device()->Name +
              ", and the data layout would then move the members of " +
              printed(*Old),
          "add i64:64 to the data layout");
  }

  /// With only constants to work on, the builder folds and inserts nothing.
  Constant *mapSpecialConstant(Constant *V) override {
    if (auto *G = dyn_cast<GlobalVariable>(V))
      return Encoding.findInBlock(G);
    if (isa<ConstantPointerNull>(V))
      return getZero(mapType(V->getType()));
    auto *Expression = dyn_cast<ConstantExpr>(V);
    if (!Expression)
      return nullptr;
    Constant *Source = Expression->getOperand(0);
    if (convertsGenericPointer(*Expression))
      return resize(mapConstant(Source), mapType(V->getType()));
    if (isa<GEPOperator>(V) && isGenericPointer(V->getType()))
      return cast<Constant>(emitOffset(mapConstant(Source), *V));
    if (!isa<AddrSpaceCastOperator>(V))
      return nullptr;
    if (isGenericPointer(V->getType()))
      return Source->isNullValue() ? getZero(mapType(V->getType()))
                                   : cast<Constant>(Encoding.encode(Source));
    if (!isGenericPointer(Source->getType()))
      return nullptr;
    Constant *Bits = mapConstant(Source);
    return Bits->isNullValue()
               ? getZero(V->getType())
               : cast<Constant>(Encoding.decode(Bits, V->getType()));
  }

  /// LLVM has no constant expression for `zext`, but a cast of a global pointer
  /// does the same.
  Constant *resize(Constant *Bits, Type *Ty) {
    if (Constant *Folded = ConstantFoldIntegerCast(Bits, Ty, /*IsSigned=*/false,
                                                   C.Types.sourceLayout()))
      return Folded;
    Type *Pointer = Ty->getWithNewType(IR.getPtrTy(GlobalSpace));
    return ConstantExpr::getPtrToInt(ConstantExpr::getIntToPtr(Bits, Pointer),
                                     Ty);
  }

  /// \p Attrs, without what only a pointer can have where \p Ty has an integer.
  AttributeList dropPointerAttributes(AttributeList Attrs, Type *Result,
                                      ArrayRef<Type *> Params) {
    LLVMContext &Context = C.M.getContext();
    for (unsigned Index : Attrs.indexes())
      if (Index != AttributeList::FunctionIndex && Index <= Params.size()) {
        Type *Ty =
            Index == AttributeList::ReturnIndex ? Result : Params[Index - 1];
        if (Ty->isIntOrIntVectorTy())
          Attrs = Attrs.removeAttributesAtIndex(
              Context, Index, typeIncompatible(Ty, Attrs.getAttributes(Index)));
      }
    // What a function reaches through an integer is no longer argument memory.
    return Attrs.removeFnAttribute(Context, Attribute::Memory);
  }

  void retypeFunction(Function &Old) {
    auto *Ty = cast<FunctionType>(mapType(Old.getFunctionType()));
    bool Changes = Ty != Old.getFunctionType();
    if (Changes && (Old.isIntrinsic() || decodeBuiltin(Old)))
      return eraseIfUnused(Old);
    Old.setAttributes(mapAttributes(Old.getAttributes()));
    if (Changes)
      Old.setAttributes(dropPointerAttributes(
          Old.getAttributes(), Ty->getReturnType(), Ty->params()));
    for (Instruction &I :
         instructions(Changes ? changeSignature(Old, Ty) : Old)) {
      auto *Call = dyn_cast<CallBase>(&I);
      FunctionType *Called = Call ? Call->getFunctionType() : nullptr;
      if (isa<LoadInst>(I) && isGenericPointer(I.getType()))
        for (unsigned Kind : {LLVMContext::MD_nonnull, LLVMContext::MD_align,
                              LLVMContext::MD_dereferenceable,
                              LLVMContext::MD_dereferenceable_or_null})
          I.setMetadata(Kind, nullptr);
      retypeInstruction(I);
      if (Call && (Call->getFunctionType() != Called || Called->isVarArg())) {
        SmallVector<Type *, 8> Params;
        for (const Value *Arg : Call->args())
          Params.push_back(mapType(Arg->getType()));
        Call->setAttributes(dropPointerAttributes(Call->getAttributes(),
                                                  Call->getType(), Params));
      }
    }
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  const Tags &Encoding;
  std::vector<Instruction *> Conversions;
};

} // namespace

void makeGenericPointersIntegers(LoweringContext &C, const Tags &Encoding) {
  IntegerRetyper(C, Encoding).run();
}

} // namespace spirv
