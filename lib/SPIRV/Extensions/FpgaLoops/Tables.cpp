// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The loop controls of FPGAs as properties of `!llvm.loop`, in both directions.

#include "Extensions/FpgaLoops/Tables.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

namespace spirv {
namespace {

constexpr LoopHintRow FpgaHints[] = {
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

/// Coalescing with a count of zero.
constexpr StringLiteral CoalesceAll = "llvm.loop.coalesce.enable";
/// Each is two words of LoopCountINTEL, and all ones if it is not given.
constexpr StringLiteral TripCounts[] = {"llvm.loop.intel.loopcount_min",
                                        "llvm.loop.intel.loopcount_max",
                                        "llvm.loop.intel.loopcount_avg"};

void addTripCounts(LLVMContext &Ctx, ArrayRef<Word> Words,
                   SmallVectorImpl<Metadata *> &Properties) {
  for (auto [I, Name] : enumerate(TripCounts)) {
    uint64_t Count = Make_64(Words[2 * I + 1], Words[2 * I]);
    if (Count <= INT64_MAX)
      Properties.push_back(
          makeLoopProperty(Ctx, Name,
                           ConstantAsMetadata::get(ConstantInt::get(
                               Type::getInt64Ty(Ctx), Count))));
  }
}

} // namespace

void addFpgaLoopHints(const MDNode &LoopId, LoopHints &Hints) {
  for (const MDOperand &Operand : drop_begin(LoopId.operands())) {
    const auto *Property = dyn_cast_or_null<MDNode>(Operand);
    StringRef Name = stringAt(Property, 0);
    std::optional<uint64_t> Count = integerAt(Property, 1);
    if (const LoopHintRow *Row = findRow(FpgaHints, &LoopHintRow::Name, Name)) {
      Row->addTo(Hints, Count);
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
}

void addFpgaLoopProperties(LLVMContext &Ctx, const LoopHints &Hints,
                           SmallVectorImpl<Metadata *> &Properties) {
  for (const auto &[Bit, Words] : Hints) {
    if (Bit == LoopControl::LoopCountINTEL)
      addTripCounts(Ctx, Words, Properties);
    else if (Bit == LoopControl::LoopCoalesceINTEL && !Words[0])
      Properties.push_back(makeLoopProperty(Ctx, CoalesceAll));
    else if (const auto *Row = findRow(FpgaHints, &LoopHintRow::Bit, Bit))
      Properties.push_back(Row->makeProperty(Ctx, Words));
  }
}

} // namespace spirv
