// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The validation rules of the OpenCL SPIR-V Environment Specification that
// depend on the device, and those of its extensions.

#include "Writer/DeviceChecks.h"
#include "Mapping/Types.h"
#include "Module/DeviceFeatures.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

namespace spirv::writer {

using SPIRV::DeviceProfile;

void checkAddressing(const Gate &Features, Diagnostics &Diags, unsigned Bits) {
  const DeviceProfile *Device = Features.device();
  if (!Device)
    return;
  uint64_t OfDevice = Device->ask("CL_DEVICE_ADDRESS_BITS").value_or(Bits);
  if (OfDevice != Bits)
    Diags.error(ErrorKind::UnsupportedByDevice,
                "the module has addresses of " + Twine(Bits) + " bits, and " +
                    Device->Name + " has CL_DEVICE_ADDRESS_BITS of " +
                    Twine(OfDevice),
                Twine("compile for the triple ") +
                    (OfDevice == 32 ? "spir or spirv32" : "spir64 or spirv64"));
  // Lowering puts the parts of a split value in that order.
  if (Device->ask("CL_DEVICE_ENDIAN_LITTLE") == 0U)
    refuseFeature(Diags, *Device, "the data layout of SPIR",
                  "little-endian memory (CL_DEVICE_ENDIAN_LITTLE)",
                  "leave the device's description out");
}

void checkKernelMode(const Gate &Features, Diagnostics &Diags,
                     const Function &Kernel, ExecutionMode Mode) {
  const DeviceProfile *Device = Features.device();
  if (!Device || Device->RunsInitializers)
    return;
  if (Mode == ExecutionMode::Initializer)
    refuseFeature(Diags, *Device, "the constructor '" + Kernel.getName() + "'",
                  "the Initializer kernels of OpenCL 2.2",
                  "give the variables constant initializers, as constexpr and "
                  "-O2 do, or set them in a kernel that the host runs first");
  else if (Mode == ExecutionMode::Finalizer)
    refuseFeature(Diags, *Device, "the destructor '" + Kernel.getName() + "'",
                  "the Finalizer kernels of OpenCL 2.2",
                  "compile with -fno-c++-static-destructors, or do its work in "
                  "a kernel that the host runs last");
}

void checkBuiltinVariable(const Gate &Features, Diagnostics &Diags,
                          BuiltIn Which) {
  constexpr BuiltIn OfSubGroups[] = {
      BuiltIn::SubgroupSize, BuiltIn::SubgroupMaxSize,
      BuiltIn::NumSubgroups, BuiltIn::NumEnqueuedSubgroups,
      BuiltIn::SubgroupId,   BuiltIn::SubgroupLocalInvocationId};
  if (Features.device() && is_contained(OfSubGroups, Which))
    requireSubGroups(Diags, *Features.device(), "the builtin " + spell(Which));
}

namespace {

class CallChecker {
public:
  CallChecker(const Gate &Features, Diagnostics &Diags,
              const BuiltinCall &Builtin)
      : Features(Features), Device(*Features.device()), Diags(Diags),
        Code(Builtin.Name.Code), Result(Builtin.Result), Args(Builtin.Args) {}

  void check() {
    if (Args.empty() || Code.Set != Kind::Op)
      return;
    if (Code.has(Trait::Atomic))
      return checkAtomic();
    if (std::optional<ImageType> Image = ImageType::of(Args[0]->getType()))
      return checkImageAccess(*Image);
    if (std::optional<uint64_t> Where = constantOf(Args[0]);
        Where && Code.entry().operands().front().K == Kind::IdScope) {
      if (Code == Op::ReadClockKHR)
        checkClock(Scope(*Where));
      // The scope of a fence is one of memory, which lowering has fitted.
      else if (Code != Op::MemoryBarrier)
        checkExecutionScope(Scope(*Where));
    }
  }

private:
  std::string name() const { return ("Op" + Code.entry().name()).str(); }
  std::string nameWith(Scope Where) const {
    return name() + " with the scope " + spell(Where);
  }
  void refuseEverywhere(const Twine &Construct) {
    Diags.error(ErrorKind::UnsupportedByDevice,
                "no feature of OpenCL gives " + Device.Name + " " + Construct,
                DoWithout);
  }

