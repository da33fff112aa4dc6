// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Signatures that have a type which SPIR-V lacks. Such a value is passed as
// its one part, or as a struct of its parts.

#include "Lowering/Splitter.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// A kernel takes by value only what is in a struct.
static Type *structFor(const DataLayout &Layout, Type *Ty) {
  return StructType::get(storageFor(Layout, Ty));
}

AttributeList withLegalPointees(LoweringContext &C, AttributeList Attrs) {
  LLVMContext &Ctx = C.M.getContext();
  const DataLayout &Layout = C.M.getDataLayout();
  for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet}) {
    if (!Attrs.hasAttrSomewhere(Kind))
      continue;
    for (unsigned Index : Attrs.indexes()) {
      Attribute Pointee = Attrs.getAttributeAtIndex(Index, Kind);
      if (!Pointee.isValid() ||
          C.Types.isStorable(Pointee.getValueAsType(), PrivateSpace))
        continue;
      Type *Ty = Pointee.getValueAsType();
      Attrs = Attrs.replaceAttributeTypeAtIndex(Ctx, Index, Kind,
                                                structFor(Layout, Ty));
      if (!Attrs.hasAttributeAtIndex(Index, Attribute::Alignment))
        Attrs = Attrs.addAttributeAtIndex(
            Ctx, Index,
            Attribute::getWithAlignment(Ctx, Layout.getABITypeAlign(Ty)));
    }
  }
  return Attrs;
}

/// \p Attrs, less those of the types in \p Signature that change.
static AttributeList keptAttributes(LoweringContext &C, AttributeList Attrs,
                                    FunctionType *Signature) {
  // The result and the parameters are numbered alike in both.
  for (auto [Index, Ty] : enumerate(Signature->subtypes()))
    if (!C.Types.isLegal(Ty))
      Attrs = Attrs.removeAttributesAtIndex(C.M.getContext(), Index);
  return withLegalPointees(C, Attrs);
}

Type *Splitter::packedType(Type *Ty) {
  SmallVector<Type *, 4> Members = partTypes(Ty);
  return Members.size() == 1 ? Members[0]
                             : StructType::get(Ty->getContext(), Members);
}

Value *Splitter::pack(Value *V) {
  Parts All = partsOf(V);
  if (All.size() == 1)
    return All[0];
  return compose(packedType(V->getType()),
                 [&](uint64_t I) { return Parts{All[I]}; })[0];
}

Parts Splitter::unpack(Value *Packed, Type *Ty) {
  if (Types.numParts(Ty) == 1)
    return {Packed};
  Parts All;
  for (unsigned I = 0; I < Types.numParts(Ty); ++I)
    All.push_back(IR.CreateExtractValue(Packed, I));
  return All;
}

/// The innermost type that makes \p Ty illegal.
static Type *flawIn(LoweringContext &C, Type *Ty) {
  auto IsIllegal = [&](Type *Each) { return !C.Types.isLegal(Each); };
  while (any_of(Ty->subtypes(), IsIllegal))
    Ty = *find_if(Ty->subtypes(), IsIllegal);
  return Ty;
}

/// A module with no kernel is there for its exports, and no caller would pass
/// one of them a vector lane by lane.
static void checkExport(LoweringContext &C, const Function &F) {
  Type *Ty = flawIn(C, F.getFunctionType());
  if (!Ty->isVectorTy() || Ty->isPtrOrPtrVectorTy() ||
      F.isDiscardableIfUnused())
    return;
  if (!C.HasKernels)
    C.HasKernels = any_of(C.M, [](const Function &Other) {
      return Other.getCallingConv() == CallingConv::SPIR_KERNEL;
    });
  if (*C.HasKernels)
    return;
  C.Diags.error(
      ErrorKind::RequiresExtension,
      "SPV_EXT_long_vector or SPV_INTEL_vector_compute\n"
      "Unsupported vector type with " +
          Twine(numMembers(Ty)) + " elements",
      "a library's exports keep their signatures; make the function internal, "
      "link it with its kernels, or allow --spirv-ext=+SPV_EXT_long_vector");
  C.Diags.locate("in the signature of '" + F.getName() + "'");
}

