// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The programs of SPIRV-Tools, which the command runs when it needs one.
// Linking them would make every start of the command pay to load them.

#ifndef LLVM_SPIRV_TOOLS_SPIRVTOOLS_H
#define LLVM_SPIRV_TOOLS_SPIRVTOOLS_H

#include "Failure.h"

namespace command {

/// Checks for the environment of \p Device too, unless that is null.
Error runValidator(StringRef Binary, const SPIRV::DeviceProfile *Device);
Expected<std::string> disassemble(StringRef Binary);
/// The module has \p Version unless the header of \p Assembly gives one.
Expected<std::string> assemble(StringRef Assembly,
                               SPIRV::VersionNumber Version);

} // namespace command

#endif
