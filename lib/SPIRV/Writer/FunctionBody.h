// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The words of one function's blocks, while they are being written.
//
// Two things cannot be written in order. Variables must open the first block,
// though LLVM has them anywhere, so they wait in a buffer of their own. And a
// phi or a loop hint may name a value that is still to come, so its word is
// left blank. finish() puts both right, and nothing else goes back over words.

#ifndef LLVM_SPIRV_WRITER_FUNCTIONBODY_H
#define LLVM_SPIRV_WRITER_FUNCTIONBODY_H

#include "Writer/Context.h"

namespace spirv::writer {

/// Where the words of an instruction start, in Section::Definitions.
struct InstructionStart {
  const Instruction *Of;
  Word At;
  /// Whether these are the words that an alloca has among the variables.
  bool IsVariable;
};

class FunctionBody {
public:
  explicit FunctionBody(ModuleBuilder &Out)
      : Out(Out), Words(Out.words(Section::Definitions)) {}

  void startBlock(Id Label);
  /// Gives the instruction's result, or zero if it has none.
  Id emit(Op Code, Id Type, ArrayRef<Word> Ops) {
    Id Result = findEntry(Code)->is(Entry::HasResult) ? Out.newId() : 0;
    Out.emit(Section::Definitions, Code, Type, Result, Ops);
    return Result;
  }
  Id emitWithBlanks(Op Code, Id Type, ArrayRef<LateOperand> Ops);
  Id addVariable(Op Code, Id Type, ArrayRef<Word> Ops);

  /// For looking at what has been written. A view is good until the next
  /// emit().
  size_t size() const { return Words.size(); }
  ArrayRef<Word> wordsFrom(size_t Start) const {
    return ArrayRef(Words).drop_front(Start);
  }

  /// Notes that the words which follow are those of \p I.
  void markStart(const Instruction &I);

  /// Fills the blanks with \p IdOf, and moves the variables to their place.
  /// Gives the marked starts, in the order of the words.
  SmallVector<InstructionStart, 0> finish(function_ref<Id(const Use &)> IdOf);

private:
  struct Blank {
    size_t At;
    const Use *Operand;
  };

  ModuleBuilder &Out;
  WordBuffer &Words;
  WordBuffer Variables;
  /// Where in Words the variables go: after the first label.
  size_t VariablesAt = 0;
  SmallVector<Blank, 16> Blanks;
  /// By offsets into Words, and into Variables.
  SmallVector<InstructionStart, 0> CodeStarts, VariableStarts;
};

} // namespace spirv::writer

#endif
