// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Core SPIR-V's loop controls as properties of `!llvm.loop`, in both
// directions.

#include "Mapping/Metadata.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

namespace spirv {

constexpr LoopHintRow CoreHints[] = {
    {"llvm.loop.unroll.enable", LoopControl::Unroll},
    {"llvm.loop.unroll.disable", LoopControl::DontUnroll},
    {"llvm.loop.ivdep.enable", LoopControl::DependencyInfinite},
    {"llvm.loop.ivdep.safelen", LoopControl::DependencyLength},
    {"llvm.loop.unroll.count", LoopControl::PartialCount},
};

/// Unroll with a partial count of one.
constexpr StringLiteral UnrollFull = "llvm.loop.unroll.full";

MDNode *makeLoopProperty(LLVMContext &Ctx, StringRef Name, Metadata *Count) {
  Metadata *Operands[] = {MDString::get(Ctx, Name), Count};
  return MDNode::get(Ctx, ArrayRef(Operands, Count ? 2 : 1));
}

void LoopHintRow::addTo(LoopHints &Hints, std::optional<uint64_t> Count) const {
  if (findEntry(Kind::LoopControl, Bit)->operands().empty())
    Hints[Bit] = {};
  else if (Count)
    Hints[Bit] = {Word(*Count)};
}

MDNode *LoopHintRow::makeProperty(LLVMContext &Ctx,
                                  ArrayRef<Word> Parameters) const {
  return makeLoopProperty(
      Ctx, Name, Parameters.empty() ? nullptr : integerMD(Ctx, Parameters[0]));
}

LoopHints loopHintsOf(const MDNode &LoopId) {
  LoopHints Hints;
  for (const MDOperand &Operand : drop_begin(LoopId.operands())) {
    const auto *Property = dyn_cast_or_null<MDNode>(Operand);
    StringRef Name = stringAt(Property, 0);
    if (const LoopHintRow *Row = findRow(CoreHints, &LoopHintRow::Name, Name)) {
      Row->addTo(Hints, integerAt(Property, 1));
    } else if (Name == UnrollFull) {
      Hints[LoopControl::Unroll] = {};
      Hints[LoopControl::PartialCount] = {1};
    }
  }
  // SPIR-V forbids asking for both.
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
  // A count says all that Unroll does.
  if (auto Count = Hints.find(LoopControl::PartialCount);
      Count != Hints.end() && Hints.erase(LoopControl::Unroll) &&
      Count->second[0] == 1) {
    Properties.push_back(makeLoopProperty(Ctx, UnrollFull));
    Hints.erase(Count);
  }
  for (const auto &[Bit, Parameters] : Hints)
    if (const LoopHintRow *Row = findRow(CoreHints, &LoopHintRow::Bit, Bit))
      Properties.push_back(Row->makeProperty(Ctx, Parameters));
  return Properties;
}

} // namespace spirv
