// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The string attributes that stand for the decorations and execution modes of
// Intel's vector compute languages.

#ifndef LLVM_SPIRV_EXTENSIONS_VECTORCOMPUTE_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_VECTORCOMPUTE_TABLES_H

#include "Grammar/Grammar.h"

namespace spirv {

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

} // namespace spirv

#endif
