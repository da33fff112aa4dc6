// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The extensions that cannot be used without others, as the overlays list them.

#ifndef LLVM_SPIRV_GRAMMAR_DEPENDENCIES_H
#define LLVM_SPIRV_GRAMMAR_DEPENDENCIES_H

#include "Support/Basics.h"

namespace spirv {

struct Dependency {
  Extension Of, On;
};

ArrayRef<Dependency> allDependencies();

} // namespace spirv

#endif
