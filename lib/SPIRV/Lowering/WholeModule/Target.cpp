// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Settles the module's triple, data layout and source language.
//
// SPIR-V has one layout, OpenCL's. A module that states another is given that
// one here:
//
//   target datalayout = "e-i64:32"   =>   target datalayout = "e-i64:64-..."
//
// Legality remembers both. Where the two put a member at different offsets, the
// later passes reach it by the offset in bytes that the source expects.

#include "Lowering/Sources/Passes.h"
#include "Lowering/WholeModule/Passes.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace spirv {

void applyTriple(const Module &M, Gate &Features, Diagnostics &Diags) {
  Triple T = tripleOf(M);
  if (T.isVulkanOS())
    return Diags.error(
        ErrorKind::InvalidTargetTriple,
        "the triple '" + T.str() +
            "' is for Vulkan, and only OpenCL's SPIR-V is written",
        "use clspv for a kernel, or LLVM's own SPIR-V back end for a shader");
  if (!T.isSPIRV() && findGpuTarget(M))
    return;
  // An ahead-of-time triple has the device after the architecture.
  StringRef Arch = T.getArchName().split('_').first;
  if (is_contained({"spir", "spir64", "spirv"}, Arch) || T.str().empty())
    return;
  if (!Arch.consume_front("spirv32") && !Arch.consume_front("spirv64"))
    return Diags.error(
        ErrorKind::InvalidTargetTriple,
        "the triple '" + T.str() + "' is not one of SPIR-V's",
        "compile the source with --target=spir64, or for nvptx64 or amdgcn");
  if (Arch.empty())
    return;
  unsigned Minor;
  if (!Arch.consume_front("v1.") || Arch.getAsInteger(10, Minor) ||
      Minor > UINT8_MAX || versionWithMinor(Minor) > Version::MaximumVersion)
    return Diags.error(ErrorKind::InvalidSubArch,
                       "the triple '" + T.str() +
                           "' names no version of SPIR-V",
                       "use v1.0 to v1.6, or leave the version out");
  if (!Features.allows(versionWithMinor(Minor)))
    return Diags.error(
        ErrorKind::TripleMaxVersionIncompatible, versionWithMinor(Minor),
        "the triple '" + T.str() + "' asks for a version that is not allowed",
        Features.device() ? "leave the version out of the triple"
                          : "raise --spirv-max-version");
  Features.fixVersion(versionWithMinor(Minor));
}

/// The type of what \p I loads or stores, or null.
static Type *getAccessedType(const Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return getLoadStoreType(&I);
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ? I.getOperand(1)->getType()
                                                  : nullptr;
}

/// Whether \p I loads or stores the whole of a variable that could be a value,
/// so that the program cannot see how its bytes are laid out.
static bool accessesWholeVariable(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  const auto *Variable = dyn_cast_or_null<AllocaInst>(Pointer);
  return Variable && !Variable->isArrayAllocation() &&
         Variable->getAllocatedType() == getAccessedType(I) &&
         !Variable->getAllocatedType()->isAggregateType() &&
         isAllocaPromotable(Variable);
}

/// Why the source's layout cannot be honoured for \p I, or nothing.
static StringRef findConflict(LoweringContext &C, const Instruction &I) {
  Type *Accessed = getAccessedType(I);
  if (Accessed && accessesWholeVariable(I))
    return "";
  if (Accessed && C.Types.hasNarrowPointer(Accessed))
    return "gives a pointer fewer bytes than the triple does";
  bool SeesByteOrder =
      Accessed ? !Accessed->isIntOrIntVectorTy(8)
               : isa<BitCastInst>(I) &&
                     I.getType()->getScalarSizeInBits() !=
                         I.getOperand(0)->getType()->getScalarSizeInBits();
  return SeesByteOrder && C.Types.sourceLayout().isBigEndian()
             ? "is big-endian, which no OpenCL device that takes SPIR-V is"
             : "";
}

/// Offsets in bytes can make up for other padding, but not for a pointer that
/// has too little room, or for another order of bytes.
static void refuseConflicts(LoweringContext &C) {
  auto Refuse = [&](StringRef Why) {
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "the module's data layout " + Why,
                  "compile the source for the triple that the module names");
  };
  for (Function &F : C.M)
    for (const Instruction &I : instructions(F))
      if (StringRef Why = findConflict(C, I); !Why.empty()) {
        Refuse(Why);
        return locateError(C.Diags, I);
      }
  for (const GlobalVariable &G : C.M.globals()) {
    if (!G.hasInitializer() || !isProgramVariable(G) ||
        G.getInitializer()->isNullValue() ||
        isa<UndefValue>(G.getInitializer()))
      continue;
    Type *Element = innermostElement(G.getValueType());
    if (C.Types.sourceLayout().isBigEndian() && !Element->isIntegerTy(8))
      Refuse("is big-endian, which no OpenCL device that takes SPIR-V is");
    else if (C.Types.hasNarrowPointer(G.getValueType()))
      Refuse("gives a pointer fewer bytes than the triple does");
    C.Diags.locate("in variable '" + G.getName() + "'");
  }
}

void adoptTarget(LoweringContext &C) {
  const DataLayout &Target = C.Types.targetLayout();
  if (tripleOf(C.M).str().empty())
    setTriple(C.M, Target.getPointerSizeInBits() == 32
                       ? "spir-unknown-unknown"
                       : "spir64-unknown-unknown");
  if (!C.M.getModuleInlineAsm().empty())
    warn(C.Opts,
         "SPIR-V has no module-level assembly, so it was dropped, with "
         "whatever it defines",
         "define those symbols in IR, or in a module that is linked in");
  if (C.Types.sourceLayout().isBigEndian() ||
      any_of(seq<unsigned>(0, CodeSpace + 1), [&](unsigned Space) {
        return C.Types.hasNarrowPointer(C.IR.getPtrTy(Space));
      }))
    refuseConflicts(C);
  if (C.M.getDataLayoutStr() != Target.getStringRepresentation())
    C.M.setDataLayout(Target);
}

/// Says that a module of no known language is OpenCL C++, as SYCL does, if it
/// has atomics or fences. This serves Quirk::UnknownLanguage.
///
///   (no metadata)     =>     !spirv.Source = !{!{i32 4, i32 100000}}
void stateSourceLanguage(LoweringContext &C) {
  if (sourceOf(C.M).Language != SourceLanguage::Unknown)
    return;
  bool UsesMemoryModel = any_of(C.M, [](const Function &F) {
    std::optional<FriendlyName> Name = decodeBuiltin(F);
    return Name && !F.use_empty() &&
           (Name->Code.has(Trait::Atomic) || Name->Code == Op::MemoryBarrier);
  });
  if (!UsesMemoryModel)
    return;
  constexpr Word Version1 = 100000;
  NamedMDNode *Source = C.M.getOrInsertNamedMetadata("spirv.Source");
  Source->clearOperands();
  Source->addOperand(integersMD(C.M.getContext(),
                                {Word(SourceLanguage::OpenCL_CPP), Version1}));
}

} // namespace spirv
