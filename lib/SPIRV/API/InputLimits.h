// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's parser of textual IR recurses on its input. This measures how far it
// would go, so that it gets the stack for that, or the input is refused.

#ifndef LLVM_SPIRV_API_INPUTLIMITS_H
#define LLVM_SPIRV_API_INPUTLIMITS_H

#include "Support/Diagnostics.h"

namespace spirv {

/// The bytes of stack that LLVM may need to parse \p Text as IR. Fails if the
/// text is past a limit.
Expected<size_t> measureStackToParse(StringRef Text);

} // namespace spirv

#endif
