// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The rules on vendors' arithmetic instructions that need no other code.

#include "Builtins/Family.h"
#include "Builtins/Rules.h"

namespace spirv {
namespace {

using namespace rule;

constexpr Rule TruthTable{
    "a constant of at most eight bits",
    [](S X) { return X.Constant && *X.Constant <= UINT8_MAX; }, Rule::OnValue};

constexpr TypingRow Typings[] = {
    {{Op::BitwiseFunctionINTEL},
     returns(Anything),
     {Anything, Anything, Anything, TruthTable}},
    {{Op::FDot2MixAcc32VALVE, Op::FDot2MixAcc16VALVE, Op::FDot4MixAcc32VALVE},
     returns(Float),
     {FloatVector, SameAsPrevious, SameAsResult}},
};

constexpr BuiltinFamily makeFamily() {
  BuiltinFamily Family;
  Family.Typings = Typings;
  return Family;
}

} // namespace

extern const BuiltinFamily VendorArithmeticBuiltins;
constexpr BuiltinFamily VendorArithmeticBuiltins = makeFamily();

} // namespace spirv
