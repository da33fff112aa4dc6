// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces many symbols in linear time. LLVM rewrites a whole constant each
// time that one of its members is replaced, so replaceAllUsesWith() on each
// member of a table takes time that grows with the square of its length.

#ifndef LLVM_SPIRV_IR_REPLACE_H
#define LLVM_SPIRV_IR_REPLACE_H

#include "Support/Basics.h"

namespace llvm {
class Constant;
class Function;
class GlobalAlias;
class Module;
} // namespace llvm

namespace spirv {

/// A symbol or a block's address, and what takes its place.
using Replacement = std::pair<Constant *, Constant *>;

/// As replaceAllUsesWith() on each pair, but a constant that holds several is
/// rebuilt once. A new value may name an old one, though not in a cycle. Each
/// constant that held an old one is destroyed.
void replaceSymbols(ArrayRef<Replacement> Replacements);

/// Replaces each alias that \p IsWanted accepts with its target, and erases it.
void inlineAliases(Module &M, function_ref<bool(const GlobalAlias &)> IsWanted);

/// Makes \p F cheap to replace, for code that finds the functions to replace
/// one at a time. Each long table that holds \p F is replaced by one that holds
/// a private alias in place of each function:
///
///   [ptr @f, ptr @g, ...]   =>   [ptr @0, ptr @1, ...]
///                                @0 = private alias void (), ptr @f
///
/// Call reattachTables() before anything looks into a table again. Lowering
/// does so after each pass.
void detachFromTables(Function &F);
void reattachTables(Module &M);

} // namespace spirv

#endif
