// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Kernels: nothing may call one, and the host must be able to give each of its
// arguments.

#include "Lowering/WholeModule/Passes.h"

namespace spirv {

void wrapCalledKernels(LoweringContext &C) { splitCalledKernels(C.M); }

/// What a kernel takes in place of a parameter of type \p Ty. The host gives
/// the bytes of the value as they lie in memory: an integer that fits one of
/// OpenCL's is that, and anything else is a struct, which goes by pointer.
static Type *chooseParameterType(LoweringContext &C, Type *Ty) {
  if (C.Types.isAccessible(Ty, GlobalSpace))
    return Ty;
  if (Ty->isIntegerTy() && C.Types.countParts(Ty) == 1)
    return C.IR.getIntNTy(std::max(bit_ceil(Ty->getIntegerBitWidth()), 8U));
  return C.IR.getPtrTy();
}

static void replaceParameters(LoweringContext &C, Function &Old,
                              ArrayRef<Type *> Params) {
  Function &New = moveToSignature(
      Old, FunctionType::get(Old.getReturnType(), Params, Old.isVarArg()));
  C.IR.SetInsertPoint(New.front().getFirstNonPHIOrDbgOrAlloca());
  C.IR.SetCurrentDebugLocation({});
  for (auto [Was, Is] : zip(Old.args(), New.args())) {
    Type *Ty = Was.getType();
    Value *V = &Is;
    if (Is.getType() != Ty)
      New.setAttributes(New.getAttributes().removeParamAttributes(
          New.getContext(), Is.getArgNo()));
    if (Is.getType() != Ty && Is.getType()->isPointerTy()) {
      Is.addAttr(Attribute::getWithByValType(New.getContext(), Ty));
      V = C.IR.CreateAlignedLoad(Ty, &Is,
                                 C.Types.sourceLayout().getABITypeAlign(Ty));
    } else if (Is.getType() != Ty) {
      V = C.IR.CreateTrunc(&Is, Ty);
    }
    Was.replaceAllUsesWith(V);
  }
  Old.eraseFromParent();
}

void legalizeKernelParameters(LoweringContext &C) {
  for (Function &F : make_early_inc_range(C.M)) {
    if (F.getCallingConv() != CallingConv::SPIR_KERNEL || F.isDeclaration())
      continue;
    SmallVector<Type *, 16> Params;
    for (Type *Ty : F.getFunctionType()->params())
      Params.push_back(chooseParameterType(C, Ty));
    if (F.getFunctionType()->params() != ArrayRef(Params))
      replaceParameters(C, F, Params);
  }
}

} // namespace spirv
