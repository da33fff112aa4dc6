// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_device_barrier: a barrier whose scope is known only at run time may
// make the whole device wait, which none of OpenCL C's does.

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Family.h"
#include "Reader/Operations/Operations.h"

namespace spirv {
namespace {

class DeviceBarrierReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    if (context().index().uses(Capability::DeviceBarrierINTEL))
      W.opcodes(Op::ControlBarrier);
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    SmallVector<Value *, 8> Args = readArguments(At, S.Ops);
    if (At.failed() || Args.size() != 3 || constantOf(Args[0]))
      return std::nullopt;
    return At.builtins().friendly({S.Code, S.Ty, {Args[0], Args[1], Args[2]}});
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createDeviceBarrierReader(IdTable &Ids) {
  return std::make_unique<DeviceBarrierReader>(Ids);
}

} // namespace spirv
