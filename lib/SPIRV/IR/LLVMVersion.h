// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Everything that differs between the supported versions of LLVM. The rest of
// the code is written for the newest.

#ifndef LLVM_SPIRV_IR_LLVMVERSION_H
#define LLVM_SPIRV_IR_LLVMVERSION_H

#include "Support/Basics.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

// An intrinsic that this LLVM lacks has a number that no call has, so that it
// can be named in a table or a switch.
namespace llvm::Intrinsic {

enum AbsentIntrinsics : ID {
  first_absent = num_intrinsics,
#if LLVM_VERSION_MAJOR < 20
  atan2,
  experimental_memset_pattern,
  experimental_vector_extract_last_active,
  experimental_vector_match,
  fake_use,
  maximumnum,
  minimumnum,
  sincos,
#endif
#if LLVM_VERSION_MAJOR < 21
  experimental_vector_histogram_uadd_sat,
  experimental_vector_histogram_umax,
  experimental_vector_histogram_umin,
  modf,
  sincospi,
  vector_deinterleave3,
  vector_deinterleave4,
  vector_deinterleave5,
  vector_deinterleave6,
  vector_deinterleave7,
  vector_deinterleave8,
  vector_interleave3,
  vector_interleave4,
  vector_interleave5,
  vector_interleave6,
  vector_interleave7,
  vector_interleave8,
#endif
#if LLVM_VERSION_MAJOR < 22
  alloc_token_id,
  allow_sanitize_address,
  allow_sanitize_hwaddress,
  allow_sanitize_memory,
  allow_sanitize_thread,
  clmul,
  loop_dependence_raw_mask,
  loop_dependence_war_mask,
  reloc_none,
  stackaddress,
  vector_partial_reduce_fadd,
  vector_splice_right,
  vp_load_ff,
#endif
#if LLVM_VERSION_MAJOR < 23
  cond_loop,
  convert_from_arbitrary_fp,
  convert_to_arbitrary_fp,
  looptrap,
  masked_sdiv,
  masked_srem,
  masked_udiv,
  masked_urem,
  pdep,
  pext,
  structured_alloca,
  structured_gep,
#else
  convert_from_fp16,
  convert_to_fp16,
#endif
};

#if LLVM_VERSION_MAJOR < 20
constexpr ID stepvector = experimental_stepvector;

static inline ID lookupIntrinsicID(StringRef Name) {
  return Function::lookupIntrinsicID(Name);
}
static inline Function *getOrInsertDeclaration(Module *M, ID Which,
                                               ArrayRef<Type *> Types = {}) {
  return getDeclaration(M, Which, Types);
}
#endif
#if LLVM_VERSION_MAJOR < 22
constexpr ID vector_partial_reduce_add = experimental_vector_partial_reduce_add;
/// Its index may be negative, and then counts from the end.
constexpr ID vector_splice_left = vector_splice;
#endif
#if LLVM_VERSION_MAJOR < 23
static inline bool isSignatureValid(ID Which, FunctionType *Ty,
                                    SmallVectorImpl<Type *> &Overloads) {
  return getIntrinsicSignature(Which, Ty, Overloads);
}
#endif

} // namespace llvm::Intrinsic

