// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces assembly that has no instructions, so that it needs no extension.
// Programs use it to hinder optimisers, and the driver has one too, so what it
// hid must stay hidden.
//
//   %r = call float asm "", "=r,0"(float %x)
//     =>   %r = <%x, through a volatile variable>
//
//   call void asm sideeffect "", "r,~{memory}"(ptr %p)
//     =>   store volatile ptr %p, ptr %slot      ; the object escapes
//          store volatile i8 0, ptr <hidden>     ; and may have changed,
//          fence syncscope("workgroup") acq_rel  ; as may shared memory

#include "Lowering/Instructions/Passes.h"

#include "llvm/IR/InlineAsm.h"

namespace spirv {

/// The number of the output that \p Input is tied to, as by "=r,0", if any.
static std::optional<unsigned>
findTiedOutput(const InlineAsm::ConstraintInfo &Input) {
  const auto &Codes = Input.isMultipleAlternative
                          ? Input.multipleAlternatives.front().Codes
                          : Input.Codes;
  unsigned Output;
  if (Codes.empty() || StringRef(Codes.front()).getAsInteger(10, Output))
    return std::nullopt;
  return Output;
}

/// The bits of \p V, as a \p To.
static Value *reinterpret(IRBuilderBase &IR, Value *V, Type *To) {
  return V->getType()->isIntegerTy() && To->isIntegerTy()
             ? IR.CreateZExtOrTrunc(V, To)
             : IR.CreateBitOrPointerCast(V, To);
}

/// Makes the driver assume that any memory which has escaped may have changed.
static void clobberMemory(LoweringContext &C) {
  IRBuilderBase &IR = C.IR;
  // To a driver a fence concerns only the memory that work-items share.
  Value *Unknown = hideFromOptimiser(C, C.Builtins.temporary(IR.getInt8Ty()));
  IR.CreateStore(IR.getInt8(0), Unknown, /*isVolatile=*/true);
  IR.CreateFence(AtomicOrdering::AcquireRelease,
                 IR.getContext().getOrInsertSyncScopeID("workgroup"));
}

/// An output that is tied to an input is a hidden copy of that input. Any other
/// is whatever the register held, for which zero will do.
static void removeIfEmpty(LoweringContext &C, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  const auto *Asm = cast<InlineAsm>(Call.getCalledOperand());
  if (!StringRef(Asm->getAsmString()).trim().empty())
    return;
  struct Output {
    /// Where it is stored, or else which member of the result it is.
    Value *Address;
    unsigned Member;
  };
  SmallVector<Output> Outputs;
  SmallVector<std::pair<Output, Value *>> Ties;
  unsigned NumArgs = 0, NumMembers = 0;
  bool ClobbersMemory = false;
  for (const InlineAsm::ConstraintInfo &Operand : Asm->ParseConstraints()) {
    Value *Arg = Operand.hasArg() ? Call.getArgOperand(NumArgs++) : nullptr;
    ClobbersMemory |= Operand.Type == InlineAsm::isOutput
                          ? Operand.isIndirect
                          : is_contained(Operand.Codes, "{memory}");
    if (Operand.Type == InlineAsm::isOutput)
      Outputs.push_back({Arg, Arg ? 0 : NumMembers++});
    else if (auto Tied = findTiedOutput(Operand);
             Tied && *Tied < Outputs.size() && Arg && !Operand.isIndirect)
      Ties.push_back({Outputs[*Tied], Arg});
  }
  auto TypeOf = [&](Output To) {
    return NumMembers > 1 ? memberType(Call.getType(), To.Member)
                          : Call.getType();
  };
  for (auto [To, Input] : Ties)
    if (!To.Address &&
        !(Input->getType()->isIntegerTy() && TypeOf(To)->isIntegerTy()) &&
        !CastInst::isBitOrNoopPointerCastable(Input->getType(), TypeOf(To),
                                              C.M.getDataLayout()))
      return;
  Value *Result = getZero(Call.getType());
  for (auto [To, Input] : Ties) {
    Input = hideFromOptimiser(C, Input);
    if (To.Address) {
      C.IR.CreateAlignedStore(Input, To.Address, Align());
      continue;
    }
    Value *Member = reinterpret(C.IR, Input, TypeOf(To));
    Result = NumMembers > 1 ? C.IR.CreateInsertValue(Result, Member, To.Member)
                            : Member;
  }
  // Without its cast to the generic space, which a device may lack.
  for (Value *Arg : map_range(Call.args(), withoutCasts))
    if (Arg->getType()->isPointerTy() && !isa<ConstantData, Function>(Arg))
      C.IR.CreateStore(Arg, C.Builtins.temporary(Arg->getType()),
                       /*isVolatile=*/true);
  if (ClobbersMemory)
    clobberMemory(C);
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

static void removeEmptyAssembly(LoweringContext &C) {
  if (C.Features.allows(Extension::SPV_INTEL_inline_assembly))
    return;
  lowerAll(C, Flaw::Assembly, [&](Instruction &I) { removeIfEmpty(C, I); });
}

constexpr LoweringPass Passes[] = {
    // Removes assembly that has no instructions.
    {Stage::Instructions, "empty-assembly", removeEmptyAssembly}};

extern constexpr LoweringFamily InlineAssemblyLowering{Passes};

} // namespace spirv
