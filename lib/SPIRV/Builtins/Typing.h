// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The types that builtins take. The grammar says only that an operand is an id,
// and IR may declare a builtin with any signature.

#ifndef LLVM_SPIRV_BUILTINS_TYPING_H
#define LLVM_SPIRV_BUILTINS_TYPING_H

#include "Builtins/Operation.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class Use;
} // namespace llvm

namespace spirv {

class ParsedModule;
struct TypingRow;

/// All that the rules may ask of an instruction, whether it is a call in IR or
/// words in a module.
struct TypedInstruction {
  struct Input {
    Type *Ty;
    /// Its value, if it is an integer constant or a literal.
    std::optional<uint64_t> Constant;
    /// False if it is known to be no function.
    bool MayBeFunction = true;
  };

  Type *Result;
  SmallVector<Input, 8> Operands;
  /// The integer that is as wide as an address.
  Type *SizeType;
  /// What a module that is read declares. In writing the gate decides that.
  std::optional<ArrayRef<Word>> Capabilities = std::nullopt;
};

/// Checks the uses of one instruction against its rules. A fault is a sentence
/// that quotes the broken rule, and is empty if all is well.
class TypeChecker {
public:
  TypeChecker() = default;
  explicit TypeChecker(Opcode Code);

  /// With \p OnlyTypes, the rules that look at values are skipped.
  std::string findFault(const TypedInstruction &I,
                        bool OnlyTypes = false) const;
  /// Whether any values of these types could be the instruction's.
  bool takesTypes(Type *Result, ArrayRef<Type *> Operands,
                  Type *SizeType) const;
  bool acceptsAll() const { return !Row; }
  /// For the calls to one declaration. \p Fixed says that all of them have
  /// these types, so that later ones need only their constants checked.
  std::string findFaultInCall(Type *Result, ArrayRef<Use> Args, const Module &M,
                              bool Fixed);

private:
  Opcode Code;
  /// Null if there is nothing, or nothing left, to check.
  const TypingRow *Row = nullptr;
  /// Core instructions also work on cooperative matrices, by other rules.
  bool ExemptsMatrices = false;
};

/// Checks the parameters of `target("spirv.Name")` as the operands of the
/// instruction that declares it.
std::string findFaultInType(TargetExtType &Ty);

/// Checks a module against the rules of the extension families, which no
/// validator holds. Those of core SPIR-V are left to spirv-val, since drivers
/// take modules that bend them.
Error checkExtensionOperands(const ParsedModule &M);

/// The type that argument \p Index of a builtin must point to, if its
/// opcode fixes one.
Type *requiredPointee(Opcode Code, Type *Result, ArrayRef<Type *> Args,
                      unsigned Index);

} // namespace spirv

#endif
