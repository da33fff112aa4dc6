// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An invented family, which shows all that a new one takes. These are the names
// that its front end gives a type, an instruction and a decoration.

#ifndef LLVM_SPIRV_TEST_TALLIES_TABLES_H
#define LLVM_SPIRV_TEST_TALLIES_TABLES_H

#include "Support/Basics.h"

namespace spirv {

constexpr StringLiteral TallyType = "spirv.acme.tally";
constexpr StringLiteral CountFunction = "acme_count";
constexpr StringLiteral UrgencyMD = "acme.urgency";

} // namespace spirv

#endif
