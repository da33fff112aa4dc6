// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Notes the few kinds of instruction that the early passes look for and cannot
// find by the uses of a declaration. Most modules have none of them, and then
// one quick walk is all that those passes cost.

#ifndef LLVM_SPIRV_LOWERING_CENSUS_H
#define LLVM_SPIRV_LOWERING_CENSUS_H

#include "Support/Basics.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

/// It is taken once and not kept up to date, so true only says that a closer
/// look is needed.
struct Census {
  explicit Census(const Module &M);

  bool HasIndirectCall = false;
  /// A call that names a function, and gives it another type.
  bool HasMismatchedCall = false;
  /// A block whose address is taken, or an indirectbr.
  bool HasComputedGoto = false;
  bool HasUnreachable = false;
  bool HasVAArg = false;
  /// An addrspacecast between space 0 and another that is not the generic one.
  bool HasCastOfSpaceZero = false;
  /// A byte type such as `b32`, on its own or inside another type.
  bool HasBytes = false;
};

} // namespace spirv

#endif
