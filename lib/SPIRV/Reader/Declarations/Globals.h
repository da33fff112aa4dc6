// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Global variables, and functions as their callers see them.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_GLOBALS_H
#define LLVM_SPIRV_READER_DECLARATIONS_GLOBALS_H

#include "Reader/Families.h"

namespace spirv {

/// Both add to the module, and give null after an error.
GlobalVariable *readGlobalVariable(const IdTable &Ids, const Step &S);
Function *readSignature(const IdTable &Ids, const Families &Extensions,
                        Inst Definition);

} // namespace spirv

#endif
