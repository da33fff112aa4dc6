// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What every part of the writer works with.

#ifndef LLVM_SPIRV_WRITER_CONTEXT_H
#define LLVM_SPIRV_WRITER_CONTEXT_H

#include "Module/ModuleBuilder.h"

namespace llvm {
class BasicBlock;
class CallInst;
class Constant;
class Function;
class GlobalValue;
class GlobalVariable;
class Instruction;
class MDNode;
class Module;
class Type;
class Use;
class User;
class Value;
} // namespace llvm

namespace spirv::writer {

/// A SPIR-V value and its type. Both are zero if there is no value.
struct Typed {
  Id Value = 0, Type = 0;
};

/// A word, or the id of a value that may be defined later in the function.
struct LateOperand {
  Word Literal = 0;
  const Use *Value = nullptr;
};

/// The set of extended instructions that every module imports.
constexpr StringLiteral OpenCLStdSet = "OpenCL.std";

/// An alignment as an operand. LLVM's highest does not fit in a word.
constexpr Word alignmentLiteral(uint64_t Bytes) {
  return std::min<uint64_t>(Bytes, Word(1) << 31);
}

/// The input, the options, the output and the errors of one translation. Each
/// part inherits a copy, so that it can use them by name.
///
/// A part that meets a fault reports it to Diags and returns a harmless value,
/// such as a zero id. The loops over globals and instructions then stop.
class Context {
public:
  Context(const Module &M, const Options &Opts, ModuleBuilder &Out,
          Diagnostics &Diags)
      : M(M), Opts(Opts), Out(Out), Features(Out.gate()), Diags(Diags) {}

protected:
  const Module &M;
  const Options &Opts;
  ModuleBuilder &Out;
  Gate &Features;
  Diagnostics &Diags;
};

} // namespace spirv::writer

#endif
