// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's instructions and flags beside SPIR-V's, in both directions.

#ifndef LLVM_SPIRV_MAPPING_INSTRUCTIONS_H
#define LLVM_SPIRV_MAPPING_INSTRUCTIONS_H

#include "Grammar/Grammar.h"

#include "llvm/IR/Instructions.h"

namespace spirv {

/// Where several rows have the same LLVM side, the first is written.
struct OperatorRow {
  unsigned Opcode;
  Op Code;
};

inline constexpr OperatorRow BinaryOperators[] = {
    {Instruction::Add, Op::IAdd},
    {Instruction::Sub, Op::ISub},
    {Instruction::Mul, Op::IMul},
    {Instruction::FAdd, Op::FAdd},
    {Instruction::FSub, Op::FSub},
    {Instruction::FMul, Op::FMul},
    {Instruction::And, Op::BitwiseAnd},
    {Instruction::Or, Op::BitwiseOr},
    {Instruction::Xor, Op::BitwiseXor},
    {Instruction::Shl, Op::ShiftLeftLogical},
    {Instruction::LShr, Op::ShiftRightLogical},
    {Instruction::AShr, Op::ShiftRightArithmetic},
    {Instruction::UDiv, Op::UDiv},
    {Instruction::SDiv, Op::SDiv},
    {Instruction::FDiv, Op::FDiv},
    {Instruction::URem, Op::UMod},
    {Instruction::SRem, Op::SRem},
    {Instruction::FRem, Op::FRem},
};

/// On i1.
inline constexpr OperatorRow LogicalOperators[] = {
    {Instruction::And, Op::LogicalAnd},
    {Instruction::Or, Op::LogicalOr},
    {Instruction::Xor, Op::LogicalNotEqual},
};

/// An integer conversion truncates if its result is narrower. The casts between
/// address spaces are those with Trait::AddressSpaceCast.
inline constexpr OperatorRow Casts[] = {
    {Instruction::ZExt, Op::UConvert},
    {Instruction::SExt, Op::SConvert},
    {Instruction::Trunc, Op::UConvert},
    {Instruction::FPExt, Op::FConvert},
    {Instruction::FPTrunc, Op::FConvert},
    {Instruction::FPToUI, Op::ConvertFToU},
    {Instruction::FPToSI, Op::ConvertFToS},
    {Instruction::UIToFP, Op::ConvertUToF},
    {Instruction::SIToFP, Op::ConvertSToF},
    {Instruction::PtrToInt, Op::ConvertPtrToU},
    {Instruction::IntToPtr, Op::ConvertUToPtr},
    {Instruction::BitCast, Op::Bitcast},
};

struct ComparisonRow {
  CmpInst::Predicate Predicate;
  Op Code;
};

inline constexpr ComparisonRow Comparisons[] = {
    {CmpInst::ICMP_EQ, Op::IEqual},
    {CmpInst::ICMP_NE, Op::INotEqual},
    {CmpInst::ICMP_SLT, Op::SLessThan},
    {CmpInst::ICMP_SLE, Op::SLessThanEqual},
    {CmpInst::ICMP_SGT, Op::SGreaterThan},
    {CmpInst::ICMP_SGE, Op::SGreaterThanEqual},
    {CmpInst::ICMP_ULT, Op::ULessThan},
    {CmpInst::ICMP_ULE, Op::ULessThanEqual},
    {CmpInst::ICMP_UGT, Op::UGreaterThan},
    {CmpInst::ICMP_UGE, Op::UGreaterThanEqual},
    {CmpInst::FCMP_OEQ, Op::FOrdEqual},
    {CmpInst::FCMP_ONE, Op::FOrdNotEqual},
    {CmpInst::FCMP_OLT, Op::FOrdLessThan},
    {CmpInst::FCMP_OLE, Op::FOrdLessThanEqual},
    {CmpInst::FCMP_OGT, Op::FOrdGreaterThan},
    {CmpInst::FCMP_OGE, Op::FOrdGreaterThanEqual},
    {CmpInst::FCMP_UEQ, Op::FUnordEqual},
    {CmpInst::FCMP_UNE, Op::FUnordNotEqual},
    {CmpInst::FCMP_ULT, Op::FUnordLessThan},
    {CmpInst::FCMP_ULE, Op::FUnordLessThanEqual},
    {CmpInst::FCMP_UGT, Op::FUnordGreaterThan},
    {CmpInst::FCMP_UGE, Op::FUnordGreaterThanEqual},
    {CmpInst::FCMP_ORD, Op::Ordered},
    {CmpInst::FCMP_UNO, Op::Unordered},
    {CmpInst::FCMP_ONE, Op::LessOrGreater},
    {CmpInst::ICMP_EQ, Op::LogicalEqual},
    {CmpInst::ICMP_NE, Op::LogicalNotEqual},
    {CmpInst::ICMP_EQ, Op::PtrEqual},
    {CmpInst::ICMP_NE, Op::PtrNotEqual},
};

Word fastMathMode(FastMathFlags Flags);
FastMathFlags fastMathFlags(Word Mode);

/// The function control's hints. Those that SPIR-V cannot say are dropped.
Word functionControl(const Function &F);
void addFunctionControl(AttrBuilder &Attrs, Word Control);

SmallVector<FunctionParameterAttribute, 4>
parameterAttributes(AttributeSet Set, bool HasNoReadWrite = false);
/// \p Pointee is null unless the parameter, of type \p Ty, points to a known
/// type. An attribute that does not suit the type is dropped.
void addParameterAttribute(AttrBuilder &Attrs, FunctionParameterAttribute A,
                           Type *Ty, Type *Pointee);

} // namespace spirv

#endif
