// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The postconditions of the stages, and the comparison of two surveys.

#include "Lowering/Checks.h"
#include "IR/Verify.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/Calls/Passes.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

using Context = LoweringContext;

/// Something that no module has from the end of a stage on.
struct Postcondition {
  Stage After;
  StringLiteral Forbids;
  /// Is asked of each symbol, block and instruction.
  bool (*Matches)(Context &, Value &);
};

template <typename... Kinds> bool isOneOf(Context &, Value &V) {
  return isa<Kinds...>(V);
}

/// Asks \p Matches of the values that are a \p T.
template <typename T, bool (*Matches)(Context &, T &)>
bool where(Context &C, Value &V) {
  return isa<T>(V) && Matches(C, cast<T>(V));
}

template <Intrinsic::ID... IDs> bool callsIntrinsic(Context &, Value &V) {
  auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && ((Call->getIntrinsicID() == IDs) || ...);
}

bool isNamelessExport(Context &, Function &F) {
  return !F.hasName() && !F.isDeclaration() && !F.hasLocalLinkage();
}
bool hasLabelAddress(Context &, BasicBlock &Block) {
  return Block.hasAddressTaken();
}
bool hasPersonality(Context &, Function &F) { return F.hasPersonalityFn(); }
bool needsFunctionPointers(Context &C, CallInst &Call) {
  return !Call.getCalledFunction() && !Call.isInlineAsm() &&
         !hasFunctionPointers(C);
}
bool isVariadicDefinition(Context &, Function &F) {
  return F.isVarArg() && !F.isDeclaration();
}
bool isCalledKernel(Context &, Function &F) {
  return isEntryPoint(F) && any_of(F.uses(), isCallee);
}
bool isKernelWithByRef(Context &, Function &F) {
  return isEntryPoint(F) &&
         F.getAttributes().hasAttrSomewhere(Attribute::ByRef);
}
bool isThreadLocal(Context &, GlobalVariable &G) { return G.isThreadLocal(); }
bool isInNoMemory(Context &C, GlobalVariable &G) {
  return isProgramVariable(G) &&
         (G.getAddressSpace() == GenericSpace ||
          (G.getAddressSpace() == PrivateSpace && !hasPrivateVariables(C)));
}
bool hasExpansion(Context &, IntrinsicInst &Call) {
  return isa<MinMaxIntrinsic, WithOverflowInst, MemMoveInst>(Call) &&
         !Call.getArgOperand(0)->getType()->isScalableTy();
}
bool hasUnstorableType(Context &C, GlobalVariable &G) {
  Type *Ty = G.getValueType();
  return isProgramVariable(G) && !C.Types.isLegal(Ty);
}
bool hasIllegalSignature(Context &C, Function &F) {
  return !F.isDeclaration() && !C.Types.isLegal(F.getFunctionType());
}

/// Besides these, a stage leaves none of the flaws that its passes' rows name.
constexpr Postcondition Postconditions[] = {
    {Stage::Symbols, "an alias", isOneOf<GlobalAlias>},
    {Stage::Symbols, "an export with no name",
     where<Function, isNamelessExport>},
    {Stage::Symbols, "the address of a label",
     where<BasicBlock, hasLabelAddress>},
    {Stage::Symbols, "a computed goto", isOneOf<IndirectBrInst>},
    {Stage::Symbols, "a convergence token or a relative load",
     callsIntrinsic<Intrinsic::experimental_convergence_anchor,
                    Intrinsic::experimental_convergence_entry,
                    Intrinsic::experimental_convergence_loop,
                    Intrinsic::load_relative>},

    {Stage::Calls, "a personality function", where<Function, hasPersonality>},
    {Stage::Calls, "a landing pad", isOneOf<LandingPadInst>},
    {Stage::Calls, "a call through a pointer, or with another type",
     where<CallInst, needsFunctionPointers>},
    {Stage::Calls, "a variadic definition",
     where<Function, isVariadicDefinition>},
    {Stage::Calls, "a use of a va_list",
     isOneOf<VAArgInst, VAStartInst, VACopyInst>},
    {Stage::Calls, "a kernel that is called", where<Function, isCalledKernel>},
    {Stage::Calls, "a kernel with a byref parameter",
     where<Function, isKernelWithByRef>},
    {Stage::Calls, "a thread-local variable",
     where<GlobalVariable, isThreadLocal>},
    {Stage::Calls, "a trap",
     callsIntrinsic<Intrinsic::trap, Intrinsic::ubsantrap>},

    {Stage::AddressSpaces, "a variable in the private or the generic space",
     where<GlobalVariable, isInNoMemory>},

    {Stage::Builtins, "an intrinsic that has an expansion",
     where<IntrinsicInst, hasExpansion>},
    {Stage::Builtins, "a variable of a type that SPIR-V lacks",
     where<GlobalVariable, hasUnstorableType>},

    {Stage::Types, "a signature with a type that SPIR-V lacks",
     where<Function, hasIllegalSignature>},
};

