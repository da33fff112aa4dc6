#include "Mapping/Metadata.h"

#include "llvm/IR/Metadata.h"

#include <map>

namespace spirv {
namespace {

/// A property takes as many integers as the bit has parameters.
struct LoopHint {
  StringLiteral Name;
  Word Bit;
};

constexpr StringLiteral UnrollFull = "llvm.loop.unroll.full";

constexpr LoopHint LoopHints[] = {
    {"llvm.loop.unroll.enable", LoopControl::Unroll},
    {"llvm.loop.unroll.disable", LoopControl::DontUnroll},
    {"llvm.loop.ivdep.enable", LoopControl::DependencyInfinite},
    {"llvm.loop.ivdep.safelen", LoopControl::DependencyLength},
    {"llvm.loop.unroll.count", LoopControl::PartialCount},
};

} // namespace

SmallVector<Word, 4> loopControl(const MDNode &LoopId,
                                 function_ref<bool(Word Bit)> Keep) {
  std::map<Word, SmallVector<Word, 1>> Bits;
  for (const MDOperand &Operand : LoopId.operands()) {
    const auto *Property = dyn_cast_or_null<MDNode>(Operand);
    StringRef Name = stringAt(Property, 0);
    // Full unrolling is written as Unroll with a partial count of one.
    if (Name == UnrollFull) {
      Bits[LoopControl::Unroll];
      Bits[LoopControl::PartialCount] = {1};
    }
    const LoopHint *Hint = findRow(LoopHints, &LoopHint::Name, Name);
    if (!Hint)
      continue;
    std::optional<uint64_t> Count = integerAt(Property, 1);
    if (findEntry(Kind::LoopControl, Hint->Bit)->operands().empty())
      Bits[Hint->Bit];
    else if (Count)
      Bits[Hint->Bit] = {Word(*Count)};
  }
  if (Bits.count(LoopControl::DontUnroll)) {
    Bits.erase(LoopControl::Unroll);
    Bits.erase(LoopControl::PartialCount);
  }

  SmallVector<Word, 4> Control{0};
  for (auto &[Bit, Parameters] : Bits) {
    if (!Keep(Bit))
      continue;
    Control[0] |= Bit;
    append_range(Control, Parameters);
  }
  return Control;
}

SmallVector<Metadata *, 4> loopProperties(LLVMContext &Ctx,
                                          ArrayRef<Word> Control) {
  std::map<Word, ArrayRef<Word>> Bits;
  ArrayRef<Word> Rest = Control.drop_front();
  forEachEnumerant(Kind::LoopControl, Control[0], [&](const Entry &E) {
    size_t Size = 0;
    for (OperandCursor Cursor(E.operands()); !Cursor.atEnd(); ++Size)
      if (Size == Rest.size() || !Cursor.advance(Rest[Size]))
        return false;
    Bits[E.Value] = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return true;
  });

  SmallVector<Metadata *, 4> Properties;
  auto Add = [&](StringRef Name, ArrayRef<Word> Parameters) {
    SmallVector<Metadata *, 2> Operands{MDString::get(Ctx, Name)};
    for (Word P : Parameters)
      Operands.push_back(integerMD(Ctx, P));
    Properties.push_back(MDNode::get(Ctx, Operands));
  };
  if (auto Count = Bits.find(LoopControl::PartialCount);
      Count != Bits.end() && Bits.erase(LoopControl::Unroll) &&
      Count->second[0] == 1) {
    Add(UnrollFull, {});
    Bits.erase(Count);
  }
  for (auto [Bit, Parameters] : Bits)
    if (const LoopHint *Hint = findRow(LoopHints, &LoopHint::Bit, Bit))
      Add(Hint->Name, Parameters);
  return Properties;
}

} // namespace spirv
