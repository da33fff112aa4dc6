// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Assembly with no instructions is there to hinder the optimiser that made the
// module, as a barrier or to hide a value. That is done, so it needs no
// extension.

#include "Lowering/Rewriting.h"

#include "llvm/IR/InlineAsm.h"

namespace spirv {

/// The number of the output whose place \p Input shares, if there is one.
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

/// An output that shares its place with an input is that input. Any other is
/// whatever the register held, for which zero will do.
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
  for (const InlineAsm::ConstraintInfo &Operand : Asm->ParseConstraints()) {
    Value *Arg = Operand.hasArg() ? Call.getArgOperand(NumArgs++) : nullptr;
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
    if (To.Address) {
      C.IR.CreateAlignedStore(Input, To.Address, Align());
      continue;
    }
    Value *Member = reinterpret(C.IR, Input, TypeOf(To));
    Result = NumMembers > 1 ? C.IR.CreateInsertValue(Result, Member, To.Member)
                            : Member;
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

static void removeEmptyAssembly(LoweringContext &C) {
  if (C.Features.allows(Extension::SPV_INTEL_inline_assembly))
    return;
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (lowerEach(C, Found, Flaw::Assembly,
                  [&](Instruction &I) { removeIfEmpty(C, I); }))
      Found.reexamine();
}

constexpr LoweringPass Passes[] = {
    // Removes assembly that has no instructions.
    {Stage::Instructions, "empty-assembly", removeEmptyAssembly}};

extern constexpr LoweringFamily InlineAssemblyLowering{Passes};

} // namespace spirv
