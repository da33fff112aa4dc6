// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Guards for LLVM's verifier and its stripping of debug information, which both
// trust the shape of the metadata.

#ifndef LLVM_SPIRV_IR_DEBUGCHAINS_H
#define LLVM_SPIRV_IR_DEBUGCHAINS_H

#include "Support/Basics.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

/// The verifier follows three chains to their ends with no check: a block's
/// scope, a location's inlining, and a derived type's base. It hangs on a
/// cycle, may crash on a link of the wrong kind, and takes a time that grows
/// with the square of the length. Gives a sentence on the first such fault, or
/// nothing.
std::optional<std::string> findUnsoundDebugChain(const Module &M);

/// As LLVM's StripDebugInfo(), for metadata of any shape. True if there was
/// any.
bool dropDebugInfo(Module &M);

} // namespace spirv

#endif
