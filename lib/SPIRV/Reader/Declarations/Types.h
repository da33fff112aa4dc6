// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPIR-V's types as LLVM's.

#ifndef LLVM_SPIRV_READER_DECLARATIONS_TYPES_H
#define LLVM_SPIRV_READER_DECLARATIONS_TYPES_H

#include "Reader/IdTable.h"

namespace spirv {

/// The type that \p S declares, or null after an error.
Type *readType(const IdTable &Ids, const Step &S);

/// Fails if decorations give the type \p Ty, which \p Result declares, a layout
/// that is not the one that LLVM gives it.
void checkLayout(const IdTable &Ids, Id Result, Type *Ty);

/// For a type that wraps the image type in its first operand, and takes that
/// one's parameters.
Type *readImageWrapper(const IdTable &Ids, const Step &S);

} // namespace spirv

#endif
