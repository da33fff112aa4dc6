// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Why an intrinsic has no translation.

#ifndef LLVM_SPIRV_LOWERING_INTRINSICS_REFUSALS_H
#define LLVM_SPIRV_LOWERING_INTRINSICS_REFUSALS_H

#include "Support/Basics.h"

namespace spirv {

struct IntrinsicRefusal {
  /// Separated by spaces, and without "llvm.". Each also stands for the names
  /// that go on from it with a dot, or for a function with an underscore.
  StringLiteral Names;
  StringLiteral Why, WayOut;
};

/// Null for an intrinsic that is translated, or that belongs to a target. Some
/// calls to one that is listed may still be translated.
const IntrinsicRefusal *findRefusal(StringRef Intrinsic);
/// The row of \p Rows for \p Name, which has no prefix, or null.
const IntrinsicRefusal *findRefusal(StringRef Name,
                                    ArrayRef<IntrinsicRefusal> Rows);

} // namespace spirv

#endif
