// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Instructions that OpenCL C has no builtin for, as IR that a driver can link.

#ifndef LLVM_SPIRV_READER_EXPANSIONS_H
#define LLVM_SPIRV_READER_EXPANSIONS_H

#include "Reader/Reader.h"

namespace spirv {

/// Null if \p S is not such an instruction, or after an error.
Value *expand(Reader &R, const Step &S);

} // namespace spirv

#endif
