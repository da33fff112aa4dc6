// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writing for one OpenCL device: the SPIR-V version, the extensions and the
// capabilities that it takes. docs/devices.md has the rules.

#ifndef LLVM_SPIRV_LLVMSPIRVDEVICE_H
#define LLVM_SPIRV_LLVMSPIRVDEVICE_H

#include "LLVMSPIRVOpts.h"

#include "llvm/Support/Error.h"

namespace SPIRV {
inline namespace independent {

/// What clGetDeviceInfo() gives, by the name of the query, such as
/// "CL_DEVICE_EXTENSIONS". A number or a truth value is in decimal. The two
/// versions are needed; a feature whose query is left out is taken as present.
using DeviceInfo = std::map<std::string, std::string, std::less<>>;

/// The device in \p Json, which `clinfo --json` printed.
LLVM_SPIRV_API llvm::Expected<DeviceInfo> parseClinfo(llvm::StringRef Json);

/// Makes \p Opts write for this device, and allows its extensions unless they
/// are refused. An error changes nothing.
LLVM_SPIRV_API llvm::Error useDevice(TranslatorOpts &Opts,
                                     const DeviceInfo &Info);

/// The same for an environment, such as "opencl1.2", with all of its optional
/// features and no extension of SPIR-V.
LLVM_SPIRV_API llvm::Error useEnvironment(TranslatorOpts &Opts,
                                          llvm::StringRef Name);

} // namespace independent
} // namespace SPIRV

#endif
