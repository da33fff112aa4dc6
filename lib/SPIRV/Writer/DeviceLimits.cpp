// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A device's limits on what one kernel takes and reaches. Each amount here is
// the least that a driver can need: it has no padding between objects, and none
// of the local memory that the host gives. So no kernel that fits is refused.

#include "Mapping/Types.h"
#include "Writer/DeviceChecks.h"

#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class LimitChecker {
public:
  LimitChecker(const SPIRV::DeviceProfile &Device, Diagnostics &Diags,
               const Function &Kernel)
      : Device(Device), Diags(Diags), Kernel(Kernel),
        Layout(Kernel.getParent()->getDataLayout()) {}

  void checkVariables(ArrayRef<const GlobalValue *> Reached) {
    uint64_t LocalBytes = 0;
    for (const GlobalValue *G :
         make_filter_range(Reached, IsaPred<GlobalVariable>)) {
      uint64_t Bytes = sizeOf(G->getValueType());
      if (G->getAddressSpace() == LocalSpace)
        LocalBytes = SaturatingAdd(LocalBytes, Bytes);
      else if (G->getAddressSpace() == ConstantSpace)
        check(Bytes, "bytes of constant memory in '" + G->getName() + "'",
              "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
              "pass it in a global buffer");
      else if (G->getAddressSpace() == GlobalSpace)
        check(Bytes, "bytes of global memory in '" + G->getName() + "'",
              "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", "pass it in a buffer");
    }
    check(LocalBytes, "bytes of local memory", "CL_DEVICE_LOCAL_MEM_SIZE",
          "make its local variables smaller");
  }

  void checkArguments() {
    uint64_t Bytes = 0;
    unsigned Constants = 0, Samplers = 0, Pipes = 0;
    unsigned ReadOnly = 0, WriteOnly = 0, ReadWrite = 0;
    for (const Argument &Arg : Kernel.args()) {
      Type *Ty = Arg.hasByValAttr() ? Arg.getParamByValType() : Arg.getType();
      Bytes = SaturatingAdd(Bytes, sizeOf(Ty));
      Constants +=
          Ty->isPointerTy() && Ty->getPointerAddressSpace() == ConstantSpace;
      Samplers += opaqueOpcode(Ty) == Op::TypeSampler;
      Pipes += opaqueOpcode(Ty) == Op::TypePipe;
      if (std::optional<ImageType> Image = ImageType::of(Ty))
        ++(Image->Access == AccessQualifier::ReadOnly    ? ReadOnly
           : Image->Access == AccessQualifier::WriteOnly ? WriteOnly
                                                         : ReadWrite);
    }
    constexpr StringLiteral PassFewer = "pass fewer";
    check(Bytes, "bytes of arguments", "CL_DEVICE_MAX_PARAMETER_SIZE",
          "pass the large ones in a buffer");
    check(Constants, "arguments in constant memory",
          "CL_DEVICE_MAX_CONSTANT_ARGS", "put some in global memory");
    check(Samplers, "samplers", "CL_DEVICE_MAX_SAMPLERS", PassFewer);
    check(Pipes, "pipes", "CL_DEVICE_MAX_PIPE_ARGS", PassFewer);
    check(ReadOnly, "read-only images", "CL_DEVICE_MAX_READ_IMAGE_ARGS",
          PassFewer);
    check(WriteOnly, "write-only images", "CL_DEVICE_MAX_WRITE_IMAGE_ARGS",
          PassFewer);
    check(WriteOnly + ReadWrite, "images that it may write",
          "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", PassFewer);
  }

private:
  uint64_t sizeOf(Type *Ty) const {
    return Ty->isSized() ? allocSize(Layout, Ty) : 0;
  }

  /// A limit of zero says that a feature is missing, which is checked
  /// elsewhere.
  void check(uint64_t Amount, const Twine &Of, StringRef Query,
             StringRef WayOut) {
    uint64_t Limit = Device.ask(Query).value_or(0);
    if (Limit && Amount > Limit)
      Diags.error(ErrorKind::UnsupportedByDevice,
                  "the kernel '" + Kernel.getName() + "' has " + Twine(Amount) +
                      " " + Of + ", and " + Device.Name + " has a " + Query +
                      " of " + Twine(Limit),
                  WayOut + ", or name another device with --spirv-device");
  }

  const SPIRV::DeviceProfile &Device;
  Diagnostics &Diags;
  const Function &Kernel;
  const DataLayout &Layout;
};

} // namespace

void checkLimits(const Gate &Features, Diagnostics &Diags,
                 const Function &Kernel,
                 ArrayRef<const GlobalValue *> Reached) {
  if (!Features.device())
    return;
  LimitChecker Checker(*Features.device(), Diags, Kernel);
  Checker.checkArguments();
  Checker.checkVariables(Reached);
}

} // namespace spirv::writer
