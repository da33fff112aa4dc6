// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Chooses the part of a module that some of its kernels need.

#ifndef LLVM_SPIRV_READER_SELECTION_H
#define LLVM_SPIRV_READER_SELECTION_H

#include "Module/ParsedModule.h"

namespace spirv {

/// The entry points \p Names, the module's initializers and finalizers, and all
/// that those reach. The result is only for the reader: what is left out is
/// replaced by long OpNops, so that each word keeps its offset and an error's
/// position is right for \p In.
Expected<ParsedModule> selectEntryPoints(const ParsedModule &In,
                                         ArrayRef<std::string> Names);

} // namespace spirv

#endif
