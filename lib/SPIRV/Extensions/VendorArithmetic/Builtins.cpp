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

} // namespace

extern constexpr BuiltinFamily VendorArithmeticBuiltins(Typings);

} // namespace spirv
