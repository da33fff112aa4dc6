// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Puts a function's words in their final order.

#include "Writer/FunctionBody.h"

#include "llvm/IR/Instructions.h"

namespace spirv::writer {

void FunctionBody::startBlock(Id Label) {
  Out.emit(Words, Op::Label, 0, Label, {});
  CurrentLabel = Label;
  if (!FirstLabel) {
    FirstLabel = Label;
    VariablesAt = Words.size();
  }
  assert(Label - FirstLabel == BlockEnds.size() && "the labels are in order");
}

Id FunctionBody::emit(Op Code, Id Type, ArrayRef<Word> Ops) {
  return Out.emitNew(Words, Code, Type, Ops);
}

Id FunctionBody::addCastToBlock(Id Label, Id Type, Id Operand) {
  LateCasts.push_back(
      {BlockEnds[Label - FirstLabel], Type, Out.newId(), Operand});
  return LateCasts.back().Result;
}

void FunctionBody::insertLateCasts() {
  sort(LateCasts, [](const LateCast &A, const LateCast &B) {
    return std::pair(A.At, A.Result) < std::pair(B.At, B.Result);
  });
  size_t First = LateCasts.front().At, Copied = 0;
  const WordBuffer Rest(ArrayRef<Word>(Words).drop_front(First));
  Words.truncate(First);
  InstructionStart *Start = CodeStarts.begin();
  auto CopyUpTo = [&](size_t End) {
    size_t Moved = Words.size() - (First + Copied);
    for (; Start != CodeStarts.end() && Start->At <= First + End; ++Start)
      Start->At += Moved;
    Words.append(Rest.begin() + std::exchange(Copied, End), Rest.begin() + End);
  };
  for (const LateCast &Cast : LateCasts) {
    CopyUpTo(Cast.At - First);
    Out.emit(Words, Op::Bitcast, Cast.Type, Cast.Result, {Cast.Operand});
  }
  CopyUpTo(Rest.size());
}

Id FunctionBody::addVariable(Op Code, Id Type, ArrayRef<Word> Ops) {
  return Out.emitNew(Variables, Code, Type, Ops);
}

Id FunctionBody::emitWithBlanks(Op Code, Id Type, ArrayRef<LateOperand> Ops) {
  size_t At = Words.size() + 1 + findEntry(Code)->resultWords();
  Operands Known;
  for (LateOperand Operand : Ops) {
    if (Operand.Value)
      Blanks.push_back({At + Known.size(), Operand.Value});
    Known.push_back(Operand.Literal);
  }
  return emit(Code, Type, Known);
}

void FunctionBody::markStart(const Instruction &I) {
  CodeStarts.push_back({&I, Word(Words.size()), false});
  if (isa<AllocaInst>(I))
    VariableStarts.push_back({&I, Word(Variables.size()), true});
}

ArrayRef<InstructionStart>
FunctionBody::finish(function_ref<Id(const Use &)> IdOf) {
  [[maybe_unused]] size_t Size = Words.size();
  for (Blank B : Blanks)
    Words[B.At] = IdOf(*B.Operand);
  assert(Words.size() == Size && "a late operand adds no instruction");
  if (!LateCasts.empty())
    insertLateCasts();
  if (Variables.empty() && VariableStarts.empty())
    return CodeStarts;
  Words.insert(Words.begin() + VariablesAt, Variables.begin(), Variables.end());

  for (InstructionStart &Start : VariableStarts)
    Start.At += VariablesAt;
  for (InstructionStart &Start : CodeStarts)
    Start.At += Variables.size();
  CodeStarts.insert(CodeStarts.begin(), VariableStarts.begin(),
                    VariableStarts.end());
  Variables.clear();
  return CodeStarts;
}

} // namespace spirv::writer
