// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a function's floating-point instructions allow a driver to do, and what
// they need of a device.

#ifndef LLVM_SPIRV_WRITER_FLOATRULES_H
#define LLVM_SPIRV_WRITER_FLOATRULES_H

#include "Writer/FunctionValues.h"

namespace spirv::writer {

class FloatRules : FunctionPart {
public:
  explicit FloatRules(const FunctionPart &Part) : FunctionPart(Part) {}

  /// Takes each instruction that was written as a new value, \p Result.
  void describe(const Instruction &I, Id Result);
  /// Whether one of them must keep its own rounding.
  bool forbidsContraction() const { return ForbidsContraction; }

private:
  void addFastMathMode(const Instruction &I, Id Result);

  bool ForbidsContraction = false;
};

} // namespace spirv::writer

#endif