std::string describe(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  return I ? describePlace(*I) : ("'" + V.getName() + "'").str();
}

using FlawSet = DenseSet<std::pair<const Instruction *, unsigned>>;

/// The cached lists may hold erased instructions, so none is looked into.
FlawSet collectFlaws(Survey &Flaws, function_ref<bool(unsigned)> IsWanted) {
  FlawSet All;
  for (const FunctionFlaws &Found : Flaws.functions())
    for (unsigned Kind : make_filter_range(seq(NumFlaws), IsWanted))
      for (const Instruction *I : Found[Flaw(Kind)])
        All.insert({I, Kind});
  return All;
}

} // namespace

PassChecker::PassChecker(LoweringContext &C) : C(C) {
  Error Invalid = verifyIR(C.M, ErrorKind::InvalidLlvmModule);
  IsInputValid = !Invalid;
  std::string Why = toString(std::move(Invalid));
  if (!IsInputValid && C.Opts.shouldVerifyEachPass())
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "the IR is invalid before the first pass: " + Why);
}

void PassChecker::report(const Twine &Fault) {
  C.Diags.error(ErrorKind::InvalidLlvmModule,
                "after the pass '" + LastPass + "', " + Fault,
                "this is a fault of llvm-spirv; --spirv-print-after=" +
                    LastPass + " shows the IR");
}

void PassChecker::checkPass(const LoweringPass &Pass) {
  LastPass = Pass.Name;
  if (Pass.Removes)
    Removers[unsigned(*Pass.Removes)] = &Pass;
  if (!IsInputValid)
    return;
  if (Error Invalid = verifyIR(C.M, ErrorKind::InvalidLlvmModule))
    report("the IR is invalid: " + toString(std::move(Invalid)));
}

void PassChecker::checkSurvey() {
  if (!IsInputValid || C.Diags.failed() || !C.Flaws.isTaken())
    return;
  Survey Fresh(C.M, C.Features, C.Types);
  auto IsPending = [&](unsigned Kind) { return !Removers[Kind]; };
  if (collectFlaws(C.Flaws, IsPending) != collectFlaws(Fresh, IsPending))
    report("the survey of flaws is out of date");
}

void PassChecker::checkStage(Stage Ended) {
  if (!IsInputValid || C.Diags.failed())
    return;
  auto Check = [&](Value &V) {
    for (const Postcondition &Row : Postconditions)
      if (Row.After <= Ended && !C.Diags.failed() && Row.Matches(C, V))
        report("the module still has " + Row.Forbids + ": " + describe(V));
  };
  for_each(C.M.global_values(), Check);
  for (Function &F : C.M) {
    for_each(F, Check);
    for_each(instructions(F), Check);
  }
  Survey Fresh(C.M, C.Features, C.Types);
  for (const FunctionFlaws &Found : Fresh.functions())
    for (const LoweringPass *Remover : Removers)
      if (Remover && Remover->isEnabled(C.Features) &&
          !Found[*Remover->Removes].empty())
        report("the module still has what '" + Remover->Name +
               "' removes: " + describePlace(*Found[*Remover->Removes][0]));
}

} // namespace spirv
