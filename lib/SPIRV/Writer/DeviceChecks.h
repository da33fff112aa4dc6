// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Refuses what the device of --spirv-device cannot run, where that is more than
// a capability. Each check does nothing if no device is named.

#ifndef LLVM_SPIRV_WRITER_DEVICECHECKS_H
#define LLVM_SPIRV_WRITER_DEVICECHECKS_H

#include "Writer/Families.h"

namespace spirv::writer {

// DeviceChecks.cpp
void checkAddressing(const Gate &Features, Diagnostics &Diags, unsigned Bits);
void checkKernelMode(const Gate &Features, Diagnostics &Diags,
                     const Function &Kernel, ExecutionMode Mode);
void checkBuiltinVariable(const Gate &Features, Diagnostics &Diags,
                          BuiltIn Which);
/// The operands of \p Builtin must suit its instruction.
void checkBuiltinCall(const Gate &Features, Diagnostics &Diags,
                      const BuiltinCall &Builtin);

// DeviceLimits.cpp
/// \p Reached has each function and variable that \p Kernel reaches.
void checkLimits(const Gate &Features, Diagnostics &Diags,
                 const Function &Kernel, ArrayRef<const GlobalValue *> Reached);

} // namespace spirv::writer

#endif
