// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Moves loop hints from latches to headers.

#include "Writer/LoopMerges.h"
#include "IR/LLVMVersion.h"
#include "IR/Loops.h"
#include "Mapping/Metadata.h"

#include "llvm/Analysis/LoopInfo.h"

namespace spirv::writer {

/// The hints that are allowed. The others are dropped.
LoopMerges::Controls LoopMerges::encodeHints(const Function &F,
                                             const MDNode &LoopId) {
  LoopParameters Hints;
  addLiteralHints(Hints, loopHintsOf(LoopId));
  for (FamilyWriter *Family : Hooks.at(Moment::Loop))
    Family->addLoopHints(F, LoopId, Hints);
  Controls Ops(1);
  for (const auto &[Bit, Parameters] : Hints)
    if (Features.allows(*findEntry(Kind::LoopControl, Bit))) {
      Ops[0].Literal |= Bit;
      append_range(Ops, Parameters);
    }
  return Ops;
}

std::optional<Op> LoopMerges::findFormWithoutMerge() {
  for (FamilyWriter *Family : Hooks.at(Moment::Loop))
    if (std::optional<Op> Code = Family->loopControlWithoutMerge())
      return Code;
  return std::nullopt;
}

void LoopMerges::add(const Loop &L, const BasicBlock &Latch, Controls Hints) {
  // The best block to name is one that the latch or the header leaves to.
  const BasicBlock *Header = L.getHeader();
  SmallVector<const BasicBlock *, 8> Exits(successors(&Latch));
  append_range(Exits, successors(Header));
  size_t NumAtEnds = Exits.size();
  for (const BasicBlock *Block : L.blocks())
    append_range(Exits, successors(Block));
  auto *Exit = find_if(Exits, [&](const BasicBlock *Block) {
    return !L.contains(Block) && NamedExits.insert(Block).second;
  });

  if (Exit >= Exits.begin() + NumAtEnds)
    if (std::optional<Op> Code = findFormWithoutMerge()) {
      Features.preferBits(Kind::LoopControl, Hints[0].Literal);
      ByHeader[Header] = {*Code, std::move(Hints)};
      return;
    }
  if (Exit == Exits.end())
    return;
  Hints.insert(Hints.begin(), {{Values.id(*Exit)}, {Values.id(&Latch)}});
  ByHeader[Header] = {Op::LoopMerge, std::move(Hints)};
}

void LoopMerges::find(const Function &F) {
  // Most functions have no hint, and do not pay for finding their loops.
  std::optional<LoopInfo> Loops;
  for (const BasicBlock &Latch : F) {
    const MDNode *LoopId = Latch.back().getMetadata(LLVMContext::MD_loop);
    if (!LoopId)
      continue;
    Controls Hints = encodeHints(F, *LoopId);
    if (!Hints[0].Literal)
      continue;
    if (!Loops)
      findLoops(F, Loops.emplace());
    const Loop *L = findLoopAround(Latch, *Loops);
    while (L && !is_contained(successors(&Latch), L->getHeader()))
      L = L->getParentLoop();
    // OpLoopMerge may not come before an OpSwitch.
    if (L && !ByHeader.count(L->getHeader()) &&
        isa<CondBrInst, UncondBrInst>(L->getHeader()->back()))
      add(*L, Latch, std::move(Hints));
  }
}

void LoopMerges::write(const BasicBlock &Block, FunctionBody &Body) {
  auto It = ByHeader.find(&Block);
  if (It != ByHeader.end())
    Body.emitWithBlanks(It->second.Code, 0, It->second.Ops);
}

} // namespace spirv::writer