  /// Lowering has made a loop of each atomic on floats that the device lacks.
  void checkAtomic() {
    Type *Ty = Code == Op::AtomicStore ? Args.back()->getType() : Result;
    if (Ty->isDoubleTy() && Code.has(Trait::AtomicMove) &&
        !Features.allows(Capability::Int64Atomics))
      refuseFeature(Diags, Device, name() + " of a double",
                    "cl_khr_int64_base_atomics", "use a float");
  }

  void checkClock(Scope Where) {
    constexpr StringLiteral Query = "CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR";
    uint64_t Bit = Where == Scope::Device      ? 1
                   : Where == Scope::Workgroup ? 2
                                               : 4;
    if (!(Device.ask(Query).value_or(Bit) & Bit))
      refuseFeature(Diags, Device, nameWith(Where), "its bit of " + Query,
                    "read the clock of another scope");
  }

  void checkExecutionScope(Scope Where) {
    bool IsCopy = Code == Op::GroupAsyncCopy || Code == Op::GroupWaitEvents;
    if (Where == Scope::Subgroup && !IsCopy) {
      requireSubGroups(Diags, Device, nameWith(Where));
      checkSubGroupValue();
    } else if (Where != Scope::Workgroup || Code.has(Trait::NonUniform)) {
      refuseEverywhere(nameWith(Where));
    } else if (isCollective() && !IsCopy && !Device.HasWorkGroupCollectives) {
      refuseFeature(Diags, Device, nameWith(Where),
                    "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT",
                    "combine the values in local memory, between barriers");
    }
  }

  /// A group's reservation in a pipe is named like one, and is not.
  bool isCollective() const {
    return Code.has(Trait::GroupOperation) &&
           (Args.size() < 2 ||
            opaqueOpcode(Args[1]->getType()) != Op::TypePipe);
  }

  /// The core functions of a sub-group take no vector, char or short.
  void checkSubGroupValue() {
    if (!isCollective() || Code.has(Trait::NonUniform))
      return;
    bool IsChar = Result->isIntOrIntVectorTy(8),
         IsShort = Result->isIntOrIntVectorTy(16);
    if ((IsChar && Device.hasExtension("cl_intel_subgroups_char")) ||
        (IsShort && Device.hasExtension("cl_intel_subgroups_short")))
      return;
    if (IsChar || IsShort || Result->isVectorTy())
      requireOpenCLExtension(
          Diags, Device, name() + " of " + printed(*Result) + " in a sub-group",
          "cl_khr_subgroup_extended_types", "use scalars of 32 or 64 bits");
  }

  void checkImageAccess(const ImageType &Image) {
    bool Writes = Code == Op::ImageWrite;
    if (Writes && Image.Dimension == Dim::Dim3D)
      requireOpenCLExtension(Diags, Device, "a write to a 3D image",
                             "cl_khr_3d_image_writes",
                             "write to an array of 2D images or to a buffer");
    if (mayUseMipLevel())
      requireOpenCLExtension(Diags, Device, name() + " with mip levels",
                             Writes ? "cl_khr_mipmap_image_writes"
                                    : "cl_khr_mipmap_image",
                             "use level 0 alone");
    if (imageOperands() & ImageOperands::ConstOffset)
      refuseEverywhere(name() + " with ConstOffset");
  }

  size_t maskAt() const { return Code == Op::ImageWrite ? 3 : 2; }
  Word imageOperands() const {
    bool HasMask = is_contained({Op::ImageRead, Op::ImageWrite,
                                 Op::ImageSampleExplicitLod},
                                Code.op()) &&
                   Args.size() > maskAt();
    return HasMask ? constantOf(Args[maskAt()]).value_or(0) : 0;
  }

  bool mayUseMipLevel() const {
    if (Code == Op::ImageQueryLevels || imageOperands() & ImageOperands::Grad)
      return true;
    const Value *Level = nullptr;
    if (Code == Op::ImageQuerySizeLod)
      Level = Args[1];
    else if (imageOperands() & ImageOperands::Lod)
      Level = Args[maskAt() + 1];
    return Level &&
           !(isa<Constant>(Level) && cast<Constant>(Level)->isNullValue());
  }

  const Gate &Features;
  const DeviceProfile &Device;
  Diagnostics &Diags;
  Opcode Code;
  Type *Result;
  ArrayRef<Use> Args;
};

} // namespace

void checkBuiltinCall(const Gate &Features, Diagnostics &Diags,
                      const BuiltinCall &Builtin) {
  if (Features.device())
    CallChecker(Features, Diags, Builtin).check();
}

} // namespace spirv::writer
