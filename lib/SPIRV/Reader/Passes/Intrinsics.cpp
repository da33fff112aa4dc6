// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns calls to a helper such as `spirv.llvm_fshl_i32` back into calls to the
// intrinsic that it stands for.

#include "Mapping/Intrinsics.h"
#include "IR/Functions.h"
#include "IR/Values.h"
#include "Reader/Passes/Passes.h"

namespace spirv {

/// Null unless the name and the type of \p Helper are an intrinsic's.
static Function *declareIntrinsicFor(Function &Helper) {
  // An internal function's name is an OpName, which means nothing.
  StringRef Name = Helper.getName();
  if (Helper.hasLocalLinkage() || !Name.consume_front(IntrinsicHelperPrefix) ||
      !Name.starts_with("llvm_"))
    return nullptr;
  std::string Dotted = Name.split('.').first.str();
  std::replace(Dotted.begin(), Dotted.end(), '_', '.');
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Dotted);
  if (!is_contained({Intrinsic::memset, Intrinsic::bswap, Intrinsic::fshl,
                     Intrinsic::fshr, Intrinsic::umul_with_overflow},
                    ID))
    return nullptr;
  // The intrinsic's struct has no name, and the helper's has.
  FunctionType *Ty = Helper.getFunctionType();
  if (auto *Struct = dyn_cast<StructType>(Ty->getReturnType()))
    Ty =
        FunctionType::get(StructType::get(Ty->getContext(), Struct->elements()),
                          Ty->params(), /*isVarArg=*/false);
  SmallVector<Type *, 2> Overloads;
  if (!Intrinsic::getIntrinsicSignature(ID, Ty, Overloads) ||
      (ID == Intrinsic::bswap && Overloads[0]->getScalarSizeInBits() % 16))
    return nullptr;
  return Intrinsic::getOrInsertDeclaration(Helper.getParent(), ID, Overloads);
}

static void callIntrinsicInstead(CallInst &Call, Function &Intrinsic) {
  // Whether a memset is volatile must be a constant.
  if (Intrinsic.getIntrinsicID() == Intrinsic::memset &&
      !isa<ConstantInt>(Call.getArgOperand(3)))
    return;
  IRBuilder<> IR(&Call);
  SmallVector<Value *, 4> Args(Call.args());
  // The intrinsic takes a pointer to anything.
  if (auto *Cast = dyn_cast<BitCastInst>(Args[0]);
      Cast && Cast->getSrcTy() == Cast->getDestTy())
    Args[0] = Cast->getOperand(0);
  Value *V = IR.CreateCall(&Intrinsic, Args);
  V->takeName(&Call);
  if (V->getType() != Call.getType()) {
    Value *Result = IR.CreateExtractValue(V, 0);
    Value *Overflow = IR.CreateExtractValue(V, 1);
    V = buildComposite(IR, Call.getType(), {Result, Overflow});
  }
  replaceInstruction(Call, V);
}

void restoreIntrinsics(Module &M) {
  for (Function &Helper : make_early_inc_range(M)) {
    Function *Intrinsic = declareIntrinsicFor(Helper);
    if (!Intrinsic)
      continue;
    for (CallInst *Call : callsTo(Helper))
      callIntrinsicInstead(*Call, *Intrinsic);
    if (Helper.use_empty())
      Helper.eraseFromParent();
  }
}

} // namespace spirv
