// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The value of --spec-const.

#ifndef LLVM_SPIRV_TOOLS_SPECCONSTANTS_H
#define LLVM_SPIRV_TOOLS_SPECCONSTANTS_H

#include "Failure.h"
#include "LLVMSPIRVTranslator.h"

namespace command {

/// Sets in \p Opts each "id:type:value" of \p Lists, whose items are between
/// spaces. Each must fit a specialization constant of \p In.
Error applySpecConstants(ArrayRef<std::string> Lists,
                         const SPIRV::SPIRVModule &In,
                         SPIRV::TranslatorOpts &Opts);

} // namespace command

#endif
