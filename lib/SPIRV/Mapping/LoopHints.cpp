// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Mapping/Metadata.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

namespace spirv {
namespace {

/// A property has an integer if its bit has a parameter.
struct LoopHint {
  StringLiteral Name;
  Word Bit;
};

constexpr LoopHint HintRows[] = {
    {"llvm.loop.unroll.enable", LoopControl::Unroll},
    {"llvm.loop.unroll.disable", LoopControl::DontUnroll},
    {"llvm.loop.ivdep.enable", LoopControl::DependencyInfinite},
    {"llvm.loop.ivdep.safelen", LoopControl::DependencyLength},
    {"llvm.loop.unroll.count", LoopControl::PartialCount},
    {"llvm.loop.ii.count", LoopControl::InitiationIntervalINTEL},
    {"llvm.loop.max_concurrency.count", LoopControl::MaxConcurrencyINTEL},
    {"llvm.loop.intel.pipelining.enable", LoopControl::PipelineEnableINTEL},
    {"llvm.loop.coalesce.count", LoopControl::LoopCoalesceINTEL},
    {"llvm.loop.max_interleaving.count", LoopControl::MaxInterleavingINTEL},
    {"llvm.loop.intel.speculated.iterations.count",
     LoopControl::SpeculatedIterationsINTEL},
    {"llvm.loop.fusion.disable", LoopControl::NoFusionINTEL},
    {"llvm.loop.intel.max_reinvocation_delay.count",
     LoopControl::MaxReinvocationDelayINTEL},
};

/// Unroll with a partial count of one.
constexpr StringLiteral UnrollFull = "llvm.loop.unroll.full";
/// Coalescing with a count of zero.
constexpr StringLiteral CoalesceAll = "llvm.loop.coalesce.enable";
/// Each is two words of LoopCountINTEL, and all ones if it is not given.
constexpr StringLiteral TripCounts[] = {"llvm.loop.intel.loopcount_min",
                                        "llvm.loop.intel.loopcount_max",
                                        "llvm.loop.intel.loopcount_avg"};

} // namespace

LoopHints loopHintsOf(const MDNode &LoopId) {
  LoopHints Hints;
  for (const MDOperand &Operand : drop_begin(LoopId.operands())) {
    const auto *Property = dyn_cast_or_null<MDNode>(Operand);
    StringRef Name = stringAt(Property, 0);
    std::optional<uint64_t> Count = integerAt(Property, 1);
    if (const LoopHint *Hint = findRow(HintRows, &LoopHint::Name, Name)) {
      if (findEntry(Kind::LoopControl, Hint->Bit)->operands().empty())
        Hints[Hint->Bit];
      else if (Count)
        Hints[Hint->Bit] = {Word(*Count)};
    } else if (Name == UnrollFull) {
      Hints[LoopControl::Unroll];
      Hints[LoopControl::PartialCount] = {1};
    } else if (Name == CoalesceAll) {
      Hints[LoopControl::LoopCoalesceINTEL] = {0};
    } else if (const auto *It = find(TripCounts, Name);
               It != std::end(TripCounts) && Count) {
      SmallVector<Word, 2> &Words = Hints[LoopControl::LoopCountINTEL];
      Words.resize(2 * std::size(TripCounts), UINT32_MAX);
      Words[2 * (It - TripCounts)] = Lo_32(*Count);
      Words[2 * (It - TripCounts) + 1] = Hi_32(*Count);
    }
  }
  if (Hints.count(LoopControl::DontUnroll)) {
    Hints.erase(LoopControl::Unroll);
    Hints.erase(LoopControl::PartialCount);
  }
  return Hints;
}

LoopHints decodeLoopControl(ArrayRef<Word> Control) {
  LoopHints Hints;
  ArrayRef<Word> Rest = Control.drop_front();
  forEachEnumerant(Kind::LoopControl, Control[0], [&](const Entry &E) {
    size_t Size = 0;
    for (OperandCursor Cursor(E.operands()); !Cursor.atEnd(); ++Size)
      if (Size == Rest.size() || !Cursor.advance(Rest[Size]))
        return false;
    Hints[E.Value].assign(Rest.begin(), Rest.begin() + Size);
    Rest = Rest.drop_front(Size);
    return true;
  });
  return Hints;
}

SmallVector<Metadata *, 4> loopProperties(LLVMContext &Ctx, LoopHints Hints) {
  SmallVector<Metadata *, 4> Properties;
  auto Add = [&](StringRef Name, Metadata *Count = nullptr) {
    Metadata *Operands[] = {MDString::get(Ctx, Name), Count};
    Properties.push_back(MDNode::get(Ctx, ArrayRef(Operands, Count ? 2 : 1)));
  };
  if (auto Count = Hints.find(LoopControl::PartialCount);
      Count != Hints.end() && Hints.erase(LoopControl::Unroll) &&
      Count->second[0] == 1) {
    Add(UnrollFull);
    Hints.erase(Count);
  }
  for (auto &[Bit, Words] : Hints) {
    if (Bit == LoopControl::LoopCoalesceINTEL && !Words[0])
      Add(CoalesceAll);
    else if (const LoopHint *Hint = findRow(HintRows, &LoopHint::Bit, Bit))
      Add(Hint->Name, Words.empty() ? nullptr : integerMD(Ctx, Words[0]));
    for (size_t I = 0;
         Bit == LoopControl::LoopCountINTEL && I < std::size(TripCounts); ++I)
      if (uint64_t Count = Make_64(Words[2 * I + 1], Words[2 * I]);
          Count <= INT64_MAX)
        Add(TripCounts[I], ConstantAsMetadata::get(
                               ConstantInt::get(Type::getInt64Ty(Ctx), Count)));
  }
  return Properties;
}

} // namespace spirv
