// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The types that builtins take. The grammar says only that an operand is an id,
// and IR may declare a builtin with any signature.

#ifndef LLVM_SPIRV_BUILTINS_TYPING_H
#define LLVM_SPIRV_BUILTINS_TYPING_H

#include "Builtins/Operation.h"

namespace llvm {
class Module;
class Use;
} // namespace llvm

namespace spirv {

/// Checks the calls to one declaration of a builtin.
class TypeChecker {
public:
  TypeChecker() = default;
  explicit TypeChecker(Opcode Code);

  /// What is wrong with a call, or nothing. \p Fixed says that every call has
  /// these types, so that later ones need only their constants checked.
  std::string fault(Type *Result, ArrayRef<Use> Args, const Module &M,
                    bool Fixed);

private:
  Opcode Code;
  StringRef Letters;
};

/// The type that argument \p Index of a builtin must point to, if its
/// opcode fixes one.
Type *requiredPointee(Opcode Code, Type *Result, ArrayRef<Type *> Args,
                      unsigned Index);

bool isAtomic(Op Code);

} // namespace spirv

#endif
