// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The metadata on functions, kernels and variables that stands for the
// decorations and execution modes of FPGAs.

#ifndef LLVM_SPIRV_EXTENSIONS_FPGAKERNELS_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_FPGAKERNELS_TABLES_H

#include "Mapping/Metadata.h"

namespace spirv {

/// Metadata on a function or a variable, whose integers are a decoration's
/// operands. If the decoration has none, the metadata is `!{i32 1}`.
struct MetadataDecoration {
  StringLiteral Name;
  Decoration Kind;
  /// Metadata that holds the second operand, where there is such.
  StringLiteral Second = "";
};

inline constexpr MetadataDecoration MetadataDecorations[] = {
    {"stall_enable", Decoration::StallEnableINTEL},
    {"stall_free", Decoration::StallFreeINTEL},
    {"loop_fuse", Decoration::FuseLoopsInFunctionINTEL},
    {"prefer_dsp", Decoration::MathOpDSPModeINTEL, "propagate_dsp_preference"},
    {"initiation_interval", Decoration::InitiationIntervalINTEL},
    {"max_concurrency", Decoration::MaxConcurrencyINTEL},
    {"pipeline_kernel", Decoration::PipelineEnableINTEL},
    {"io_pipe_id", Decoration::IOPipeStorageINTEL},
};

/// `!ip_interface` is `!{kind}`, or `!{kind, flag}` for an operand of one.
struct InterfaceMode {
  StringLiteral Kind, Flag;
  ExecutionMode Mode;
};

inline constexpr InterfaceMode InterfaceModes[] = {
    {"csr", "wait_for_done_write", ExecutionMode::RegisterMapInterfaceINTEL},
    {"streaming", "stall_free_return", ExecutionMode::StreamingInterfaceINTEL},
};

/// Kernel metadata with an integer for each argument.
constexpr StringLiteral BufferLocationMD = "kernel_arg_buffer_location";
constexpr StringLiteral RuntimeAlignedMD = "kernel_arg_runtime_aligned";

/// As CoreKernelModes, and printed after them.
inline constexpr KernelModeRow FpgaKernelModes[] = {
    {"max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL},
    {"no_global_work_offset", ExecutionMode::NoGlobalOffsetINTEL},
    {"max_global_work_dim", ExecutionMode::MaxWorkDimINTEL},
    {"num_simd_work_items", ExecutionMode::NumSIMDWorkitemsINTEL},
    {"scheduler_target_fmax_mhz", ExecutionMode::SchedulerTargetFmaxMhzINTEL},
};

} // namespace spirv

#endif
