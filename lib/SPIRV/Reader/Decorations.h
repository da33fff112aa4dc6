// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The core's decorations, as flags, attributes and metadata.

#ifndef LLVM_SPIRV_READER_DECORATIONS_H
#define LLVM_SPIRV_READER_DECORATIONS_H

#include "Builtins/Operation.h"
#include "Reader/Families.h"

#include "llvm/Support/Alignment.h"

namespace llvm {
class MDNode;
} // namespace llvm

namespace spirv {

/// How the conversion \p Result rounds and saturates.
Modifiers modifiersOf(const Annotations &Notes, Id Result);
/// Nothing unless \p Target is decorated with an alignment that LLVM can hold.
MaybeAlign alignmentOf(const IdTable &Ids, Id Target);

/// A node for `!spirv.Decorations`, with the decorations of \p Target that \p
/// Keep takes and that mean something on its value \p V. Null if there are
/// none.
MDNode *listDecorations(const IdTable &Ids, Id Target, const Value &V,
                        function_ref<bool(Decoration)> Keep);

/// Gives \p I the name and the decorations of the result of \p S. Returns the
/// value to use for the result: \p I, or a call such as `llvm.ptr.annotation`
/// that an extension family has wrapped around it.
Value *decorateInstruction(Site &At, Instruction &I, const Step &S);

/// Gives \p F and its parameters their names, attributes and metadata.
void decorateFunction(const IdTable &Ids, const Families &Extensions,
                      Function &F, Inst Definition);

} // namespace spirv

#endif
