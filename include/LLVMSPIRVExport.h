// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/* LLVM_SPIRV_API marks what the library exports. */

#ifndef LLVM_SPIRV_LLVMSPIRVEXPORT_H
#define LLVM_SPIRV_LLVMSPIRVEXPORT_H

#if defined(__GNUC__)
#define LLVM_SPIRV_API __attribute__((visibility("default")))
#else
#define LLVM_SPIRV_API
#endif

#endif
