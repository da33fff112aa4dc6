// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What a rule on an instruction's result or operand is, and a row of them.

#ifndef LLVM_SPIRV_BUILTINS_RULE_H
#define LLVM_SPIRV_BUILTINS_RULE_H

#include "Builtins/Typing.h"

#include "llvm/IR/DerivedTypes.h"

namespace spirv {

/// The result, or one operand, of the instruction that is being checked.
struct Subject {
  const TypedInstruction &Whole;
  Type *Ty;
  /// Its value, if it is an integer constant or a literal.
  std::optional<uint64_t> Constant;
  /// The result is 0, and the first operand 1.
  size_t Position;
  /// Whether the instruction has operands beyond those that have rules.
  bool HasMoreOperands;

  Type *result() const { return Whole.Result; }
  Type *previous() const { return Whole.Operands[Position - 2].Ty; }

  /// These look at each lane of a vector, and each element of a matrix.
  Type *element() const {
    return isMatrix(Ty) ? matrixElement() : Ty->getScalarType();
  }
  bool holdsBools() const { return element()->isIntegerTy(1); }
  bool holdsIntegers() const {
    return element()->isIntegerTy() && !holdsBools();
  }
  bool holdsIntegers(unsigned Width) const {
    return element()->isIntegerTy(Width);
  }
  bool holdsFloats() const { return element()->isFloatingPointTy(); }
  bool hasResultsLanes() const {
    return vectorLength(Ty) == vectorLength(result());
  }

  bool pointsTo(AddressSpace Space) const {
    return Ty->isPointerTy() && Ty->getPointerAddressSpace() == Space;
  }

private:
  /// IR may leave a matrix's parameters out.
  Type *matrixElement() const {
    return Ty->getNumContainedTypes() ? Ty->getContainedType(0) : Ty;
  }
};

struct Rule {
  /// Ends the sentence "operand 2 of OpName must be ...".
  StringLiteral Wanted;
  bool (*Holds)(const Subject &);
  /// A rule on types alone holds for all calls to a function if for one.
  enum { OnType, OnValue } LooksAt = OnType;
};

/// A rule in a row.
struct RuleUse {
  const Rule *Applied;
  /// Whether it also stands for all later operands.
  bool Repeats = false;

  constexpr RuleUse(const Rule &R) : Applied(&R) {}
};

/// What some instructions give and take. Operands beyond the rules are free,
/// and the grammar says which of those that have rules may be left out.
struct TypingRow {
  std::initializer_list<Opcode> Codes;
  RuleUse Result;
  std::initializer_list<RuleUse> Operands;
};

/// The row of an instruction of core SPIR-V, of a KHR or EXT extension or of
/// OpenCL.std, or null.
const TypingRow *findCoreTyping(Opcode Code);

} // namespace spirv

#endif
