// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes kernels fit to be entry points: nothing may call one, and the host must
// be able to give each of its arguments.
//
//   define spir_kernel void @k(i1 %flag, <5 x i32> %v,
//                              ptr addrspace(4) %p)
//     =>
//   define spir_kernel void @k(i8 %flag, ptr byval(<5 x i32>) %v,
//                              ptr addrspace(1) %p)

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/WholeModule/Passes.h"

namespace spirv {

void wrapCalledKernels(LoweringContext &C) { splitCalledKernels(C.M); }

/// What a kernel takes in place of \p Arg. The host gives the bytes of the
/// value as they lie in memory: a number that fits one of OpenCL's integers is
/// that, and anything else is a struct, which goes by pointer.
static Type *chooseParameterType(LoweringContext &C, const Argument &Arg) {
  Type *Ty = Arg.getType();
  if (Arg.hasByRefAttr())
    return C.IR.getPtrTy();
  // No environment has a generic argument. The host gives a buffer, or a copy.
  if (Ty == C.IR.getPtrTy(GenericSpace))
    return C.IR.getPtrTy(Arg.hasByValAttr() ? PrivateSpace : GlobalSpace);
  if (C.Types.isAccessible(Ty, GlobalSpace) && !Ty->isArrayTy())
    return Ty;
  if (C.Types.isMadeOfLimbs(Ty) && Ty->getScalarSizeInBits() <= 64)
    return C.IR.getIntNTy(std::max(bit_ceil(Ty->getScalarSizeInBits()), 8U));
  return C.IR.getPtrTy();
}

/// The host gives the bytes of a `byref` argument too. SPIR-V has them in
/// private memory, and in a struct. Gives what stands for \p Old.
static Value *takeByValue(LoweringContext &C, Argument &Old, Argument &New) {
  assert(Old.hasByRefAttr() &&
         New.getType()->getPointerAddressSpace() == PrivateSpace &&
         "the bytes move to private memory");
  Type *Ty = Old.getParamByRefType();
  AttrBuilder Attrs(New.getContext());
  Attrs.addByValAttr(Ty->isStructTy() ? Ty : StructType::get(Ty));
  Attrs.addAlignmentAttr(Old.getParamAlign());
  New.removeAttr(Attribute::ByRef);
  New.addAttrs(Attrs);
  if (Old.getType() == New.getType() || makePrivateInPlace(Old))
    return &New;
  if (Old.getType()->getPointerAddressSpace() != GenericSpace)
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "the kernel '" + New.getParent()->getName() +
                      "' passes on the address of a byref argument, which in "
                      "SPIR-V is in private memory",
                  "cast the pointer to address space 4 before passing it on");
  return C.IR.CreateAddrSpaceCast(&New, Old.getType());
}

/// Gives the value that the kernel's body is to use in place of \p Old.
static Value *adaptParameter(LoweringContext &C, Argument &Old, Argument &New) {
  Function &Kernel = *New.getParent();
  moveToEntry(C.IR, Kernel);
  Type *Ty = Old.getType();
  if (Ty->isPointerTy() && !Old.hasByRefAttr())
    return C.IR.CreateAddrSpaceCast(&New, Ty);
  if (New.getType() != Ty)
    Kernel.setAttributes(Kernel.getAttributes().removeParamAttributes(
        Kernel.getContext(), New.getArgNo()));
  if (Old.hasByRefAttr())
    return takeByValue(C, Old, New);
  if (New.getType() == Ty || !New.getType()->isPointerTy())
    return C.IR.CreateTruncOrBitCast(&New, Ty);
  New.addAttr(Attribute::getWithByValType(Kernel.getContext(), Ty));
  return C.IR.CreateAlignedLoad(Ty, &New,
                                C.Types.sourceLayout().getABITypeAlign(Ty));
}

/// OpenCL has no array as an argument, but has a struct of the same bytes.
static void wrapArray(Argument &Arg) {
  if (Arg.hasByValAttr() && Arg.getParamByValType()->isArrayTy())
    Arg.addAttr(Attribute::getWithByValType(
        Arg.getContext(), StructType::get(Arg.getParamByValType())));
}

void legalizeKernelParameters(LoweringContext &C) {
  for (Function &F : make_early_inc_range(C.M)) {
    if (!isEntryPoint(F))
      continue;
    SmallVector<Type *, 16> Params;
    for (Argument &Arg : F.args())
      Params.push_back(chooseParameterType(C, Arg));
    Function *Kernel = &F;
    if (F.getFunctionType()->params() != ArrayRef(Params) ||
        F.getAttributes().hasAttrSomewhere(Attribute::ByRef))
      Kernel = &changeSignature(
          F, FunctionType::get(F.getReturnType(), Params, F.isVarArg()),
          [&](Argument &Old, Argument &New) {
            return adaptParameter(C, Old, New);
          });
    for_each(Kernel->args(), wrapArray);
  }
}

} // namespace spirv
