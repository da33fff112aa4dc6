// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The loop properties that stand for the loop controls of FPGAs.

#ifndef LLVM_SPIRV_EXTENSIONS_FPGALOOPS_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_FPGALOOPS_TABLES_H

#include "Mapping/Metadata.h"

namespace spirv {

/// Metadata on an address, which names the groups of arrays that it is in.
constexpr StringLiteral IndexGroupMD = "llvm.index.group";
/// The loop property that gives such groups a safe dependency distance.
constexpr StringLiteral ParallelAccessIndices =
    "llvm.loop.parallel_access_indices";

/// Adds the FPGA controls of a loop to what loopHintsOf() gave.
void addFpgaLoopHints(const MDNode &LoopId, LoopHints &Hints);
/// The inverse: adds to what loopProperties() gave.
void addFpgaLoopProperties(LLVMContext &Ctx, const LoopHints &Hints,
                           SmallVectorImpl<Metadata *> &Properties);

} // namespace spirv

#endif
