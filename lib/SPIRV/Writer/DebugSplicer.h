// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Puts lines, scopes and the values of variables into finished code.

#ifndef LLVM_SPIRV_WRITER_DEBUGSPLICER_H
#define LLVM_SPIRV_WRITER_DEBUGSPLICER_H

#include "Writer/FunctionBody.h"

namespace llvm {
class DbgVariableRecord;
} // namespace llvm

namespace spirv::debug {
class Encoder;
} // namespace spirv::debug

namespace spirv::writer {

/// What a debug record names. Value is zero if the record cannot name it.
struct DebugValue {
  const DbgVariableRecord *Record;
  /// The index of the instruction's start that it goes before.
  size_t Before;
  Id Value = 0, Type = 0;
  /// A constant that has no id yet.
  const Constant *Pending = nullptr;
  /// The record declares an address that is no variable and no parameter.
  bool IsComputedAddress = false;
};

/// \p Starts are in the order of the words, and \p Named has a value for each
/// debug record of their instructions. \p IdOf may give zero for a constant.
void spliceDebugInstructions(const Context &C, debug::Encoder &Nodes,
                             function_ref<Id(const Constant *)> IdOf,
                             ArrayRef<InstructionStart> Starts,
                             ArrayRef<DebugValue> Named);

/// The same for a module with no debug set, which can still have OpLine.
void spliceLines(ModuleBuilder &Out, ArrayRef<InstructionStart> Starts);

} // namespace spirv::writer

#endif
