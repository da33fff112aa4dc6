// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls. In LLVM IR a call may be a real one, or an intrinsic, or a builtin.

#ifndef LLVM_SPIRV_WRITER_CALLS_H
#define LLVM_SPIRV_WRITER_CALLS_H

#include "Writer/Builtins.h"

namespace spirv::writer {

class CallWriter : FunctionPart {
public:
  explicit CallWriter(const FunctionPart &Part)
      : FunctionPart(Part), Builtins(Part) {}

  Typed write(const CallInst &Call);

private:
  Typed writeFunctionCall(const CallInst &Call, const Function &F);
  Typed writeIndirectCall(const CallInst &Call);
  Typed writeSampler(const CallInst &Call);
  Typed writeIntrinsic(const CallInst &Call, const Function &F);
  Operands takeArguments(const CallInst &Call, const Entry &E);
  void writeLifetime(const CallInst &Call, Op Code);
  Id writeFill(const Constant *Bytes, uint64_t Alignment);
  void writeMatrixCopy(const CallInst &Call, Type *Ty);
  void writeCopy(const CallInst &Call);

  BuiltinWriter Builtins;
  /// The variables that memsets copy from, by their bytes and alignment.
  DenseMap<std::pair<const Constant *, uint64_t>, Typed> Fills;
};

} // namespace spirv::writer

#endif
