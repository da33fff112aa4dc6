// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins of FPGAs: pipes that block, and sequences of tasks.

#include "Builtins/Family.h"
#include "Builtins/Rules.h"
#include "Builtins/Table.h"

namespace spirv {
namespace {

using namespace rule;

constexpr BuiltinRow Functions[] = {
    {"__read_pipe_2_bl", Op::ReadPipeBlockingINTEL, &shape::Pipe},
    {"__write_pipe_2_bl", Op::WritePipeBlockingINTEL, &shape::Pipe},
};

/// Whether a literal, taken as signed, is within the two.
template <int32_t Least, int32_t Most> bool isBetween(S X) {
  auto Literal = int32_t(X.Constant.value_or(0));
  return Least <= Literal && Literal <= Most;
}

constexpr Rule Pipelining{"-1, 0 or an initiation interval",
                          isBetween<-1, INT32_MAX>, Rule::OnValue};
constexpr Rule ClusterMode{"-1, 0 or 1", isBetween<-1, 1>, Rule::OnValue};
constexpr Rule Capacity{"a capacity that is not negative",
                        isBetween<0, INT32_MAX>, Rule::OnValue};

constexpr TypingRow Typings[] = {
    {{Op::TaskSequenceCreateINTEL},
     returns(Anything),
     {FunctionItself, Pipelining, ClusterMode, Capacity, Capacity}},
};

} // namespace

extern constexpr BuiltinFamily FpgaKernelsBuiltins(Functions, Typings);

} // namespace spirv
