// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Joins the chain of calls that clang makes of HIP's printf. The first string
// is the format, and each other argument is a string or 64 bits.
//
//   %0 = call i64 @__ockl_printf_begin(i64 0)
//   %1 = call i64 @__ockl_printf_append_string_n(i64 %0, ptr @format, ...)
//   %2 = call i64 @__ockl_printf_append_args(i64 %1, i32 1, i64 %n, ...)
//     =>   call i32 @__spirv_ocl_printf(ptr @format, i64 %n)

#include "Lowering/Sources/C/Format.h"
#include "Lowering/Sources/Rocm/Rocm.h"

namespace spirv::sources {

/// Adds what \p Call appends to \p Args. False if it is no call that does.
static bool readAppendedArguments(CallInst &Call,
                                  SmallVectorImpl<Value *> &Args) {
  const Function *F = Call.getCalledFunction();
  if (F && F->getName() == "__ockl_printf_append_string_n" &&
      hasType(F->getFunctionType(), "l(lpli)")) {
    Args.push_back(Call.getArgOperand(1));
    return true;
  }
  if (!F || F->getName() != "__ockl_printf_append_args" ||
      !hasType(F->getFunctionType(), "l(lillllllli)"))
    return false;
  constexpr uint64_t MaxArguments = 7;
  uint64_t Number = constantOf(Call.getArgOperand(1)).value_or(UINT64_MAX);
  if (Number <= MaxArguments)
    Args.append(Call.arg_begin() + 2, Call.arg_begin() + 2 + Number);
  return Number <= MaxArguments;
}

Value *joinPrintfCalls(SourceCall &S) {
  SmallVector<CallInst *> Chain;
  SmallVector<Value *> Args;
  // The last argument of each call says whether it ends the chain.
  for (CallInst *Link = &S.Call;
       Chain.empty() ||
       constantOf(Link->getArgOperand(Link->arg_size() - 1)) == 0;) {
    Link = Link->hasOneUse() ? dyn_cast<CallInst>(Link->user_back()) : nullptr;
    if (!Link || !readAppendedArguments(*Link, Args))
      return nullptr;
    Chain.push_back(Link);
  }
  if (Args.empty() || !Args.front()->getType()->isPointerTy())
    return nullptr;
  S.IR.SetInsertPoint(Chain.back());
  size_t Next = 1;
  Value *Result = emitPrintf(S, Args.front(), [&](Type *Ty) -> Value * {
    Value *Arg = Next < Args.size() ? Args[Next++] : nullptr;
    if (!Arg || Arg->getType()->isPointerTy())
      return Arg;
    return Ty->isPointerTy()
               ? S.IR.CreateIntToPtr(Arg, S.IR.getPtrTy(GlobalSpace))
               : S.IR.CreateTruncOrBitCast(Arg, Ty);
  });
  if (!Result)
    return nullptr;
  replaceInstruction(*Chain.pop_back_val(), S.IR.CreateSExt(Result, S.Ty));
  for (CallInst *Link : reverse(Chain))
    Link->eraseFromParent();
  return getZero(S.Ty);
}

} // namespace spirv::sources
