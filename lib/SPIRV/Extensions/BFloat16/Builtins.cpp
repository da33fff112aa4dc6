// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins that convert floats to and from the two formats that keep a
// float's exponent: bfloat, held in 16-bit integers, and TensorFloat-32.

#include "Builtins/Family.h"
#include "Builtins/Rules.h"
#include "Builtins/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

using namespace param;
using namespace rule;
using Builder = BuiltinBuilder;

// intel_convert_bfloat16N_as_ushortN and intel_convert_as_bfloat16N_floatN.

Value *fromBFloat(Builder &B, OpenCLCall &C) {
  bool Narrows = C.Row.Code == Op::ConvertFToBF16INTEL;
  StringRef Length = C.Name.substr(C.Name.rtrim("0123456789").size());
  auto Shaped = [&](Type *Scalar) -> Type * {
    uint16_t N;
    return Length.getAsInteger(10, N) || !N ? Scalar
                                            : FixedVectorType::get(Scalar, N);
  };
  Type *From = B.ir().getFloatTy(), *To = B.ir().getInt16Ty();
  if (!Narrows)
    std::swap(From, To);
  Type *Given = C.Args.size() == 1 ? C.Args[0].type() : B.ir().getVoidTy();
  if (Given == Shaped(From) && C.Result == Shaped(To))
    return shape::Direct.FromOpenCL(B, C);

  B.diags().error(ErrorKind::InvalidInstruction,
                  C.Name + " must take " + printed(*Shaped(From)) +
                      " and give " + printed(*Shaped(To)),
                  "declare the builtin as its specification has it");
  return nullptr;
}

Value *toBFloat(Builder &B, const BuiltinRow &, const Operation &O) {
  if (isMatrix(O.Result))
    return nullptr;
  std::string N = lengthSuffix(O.Result);
  return B.callOpenCL(O,
                      O.Code == Op::ConvertFToBF16INTEL
                          ? "intel_convert_bfloat16" + N + "_as_ushort" + N
                          : "intel_convert_as_bfloat16" + N + "_float" + N,
                      O.Result, O.Args, {Unsigned});
}

constexpr BuiltinShape BFloatConversion{fromBFloat, toBFloat};

constexpr BuiltinRow Functions[] = {
    {"intel_convert_bfloat", Op::ConvertFToBF16INTEL, &BFloatConversion},
    {"intel_convert_as_bfloat", Op::ConvertBF16ToFINTEL, &BFloatConversion},
};

StringRef shortenName(StringRef Name) {
  return Name.starts_with("intel_convert_") ? Name.take_until(isDigit) : Name;
}

constexpr Rule Float32PerLane{"a 32-bit float for each lane", [](S X) {
                                return X.element()->isFloatTy() &&
                                       X.hasResultsLanes();
                              }};
constexpr Rule Int16PerLane{"a 16-bit integer for each lane", [](S X) {
                              return X.holdsIntegers(16) && X.hasResultsLanes();
                            }};

bool allowsTensorFloat(S X) {
  return !isMatrix(X.Ty) || !X.Whole.Capabilities ||
         is_contained(
             *X.Whole.Capabilities,
             Word(Capability::CooperativeMatrixTF32ComponentTypeINTEL));
}

constexpr Rule TensorFloats{
    "of 32-bit floats, and no cooperative matrix without "
    "SPV_INTEL_joint_matrix",
    [](S X) { return Float32PerLane.Holds(X) && allowsTensorFloat(X); }};

constexpr TypingRow Typings[] = {
    {{Op::ConvertFToBF16INTEL}, returns(Int16PerLane), {Float32PerLane}},
    {{Op::ConvertBF16ToFINTEL}, returns(Float32PerLane), {Int16PerLane}},
    {{Op::RoundFToTF32INTEL}, returns(TensorFloats), {Float32PerLane}},
};

} // namespace

extern constexpr BuiltinFamily BFloat16Builtins(Functions, Typings,
                                                shortenName);

} // namespace spirv
