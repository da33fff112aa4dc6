// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces builtin variables with calls, because OpenCL C has functions, such
// as get_global_id, where SPIR-V has variables.
//
//   %n = load i32, ptr addrspace(7) @WorkDim  =>  %n = call i32 @get_work_dim()
//
// A variable's address may also pass through a phi, a call or memory. Each such
// variable then gets a made-up address: its offset in a struct of them all,
// plus 256. A function that reads through any pointer to Input memory fills
// that struct on its stack, and reads from there.
//
//   %p = select i1 %c, ptr addrspace(7) @GlobalSize, ptr addrspace(7)
//   @NumGroups %x = load i64, ptr addrspace(7) %p
// =>
//   %builtins = alloca { <3 x i64>, <3 x i64> }   ; filled by calls
//   %p = select i1 %c, ptr addrspace(7) inttoptr (256), ... inttoptr (288)
//   %q = getelementptr i8, ptr %builtins, i64 (ptrtoint %p) - 256
//   %x = load i64, ptr %q

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Passes/Passes.h"
#include "Reader/ReadContext.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// Not null, and as aligned as any builtin is.
constexpr uint64_t FirstAddress = 256;

static bool isInputPointer(const Type *Ty) {
  return Ty->isPointerTy() && Ty->getPointerAddressSpace() == InputSpace;
}

/// Whether each pointer to Input memory is sure to point into one of
/// \p Variables, and is read only by this module's loads, copies and calls.
static bool ownsAllInputPointers(Module &M,
                                 ArrayRef<BuiltinVariable> Variables) {
  auto IsInput = [](const GlobalVariable &G) {
    return isInputPointer(G.getType());
  };
  if (size_t(count_if(M.globals(), IsInput)) != Variables.size() ||
      !all_of(make_first_range(Variables), [&](GlobalVariable *G) {
        return IsInput(*G) && G->getValueType()->isIntOrIntVectorTy();
      }))
    return false;
  for (Function &F : M) {
    if (!F.hasLocalLinkage() && !F.isIntrinsic() &&
        any_of(F.getFunctionType()->subtypes(), isInputPointer))
      return false;
    if (any_of(F.args(), [](Argument &A) {
          return A.hasByValAttr() && isInputPointer(A.getType());
        }))
      return false;
    for (Instruction &I : instructions(F))
      if (isa<AddrSpaceCastInst>(I) &&
          isInputPointer(I.getOperand(0)->getType()))
        return false;
  }
  return true;
}

/// The pointer that \p I loads or copies from, or null.
static Value *findSource(Instruction &I) {
  if (auto *Copy = dyn_cast<MemCpyInst>(&I))
    return Copy->getRawSource();
  return isa<LoadInst>(I) ? I.getOperand(0) : nullptr;
}

static void readFromCopy(ReadContext &C, BuiltinBuilder &Builtins, Function &F,
                         ArrayRef<BuiltinVariable> Variables, StructType *All) {
  assert(All->getNumElements() == Variables.size() &&
         "the struct has a member for each variable");
  SmallVector<Instruction *> Reads;
  for (Instruction &I : instructions(F)) {
    // A made-up address is within no object.
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
        GEP && isInputPointer(GEP->getType()))
      GEP->setNoWrapFlags(GEPNoWrapFlags::none());
    if (Value *Source = findSource(I);
        Source && isInputPointer(Source->getType()))
      Reads.push_back(&I);
  }
  if (Reads.empty() ||
      !C.spend(Variables.size() * NumDimensions, "builtin variables"))
    return;

  IRBuilderBase &IR = Builtins.ir();
  IR.SetInsertPoint(&F.front().front());
  Value *Copy = IR.CreateAlloca(All, nullptr, "builtins");
  for (auto [Index, Variable] : enumerate(Variables)) {
    Value *V =
        Builtins.readVariable(Variable.second, All->getElementType(Index));
    IR.CreateStore(V, IR.CreateStructGEP(All, Copy, Index));
  }
  Type *Size = Builtins.sizeType();
  for (Instruction *I : Reads) {
    IR.SetInsertPoint(I);
    Value *Offset = IR.CreateSub(IR.CreatePtrToInt(findSource(*I), Size),
                                 ConstantInt::get(Size, FirstAddress));
    Value *Source = IR.CreatePtrAdd(Copy, Offset);
    if (auto *Old = dyn_cast<MemCpyInst>(I))
      replaceInstruction(*Old,
                         IR.CreateMemCpy(Old->getRawDest(), Old->getDestAlign(),
                                         Source, MaybeAlign(), Old->getLength(),
                                         Old->isVolatile()));
    else
      I->setOperand(0, Source);
  }
}

bool replaceBuiltinVariables(ReadContext &C, BuiltinBuilder &Builtins,
                             ArrayRef<BuiltinVariable> Variables) {
  SmallVector<BuiltinVariable> Escaped;
  for (auto [Variable, Which] : Variables) {
    if (Builtins.replaceLoadsWithCalls(*Variable, Which))
      Variable->eraseFromParent();
    else
      Escaped.emplace_back(Variable, Which);
  }
  // What stays a variable is for the driver to define, or to refuse.
  if (Escaped.empty() || !ownsAllInputPointers(C.module(), Escaped))
    return false;

  SmallVector<Type *> Types;
  for (GlobalVariable *Variable : make_first_range(Escaped))
    Types.push_back(Variable->getValueType());
  StructType *All = StructType::get(C.llvm(), Types);
  for (Function &F : C.module())
    readFromCopy(C, Builtins, F, Escaped, All);
  for (auto [Index, Variable] : enumerate(make_first_range(Escaped))) {
    uint64_t Offset = C.layout()
                          .getStructLayout(All)
                          ->getElementOffset(Index)
                          .getFixedValue();
    Variable->replaceAllUsesWith(ConstantExpr::getIntToPtr(
        ConstantInt::get(Builtins.sizeType(), FirstAddress + Offset),
        Variable->getType()));
    Variable->eraseFromParent();
  }
  return true;
}

} // namespace spirv
