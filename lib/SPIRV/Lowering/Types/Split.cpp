// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Type legalization: replaces each value of a type that SPIR-V lacks with
// several legal values, its *parts*. Splitter.h has the details.
//
//   %s = add i128 %a, %b      =>   %s.low = add i64 %a.low, %b.low
//                                  %carry = icmp ult i64 %s.low, %b.low
//                                  %s.high = <%a.high + %b.high + %carry>
//
//   %v = fneg <5 x float> %x  =>   five times `fneg float`
//
// This file runs the Splitter on each function, and has the limits on its
// input.

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Types/Passes.h"
#include "Lowering/Types/Splitter.h"

namespace spirv {

/// A function passes the parts of a value as one struct, which SPIR-V limits.
constexpr uint64_t MaxParts = 16383;
/// A product takes an instruction for each pair of limbs, in each lane.
constexpr unsigned MaxArithmeticWidth = 8192;
constexpr uint64_t MaxLimbPairs = 1 << 16;

bool canSplit(LoweringContext &C, Type *Ty) {
  if (Ty->getScalarSizeInBits() > MaxArithmeticWidth && !C.Types.isLegal(Ty))
    C.Diags.error(
        ErrorKind::InvalidBitWidth,
        "an integer of " + Twine(Ty->getScalarSizeInBits()) +
            " bits is too wide to split",
        "use integers of at most " + Twine(MaxArithmeticWidth) + " bits, or " +
            Twine(MaxIntegerWidth) +
            " with --spirv-ext=+SPV_INTEL_arbitrary_precision_integers");
  if (C.Types.countParts(Ty) > MaxParts)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a value of a type that SPIR-V lacks has more than " +
                      Twine(MaxParts) + " parts",
                  "keep it in memory, and copy it with llvm.memcpy");
  return !C.Diags.failed();
}

/// An aggregate of bools is one value, but is loaded and stored a member at a
/// time, and a short type can have any number of those.
constexpr uint64_t MaxAccesses = 1 << 20;

/// How many members of \p Ty are accessed one by one in \p Space, or anything
/// above MaxAccesses if that is more.
static uint64_t countAccesses(Legality &Types, Type *Ty, unsigned Space) {
  if (!Ty->isAggregateType() || Types.isAccessible(Ty, Space))
    return 1;
  uint64_t Count = 0;
  for (Type *Member : Ty->subtypes())
    if (Count <= MaxAccesses)
      Count = SaturatingAdd(Count, countAccesses(Types, Member, Space));
  return std::max<uint64_t>(
      1, SaturatingMultiply(Count, Ty->isArrayTy() ? numMembers(Ty) : 1));
}

bool canSplit(LoweringContext &C, const Instruction &I) {
  Type *Ty = I.getType();
  bool Fits = canSplit(C, Ty) &&
              all_of(I.operand_values(),
                     [&](const Value *V) { return canSplit(C, V->getType()); });
  if (Fits && I.getOpcode() == Instruction::Mul &&
      C.Types.countParts(Ty) * C.Types.countParts(Ty->getScalarType()) >
          MaxLimbPairs)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a product takes more than " + Twine(MaxLimbPairs) +
                      " multiplications",
                  "multiply the lanes in a loop");
  if (Fits && isa<LoadInst, StoreInst>(I) &&
      countAccesses(C.Types, getLoadStoreType(&I),
                    getLoadStoreAddressSpace(&I)) > MaxAccesses)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a value that SPIR-V lays out differently takes more than " +
                      Twine(MaxAccesses) + " loads or stores",
                  "keep it in memory, and use llvm.memcpy or llvm.memset");
  if (C.Diags.failed())
    locateError(C.Diags, I);
  return !C.Diags.failed();
}

/// InstCombine may load a vector variable as a vector of another length, such
/// as <3 x i64> as <6 x i32>. A builtin variable can only be loaded whole, so
/// this loads the declared type, and bitcasts it at each use.
static void loadVariableAsDeclared(LoweringContext &C, Instruction &Load) {
  if (!isa<LoadInst>(Load) || !Load.getType()->isVectorTy() ||
      C.Types.isLegal(Load.getType()))
    return;
  auto *G = dyn_cast<GlobalVariable>(withoutCasts(Load.getOperand(0)));
  if (!G || !G->getValueType()->isVectorTy() ||
      !C.Types.isStorable(G->getValueType(), G->getAddressSpace()) ||
      !CastInst::isBitCastable(G->getValueType(), Load.getType()) ||
      any_of(Load.users(), IsaPred<PHINode>))
    return;
  Value *Whole = C.IR.CreateAlignedLoad(G->getValueType(), Load.getOperand(0),
                                        cast<LoadInst>(Load).getAlign(),
                                        Load.isVolatile());
  for (Use &U : make_early_inc_range(Load.uses())) {
    C.IR.SetInsertPoint(cast<Instruction>(U.getUser()));
    U.set(C.IR.CreateBitCast(Whole, Load.getType()));
  }
  replaceInstruction(Load, PoisonValue::get(Load.getType()));
}

/// Makes the types of `byval` and `sret` attributes legal, on each function and
/// call.
void legalizePointees(LoweringContext &C) {
  for (Function &F : C.M) {
    // The host lays out a kernel's arguments, as it does global memory.
    unsigned Space = isKernel(F) ? GlobalSpace : PrivateSpace;
    AttributeList Attrs = legalizePointeeTypes(C, F.getAttributes(), Space);
    if (Attrs == F.getAttributes())
      continue;
    F.setAttributes(Attrs);
    for (CallInst *Call : callsTo(F))
      Call->setAttributes(
          legalizePointeeTypes(C, Call->getAttributes(), Space));
  }
}

static void splitFunction(LoweringContext &C, FunctionFlaws &Found) {
  lowerEach(C, Found, Flaw::IllegalType,
            [&](Instruction &I) { loadVariableAsDeclared(C, I); });
  // Splitting a constant aggregate may bring out the constant expressions in
  // it, which may need splitting in their turn. That ends, since each is a part
  // of the one before.
  do {
    Splitter(C).run(Found.function());
    if (C.Diags.failed())
      return;
    Found.reexamine();
    assert(!Found.needsSplitting() && "the splitter has left an illegal type");
    expandConstantExpressions(Found);
  } while (Found.needsSplitting());
}

void splitIllegalTypes(LoweringContext &C) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (Found.needsSplitting() && !C.Diags.failed())
      splitFunction(C, Found);
  // Declarations with illegal signatures are left. Their calls have been
  // expanded, split or refused.
  for (Function &F : make_early_inc_range(C.M)) {
    if (!F.isDeclaration() || C.Types.isLegal(F.getFunctionType()))
      continue;
    if (F.use_empty())
      F.eraseFromParent();
    else if (!C.Diags.failed())
      Splitter(C).splitDeclaration(F);
  }
}

} // namespace spirv
