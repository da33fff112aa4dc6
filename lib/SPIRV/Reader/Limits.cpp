// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What keeps reading in proportion to the input, and its result sound: limits
// on nesting and expansion, and the rule that a definition dominates its uses.

#include "Reader/Reader.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace spirv {

bool Reader::spend(uint64_t Steps, const char *On) {
  Spent = SaturatingAdd(Spent, Steps);
  if (Spent <= MaxExpansion + ExpansionPerWord * In.words().size())
    return true;
  Diags.error(ErrorKind::InvalidModule, Twine("its ") + On + " expand too far",
              "use fewer or smaller ones; a large value can stay in memory, "
              "and be worked on in a loop");
  return false;
}

/// LLVM recurses on types and constants, and may walk what they share again
/// for each use.
bool Reader::measure(const Step &S) {
  Extent Whole;
  uint64_t Size = 1;
  auto Add = [&](Id Part, uint64_t Times = 1) {
    Extent Its = Part < Extents.size() ? Extents[Part] : Extent();
    Whole.Depth = std::max<Word>(Whole.Depth, Its.Depth + 1);
    Size = SaturatingMultiplyAdd(Times, uint64_t(std::max(Its.Size, 1U)), Size);
  };
  switch (S.Code) {
  case Op::TypeArray:
  case Op::TypeRuntimeArray:
    Add(S[0]);
    break;
  case Op::ConstantCompositeReplicateEXT:
  case Op::SpecConstantCompositeReplicateEXT:
    Add(S[0], numMembers(S.Ty));
    break;
  case Op::SpecConstantOp:
    for (Id Operand : S.from(1))
      Add(Operand);
    break;
  case Op::TypeStruct:
  case Op::ConstantComposite:
  case Op::SpecConstantComposite:
    for (Id Member : continuedOperands(S))
      Add(Member);
    break;
  default:
    return true;
  }
  Whole.Size = Word(Size);
  Extents[S.Result] = Whole;
  if (Whole.Depth > MaxNesting)
    fail("a type or a constant nests more than " + Twine(MaxNesting) + " deep");
  else if (Size > MaxParts)
    fail("a type or a constant has more than " + Twine(MaxParts) + " parts");
  return !Diags.failed();
}

/// The ids that a block uses are defined before it, but not always on every
/// way to it.
void Reader::checkDominance() {
  std::optional<DominatorTree> Dominators;
  const BasicBlock *Entry = &Current->front();
  for (const BasicBlock &Block : drop_begin(*Current))
    for (const Instruction &I : Block)
      for (const Use &U : I.operands()) {
        const auto *Definition = dyn_cast<Instruction>(U.get());
        if (!Definition)
          continue;
        const auto *Phi = dyn_cast<PHINode>(&I);
        const BasicBlock *At = Phi ? Phi->getIncomingBlock(U) : &Block;
        const BasicBlock *From = Definition->getParent();
        if (From == At || From == Entry || From == At->getSinglePredecessor())
          continue;
        if (!Dominators)
          Dominators.emplace(*Current);
        if (!Dominators->dominates(From, At))
          return void(fail("a value is used where its definition may not have "
                           "run, in '" +
                           Current->getName() + "'"));
      }
}

} // namespace spirv
