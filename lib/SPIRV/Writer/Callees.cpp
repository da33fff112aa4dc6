// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decodes functions' names and parameters.

#include "Writer/Callees.h"
#include "Mapping/Types.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv::writer {

static bool isPointer(const Argument &A) { return A.getType()->isPointerTy(); }

/// Whether \p Ty is, or leads to, a number or a vector that needs an extension
/// which is not allowed.
static bool isMissing(const Gate &Features, Type *Ty) {
  while (const auto *Pointer = dyn_cast<TypedPointerType>(Ty))
    Ty = Pointer->getElementType();
  if (Ty->isVectorTy() && !isStandardLength(vectorLength(Ty)) &&
      !Features.namesOddVectors())
    return true;
  return Ty->getScalarType()->isBFloatTy() &&
         !Features.allows(Extension::SPV_KHR_bfloat16);
}

/// What a mangled name says that \p A points to. A void pointer takes whatever
/// it is given, and a name with the wrong address space is not to be trusted.
static Type *mangledPointee(const Gate &Features, ParamType Param,
                            const Argument &A) {
  if (Param.Ty && opaqueOpcode(Param.Ty) == Op::TypePipeStorage)
    return Param.Ty;
  const auto *Pointer = dyn_cast_or_null<TypedPointerType>(Param.Ty);
  if (!Pointer || Param.pointsToVoid() ||
      Pointer->getAddressSpace() != A.getType()->getPointerAddressSpace())
    return nullptr;
  // A device without halves has pointers to one, but not to a vector. The size
  // must stay, since a copy counts in pointees.
  if (Type *To = Param.pointee(); To && To->isVectorTy() &&
                                  To->getScalarType()->isHalfTy() &&
                                  !Features.allows(Capability::Float16))
    return VectorType::getInteger(cast<VectorType>(To));
  // A name is no reason to need an extension.
  return isMissing(Features, Param.pointee()) ? nullptr : Param.pointee();
}

void Callee::findStatedPointees(const Gate &Features, const Function &F) {
  // LLVM makes a declaration's arguments only when they are asked for.
  if (none_of(F.getFunctionType()->params(), IsaPred<PointerType>))
    return;
  Pointees.resize(F.arg_size());
  OnlyNamed.resize(F.arg_size());
  StringRef Symbol = F.getName();
  SmallVector<ParamType, 8> Params = demangleParams(F.getContext(), Symbol);
  // The name does not mention the pointer that a struct is returned through.
  size_t Unnamed = F.hasStructRetAttr();
  for (const Argument &A : make_filter_range(F.args(), isPointer)) {
    size_t I = A.getArgNo();
    if (Type *InMemory = A.getPointeeInMemoryValueType()) {
      Pointees[I] = InMemory;
    } else if (I - Unnamed < Params.size()) {
      Pointees[I] = mangledPointee(Features, Params[I - Unnamed], A);
      OnlyNamed[I] = Params[I - Unnamed].Flags & param::UserDefined;
    }
  }
  // Device-side enqueue passes a block's literal as bytes.
  if (isNamedAsBlock(Symbol) && Unnamed < F.arg_size() &&
      isPointer(*F.getArg(Unnamed)))
    Pointees[Unnamed] = Type::getInt8Ty(F.getContext());
}

/// The sign is in the name's suffix, or in the mangled type of a template's
/// result or of the texel that is written.
static bool namesUnsignedTexel(const Function &F, Opcode Code) {
  if (Code == Op::ImageWrite) {
    if (F.arg_size() < 3 ||
        !F.getFunctionType()->getParamType(2)->isIntOrIntVectorTy())
      return false;
    SmallVector<ParamType, 8> Params =
        demangleParams(F.getContext(), F.getName());
    return Params.size() > 2 && Params[2].isUnsigned();
  }
  return (Code == Op::ImageRead || Code == Op::ImageSampleExplicitLod) &&
         F.getReturnType()->isIntOrIntVectorTy() &&
         (baseName(F.getName()).contains("_Ru") ||
          demangleResult(F.getContext(), F.getName()).isUnsigned());
}

Callee::Callee(const Function &F, const Gate &Features, const Families &Hooks) {
  if (F.isIntrinsic())
    return;
  findStatedPointees(Features, F);
  if (!F.isDeclaration() || F.hasFnAttribute(Attribute::NoBuiltin))
    return;
  StringRef Symbol = F.getName();
  MakesSampler = Symbol == SamplerInitializer;
  Builtin = decodeFriendlyName(Symbol);
  if (Builtin) {
    Checker = TypeChecker(Builtin->Code);
    UnsignedTexel = namesUnsignedTexel(F, Builtin->Code);
    return;
  }
  for (FamilyWriter *Family : Hooks.at(Moment::Callee))
    if (!Claimant && Family->claimsCallee(F))
      Claimant = Family;
}

Type *Callee::pointeeAt(const CallInst &Call, unsigned Index) const {
  if (Builtin && !Call.hasStructRetAttr() &&
      Index < Call.getFunctionType()->getNumParams())
    if (Type *Required =
            requiredPointee(Builtin->Code, Call.getType(),
                            Call.getFunctionType()->params(), Index))
      return Required;
  return Index < Pointees.size() ? Pointees[Index] : nullptr;
}

std::string Callee::findFault(const BuiltinCall &Builtin) {
  if (Checker.acceptsAll())
    return {};
  const CallInst &Call = Builtin.Call;
  bool SameInEveryCall =
      !Builtin.ReturnsInMemory && !Call.getFunctionType()->isVarArg();
  return Checker.findFaultInCall(Builtin.Result, Builtin.Args,
                                 *Call.getModule(), SameInEveryCall);
}

Callees::Callees(const Module &M, const Gate &Features, const Families &Hooks)
    : Known(M.size()) {
  for (const Function &F : M)
    Known.insert(&F, Callee(F, Features, Hooks));
}

} // namespace spirv::writer
