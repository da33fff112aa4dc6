// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Where the writer hands over to debug information.
//
// While the code is written this only notes where each instruction starts. The
// debug instructions go in afterwards, so the code is the same without them,
// down to its ids.

#ifndef LLVM_SPIRV_WRITER_DEBUG_H
#define LLVM_SPIRV_WRITER_DEBUG_H

#include "Support/Basics.h"

namespace llvm {
class Constant;

class DILocalVariable;
class Function;
class Instruction;
class Type;
} // namespace llvm

namespace spirv {

class Writer;

class DebugEmitter {
public:
  explicit DebugEmitter(Writer &W) : W(W) {}

  /// After the header, before any global.
  void beginModule();

  void before(const Instruction &I) {
    if (Enabled)
      mark(I);
  }
  /// After the last block, while the function's values still have their ids.
  void endFunction(const Function &F);
  /// After the last function, before the entry points.
  void endModule();

private:
  class Splicer;

  /// Where an instruction's words start, in the definitions.
  struct Mark {
    const Instruction *I;
    Word At;
    /// These are among the variables that open the function.
    bool IsVariable;
  };
  /// What a debug record names. A constant may have no id yet.
  struct Operand {
    const DILocalVariable *Variable = nullptr;
    Id Value = 0, Type = 0;
    const Constant *Pending = nullptr;
  };

  void mark(const Instruction &I);
  bool isHarmless(Type *Ty) const;
  Id constantId(const Constant *C);

  Writer &W;
  bool Enabled = false;
  /// Marks in the order of the words, and one operand for each of their
  /// records.
  SmallVector<Mark, 0> Marks;
  SmallVector<Operand, 0> Named;
  /// The function's own, until it is known where its variables go.
  SmallVector<Mark, 0> Body, Variables;
};

} // namespace spirv

#endif
