// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What spirv-val 2026.2 refuses although the specifications allow it. It stops
// at its first complaint, so after one of these it is asked again, about less.

#ifndef LLVM_SPIRV_TOOLS_VALIDATORFAULTS_H
#define LLVM_SPIRV_TOOLS_VALIDATORFAULTS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace command {

/// Whether \p Complaint is of a feature that an extension of OpenCL adds to an
/// environment. The library has already checked that the device has it.
bool forgetsOpenCLExtension(llvm::StringRef Complaint);

/// Whether \p Complaint is of debug information that its set allows.
bool misjudgesDebugInfo(llvm::StringRef Complaint);

/// The module \p Binary, less its sets of debug instructions.
std::string removeDebugSets(llvm::StringRef Binary);

} // namespace command

#endif
