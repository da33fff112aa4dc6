// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The words of one function's blocks, while they are being written.
//
// Three things cannot be written in order. Variables must open the first block,
// though LLVM has them anywhere, and a cast that several blocks share goes in
// an earlier one, so both wait in buffers of their own. And a phi or a loop
// hint may name a value that is still to come, so its word is left blank.
// finish() puts all right, and nothing else goes back over words.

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
      : Out(Out), Words(Out.words(Section::Definitions)),
        Variables(Out.words(Section::Variables)) {}

  /// The labels must be consecutive ids, in the order of the blocks.
  void startBlock(Id Label);
  /// Says that only the instructions that end the block are still to come.
  void endBlock() { BlockEnds.push_back(Words.size()); }
  Id firstBlock() const { return FirstLabel; }
  Id currentBlock() const { return CurrentLabel; }
  /// Gives the instruction's result, or zero if it has none.
  Id emit(Op Code, Id Type, ArrayRef<Word> Ops);
  /// A copy of that for each number of operands has no loop, and its branches
  /// are easier to predict.
  template <size_t N>
  LLVM_ATTRIBUTE_NOINLINE Id emit(Op Code, Id Type, const Word (&Ops)[N]) {
    return Out.emitNew(Words, Code, Type, Ops);
  }
  Id emitWithBlanks(Op Code, Id Type, ArrayRef<LateOperand> Ops);
  /// Adds an OpBitcast to the block \p Label, which has ended.
  Id addCastToBlock(Id Label, Id Type, Id Operand);
  Id addVariable(Op Code, Id Type, ArrayRef<Word> Ops);

  /// For looking at what has been written. A view is good until the next
  /// emit().
  size_t size() const { return Words.size(); }
  ArrayRef<Word> wordsFrom(size_t Start) const {
    return ArrayRef(Words).drop_front(Start);
  }

  /// Notes that the words which follow are those of \p I.
  void markStart(const Instruction &I);

  /// Fills the blanks with \p IdOf, and moves variables and casts to their
  /// places. Gives the marked starts, in the order of the words.
  ArrayRef<InstructionStart> finish(function_ref<Id(const Use &)> IdOf);

private:
  struct Blank {
    size_t At;
    const Use *Operand;
  };

  struct LateCast {
    Word At;
    Id Type, Result, Operand;
  };

  void insertLateCasts();

  ModuleBuilder &Out;
  WordBuffer &Words, &Variables;
  /// Where in Words the variables go: after the first label.
  size_t VariablesAt = 0;
  Id FirstLabel = 0, CurrentLabel = 0;
  SmallVector<Word, 16> BlockEnds;
  SmallVector<LateCast, 4> LateCasts;
  SmallVector<Blank, 16> Blanks;
  /// By offsets into Words, and into Variables.
  SmallVector<InstructionStart, 128> CodeStarts;
  SmallVector<InstructionStart, 16> VariableStarts;
};

} // namespace spirv::writer

#endif
