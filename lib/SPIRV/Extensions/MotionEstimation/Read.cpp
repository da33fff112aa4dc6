// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The types of SPV_INTEL_device_side_avc_motion_estimation. Its instructions
// are builtins.

#include "Reader/Declarations/Types.h"
#include "Reader/Family.h"

#include "llvm/IR/DerivedTypes.h"

namespace spirv {
namespace {

class MotionEstimationReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes(Op::TypeVmeImageINTEL);
    if (!context().isFriendly())
      W.opcodesIf([](const Entry &E) { return E.has(Trait::PointerInOpenCL); });
  }

  Type *readType(const Step &S) override {
    if (S.Code == Op::TypeVmeImageINTEL)
      return readImageWrapper(ids(), S);
    return context().pointerType(PrivateSpace);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createMotionEstimationReader(IdTable &Ids) {
  return std::make_unique<MotionEstimationReader>(Ids);
}

} // namespace spirv
