// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Debug information.
//
// While the code is written, this only learns where each instruction starts.
// The debug instructions go in afterwards, so the code is the same without
// them, down to its ids.

#ifndef LLVM_SPIRV_WRITER_DEBUGWRITER_H
#define LLVM_SPIRV_WRITER_DEBUGWRITER_H

#include "Writer/DebugSplicer.h"

namespace spirv::writer {

class Declarations;
class FunctionValues;

class DebugWriter : Context {
public:
  DebugWriter(const Context &C, Declarations &Decls);

  /// Whether the module has debug information.
  bool isEnabled() const { return IsEnabled; }
  /// Takes a finished function, while its values still have their ids.
  void addFunction(const Function &F, ArrayRef<InstructionStart> Marked,
                   const FunctionValues &Values);
  /// After the last function, before the entry points.
  void finishModule();

private:
  bool isHarmless(Type *Ty) const;
  Id constantId(const Constant *C);

  Declarations &Decls;
  const bool IsEnabled;
  /// In the order of the words, and one value for each of their debug records.
  SmallVector<InstructionStart, 0> Starts;
  SmallVector<DebugValue, 0> Named;
};

} // namespace spirv::writer

#endif
