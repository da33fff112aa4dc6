// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The execution modes that a module asks for in its metadata.
//
// A mode with the trait HintMode only helps a compiler, and is dropped if it is
// not allowed. Any other can change a result, so then it is an error.

#ifndef LLVM_SPIRV_WRITER_EXECUTIONMODES_H
#define LLVM_SPIRV_WRITER_EXECUTIONMODES_H

#include "Writer/Declarations.h"
#include "Writer/FastMath.h"

namespace spirv {
struct KernelModeRow;
} // namespace spirv

namespace spirv::writer {

/// The operands of the mode that \p Node, a kernel's metadata, stands for.
Operands encodeKernelMode(const KernelModeRow &Row, const MDNode &Node);

class ExecutionModes : Context {
public:
  ExecutionModes(const Context &C, Declarations &Decls,
                 const FastMathPolicy &FastMath)
      : Context(C), Decls(Decls), FastMath(FastMath) {}

  void write();
  /// Adds the modes that follow from what \p Kernel reaches.
  void finishKernel(const Function &Kernel, Arithmetic Reached);

private:
  /// An entry of `!spirv.ExecutionMode`: `!{kernel, mode, operands...}`.
  struct ListedMode {
    const Function *Kernel;
    ExecutionMode Mode;
    const MDNode *Node;
  };

  Id idOf(const Function &Kernel);
  void add(const Function &Kernel, ExecutionMode Mode, ArrayRef<Word> Args);
  SmallVector<ListedMode> findListedModes();
  bool addStrictDefaults(const Function &Kernel, std::optional<Word> Width);
  void forbidContraction(const Function &Kernel);
  void writeListedMode(const ListedMode &Listed);
  void writeFastMathDefault(const ListedMode &Listed);
  void markListedKernels(StringRef ListName, ExecutionMode Mode);
  void writeKernelMetadata(const Function &Kernel);

  Declarations &Decls;
  const FastMathPolicy &FastMath;
  /// The kernels that have a default fast-math mode.
  DenseSet<const Function *> WithDefaults;
  /// The widths of float for which a kernel lists SignedZeroInfNanPreserve.
  DenseSet<std::pair<const Function *, uint64_t>> Preserved;
};

} // namespace spirv::writer

#endif
