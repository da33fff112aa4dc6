// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a function's floating-point instructions allow a driver to do, and what
// they need of a device.

#ifndef LLVM_SPIRV_WRITER_FLOATRULES_H
#define LLVM_SPIRV_WRITER_FLOATRULES_H

#include "Writer/FastMath.h"
#include "Writer/FunctionValues.h"

namespace spirv::writer {

class FloatRules : FunctionPart {
public:
  FloatRules(const FunctionPart &Part, FastMathPolicy &FastMath)
      : FunctionPart(Part), FastMath(FastMath) {}

  /// Takes each instruction that gave a new value, with the words that it
  /// became. \p Result is the instruction among them that does the work.
  void describe(const Instruction &I, ArrayRef<Word> Written, Inst Result);
  /// The arithmetic that was seen.
  Arithmetic arithmetic() const { return Seen; }

private:
  void tellFamilies(const Instruction &I, ArrayRef<Word> Written);
  void addFastMathMode(const Instruction &I, Id Result);

  FastMathPolicy &FastMath;
  Arithmetic Seen;
};

} // namespace spirv::writer

#endif
