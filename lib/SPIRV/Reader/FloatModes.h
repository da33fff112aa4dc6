// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The floating-point execution modes that LLVM can express: fast-math defaults
// and the flushing of denormals. SPIR-V states them for a kernel and all that
// it calls, and LLVM for each function or instruction.

#ifndef LLVM_SPIRV_READER_FLOATMODES_H
#define LLVM_SPIRV_READER_FLOATMODES_H

#include "Reader/Families.h"

#include <array>

namespace spirv {

/// The modes of one function: those that hold for every kernel that reaches it.
class FunctionFloatModes {
public:
  /// Takes an execution mode of a kernel, and ignores any that is not on
  /// floats.
  void addMode(const IdTable &Ids, Inst Mode);
  /// Keeps only what also holds in \p Caller. True if that changes anything.
  bool intersect(const FunctionFloatModes &Caller);

  /// Says in the attributes of \p F what it does with denormals.
  void describeFunction(Function &F) const;
  bool hasFastMath() const { return FastMath != decltype(FastMath)(); }
  /// For an instruction that has no FPFastMathMode of its own.
  void addFastMathFlags(Instruction &I) const;

private:
  enum Denormals : uint8_t { Unstated, Preserved, Flushed, DependsOnCaller };
  /// Half, float, double and bfloat, in that order.
  static constexpr size_t NumFormats = 4;

  /// The masks that FPFastMathDefault gives.
  std::array<Word, NumFormats> FastMath = {};
  std::array<Denormals, NumFormats> Denormal = {};
};

class FloatModes {
public:
  /// Follows the calls from each kernel, if the module has any such mode.
  FloatModes(const IdTable &Ids, const Families &Extensions);

  FunctionFloatModes modesOf(Id Function) const {
    return ByFunction.lookup(Function);
  }

private:
  void addRoots(const IdTable &Ids, const Families &Extensions);
  void followCalls(const ModuleIndex &Index);

  /// The keys are wider than ids, because DenseMap reserves two values.
  DenseMap<uint64_t, FunctionFloatModes> ByFunction;
};

} // namespace spirv

#endif
