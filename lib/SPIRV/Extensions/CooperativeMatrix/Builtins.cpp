// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The rules on a cooperative matrix's type. Its scope and its use may be
// specialization constants, whose values are not checked.

#include "Builtins/Family.h"
#include "Builtins/Rules.h"

namespace spirv {
namespace {

using namespace rule;

template <auto Last> bool isAtMost(S X) {
  return X.Constant.value_or(0) <= Word(Last);
}

constexpr Rule MatrixScope{"one of the scopes from CrossDevice to Invocation",
                           isAtMost<Scope::Invocation>, Rule::OnValue};
constexpr Rule MatrixUse{"the use MatrixA, MatrixB or MatrixAccumulator",
                         isAtMost<CooperativeMatrixUse::MatrixAccumulatorKHR>,
                         Rule::OnValue};

constexpr TypingRow Typings[] = {
    // The element, the scope, the rows, the columns and the use.
    {{Op::TypeCooperativeMatrixKHR},
     returns(Anything),
     {Anything, MatrixScope, Anything, Anything, MatrixUse}},
};

} // namespace

extern constexpr BuiltinFamily CooperativeMatrixBuiltins(Typings);

} // namespace spirv
