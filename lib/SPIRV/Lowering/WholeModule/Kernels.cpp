// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Kernels: nothing may call one, and the host must be able to give each of its
// arguments.

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/WholeModule/Passes.h"

namespace spirv {

void wrapCalledKernels(LoweringContext &C) { splitCalledKernels(C.M); }

/// What a kernel takes in place of a parameter of type \p Ty. The host gives
/// the bytes of the value as they lie in memory: a number that fits one of
/// OpenCL's integers is that, and anything else is a struct, which goes by
/// pointer.
static Type *chooseParameterType(LoweringContext &C, Type *Ty) {
  if (C.Types.isAccessible(Ty, GlobalSpace))
    return Ty;
  if (C.Types.isMadeOfLimbs(Ty) && Ty->getScalarSizeInBits() <= 64)
    return C.IR.getIntNTy(std::max(bit_ceil(Ty->getScalarSizeInBits()), 8U));
  return C.IR.getPtrTy();
}

/// The host gives the bytes of a `byref` argument too. SPIR-V has them in
/// private memory, and in a struct. Gives what stands for \p Was.
static Value *takeByValue(LoweringContext &C, Argument &Was, Argument &Is) {
  Type *Ty = Was.getParamByRefType();
  AttrBuilder Attrs(Is.getContext());
  Attrs.addByValAttr(Ty->isStructTy() ? Ty : StructType::get(Ty));
  Attrs.addAlignmentAttr(Was.getParamAlign());
  Is.removeAttr(Attribute::ByRef);
  Is.addAttrs(Attrs);
  if (Was.getType() == Is.getType() || makePrivateInPlace(Was))
    return &Is;
  if (Was.getType()->getPointerAddressSpace() != GenericSpace)
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "the kernel '" + Is.getParent()->getName() +
                      "' passes on the address of a byref argument, which in "
                      "SPIR-V is in private memory",
                  "cast the pointer to address space 4 before passing it on");
  return C.IR.CreateAddrSpaceCast(&Is, Was.getType());
}

static void replaceParameters(LoweringContext &C, Function &Old,
                              ArrayRef<Type *> Params) {
  Function &New = moveToSignature(
      Old, FunctionType::get(Old.getReturnType(), Params, Old.isVarArg()));
  for (auto [Was, Is] : zip(Old.args(), New.args())) {
    // The instruction that was first may have gone with the last parameter.
    C.IR.SetInsertPoint(New.front().getFirstNonPHIOrDbgOrAlloca());
    C.IR.SetCurrentDebugLocation({});
    Type *Ty = Was.getType();
    Value *V = &Is;
    if (Is.getType() != Ty)
      New.setAttributes(New.getAttributes().removeParamAttributes(
          New.getContext(), Is.getArgNo()));
    if (Was.hasByRefAttr()) {
      V = takeByValue(C, Was, Is);
    } else if (Is.getType() != Ty && Is.getType()->isPointerTy()) {
      Is.addAttr(Attribute::getWithByValType(New.getContext(), Ty));
      V = C.IR.CreateAlignedLoad(Ty, &Is,
                                 C.Types.sourceLayout().getABITypeAlign(Ty));
    } else if (Is.getType() != Ty) {
      V = C.IR.CreateTruncOrBitCast(&Is, Ty);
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
    for (Argument &Arg : F.args())
      Params.push_back(Arg.hasByRefAttr()
                           ? C.IR.getPtrTy()
                           : chooseParameterType(C, Arg.getType()));
    if (F.getFunctionType()->params() != ArrayRef(Params) ||
        F.getAttributes().hasAttrSomewhere(Attribute::ByRef))
      replaceParameters(C, F, Params);
  }
}

} // namespace spirv
