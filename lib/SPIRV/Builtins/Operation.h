// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The value that stands between a builtin's three forms: a call to an OpenCL C
// function, a call to `__spirv_*`, and a SPIR-V instruction.

#ifndef LLVM_SPIRV_BUILTINS_OPERATION_H
#define LLVM_SPIRV_BUILTINS_OPERATION_H

#include "Builtins/Mangling.h"

#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Value.h"

namespace llvm {
class CallInst;
class Function;
class GlobalValue;
} // namespace llvm

namespace spirv {

/// LLVM's name for each FPRoundingMode, by its number.
constexpr RoundingMode RoundingModes[] = {
    RoundingMode::NearestTiesToEven, RoundingMode::TowardZero,
    RoundingMode::TowardPositive, RoundingMode::TowardNegative};

/// An instruction, an extended instruction or a builtin variable.
struct Opcode {
  Kind Set = Kind::Op;
  Word Code = 0;

  constexpr Opcode() = default;
  constexpr Opcode(Kind Set, Word Code) : Set(Set), Code(Code) {}
  template <typename Enum, typename = decltype(kindOf(Enum()))>
  constexpr Opcode(Enum Value) : Set(kindOf(Value)), Code(Word(Value)) {}

  friend constexpr bool operator==(Opcode A, Opcode B) {
    return A.Code == B.Code && A.Set == B.Set;
  }
  friend constexpr bool operator!=(Opcode A, Opcode B) { return !(A == B); }
  /// Its number within its set.
  constexpr explicit operator size_t() const { return Code; }
  /// OpNop for anything but a core instruction.
  Op op() const { return Set == Kind::Op ? Op(Code) : Op::Nop; }
  const Entry &entry() const { return *findEntry(Set, Code); }
  bool has(Trait T) const { return entry().has(T); }
};

/// What a builtin's name may say besides its opcode.
struct Modifiers {
  bool UnsignedResult = false;
  bool Saturated = false;
  std::optional<FPRoundingMode> Rounding;

  /// Takes "_sat" and a rounding mode off the end of \p Name.
  void consumeSuffixes(StringRef &Name);
  std::string suffixes() const;
};

/// A literal operand is a constant i32.
struct Operand {
  Value *V;
  ParamType Param;

  Operand(Value *V) : V(V), Param{V->getType()} {}
  Operand(Value *V, ParamType Param) : V(V), Param(Param) {}
  Type *type() const { return V->getType(); }
};

using OperandList = SmallVector<Operand, 6>;
SmallVector<Type *, 8> typesOf(ArrayRef<Operand> Args);

/// One use of an instruction, with values of LLVM IR for its operands.
struct Operation {
  Opcode Code;
  Type *Result;
  OperandList Args;
  Modifiers Mods = {};
  /// Where a struct result may be put. If null, a temporary is made.
  Value *Destination = nullptr;
};

/// A declaration of `__spirv_*`, decoded.
struct FriendlyName {
  Opcode Code;
  Modifiers Mods;
};

/// Nothing if \p Symbol, mangled or not, names no builtin.
std::optional<FriendlyName> decodeFriendlyName(StringRef Symbol);
/// The builtin that \p G declares. What a module defines is no builtin,
/// whatever its name.
std::optional<FriendlyName> decodeBuiltin(const GlobalValue &G);
/// The unmangled name, and the signature to mangle it with.
SmallString<64> friendlyName(const Operation &O, bool NamesResult = true);
Signature friendlySignature(Opcode Code);
/// Whether \p O reads or writes an image, and its operands say that.
bool hasUnsignedTexel(const Operation &O);
/// "_Rfloat4".
std::string resultSuffix(Type *Ty, bool IsUnsigned);

/// Whether \p Symbol ends as clang's do for the function of a block and for its
/// kernel: "_block_invoke", and then perhaps numbers and "_kernel".
inline bool isNamedAsBlock(StringRef Symbol) {
  return mentions(Symbol.take_back(40), "_block_invoke");
}

/// clang makes a sampler out of an integer constant with this function.
constexpr StringLiteral SamplerInitializer = "__translate_sampler_initializer";
/// The operands of OpConstantSampler, as the bits of that integer.
Word packSampler(ArrayRef<Word> Operands);
std::array<Word, 3> unpackSampler(Word Bits);

} // namespace spirv

#endif
