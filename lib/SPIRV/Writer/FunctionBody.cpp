// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Puts a function's words in their final order.

#include "Writer/FunctionBody.h"

#include "llvm/IR/Instructions.h"

namespace spirv::writer {

void FunctionBody::startBlock(Id Label) {
  Out.emit(Section::Definitions, Op::Label, 0, Label, {});
  if (!VariablesAt)
    VariablesAt = Words.size();
}

Id FunctionBody::addVariable(Op Code, Id Type, ArrayRef<Word> Ops) {
  Id Result = Out.newId();
  Out.emit(Variables, Code, Type, Result, Ops);
  return Result;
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

SmallVector<InstructionStart, 0>
FunctionBody::finish(function_ref<Id(const Use &)> IdOf) {
  [[maybe_unused]] size_t Size = Words.size();
  for (Blank B : Blanks)
    Words[B.At] = IdOf(*B.Operand);
  assert(Words.size() == Size && "a late operand adds no instruction");
  Words.insert(Words.begin() + VariablesAt, Variables.begin(), Variables.end());

  for (InstructionStart &Start : VariableStarts)
    Start.At += VariablesAt;
  for (InstructionStart &Start : CodeStarts)
    Start.At += Variables.size();
  VariableStarts.append(CodeStarts);
  return std::move(VariableStarts);
}

} // namespace spirv::writer
