// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// C's printf formats, which CUDA and HIP have too, as OpenCL's.

#ifndef LLVM_SPIRV_LOWERING_SOURCES_C_FORMAT_H
#define LLVM_SPIRV_LOWERING_SOURCES_C_FORMAT_H

#include "Lowering/Sources/Source.h"

namespace spirv::sources {

/// Gives the next argument of a printf. \p Promoted is the type that C passes
/// for its conversion, where a `long` has 64 bits. Null if there is no more.
using NextArgument = function_ref<Value *(Type *Promoted)>;

/// Calls OpenCL's printf to print what C's would for \p Format, and gives its
/// result. Null after an error.
Value *emitPrintf(SourceCall &S, Value *Format, NextArgument Next);

} // namespace spirv::sources

#endif
