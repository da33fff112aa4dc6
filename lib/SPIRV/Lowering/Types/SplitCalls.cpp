// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Splits the signatures that have a type which SPIR-V lacks. Such a value is
// *packed*: it is passed as its one part, or as a struct of its parts.
//
//   define i24 @f(i128 %x)   =>   define i32 @f({ i64, i64 } %x)
//
// An import's signature is another module's to decide, so most cannot change.

#include "Lowering/Types/Passes.h"
#include "Lowering/Types/Splitter.h"
#include "Module/DeviceFeatures.h"

namespace spirv {

AttributeList legalizePointeeTypes(LoweringContext &C, AttributeList Attrs,
                                   unsigned Space) {
  LLVMContext &Ctx = C.M.getContext();
  const DataLayout &Layout = C.Types.sourceLayout();
  for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet}) {
    if (!Attrs.hasAttrSomewhere(Kind))
      continue;
    for (unsigned Index : Attrs.indexes()) {
      Attribute Pointee = Attrs.getAttributeAtIndex(Index, Kind);
      if (!Pointee.isValid() ||
          C.Types.isStorable(Pointee.getValueAsType(), Space))
        continue;
      Type *Ty = Pointee.getValueAsType();
      // A kernel takes by value only what is in a struct.
      Attrs = Attrs.replaceAttributeTypeAtIndex(
          Ctx, Index, Kind, StructType::get(C.Types.getStorageType(Ty)));
      if (!Attrs.hasAttributeAtIndex(Index, Attribute::Alignment))
        Attrs = Attrs.addAttributeAtIndex(
            Ctx, Index,
            Attribute::getWithAlignment(Ctx, Layout.getABITypeAlign(Ty)));
    }
  }
  return Attrs;
}

/// \p Attrs, without those of the parameters and the result whose types change.
static AttributeList filterAttributes(LoweringContext &C, AttributeList Attrs,
                                      FunctionType *Signature) {
  // AttributeList and subtypes() both have the result first, and then the
  // parameters.
  for (auto [Index, Ty] : enumerate(Signature->subtypes()))
    if (!C.Types.isLegal(Ty))
      Attrs = Attrs.removeAttributesAtIndex(C.M.getContext(), Index);
  return legalizePointeeTypes(C, Attrs);
}

Type *Splitter::getPackedType(Type *Ty) {
  SmallVector<Type *, 4> Members = getPartTypes(Ty);
  return Members.size() == 1 ? Members[0]
                             : StructType::get(Ty->getContext(), Members);
}

Value *Splitter::pack(Value *V) {
  Parts All = getParts(V);
  if (All.size() == 1)
    return All[0];
  return compose(getPackedType(V->getType()),
                 [&](uint64_t I) { return Parts{All[I]}; })[0];
}

Parts Splitter::unpack(Value *Packed, Type *Ty) {
  assert(Packed->getType() == getPackedType(Ty) && "it is not packed");
  if (Types.countParts(Ty) == 1)
    return {Packed};
  Parts All;
  for (unsigned I = 0; I < Types.countParts(Ty); ++I)
    All.push_back(IR.CreateExtractValue(Packed, I));
  return All;
}

/// The innermost type that makes \p Ty illegal.
static Type *findIllegalPart(LoweringContext &C, Type *Ty) {
  assert(!C.Types.isLegal(Ty) && "a legal type has no illegal part");
  auto IsIllegal = [&](Type *Member) { return !C.Types.isLegal(Member); };
  while (any_of(Ty->subtypes(), IsIllegal))
    Ty = *find_if(Ty->subtypes(), IsIllegal);
  return Ty;
}

void refuseArithmetic(LoweringContext &C, StringRef Operation, Type *Ty) {
  C.Diags.error(ErrorKind::InvalidModule,
                "SPIR-V has no type like " + printed(*Ty) +
                    ", so such a value can be moved but not given to '" +
                    Operation + "'",
                "compute with double; clang's -mlong-double-64 makes long "
                "double that");
}