namespace spirv {

/// Whether the OpenCL drivers that are built on this LLVM take images and the
/// like as pointers. PoCL crashes on their target types.
constexpr bool DriversExpectHandlePointers = LLVM_VERSION_MAJOR < 22;

constexpr bool HasByteTypes = LLVM_VERSION_MAJOR >= 23;

/// Whether debug information lists a function's static variables among that
/// function's retained nodes, and not among its unit's globals.
constexpr bool FunctionsRetainStatics = LLVM_VERSION_MAJOR >= 23;

/// Which operand of a DICompositeType is its identifier.
constexpr unsigned CompositeIdentifierOperand = LLVM_VERSION_MAJOR < 21 ? 7 : 9;

inline bool llvmHas(Intrinsic::ID ID) { return ID < Intrinsic::first_absent; }

inline Triple tripleOf(const Module &M) { return Triple(M.getTargetTriple()); }

inline Function *declareIntrinsic(Module &M, Intrinsic::ID ID, Type *Overload) {
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::getOrInsertDeclaration(&M, ID, Overload);
#else
  return Intrinsic::getDeclaration(&M, ID, Overload);
#endif
}

/// Calls \p Marker, which is llvm.lifetime.start or llvm.lifetime.end, on the
/// whole of \p Object. Before LLVM 22 they also take a size.
inline CallInst *markLifetime(IRBuilderBase &IR, Function *Marker,
                              Value *Object) {
  if (Marker->arg_size() == 1)
    return IR.CreateCall(Marker, Object);
  return IR.CreateCall(Marker, {IR.getInt64(UINT64_MAX), Object});
}

/// The object of llvm.lifetime.start or llvm.lifetime.end.
inline Value *lifetimeObject(const CallInst &Call) {
  return Call.getArgOperand(Call.arg_size() - 1)->stripPointerCasts();
}

#if LLVM_VERSION_MAJOR >= 20

/// What GEPOperator::collectOffset() fills.
using VariableOffsets = SmallMapVector<Value *, APInt, 4>;

/// Gives \p G the type of \p New as well.
inline void replaceInitializer(GlobalVariable &G, Constant *New) {
  G.replaceInitializer(New);
}

using AttributeFuncs::typeIncompatible;

#else

using VariableOffsets = MapVector<Value *, APInt>;

inline void replaceInitializer(GlobalVariable &G, Constant *New) {
  struct Protected : GlobalValue {
    static auto valueType() { return &Protected::ValueType; }
  };
  G.*Protected::valueType() = New->getType();
  G.setInitializer(New);
}

inline AttributeMask typeIncompatible(Type *Ty, AttributeSet) {
  return AttributeFuncs::typeIncompatible(Ty);
}

inline Type *getLoadStoreType(const Value *I) {
  return llvm::getLoadStoreType(const_cast<Value *>(I));
}
inline unsigned getLoadStoreAddressSpace(const Value *I) {
  return llvm::getLoadStoreAddressSpace(const_cast<Value *>(I));
}

#endif

#if LLVM_VERSION_MAJOR >= 21

inline void setTriple(Module &M, StringRef Name) {
  M.setTargetTriple(Triple(Name));
}

inline bool isNoCapture(AttributeSet Attrs) {
  return capturesNothing(Attrs.getCaptureInfo());
}
inline void addNoCapture(AttrBuilder &Attrs) {
  Attrs.addCapturesAttr(CaptureInfo::none());
}

/// Turns calls of llvm.dbg.* into records.
inline void useDebugRecords(Module &) {}

/// What DICompositeType::get() takes after the run-time language.
constexpr std::tuple<std::nullopt_t> NoEnumKind{std::nullopt};

#else

inline void setTriple(Module &M, StringRef Name) { M.setTargetTriple(Name); }

inline bool isNoCapture(AttributeSet Attrs) {
  return Attrs.hasAttribute(Attribute::NoCapture);
}
inline void addNoCapture(AttrBuilder &Attrs) {
  Attrs.addAttribute(Attribute::NoCapture);
}

inline void useDebugRecords(Module &M) { M.setIsNewDbgInfoFormat(true); }

constexpr std::tuple<> NoEnumKind;

#endif

/// Since LLVM 23, getTerminator() takes it for granted that there is one.
inline bool hasTerminator(const BasicBlock &Block) {
  return !Block.empty() && Block.back().isTerminator();
}

/// Before LLVM 23, these strings say what a function does with denormals: for
/// all types, and then for `float`.
constexpr StringLiteral DenormalAttribute = "denormal-fp-math",
                        FloatDenormalAttribute = "denormal-fp-math-f32";
/// Before LLVM 23 its value is "true" or "false". Since then it has no value,
/// and a function has it only if it holds.
constexpr StringLiteral UniformGroupsAttribute = "uniform-work-group-size";

#if LLVM_VERSION_MAJOR >= 23

constexpr Triple::ArchType AMDGPUArch = Triple::amdgpu;

/// Whether \p Ty is a byte type such as `b32`, and not a vector of them.
inline bool isByte(const Type *Ty) { return Ty->isByteTy(); }
/// The bits of \p V, if it is one byte value or a splat of one.
inline const APInt *findByteValue(const Constant *V) {
  const auto *Byte = dyn_cast<ConstantByte>(V);
  return Byte ? &Byte->getValue() : nullptr;
}

inline bool isElementwise(const AtomicRMWInst &I) { return I.isElementwise(); }

/// Adds the attribute `"Name"="Value"` to \p F, or what has replaced it.
inline void addStringAttribute(Function &F, StringRef Name, StringRef Value) {
  if (Name == UniformGroupsAttribute)
    return Value == "false" ? F.removeFnAttr(Name) : F.addFnAttr(Name);
  if (Name != DenormalAttribute && Name != FloatDenormalAttribute)
    return F.addFnAttr(Name, Value);
  DenormalMode Mode = parseDenormalFPAttribute(Value);
  if (!Mode.isValid())
    return;
  DenormalMode Default =
      Name == DenormalAttribute ? Mode : F.getDenormalFPEnv().DefaultMode;
  F.addFnAttrs(
      AttrBuilder(F.getContext()).addDenormalFPEnvAttr({Default, Mode}));
}

/// LLVM upgrades the strings about denormals in bitcode, but not in text.
inline void upgradeDenormalAttributes(Function &F) {
  for (StringRef Name : {DenormalAttribute, FloatDenormalAttribute})
    if (Attribute Old = F.getFnAttribute(Name); Old.isValid()) {
      F.removeFnAttr(Name);
      addStringAttribute(F, Name, Old.getValueAsString());
    }
}

/// The attributes of \p F in their older spelling, which a translator on any
/// LLVM can read. addStringAttribute() goes the other way.
inline AttributeSet portableAttributes(const Function &F) {
  AttrBuilder Attrs(F.getContext(), F.getAttributes().getFnAttrs());
  Attrs.removeAttribute(Attribute::DenormalFPEnv);
  DenormalFPEnv Modes = F.getDenormalFPEnv();
  if (Modes.DefaultMode != DenormalMode::getIEEE())
    Attrs.addAttribute(DenormalAttribute, Modes.DefaultMode.str());
  if (Modes.F32Mode != Modes.DefaultMode)
    Attrs.addAttribute(FloatDenormalAttribute, Modes.F32Mode.str());
  if (Attribute Uniform = F.getFnAttribute(UniformGroupsAttribute);
      Uniform.isValid() && Uniform.getValueAsString().empty())
    Attrs.addAttribute(UniformGroupsAttribute, "true");
  return AttributeSet::get(F.getContext(), Attrs);
}

#else

constexpr Triple::ArchType AMDGPUArch = Triple::amdgcn;

/// The two classes that BranchInst has since been split into, for casts.
template <bool Conditional> struct BranchOfKind : BranchInst {
  static bool classof(const Value *V) {
    const auto *Branch = dyn_cast<BranchInst>(V);
    return Branch && Branch->isConditional() == Conditional;
  }
};
using CondBrInst = BranchOfKind<true>;
using UncondBrInst = BranchOfKind<false>;

constexpr bool isByte(const Type *) { return false; }
inline const APInt *findByteValue(const Constant *) { return nullptr; }

inline bool isElementwise(const AtomicRMWInst &) { return false; }

inline void addStringAttribute(Function &F, StringRef Name, StringRef Value) {
  F.addFnAttr(Name, Value);
}
inline void upgradeDenormalAttributes(Function &) {}
inline AttributeSet portableAttributes(const Function &F) {
  return F.getAttributes().getFnAttrs();
}

#endif

/// The operands of a masked load, store, gather, scatter, expanding load or
/// compressing store. The data of a load is for its inactive lanes.
struct MaskedAccess {
  explicit MaskedAccess(const CallInst &Call) {
    unsigned Stores = Call.getType()->isVoidTy();
    // Before LLVM 22, most have the alignment as an operand before the mask.
    unsigned Shift = Call.arg_size() - 3;
    Place = Call.getArgOperand(Stores);
    Mask = Call.getArgOperand(Stores + Shift + 1);
    Data = Call.getArgOperand(Stores ? 0 : Shift + 2);
    Alignment = Shift ? cast<ConstantInt>(Call.getArgOperand(Stores + 1))
                            ->getMaybeAlignValue()
                      : Call.getParamAlign(Stores);
  }
  Value *Place, *Mask, *Data;
  MaybeAlign Alignment;
};

/// The first lane that a splice takes from its two vectors of \p Length.
/// Before LLVM 23 it is a constant.
inline Value *spliceStart(IRBuilderBase &IR, const CallInst &Call,
                          unsigned Length) {
  Value *Offset = Call.getArgOperand(2);
  if (LLVM_VERSION_MAJOR < 22 && cast<ConstantInt>(Offset)->isNegative())
    return IR.CreateAdd(IR.getInt32(Length), Offset);
  return Call.getIntrinsicID() == Intrinsic::vector_splice_left
             ? Offset
             : IR.CreateSub(IR.getInt32(Length), Offset);
}

/// The data layout that LLVM's back end has for amdgcn, nvptx64, x86_64 or
/// aarch64.
inline std::string dataLayoutOf(const Triple &Target) {
#if LLVM_VERSION_MAJOR >= 22
  return Target.computeDataLayout();
#else
  auto Since = [](int Major, const char *Part) {
    return std::string(LLVM_VERSION_MAJOR >= Major ? Part : "");
  };
  if (Target.isAMDGCN())
    return "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-"
           "p7:160:256:256:32-p8:128:128" +
           Since(21, ":128:48") +
           "-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-"
           "v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-"
           "ni:7:8:9";
  if (Target.isNVPTX())
    return "e" + Since(21, "-p6:32:32") +
           "-i64:64-i128:128-v16:16-v32:32-n16:32:64";
  constexpr const char *MixedPointers = "-p270:32:32-p271:32:32-p272:64:64";
  std::string Start =
      std::string("e") + DataLayout::getManglingComponent(Target);
  if (Target.isX86())
    return Start + MixedPointers + "-i64:64-i128:128-f80:128-n8:16:32:64-S128";
  const char *ByFormat = Target.isOSBinFormatELF()    ? "-i8:8:32-i16:16:32"
                         : Target.isOSBinFormatCOFF() ? "-p:64:64-i32:32"
                                                      : "";
  return Start + Since(20, MixedPointers) + ByFormat +
         "-i64:64-i128:128-n32:64-S128-Fn32";
#endif
}

/// The DW_LANG_* of what DICompileUnit::getSourceLanguage() gives, or 0.
template <typename LanguageT> unsigned dwarfLanguage(LanguageT Language) {
#if LLVM_VERSION_MAJOR >= 22
  if (!Language.hasVersionedName())
    return Language.getName();
  auto Code = toDW_LANG(dwarf::SourceLanguageName(Language.getName()),
                        Language.getVersion());
  return Code ? unsigned(*Code) : 0;
#else
  return Language;
#endif
}

} // namespace spirv

#endif
