// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Before SPIR-V 1.5, a broadcast in a sub-group names its source by a constant.
// A shuffle takes any source and gives the same value, but OpenCL has it only
// for scalars.
//
//   %r = call i32 @__spirv_GroupNonUniformBroadcast(i32 3, i32 %x, i32 %lane)
//     =>
//   %r = call i32 @__spirv_GroupNonUniformShuffle(i32 3, i32 %x, i32 %lane)

#include "Lowering/Device/Passes.h"
#include "Lowering/Rewriting.h"
#include "Module/DeviceFeatures.h"

namespace spirv {

static void shuffleInstead(LoweringContext &C, CallInst &Call) {
  Value *Where = Call.getArgOperand(0), *Given = Call.getArgOperand(1);
  Value *Source = Call.getArgOperand(2);
  if (isa<Constant>(Source))
    return;
  if (!C.Features.allows(Capability::GroupNonUniformShuffle)) {
    refuseFeature(C.Diags, *C.Features.device(),
                  "a broadcast from a lane that is no constant",
                  "SPIR-V 1.5 or cl_khr_subgroup_shuffle",
                  "use sub_group_broadcast");
    return locateError(C.Diags, Call);
  }
  auto Shuffle = [&](Type *Ty, ArrayRef<Value *> Lane) -> Value * {
    return C.Builtins.friendly(
        {Op::GroupNonUniformShuffle, Ty, {Where, Lane[0], Source}});
  };
  replaceInstruction(Call, Call.getType()->isVectorTy()
                               ? unroll(C.IR, Call, Given, Shuffle)
                               : Shuffle(Call.getType(), Given));
}

void shuffleForBroadcasts(LoweringContext &C) {
  // A device without broadcasts is refused them by the writer.
  if (!C.Features.device() || C.Features.allows(Version::SPIRV_1_5) ||
      !C.Features.allows(Capability::GroupNonUniformBallot))
    return;
  forEachBuiltinCall(
      C,
      [](Opcode Code, const Function &F) {
        return Code == Op::GroupNonUniformBroadcast && F.arg_size() == 3 &&
               F.getArg(1)->getType() == F.getReturnType();
      },
      [&](CallInst &Call, const FriendlyName &) { shuffleInstead(C, Call); });
}

} // namespace spirv
