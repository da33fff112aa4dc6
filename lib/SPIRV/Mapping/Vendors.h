// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How vendors' front ends say in LLVM IR what their extensions say in SPIR-V,
// for both directions.

#ifndef LLVM_SPIRV_MAPPING_VENDORS_H
#define LLVM_SPIRV_MAPPING_VENDORS_H

#include "Grammar/Operands.h"

namespace spirv {

/// A decoration, and its operands.
using DecorationWords = std::pair<Decoration, SmallVector<Word, 4>>;

// FPGA metadata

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

constexpr StringLiteral BufferLocationMD = "kernel_arg_buffer_location";
constexpr StringLiteral RuntimeAlignedMD = "kernel_arg_runtime_aligned";
constexpr StringLiteral FPGARegister = "__builtin_intel_fpga_reg";
constexpr StringLiteral MaxErrorAttribute = "fpbuiltin-max-error";
constexpr StringLiteral IndexGroupMD = "llvm.index.group";
constexpr StringLiteral ParallelAccessIndices =
    "llvm.loop.parallel_access_indices";

// Vector compute

/// A string attribute whose value, if any, is the operand.
template <typename Enum> struct StringAttribute {
  StringLiteral Name;
  Enum Kind;
};

inline constexpr StringAttribute<Decoration> AttributeDecorations[] = {
    {"referenced-indirectly", Decoration::ReferencedIndirectlyINTEL},
    {"VCFunction", Decoration::VectorComputeFunctionINTEL},
    {"VCStackCall", Decoration::StackCallINTEL},
    {"VCCallable", Decoration::VectorComputeCallableFunctionINTEL},
    {"VCSIMTCall", Decoration::SIMTCallINTEL},
    {"VCArgumentIOKind", Decoration::FuncParamIOKindINTEL},
    {"VCMediaBlockIO", Decoration::MediaBlockIOINTEL},
    {"VCSingleElementVector", Decoration::SingleElementVectorINTEL},
    {"VCGlobalVariable", Decoration::VectorComputeVariableINTEL},
    {"VCByteOffset", Decoration::GlobalVariableOffsetINTEL},
    {"VCVolatile", Decoration::Volatile},
};

inline constexpr StringAttribute<ExecutionMode> AttributeModes[] = {
    {"VCSLMSize", ExecutionMode::SharedLocalMemorySizeINTEL},
    {"VCNamedBarrierCount", ExecutionMode::NamedBarrierCountINTEL},
};

constexpr StringLiteral FloatControlAttribute = "VCFloatControl";

/// One value of one field of that attribute: as a kernel's execution mode, and
/// as any other function's decoration. Each takes a width.
struct FloatControl {
  Word Mask, Bits;
  ExecutionMode Mode;
  Decoration Kind;
  Word Operand;
  /// The width that the field is for, or zero for all.
  Word Width = 0;
};

// clang-format off
inline constexpr FloatControl FloatControls[] = {
    {0x30,  0,     ExecutionMode::RoundingModeRTE,            Decoration::FunctionRoundingModeINTEL,      Word(FPRoundingMode::RTE)},
    {0x30,  0x10,  ExecutionMode::RoundingModeRTPINTEL,       Decoration::FunctionRoundingModeINTEL,      Word(FPRoundingMode::RTP)},
    {0x30,  0x20,  ExecutionMode::RoundingModeRTNINTEL,       Decoration::FunctionRoundingModeINTEL,      Word(FPRoundingMode::RTN)},
    {0x30,  0x30,  ExecutionMode::RoundingModeRTZ,            Decoration::FunctionRoundingModeINTEL,      Word(FPRoundingMode::RTZ)},
    {0x400, 0,     ExecutionMode::DenormFlushToZero,          Decoration::FunctionDenormModeINTEL,        Word(FPDenormMode::FlushToZero), 16},
    {0x400, 0x400, ExecutionMode::DenormPreserve,             Decoration::FunctionDenormModeINTEL,        Word(FPDenormMode::Preserve),    16},
    {0x80,  0,     ExecutionMode::DenormFlushToZero,          Decoration::FunctionDenormModeINTEL,        Word(FPDenormMode::FlushToZero), 32},
    {0x80,  0x80,  ExecutionMode::DenormPreserve,             Decoration::FunctionDenormModeINTEL,        Word(FPDenormMode::Preserve),    32},
    {0x40,  0,     ExecutionMode::DenormFlushToZero,          Decoration::FunctionDenormModeINTEL,        Word(FPDenormMode::FlushToZero), 64},
    {0x40,  0x40,  ExecutionMode::DenormPreserve,             Decoration::FunctionDenormModeINTEL,        Word(FPDenormMode::Preserve),    64},
    {0x1,   0,     ExecutionMode::FloatingPointModeIEEEINTEL, Decoration::FunctionFloatingPointModeINTEL, Word(FPOperationMode::IEEE)},
    {0x1,   0x1,   ExecutionMode::FloatingPointModeALTINTEL,  Decoration::FunctionFloatingPointModeINTEL, Word(FPOperationMode::ALT)},
};
// clang-format on

// Small floats, which LLVM holds as integers of the same width

constexpr StringLiteral ConversionPrefix = "__builtin_spirv_";

/// A type, as `__builtin_spirv_Convert<From>To<To><Vendor>` names it.
struct NumberFormat {
  StringLiteral Name;
  Word Width;
  bool IsFloat;
  std::optional<FPEncoding> Encoding;

  bool isSmallFloat() const { return IsFloat && Width < 16; }
};

/// A name that ends in INTEL means the later of two rows with one name.
inline constexpr NumberFormat NumberFormats[] = {
    {"FP16", 16, true, std::nullopt},
    {"BF16", 16, true, FPEncoding::BFloat16KHR},
    {"E4M3", 8, true, FPEncoding::Float8E4M3EXT},
    {"E5M2", 8, true, FPEncoding::Float8E5M2EXT},
    {"E2M1", 4, true, FPEncoding::Float4E2M1EXT},
    {"E2M1", 4, true, FPEncoding::Float4E2M1INTEL},
    {"Int4", 4, false, std::nullopt},
};

// Annotations

/// The decorations that an annotation's `{name:a,b}` groups stand for. Empty if
/// it has any other text, or none that SPIR-V knows.
SmallVector<DecorationWords, 2> parseAnnotation(StringRef Text);
/// Whether reading gives \p D back as an annotation.
bool isAnnotated(Decoration D);
/// The annotations for such decorations.
SmallVector<std::string, 1>
printAnnotations(ArrayRef<DecorationWords> Decorations);

} // namespace spirv

#endif
