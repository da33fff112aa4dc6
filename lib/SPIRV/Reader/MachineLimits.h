// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What IR for SPIR leaves to the driver, and a machine's back end would lose.

#ifndef LLVM_SPIRV_READER_MACHINELIMITS_H
#define LLVM_SPIRV_READER_MACHINELIMITS_H

#include "Reader/ReadContext.h"

namespace spirv {

/// Fails if the module is read for a GPU or a CPU whose IR cannot say all that
/// the module requires.
void checkMachineLimits(ReadContext &C);

} // namespace spirv

#endif
