// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How OpenCL C names the functions and types of video motion estimation.

#ifndef LLVM_SPIRV_EXTENSIONS_MOTIONESTIMATION_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_MOTIONESTIMATION_TABLES_H

#include "Support/Basics.h"

namespace spirv {

constexpr StringLiteral AvcPrefix = "intel_sub_group_avc_";

} // namespace spirv

#endif