/// Whether the only illegal types in \p Ty are floats, such as bfloat. Those
/// may be passed to an import, as their bits, since the module that defines it
/// does the same.
static bool lacksOnlyFloats(LoweringContext &C, Type *Ty) {
  if (Ty->isVectorTy() &&
      !C.Types.isLegal(Ty->getWithNewType(C.IR.getInt8Ty())))
    return false;
  return C.Types.isLegal(Ty) || Ty->isFloatingPointTy() ||
         (!Ty->isIntegerTy() && !Ty->isPtrOrPtrVectorTy() &&
          all_of(SmallPtrSet<Type *, 4>(Ty->subtype_begin(), Ty->subtype_end()),
                 [&](Type *Part) { return lacksOnlyFloats(C, Part); }));
}

/// Whether \p Name is an intrinsic or a builtin, whose operand types SPIR-V
/// fixes.
static bool isInstruction(StringRef Name) {
  return Name.starts_with("llvm.") || Name.contains("__spirv_") ||
         Name.contains("__builtin_spirv_");
}

/// Says why \p Ty, which is not legal, cannot go to or from \p Callee.
static void refuseImport(LoweringContext &C, Type *Ty, StringRef Callee) {
  Ty = findIllegalPart(C, Ty);
  if (isLongFloat(Ty))
    return refuseArithmetic(C, Callee, Ty);
  if (Ty->isHalfTy())
    return refuseFeature(C.Diags, *C.Features.device(),
                         "a half that '" + Callee + "' takes or gives",
                         "cl_khr_fp16", "use a float there");
  Extension Needed = C.Types.findExtensionFor(Ty);
  std::string Why =
      ("'" + Callee + "' takes or gives a value of type " + printed(*Ty) +
       ", and is not defined here, so its signature cannot change")
          .str();
  std::string WayOut =
      (Twine(isInstruction(Callee) ? "" : "link its definition in, or ") +
       "allow --spirv-ext=+" + nameOf(Needed))
          .str();
  if (Ty->isIntegerTy())
    C.Diags.error(ErrorKind::InvalidBitWidth, Needed, Why, WayOut);
  else
    C.Diags.requireExtensions(Needed, Why, WayOut);
}

Parts Splitter::splitCall(CallInst &Call) {
  Value *Callee = Call.getCalledOperand();
  auto *F = dyn_cast<Function>(Callee);
  SmallVector<Value *, 8> Args;
  SmallVector<Type *, 8> Params;
  auto Check = [&](Type *Ty) {
    if (Types.isLegal(Ty) || (F ? !F->isDeclaration() : !Call.isInlineAsm()))
      return;
    if (!F || F->isVarArg() || isInstruction(F->getName()) ||
        !lacksOnlyFloats(C, Ty))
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
      FunctionType::get(getPackedType(Call.getType()), Params, Old->isVarArg()),
      Callee, Args);
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(filterAttributes(C, Call.getAttributes(), Old));
  New->takeName(&Call);
  Kept.insert(New);
  return unpack(New, Call.getType());
}

Function &Splitter::splitSignature(Function &Old) {
  FunctionType *Signature = Old.getFunctionType();
  if (Types.isLegal(Signature))
    return Old;
  SmallVector<Type *, 8> Params;
  for (Type *Ty : Signature->params())
    Params.push_back(getPackedType(Ty));
  Old.setAttributes(filterAttributes(C, Old.getAttributes(), Signature));
  bool HasBody = !Old.isDeclaration();
  if (HasBody) {
    IR.SetInsertPoint(Old.front().begin());
    IR.SetCurrentDebugLocation({});
  }
  auto Unpack = [&](Argument &OldArg, Argument &NewArg) -> Value * {
    Type *Ty = OldArg.getType();
    if (Types.isLegal(Ty) || !HasBody)
      return &NewArg;
    // The body needs a value of the old type, until its users have been split.
    Value *StandIn =
        StandIns.emplace_back(std::make_unique<Argument>(Ty)).get();
    Split[StandIn] = unpack(&NewArg, Ty);
    return StandIn;
  };
  return changeSignature(Old,
                         FunctionType::get(getPackedType(Old.getReturnType()),
                                           Params, Old.isVarArg()),
                         Unpack);
}

void Splitter::splitDeclaration(Function &F) {
  assert(F.isDeclaration() && "run() splits a definition");
  if (!isInstruction(F.getName()) && !F.isVarArg() &&
      all_of(F.getFunctionType()->subtypes(), [&](Type *Ty) {
        return canSplit(C, Ty) && lacksOnlyFloats(C, Ty);
      }))
    splitSignature(F);
}

} // namespace spirv
