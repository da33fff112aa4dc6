// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How a source of IR describes its functions and intrinsics: by rows that give
// each a type and an expansion.
//
//   {"mulhi.i mulhi.ll", "n(nn)", instruction<CL::s_mul_hi>}

#ifndef LLVM_SPIRV_LOWERING_SOURCES_SOURCE_H
#define LLVM_SPIRV_LOWERING_SOURCES_SOURCE_H

#include "Lowering/Intrinsics/Refusals.h"
#include "Lowering/Sources/Passes.h"

namespace spirv::sources {

using CL = OpenCLStd;
struct Source;

/// One call that is being expanded. The builder is before it.
struct SourceCall {
  SourceCall(LoweringContext &C, const Source &From, CallInst &Call,
             StringRef Name)
      : C(C), IR(C.IR), From(From), Call(Call), Name(Name), Ty(Call.getType()),
        Args(Call.args()) {}

  /// What an expansion gives for a call with no result.
  Value *done() const { return IR.getTrue(); }
  Value *callBuiltin(Opcode Code, Type *Result, OperandList Operands,
                     Modifiers Mods = {}) const {
    return C.Builtins.friendly({Code, Result, std::move(Operands), Mods});
  }
  /// The number of lanes in the source's warp. Once this has been asked, each
  /// kernel that reaches the call requires sub-groups of that size.
  unsigned countOnWarpWidth();
  /// Reports that the call cannot be translated, and gives null.
  Value *refuse(const Twine &Because, const Twine &WayOut) const;

  LoweringContext &C;
  IRBuilderBase &IR;
  const Source &From;
  CallInst &Call;
  /// The callee's, after the prefix of its source.
  StringRef Name;
  Type *Ty;
  SmallVector<Value *, 4> Args;
  /// What countOnWarpWidth() gave, if it was asked.
  unsigned WarpWidth = 0;
};

/// Emits what the call does, and gives its result. Null keeps the call. It may
/// emit any instruction, intrinsic or `__spirv_*` builtin.
using Expansion = Value *(*)(SourceCall &);

struct CallRow {
  /// Separated by spaces, and without the source's prefix or an intrinsic's
  /// overloaded types. A final `*` stands for any text.
  StringLiteral Names;
  /// The result, and then the parameters in parentheses, a letter for each:
  ///
  ///   v  void     b  i1       i  i32         l  i64
  ///   f  float    d  double   p  a pointer   ?  any type
  ///
  /// Each of these is the same type wherever it is repeated:
  ///
  ///   n  an integer           N  an integer, or a vector of them
  ///   x  a float, or a vector of them        e  an i32 for each lane of x
  StringLiteral Type;
  Expansion Expand;
};

/// Whether \p Ty is as \p Letters say. \p Float, if given, is what `x` must be.
bool hasType(FunctionType *Ty, StringRef Letters, Type *Float = nullptr);
/// Whether \p Name is in \p Names, which are as in a CallRow.
bool isAmong(StringRef Name, StringRef Names);
/// The expansion in the first of \p Rows that has this name and type, or null.
Expansion findExpansion(ArrayRef<CallRow> Rows, StringRef Name,
                        FunctionType *Ty);

constexpr IntrinsicRefusal refuseTextures(StringLiteral Names) {
  return {Names, "OpenCL has no form for a GPU's own textures and surfaces",
          "pass the data in a buffer"};
}

/// The functions or the intrinsics whose names have one prefix.
struct Source {
  StringLiteral Prefix;
  /// Is given the rest of a name. Null if that is not known with this type.
  Expansion (*Find)(StringRef Name, FunctionType *Ty);
  /// What no device can run. Any other function without an expansion stays an
  /// import, and the writer refuses any other intrinsic.
  ArrayRef<IntrinsicRefusal> Refusals = {};
  unsigned (*FindWarpWidth)(const Function &Caller) = nullptr;
};

/// As Source::Find, for a source that is one table.
template <const auto &Rows> Expansion findIn(StringRef Name, FunctionType *Ty) {
  return findExpansion(Rows, Name, Ty);
}

/// As Source::Find, for a source that has several parts.
template <auto... Finds> Expansion findInAny(StringRef Name, FunctionType *Ty) {
  for (auto *Find : {Finds...})
    if (Expansion Found = Find(Name, Ty))
      return Found;
  return nullptr;
}

extern const Source CLibrary, NvvmIntrinsics, Libdevice, CudaRuntime,
    AmdgcnIntrinsics, Ocml, Ockl, HipRuntime, SpvIntrinsics;

// Math.cpp
enum class MathLibrary { Libm, Libdevice, Ocml };
/// \p Stem is the function's name without what says that it is for \p Float.
Expansion findMath(MathLibrary Library, StringRef Stem, Type *Float,
                   FunctionType *Ty);
/// The same for a library whose names end in `f` for float, as C's do.
Expansion findMathByCName(MathLibrary Library, StringRef Name,
                          FunctionType *Ty);

} // namespace spirv::sources

#endif
