// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Entry points and their execution modes. They are written last, because a
// kernel's interface and its contraction depend on all that it reaches.

#ifndef LLVM_SPIRV_WRITER_ENTRYPOINTS_H
#define LLVM_SPIRV_WRITER_ENTRYPOINTS_H

#include "Writer/ExecutionModes.h"

namespace spirv::writer {

class EntryPoints : Context {
public:
  EntryPoints(const Context &C, Declarations &Decls,
              const FastMathPolicy &FastMath)
      : Context(C), Decls(Decls), Modes(C, Decls, FastMath) {}

  void write();

private:
  void writeArgumentStrings(const Function &Kernel, StringRef Name);
  bool isInInterface(const GlobalValue &G);
  /// For each kernel, the arithmetic of all that it reaches, and the variables
  /// that count towards its interface or the device's limits.
  std::vector<Needs> findNeeds(ArrayRef<const Value *> Kernels);
  void writeEntryPoint(const Function &Kernel, const Needs &All);

  Declarations &Decls;
  ExecutionModes Modes;
};

} // namespace spirv::writer

#endif
