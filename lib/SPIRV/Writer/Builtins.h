// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to `__spirv_*`. Most are the instruction of that name with the
// arguments for operands. A few are constants, or loads of builtin variables.

#ifndef LLVM_SPIRV_WRITER_BUILTINS_H
#define LLVM_SPIRV_WRITER_BUILTINS_H

#include "Writer/FunctionValues.h"

namespace spirv::writer {

/// OpAbortKHR ends its block, so it stands for a call and the `unreachable`
/// after it. Whether \p Call is such a call, which the terminator writes.
bool isAbort(const CallInst &Call, Callees &Functions);

class BuiltinWriter : FunctionPart {
public:
  explicit BuiltinWriter(const FunctionPart &Part) : FunctionPart(Part) {}

  Typed write(const CallInst &Call, Callee &Target);

private:
  Typed loadVariable(const CallInst &Call, BuiltIn Which);
  Typed writeSpecConstant(const BuiltinCall &Builtin);
  Typed writeComposite(const BuiltinCall &Builtin);

  bool writeOperands(BuiltinCall &Builtin, const Callee &Target);
  Id writeArgument(const BuiltinCall &Builtin, const Callee &Target,
                   const Use &Arg);
  bool checkTypes(const BuiltinCall &Builtin, Callee &Target);
  void markUnsignedTexel(BuiltinCall &Builtin);
  Typed writeInstruction(BuiltinCall &Builtin);
  Typed writeTestAsInteger(const BuiltinCall &Builtin);
  Typed writePlain(BuiltinCall &Builtin);
};

} // namespace spirv::writer

#endif
