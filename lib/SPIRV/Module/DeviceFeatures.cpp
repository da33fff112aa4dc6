// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Module/DeviceFeatures.h"

namespace spirv {

using SPIRV::DeviceProfile;

void refuseFeature(Diagnostics &Diags, const DeviceProfile &Device,
                   const Twine &Construct, const Twine &Feature,
                   const Twine &WayOut) {
  Diags.error(ErrorKind::UnsupportedByDevice,
              Construct + " needs " + Feature + ", which " + Device.Name +
                  " lacks",
              WayOut + ", or name another device with --spirv-device");
}

void requireOpenCLExtension(Diagnostics &Diags, const DeviceProfile &Device,
                            const Twine &Construct, StringRef Name,
                            const Twine &WayOut) {
  if (!Device.hasExtension(Name))
    refuseFeature(Diags, Device, Construct, Name, WayOut);
}

void requireSubGroups(Diagnostics &Diags, const DeviceProfile &Device,
                      const Twine &Construct) {
  if (!Device.HasSubGroups)
    refuseFeature(Diags, Device, Construct,
                  "sub-groups (CL_DEVICE_MAX_NUM_SUB_GROUPS)",
                  "use the whole work-group");
}

} // namespace spirv
