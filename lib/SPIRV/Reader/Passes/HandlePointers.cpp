// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// OpenCL C's images, samplers, events, queues and pipes, as plain pointers.

#include "IR/Functions.h"
#include "IR/LLVMVersion.h"
#include "Mapping/Types.h"
#include "Reader/Passes/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace spirv {
namespace {

std::optional<unsigned> spaceOfHandle(Op Code) {
  if (Code == Op::TypeImage || Code == Op::TypeSampledImage)
    return GlobalSpace;
  if (const OpaqueType *Row = findOpaqueType(Code))
    return Row->Space;
  return std::nullopt;
}

/// Changes each type that is or holds a handle, wherever it appears.
class Retyper final : ValueMapTypeRemapper {
public:
  void run(Module &M) {
    for (Function &F : make_early_inc_range(M))
      retypeSignature(F);
    for (GlobalVariable &G : M.globals()) {
      if (!changes(G.getValueType()))
        continue;
      bool Defined = G.hasInitializer();
      Constant *Old =
          Defined ? G.getInitializer() : PoisonValue::get(G.getValueType());
      replaceInitializer(G, Mapper.mapConstant(*Old));
      if (!Defined)
        G.setInitializer(nullptr);
    }
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (changes(I))
          Mapper.remapInstruction(I);
  }

private:
  /// The reader has limited how deeply types nest.
  Type *remapType(Type *Ty) override {
    if (!isa<TargetExtType, StructType, ArrayType, FunctionType>(Ty))
      return Ty;
    if (Type *Known = Types.lookup(Ty))
      return Known;
    Type *New = newType(Ty);
    return Types[Ty] = New;
  }

  Type *newType(Type *Ty) {
    if (Ty->isTargetExtTy()) {
      std::optional<unsigned> Space = spaceOfHandle(opaqueOpcode(Ty));
      return Space ? PointerType::get(Ty->getContext(), *Space) : Ty;
    }
    SmallVector<Type *> Parts;
    for (Type *Part : Ty->subtypes())
      Parts.push_back(remapType(Part));
    if (Ty->subtypes() == ArrayRef(Parts))
      return Ty;
    if (Ty->isArrayTy())
      return ArrayType::get(Parts[0], Ty->getArrayNumElements());
    if (Ty->isFunctionTy())
      return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                               Ty->isFunctionVarArg());
    auto *Struct = cast<StructType>(Ty);
    if (Struct->isLiteral())
      return StructType::get(Ty->getContext(), Parts, Struct->isPacked());
    std::string Name = Struct->getName().str();
    Struct->setName("");
    return StructType::create(Parts, Name, Struct->isPacked());
  }

  bool changes(Type *Ty) { return remapType(Ty) != Ty; }

  bool changes(const Instruction &I) {
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      return changes(Slot->getAllocatedType());
    if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
      return changes(GEP->getSourceElementType());
    if (const auto *Call = dyn_cast<CallInst>(&I);
        Call && (changes(Call->getFunctionType()) ||
                 retype(Call->getAttributes(), I.getContext()) !=
                     Call->getAttributes()))
      return true;
    return changes(I.getType()) || any_of(I.operand_values(), [&](auto *V) {
             return changes(V->getType());
           });
  }

  AttributeList retype(AttributeList Attrs, LLVMContext &Ctx) {
    for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet}) {
      if (!Attrs.hasAttrSomewhere(Kind))
        continue;
      for (unsigned Index : Attrs.indexes())
        if (Attribute A = Attrs.getAttributeAtIndex(Index, Kind); A.isValid())
          Attrs = Attrs.replaceAttributeTypeAtIndex(
              Ctx, Index, Kind, remapType(A.getValueAsType()));
    }
    return Attrs;
  }

  void retypeSignature(Function &Old) {
    Old.setAttributes(retype(Old.getAttributes(), Old.getContext()));
    if (!changes(Old.getFunctionType()))
      return;
    Function &New = moveToSignature(
        Old, cast<FunctionType>(remapType(Old.getFunctionType())));
    for (auto [From, To] : zip(Old.args(), New.args())) {
      // A value can only be replaced by one of its own type.
      From.mutateType(To.getType());
      From.replaceAllUsesWith(&To);
    }
    Old.eraseFromParent();
  }

  DenseMap<Type *, Type *> Types;
  ValueToValueMapTy Values;
  ValueMapper Mapper{Values, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals,
                     this};
};

} // namespace

bool isHandleType(Op Code) { return spaceOfHandle(Code).has_value(); }

void makeHandlesPointers(Module &M) { Retyper().run(M); }

} // namespace spirv
