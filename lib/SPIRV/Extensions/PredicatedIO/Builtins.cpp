// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_predicated_io: the pointer points to what is loaded or stored.

#include "Builtins/Family.h"

namespace spirv {

static Type *findPointee(Op Code, Type *Result, ArrayRef<Type *> Args) {
  if (Code == Op::PredicatedLoadINTEL)
    return Result;
  return Code == Op::PredicatedStoreINTEL && Args.size() > 1 ? Args[1]
                                                             : nullptr;
}

extern constexpr BuiltinFamily PredicatedIOBuiltins(findPointee);

} // namespace spirv
