// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Entry points and their execution modes. They are written last, because a
// kernel's interface and its contraction depend on all that it reaches.

#ifndef LLVM_SPIRV_WRITER_ENTRYPOINTS_H
#define LLVM_SPIRV_WRITER_ENTRYPOINTS_H

#include "Writer/Declarations.h"

namespace spirv {
struct KernelModeRow;
} // namespace spirv

namespace spirv::writer {

/// The operands of the mode that \p Node, a kernel's metadata, stands for.
Operands encodeKernelMode(const KernelModeRow &Row, const MDNode &Node);

class EntryPoints : Context {
public:
  EntryPoints(const Context &C, Declarations &Decls)
      : Context(C), Decls(Decls) {}

  void write();

private:
  Id idOf(const Function &Kernel) { return Decls.declare(Kernel).As.Value; }
  void writeListedMode(const MDNode &Node);
  void markListedKernels(StringRef ListName, ExecutionMode Mode);
  void writeKernelModes(const Function &Kernel);
  void writeArgumentStrings(const Function &Kernel, StringRef Name);
  void writeEntryPoint(const Function &Kernel);

  Declarations &Decls;
};

} // namespace spirv::writer

#endif
