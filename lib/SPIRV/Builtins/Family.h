// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What an extension family adds to the builtins. Each is defined in
// Extensions/<Family>/Builtins.cpp, and gives only the parts that it needs.

#ifndef LLVM_SPIRV_BUILTINS_FAMILY_H
#define LLVM_SPIRV_BUILTINS_FAMILY_H

#include "Builtins/Operation.h"

namespace spirv {

struct BuiltinRow;
struct TypingRow;

/// The qualifiers of a `__spirv_*` function that its opcode's traits do not
/// give.
struct SignatureRow {
  Opcode Code;
  Signature Params;
};

/// An opaque type without parameters, and its name in OpenCL C.
struct HandleRow {
  Op Code;
  StringLiteral Name;
};

struct BuiltinFamily {
  /// Takes the tables and the hooks that the family has, in any order. The type
  /// of each says which field it is.
  template <typename... PartTs>
  constexpr explicit BuiltinFamily(const PartTs &...Parts) {
    (set(Parts), ...);
  }

  /// Its OpenCL C functions.
  ArrayRef<BuiltinRow> Functions;
  ArrayRef<SignatureRow> Signatures;
  /// These are checked in both directions.
  ArrayRef<TypingRow> Typings;
  ArrayRef<HandleRow> Handles;

  /// Takes off what an OpenCL C function's name says beyond its row's. Gives
  /// any other name back unchanged.
  StringRef (*ShortenName)(StringRef Name) = nullptr;
  /// The row for an instruction that no row names, or null.
  const BuiltinRow *(*FindSharedRow)(Opcode Code) = nullptr;
  /// As requiredPointee(), and null for the instructions of others.
  Type *(*FindPointee)(Op Code, Type *Result, ArrayRef<Type *> Args) = nullptr;

private:
  constexpr void set(ArrayRef<BuiltinRow> Rows) { Functions = Rows; }
  constexpr void set(ArrayRef<SignatureRow> Rows) { Signatures = Rows; }
  constexpr void set(ArrayRef<TypingRow> Rows) { Typings = Rows; }
  constexpr void set(ArrayRef<HandleRow> Rows) { Handles = Rows; }
  constexpr void set(decltype(ShortenName) Hook) { ShortenName = Hook; }
  constexpr void set(decltype(FindSharedRow) Hook) { FindSharedRow = Hook; }
  constexpr void set(decltype(FindPointee) Hook) { FindPointee = Hook; }
};

/// The list is in Extensions/BuiltinFamilies.cpp.
ArrayRef<const BuiltinFamily *> builtinFamilies();

} // namespace spirv

#endif
