// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What every pass of lowering is given, and how a family of extensions adds to
// the passes.

#ifndef LLVM_SPIRV_LOWERING_CONTEXT_H
#define LLVM_SPIRV_LOWERING_CONTEXT_H

#include "Builtins/BuiltinBuilder.h"
#include "IR/LLVMVersion.h"
#include "IR/Symbols.h"
#include "Lowering/AddressSpaces/SpaceSet.h"
#include "Lowering/Census.h"
#include "Lowering/Flaws.h"
#include "Lowering/Legality.h"
#include "Lowering/Lowering.h"

namespace spirv {

struct Expander;
struct GpuTarget;

struct LoweringContext {
  Module &M;
  const Options &Opts;
  const Gate &Features;
  Diagnostics &Diags;
  IRBuilderBase &IR;
  BuiltinBuilder &Builtins;
  Legality &Types;
  /// Where the instructions that need lowering are. Only the last two stages
  /// may ask, because the earlier ones do not keep it up to date.
  Survey &Flaws;
  ArrayRef<const LoweringFamily *> Families;
  /// The functions that stand for intrinsics, by the intrinsic's name.
  StringMap<Function *> Helpers = {};
  std::optional<Census> TakenCensus = std::nullopt;
  /// The spaces whose pointers were made generic, because they may now point to
  /// constant memory. See TaggedPointers/GlobalVariables.cpp.
  SpaceSet WidenedSpaces = {};
  /// The GPU that the module was compiled for, if not for SPIR or SPIR-V.
  const GpuTarget *Gpu = nullptr;

  /// Whether generic pointers become tagged integers. Those of a device never
  /// point to constant memory, so they cannot stand for widened ones.
  bool tagsPointers() const {
    return !Features.allows(Capability::GenericPointer) ||
           !WidenedSpaces.empty();
  }
  /// It is taken when it is first asked for, which must be after aliases are
  /// resolved.
  const Census &census() {
    return TakenCensus ? *TakenCensus : TakenCensus.emplace(M);
  }
  /// Gives \p Text to the user who asked to see what lowering does.
  void trace(StringRef Text) const {
    if (const Options::TraceHandler &Handler = Opts.getTraceHandler())
      Handler(Text);
  }
};

/// The stages of lowering, in order.
enum class Stage {
  /// Which functions and variables there are, and how they are seen outside.
  Symbols,
  /// Who calls whom, and with which signature.
  Calls,
  /// Where each variable lives, and where each pointer may point.
  AddressSpaces,
  /// Calls to OpenCL C's builtins and to LLVM's intrinsics.
  Builtins,
  /// Single instructions.
  Instructions,
  /// Values and memory of a type that SPIR-V lacks.
  Types,
};

struct LoweringPass {
  Stage When;
  StringLiteral Name;
  void (*Run)(LoweringContext &);
  /// The flaw that no instruction has once this pass's stage has ended. From
  /// this pass on, the survey's lists of that flaw may be out of date.
  std::optional<Flaw> Removes = std::nullopt;
  /// The pass is a workaround, and does not run if this quirk is turned off.
  std::optional<Quirk> Serves = std::nullopt;

  bool isEnabled(const Gate &Features) const {
    return !Serves || Features.avoids(*Serves);
  }
};

/// What a family of extensions does to IR before it is written. A family sets
/// the members that it needs.
struct LoweringFamily {
  /// Each runs at the start of its stage.
  ArrayRef<LoweringPass> Passes = {};
  /// Is asked about each call to an intrinsic, before the core is. Gives what
  /// replaces the call, the call itself to keep it for the writer, or null.
  Value *(*ExpandIntrinsic)(const Expander &) = nullptr;
  /// Whether the atomic instruction \p Code, which core SPIR-V does not have
  /// for \p Ty, is to be written all the same.
  bool (*HasAtomic)(const Gate &, Op Code, const Type *Ty) = nullptr;
  /// The opaque type that the OpenCL C builtin \p Name gives, or null.
  Type *(*FindHandleResult)(LLVMContext &, StringRef Name) = nullptr;
  /// Whether the module's variables in address space 0 are each work-item's
  /// own, and the family writes them as such.
  bool (*HasPrivateVariables)(const LoweringContext &) = nullptr;
  /// The extension with which a vector may hold pointers.
  std::optional<Extension> AllowsPointerVectors = std::nullopt;
};

/// The longest memset or memmove that goes through a temporary, and not a loop.
constexpr uint64_t MaxInlineBytes = 4096;
/// The most cases of a switch, or elements of a constant, that are written in
/// one instruction once it has to be split.
constexpr unsigned MaxPieceLength = 8192;

} // namespace spirv

#endif
