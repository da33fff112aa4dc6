// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins that make an image or a sampler out of an integer handle.

#include "Builtins/Family.h"
#include "Builtins/Rules.h"

namespace spirv {
namespace {

using namespace rule;

constexpr TypingRow Typings[] = {
    {{Op::ConvertHandleToImageINTEL}, returns(Image), {SizeT}},
    {{Op::ConvertHandleToSamplerINTEL}, returns(Sampler), {SizeT}},
    {{Op::ConvertHandleToSampledImageINTEL}, returns(Anything), {SizeT}},
};

} // namespace

extern constexpr BuiltinFamily BindlessImagesBuiltins(Typings);

} // namespace spirv