/// Says why \p Ty, which is not legal, cannot go to or from \p Callee.
static void refuseImport(LoweringContext &C, Type *Ty, StringRef Callee) {
  Ty = flawIn(C, Ty);
  StringRef Needed =
      Ty->isIntegerTy()          ? "SPV_INTEL_arbitrary_precision_integers"
      : Ty->isPtrOrPtrVectorTy() ? "SPV_INTEL_masked_gather_scatter"
                                 : "SPV_EXT_long_vector";
  std::string WayOut = ("'" + Callee +
                        "' is not defined here, so its signature cannot "
                        "change; link its definition in, or allow "
                        "--spirv-ext=+" +
                        Needed)
                           .str();
  if (Ty->isIntegerTy())
    C.Diags.error(ErrorKind::InvalidBitWidth,
                  "SPIR-V has no integer of " +
                      Twine(Ty->getIntegerBitWidth()) + " bits",
                  WayOut);
  else
    C.Diags.error(ErrorKind::RequiresExtension, Needed, WayOut);
}

Parts Splitter::call(CallInst &Call) {
  Value *Callee = Call.getCalledOperand();
  auto *F = dyn_cast<Function>(Callee);
  SmallVector<Value *, 8> Args;
  SmallVector<Type *, 8> Params;
  auto Check = [&](Type *Ty) {
    if (!Types.isLegal(Ty) && (F ? F->isDeclaration() : Call.isInlineAsm()))
      refuseImport(C, Ty, F ? F->getName() : "asm");
  };
  Check(Call.getType());
  for (Value *Arg : Call.args()) {
    Check(Arg->getType());
    Params.push_back(Args.emplace_back(pack(Arg))->getType());
  }
  FunctionType *Old = Call.getFunctionType();
  Params.truncate(Old->getNumParams());
  CallInst *New = IR.CreateCall(
      FunctionType::get(packedType(Call.getType()), Params, Old->isVarArg()),
      Callee, Args);
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(keptAttributes(C, Call.getAttributes(), Old));
  New->takeName(&Call);
  Kept.insert(New);
  return unpack(New, Call.getType());
}

Function &Splitter::splitSignature(Function &Old) {
  FunctionType *Signature = Old.getFunctionType();
  if (Types.isLegal(Signature))
    return Old;
  checkExport(C, Old);
  // The host gives a kernel the bytes of each value as they lie in memory.
  auto InMemory = [&](Type *Ty) {
    return Old.getCallingConv() == CallingConv::SPIR_KERNEL &&
           !Types.isLegal(Ty) &&
           !(Ty->isIntegerTy() && Types.numParts(Ty) == 1);
  };
  SmallVector<Type *, 8> Params;
  for (Type *Ty : Signature->params())
    Params.push_back(InMemory(Ty) ? IR.getPtrTy() : packedType(Ty));
  Function &New =
      moveToSignature(Old, FunctionType::get(packedType(Old.getReturnType()),
                                             Params, Old.isVarArg()));
  New.setAttributes(keptAttributes(C, Old.getAttributes(), Signature));

  IR.SetInsertPoint(New.front().begin());
  IR.SetCurrentDebugLocation({});
  for (auto [Was, Is] : zip(Old.args(), New.args())) {
    Type *Ty = Was.getType();

    if (Types.isLegal(Ty)) {
      Was.replaceAllUsesWith(&Is);
    } else if (InMemory(Ty)) {
      Type *Storage = structFor(Layout, Ty);
      Is.addAttr(Attribute::getWithByValType(Ty->getContext(), Storage));
      Split[&Was] =
          load({nullptr, &Is, Layout.getABITypeAlign(Storage)}, 0, Ty);
    } else if (New.getCallingConv() == CallingConv::SPIR_KERNEL) {
      Split[&Was] = LimbArithmetic(C, Ty->getIntegerBitWidth()).wrap({&Is});
    } else {
      Split[&Was] = unpack(&Is, Ty);
    }
  }
  return New;
}

} // namespace spirv
