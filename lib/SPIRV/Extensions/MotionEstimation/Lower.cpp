// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_device_side_avc_motion_estimation: the opaque type that each of its
// OpenCL C functions gives, for front ends that pass those as pointers.

#include "Extensions/MotionEstimation/Tables.h"
#include "Lowering/Context.h"

namespace spirv {

/// The `<type>` of the `intel_sub_group_avc_<type>_t` that a function returns,
/// if it returns a handle. \p Name is what follows that prefix in the
/// function's name, and starts with its stage, such as `ime`.
static std::string nameResult(StringRef Name) {
  std::string Stage = Name.starts_with("fme") || Name.starts_with("bme")
                          ? "ref"
                          : Name.take_front(3).str();
  std::string References =
      Name.contains("dual") ? "_dual_reference" : "_single_reference";
  if (Name.contains("convert_to_"))
    return Name.split("convert_to_").second.str();
  if (Name.contains("_get_"))
    return Stage + References + "_streamin";
  if (!Name.contains("evaluate"))
    return Stage + (Name.contains("strip") ? "_result" : "_payload");
  return Stage + "_result" +
         (Name.ends_with("out") ? References + "_streamout" : "");
}

static Type *findHandleResult(LLVMContext &Ctx, StringRef Name) {
  if (!Name.consume_front(AvcPrefix))
    return nullptr;
  return openCLHandle(Ctx, (AvcPrefix + nameResult(Name) + "_t").str());
}

extern constexpr LoweringFamily MotionEstimationLowering = [] {
  LoweringFamily Family;
  Family.FindHandleResult = findHandleResult;
  return Family;
}();

} // namespace spirv
