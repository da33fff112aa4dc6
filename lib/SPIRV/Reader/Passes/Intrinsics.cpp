// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns calls to a helper back into calls to the intrinsic that it stands for.
// SPIR-V lacks some intrinsics, so writers emit a function that is named after
// each. A target may have an instruction for it.
//
//   %r = call i32 @spirv.llvm_fshl_i32(i32 %a, i32 %b, i32 %n)
// =>
//   %r = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)

#include "Mapping/Intrinsics.h"
#include "IR/Functions.h"
#include "IR/Values.h"
#include "Reader/Passes/Passes.h"
#include "llvm/Transforms/Utils/Local.h"

namespace spirv {

/// Whether all that \p Helper does is to swap the bytes of its argument.
static bool swapsBytes(Function &Helper) {
  // The longest that this translator writes is for 128 bits.
  constexpr size_t MaxInstructions = 32;
  if (Helper.size() != 1 || Helper.arg_size() != 1 ||
      Helper.front().size() > MaxInstructions ||
      !all_of(drop_end(Helper.front()), IsaPred<BinaryOperator>) ||
      !isa<ReturnInst>(Helper.front().back()))
    return false;
  auto *Result = dyn_cast_or_null<Instruction>(
      cast<ReturnInst>(Helper.front().back()).getReturnValue());
  SmallVector<Instruction *, 4> Made;
  if (!Result ||
      !recognizeBSwapOrBitReverseIdiom(Result, /*MatchBSwaps=*/true,
                                       /*MatchBitReversals=*/false, Made))
    return false;
  bool IsWhole = Made.size() == 1 && Made[0]->getOperand(0) == Helper.getArg(0);
  for (Instruction *I : reverse(Made))
    I->eraseFromParent();
  return IsWhole;
}

/// Null unless the name and the type of \p Helper are an intrinsic's.
static Function *declareIntrinsicFor(Function &Helper) {
  // An internal function's name is only an OpName, which has no meaning, so its
  // body is checked too. A linked name with the prefix is taken at its word.
  StringRef Name = Helper.getName();
  if (Helper.hasLocalLinkage()
          ? !Name.starts_with("llvm_bswap_") || !swapsBytes(Helper)
          : !Name.consume_front(IntrinsicHelperPrefix) ||
                !Name.starts_with("llvm_"))
    return nullptr;
  std::string Dotted = Name.split('.').first.str();
  std::replace(Dotted.begin(), Dotted.end(), '_', '.');
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Dotted);
  if (!is_contained({Intrinsic::memset, Intrinsic::bswap, Intrinsic::fshl,
                     Intrinsic::fshr, Intrinsic::umul_with_overflow},
                    ID))
    return nullptr;
  // The intrinsic returns a literal struct, and the helper a named one.
  FunctionType *Ty = Helper.getFunctionType();
  if (auto *Struct = dyn_cast<StructType>(Ty->getReturnType()))
    Ty =
        FunctionType::get(StructType::get(Ty->getContext(), Struct->elements()),
                          Ty->params(), /*isVarArg=*/false);
  SmallVector<Type *, 2> Overloads;
  if (!Intrinsic::isSignatureValid(ID, Ty, Overloads) ||
      (ID == Intrinsic::bswap && Overloads[0]->getScalarSizeInBits() % 16))
    return nullptr;
  return Intrinsic::getOrInsertDeclaration(Helper.getParent(), ID, Overloads);
}

static void callIntrinsicInstead(CallInst &Call, Function &Intrinsic) {
  assert(Call.arg_size() == Intrinsic.arg_size() &&
         "the helper has the intrinsic's parameters");
  // Whether a memset is volatile must be a constant.
  if (Intrinsic.getIntrinsicID() == Intrinsic::memset &&
      !isa<ConstantInt>(Call.getArgOperand(3)))
    return;
  IRBuilder<> IR(&Call);
  SmallVector<Value *, 4> Args(Call.args());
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
