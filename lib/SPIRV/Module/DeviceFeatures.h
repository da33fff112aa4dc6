// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The features of OpenCL that a device may lack and that are no capability of
// SPIR-V, so that the gate cannot see them. docs/devices.md lists them.

#ifndef LLVM_SPIRV_MODULE_DEVICEFEATURES_H
#define LLVM_SPIRV_MODULE_DEVICEFEATURES_H

#include "Module/Gate.h"

namespace spirv {

/// The way out that is always there.
constexpr StringLiteral DoWithout = "do without it";

/// Reports that \p Construct needs \p Feature, which \p Device lacks.
void refuseFeature(Diagnostics &Diags, const SPIRV::DeviceProfile &Device,
                   const Twine &Construct, const Twine &Feature,
                   const Twine &WayOut = DoWithout);

/// The same, unless \p Device has the extension of OpenCL \p Name.
void requireOpenCLExtension(Diagnostics &Diags,
                            const SPIRV::DeviceProfile &Device,
                            const Twine &Construct, StringRef Name,
                            const Twine &WayOut = DoWithout);

/// The same, unless \p Device has sub-groups.
void requireSubGroups(Diagnostics &Diags, const SPIRV::DeviceProfile &Device,
                      const Twine &Construct);

/// By the width of a float, the query that says which atomics there are for it.
constexpr StringLiteral floatAtomicsQuery(unsigned Width) {
  if (Width == 16)
    return "CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT";
  if (Width == 32)
    return "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT";
  return "CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT";
}

/// The bits of those queries. One is given by an operation and a memory both.
namespace float_atomics {
constexpr uint64_t Moves = 0x10001, Adds = 0x20002, Extremes = 0x40004;
constexpr uint64_t InGlobal = 0x7, InLocal = 0x70000;
} // namespace float_atomics

} // namespace spirv

#endif
