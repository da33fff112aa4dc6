// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The words in which the tables state what instructions give and take. A plural
// stands for a scalar or a vector.

#ifndef LLVM_SPIRV_BUILTINS_RULES_H
#define LLVM_SPIRV_BUILTINS_RULES_H

#include "Builtins/MemoryModel.h"
#include "Builtins/Rule.h"

namespace spirv::rule {

using S = const Subject &;

constexpr RuleUse returns(const Rule &R) { return R; }
constexpr RuleUse each(const Rule &R) {
  RuleUse Use(R);
  Use.Repeats = true;
  return Use;
}

template <Op Declaration> bool isOpaque(S X) {
  return opaqueOpcode(X.Ty) == Declaration;
}

/// Whether OpBitcast, which also takes addresses, converts between the two.
bool isBitcast(Type *From, Type *To);
/// The width of the numbers that an integer dot product multiplies.
unsigned dotComponentWidth(const TypedInstruction &Dot);

inline constexpr Rule Anything{"anything", [](S) { return true; }};
inline constexpr Rule SameAsResult{"of the result's type",
                                   [](S X) { return X.Ty == X.result(); }};
inline constexpr Rule SameAsPrevious{"of the type of the operand before it",
                                     [](S X) { return X.Ty == X.previous(); }};
inline constexpr Rule Float{"a float",
                            [](S X) { return X.Ty->isFloatingPointTy(); }};
inline constexpr Rule FloatVector{"a vector of floats", [](S X) {
                                    return X.Ty->isVectorTy() &&
                                           X.holdsFloats();
                                  }};
inline constexpr Rule Int32{"a 32-bit integer",
                            [](S X) { return X.Ty->isIntegerTy(32); }};
inline constexpr Rule SizeT{"an integer as wide as an address",
                            [](S X) { return X.Ty == X.Whole.SizeType; }};
inline constexpr Rule Image{"an image", isOpaque<Op::TypeImage>};
inline constexpr Rule Sampler{"a sampler", isOpaque<Op::TypeSampler>};

// Numbers, and bools

inline constexpr Rule Void{"void", [](S X) { return X.Ty->isVoidTy(); }};
inline constexpr Rule Bool{"a bool", [](S X) { return X.Ty->isIntegerTy(1); }};
inline constexpr Rule Bools{"a bool or a vector of bools",
                            [](S X) { return X.holdsBools(); }};
inline constexpr Rule Integer{
    "an integer", [](S X) { return X.holdsIntegers() && !X.Ty->isVectorTy(); }};
inline constexpr Rule Integers{"an integer or a vector of integers",
                               [](S X) { return X.holdsIntegers(); }};
inline constexpr Rule Floats{"a float or a vector of floats",
                             [](S X) { return X.holdsFloats(); }};
inline constexpr Rule Numbers{"a number or a vector of numbers", [](S X) {
                                return X.holdsIntegers() || X.holdsFloats();
                              }};
inline constexpr Rule NumbersOrBools{
    "a number, a bool or a vector of either",
    [](S X) { return X.element()->isIntegerTy() || X.holdsFloats(); }};
inline constexpr Rule Scalar{"a scalar",
                             [](S X) { return !X.Ty->isVectorTy(); }};
/// C has no vectors of bool, so builtins may give and take integers for them.
inline constexpr Rule Truths{"a bool, an integer or a vector of either",
                             [](S X) { return X.element()->isIntegerTy(); }};
inline constexpr Rule TruthVector{"a vector of bools or of integers", [](S X) {
                                    return X.Ty->isVectorTy() &&
                                           X.element()->isIntegerTy();
                                  }};
inline constexpr Rule Ballot{"a vector of four 32-bit integers", [](S X) {
                               return X.holdsIntegers(32) &&
                                      vectorLength(X.Ty) == 4;
                             }};
inline constexpr Rule Clock{
    "one 64-bit integer or a vector of two 32-bit ones", [](S X) {
      return X.Ty->isIntegerTy(64) ||
             (X.holdsIntegers(32) && vectorLength(X.Ty) == 2);
    }};

// Operands that follow the result

inline constexpr Rule BoolPerLane{
    "a bool for each lane of the result",
    [](S X) { return X.holdsBools() && X.hasResultsLanes(); }};
inline constexpr Rule Condition{
    "a bool, or one for each lane of the result", [](S X) {
      return X.holdsBools() && (X.hasResultsLanes() || !X.Ty->isVectorTy());
    }};
inline constexpr Rule IntegerPerLane{
    "an integer for each lane of the result",
    [](S X) { return X.holdsIntegers() && X.hasResultsLanes(); }};
inline constexpr Rule Int32PerLane{
    "a 32-bit integer for each lane of the result",
    [](S X) { return X.holdsIntegers(32) && X.hasResultsLanes(); }};
inline constexpr Rule FloatPerLane{
    "a float for each lane of the result",
    [](S X) { return X.holdsFloats() && X.hasResultsLanes(); }};
/// SYCL passes the code of a bfloat's NaN as a bfloat.
inline constexpr Rule IntegerAsWideAsLane{
    "an integer as wide as each lane of the result", [](S X) {
      return (X.holdsIntegers() || X.element()->isBFloatTy()) &&
             X.hasResultsLanes() &&
             X.Ty->getScalarSizeInBits() == X.result()->getScalarSizeInBits();
    }};
inline constexpr Rule ResultElement{
    "of the type of the result's elements",
    [](S X) { return X.Ty == X.result()->getScalarType(); }};
inline constexpr Rule ResultElements{
    "a scalar or a vector of the result's elements",
    [](S X) { return X.element() == X.result()->getScalarType(); }};
inline constexpr Rule VectorOfResultElements{
    "a vector of the result's elements", [](S X) {
      return X.Ty->isVectorTy() && X.element() == X.result()->getScalarType();
    }};
inline constexpr Rule SameSizeAsResult{
    "as large as the result", [](S X) { return isBitcast(X.Ty, X.result()); }};
inline constexpr Rule HalfOfResultPair{
    "of integers, and of the type of both members of the result", [](S X) {
      return X.holdsIntegers() && X.result()->isStructTy() &&
             X.result()->subtypes() == ArrayRef({X.Ty, X.Ty});
    }};
inline constexpr Rule CompositeOfOperands{
    "a composite with a member for each operand", [](S X) {
      return numMembers(X.Ty) && numMembers(X.Ty) == X.Whole.Operands.size();
    }};
inline constexpr Rule ResultMember{
    "of the type of its member of the result",
    [](S X) { return X.Ty == memberType(X.result(), X.Position - 1); }};
inline constexpr Rule DotOperand{
    "a vector of integers, or an integer with its packed format as the last "
    "operand",
    [](S X) {
      return X.holdsIntegers() && X.Ty->isVectorTy() != X.HasMoreOperands;
    }};
inline constexpr Rule DotResult{
    "an integer at least as wide as the components of its operands", [](S X) {
      return Integer.Holds(X) &&
             X.Ty->getIntegerBitWidth() >= dotComponentWidth(X.Whole);
    }};

// Constants

inline constexpr Rule ConstantInteger{
    "a constant integer", [](S X) { return X.Constant.has_value(); },
    Rule::OnValue};
inline constexpr Rule FunctionItself{
    "a function",
    [](S X) { return X.Whole.Operands[X.Position - 1].MayBeFunction; },
    Rule::OnValue};
inline constexpr Rule LaneCount{
    "the number of the result's lanes",
    [](S X) { return X.Constant == vectorLength(X.result()); }, Rule::OnValue};
inline constexpr Rule ScopeId{"a scope",
                              [](S X) {
                                return X.Ty->isIntegerTy(32) &&
                                       findEntry(Scope(X.Constant.value_or(0)));
                              },
                              Rule::OnValue};
inline constexpr Rule Semantics{
    "memory semantics with at most one order, and none of Vulkan's bits",
    [](S X) {
      return X.Ty->isIntegerTy(32) &&
             popcount(X.Constant.value_or(0) & MemoryOrders) <= 1 &&
             X.Constant.value_or(0) < MemorySemantics::OutputMemory;
    },
    Rule::OnValue};
inline constexpr Rule ResultStorageClass{
    "the result's storage class",
    [](S X) {
      return X.Constant &&
             storageClassOf(X.result()->getPointerAddressSpace()) ==
                 StorageClass(*X.Constant);
    },
    Rule::OnValue};

// Pointers

inline constexpr Rule Pointer{"a pointer",
                              [](S X) { return X.Ty->isPointerTy(); }};
inline constexpr Rule WritablePointer{
    "a pointer to memory that can be written",
    [](S X) { return X.Ty->isPointerTy() && !X.pointsTo(ConstantSpace); }};
inline constexpr Rule GenericPointer{
    "a generic pointer", [](S X) { return X.pointsTo(GenericSpace); }};
inline constexpr Rule NamedPointer{
    "a pointer to global, local or private memory",
    [](S X) { return WritablePointer.Holds(X) && !X.pointsTo(GenericSpace); }};

// Opaque types

inline constexpr Rule SampledImage{"a sampled image",
                                   isOpaque<Op::TypeSampledImage>};
inline constexpr Rule Pipe{"a pipe", isOpaque<Op::TypePipe>};
inline constexpr Rule Reservation{"a reservation", isOpaque<Op::TypeReserveId>};
inline constexpr Rule Queue{"a queue", isOpaque<Op::TypeQueue>};
inline constexpr Rule Event{"an event", isOpaque<Op::TypeEvent>};
inline constexpr Rule DeviceEvent{"a device event",
                                  isOpaque<Op::TypeDeviceEvent>};
inline constexpr Rule NamedBarrier{"a named barrier",
                                   isOpaque<Op::TypeNamedBarrier>};

/// For the instructions that are builtins only where LLVM has no instruction:
/// on cooperative matrices, which are not checked against this table.
inline constexpr Rule OnlyForMatrices{
    "made by LLVM's own instructions, or from a cooperative matrix",
    [](S) { return false; }};

} // namespace spirv::rule

#endif
