// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_device_barrier: a barrier that the whole device waits at.

#include "IR/Values.h"
#include "Writer/Families.h"

#include "llvm/IR/Use.h"

namespace spirv::writer {
namespace {

class DeviceBarrierWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Features.allows(Capability::DeviceBarrierINTEL))
      Wants.atBuiltins(Opcode(Op::ControlBarrier));
  }

  std::optional<Typed> writeBuiltin(FunctionValues &,
                                    BuiltinCall &Builtin) override {
    // A scope that is known only at run time may be the device.
    std::optional<uint64_t> Waiting = constantOf(Builtin.Args[0]);
    if (!Waiting || Waiting == Word(Scope::Device))
      Features.require(Capability::DeviceBarrierINTEL);
    return std::nullopt;
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createDeviceBarrierWriter(const Context &C) {
  return std::make_unique<DeviceBarrierWriter>(C);
}

} // namespace spirv::writer
