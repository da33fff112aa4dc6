// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_usm_storage_classes: casts between global memory and its two parts.

#include "Writer/Operations.h"

#include "llvm/IR/Instruction.h"

namespace spirv::writer {
namespace {

class UsmStorageWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Operation, Instruction::AddrSpaceCast);
  }

  std::optional<Typed> writeOperation(Emitter &To, const User &Cast) override {
    StorageClass From = classOf(To, *Cast.getOperand(0));
    StorageClass Into = classOf(To, Cast);
    if (isPart(From) && Into == StorageClass::CrossWorkgroup)
      return emitStorageCast(To, Op::PtrCastToCrossWorkgroupINTEL, Cast);
    if (From == StorageClass::CrossWorkgroup && isPart(Into))
      return emitStorageCast(To, Op::CrossWorkgroupCastToPtrINTEL, Cast);
    return std::nullopt;
  }

private:
  static StorageClass classOf(Emitter &To, const Value &Pointer) {
    return To.types().storageClass(Pointer.getType()->getPointerAddressSpace());
  }
  static bool isPart(StorageClass Class) {
    return Class == StorageClass::DeviceOnlyINTEL ||
           Class == StorageClass::HostOnlyINTEL;
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createUsmStorageWriter(const Context &C) {
  return std::make_unique<UsmStorageWriter>(C);
}

} // namespace spirv::writer
