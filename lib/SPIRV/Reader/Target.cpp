// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The table of targets, and the choice among them.

#include "Reader/Target.h"
#include "IR/LLVMVersion.h"
#include "Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv {
namespace {

struct Machine {
  Triple::ArchType Arch;
  TargetRules Rules;
};

/// As clang compiles OpenCL C for each. But a CPU's kernel is a C function,
/// since AArch64's back end takes no other.
// clang-format off
constexpr Machine Machines[] = {
    {AMDGPUArch,      {{5, 1, 4, 3, 0, 1, 1, 4, 1, 0}, CallingConv::AMDGPU_KERNEL, CallingConv::C, false, ConstantSpace, GenericSpace, GlobalSpace, true}},
    {Triple::nvptx64, {{0, 1, 4, 3, 0, 1, 1, 4, 1, 0}, CallingConv::PTX_Kernel, CallingConv::C}},
    {Triple::x86_64,  {{}, CallingConv::C, CallingConv::C, true}},
    {Triple::aarch64, {{}, CallingConv::C, CallingConv::C, true}},
};
// clang-format on

/// LLVM has 24 bits for the number.
constexpr uint32_t MaxAddressSpace = (1 << 24) - 1;

Error refuse(const Twine &Why, const Twine &WayOut) {
  return makeError(ErrorKind::InvalidTargetTriple, Why, WayOut);
}

Error renumberSpaces(Target &For, const Options &Opts, bool Is32Bit) {
  SPIRV::AddrSpaceMap &Spaces = For.Rules.Spaces;
  if (const SPIRV::AddrSpaceMap *Map = Opts.getAddrSpaceMap())
    Spaces = *Map;
  uint32_t Program = Opts.getFunctionProgramAddrSpace();
  if (std::max(*max_element(Spaces), Program) > MaxAddressSpace)
    return refuse("LLVM has no address space above " + Twine(MaxAddressSpace),
                  "choose a lower number");
  For.Renumbers = Program || Spaces != TargetRules().Spaces;
  For.Layout = spirDataLayout(Is32Bit, Spaces[GlobalSpace]);
  if (Spaces[PrivateSpace])
    For.Layout += "-A" + utostr(Spaces[PrivateSpace]);
  if (Program)
    For.Layout += "-P" + utostr(Program);
  return Error::success();
}

Error adoptTriple(Target &For, StringRef Name, bool Is32Bit) {
  assert(!Name.empty() && !For.IsMachine &&
         "a triple is adopted once, if one is named");
  Triple Named(Triple::normalize(Name));
  const Machine *Row = findRow(Machines, &Machine::Arch, Named.getArch());
  if (!Row && !Named.isSPIR() && !Named.isSPIRV())
    return refuse("SPIR-V cannot be read for '" + Name + "'",
                  "name a triple for amdgcn, nvptx64, x86_64, aarch64 or SPIR");
  bool Has32BitPointers = Named.isArch32Bit() || Named.isX32() ||
                          Named.getEnvironment() == Triple::GNUILP32;
  if (Has32BitPointers != Is32Bit || (Row && Is32Bit))
    return refuse(Twine("the module has addresses of ") +
                      (Is32Bit ? "32" : "64") +
                      " bits, and cannot be read for '" + Name + "'",
                  Is32Bit ? "compile it for spir64" : "name a 64-bit target");
  For.Triple = Named.str();
  if (!Row)
    return Error::success();
  if (For.Renumbers)
    return refuse("'" + Name + "' has address spaces of its own",
                  "leave out --spirv-addrspace-map and "
                  "--spirv-function-program-addrspace, or the triple");
  For.Layout = dataLayoutOf(Named);
  For.Rules = Row->Rules;
  For.IsMachine = For.Renumbers = true;
  For.ExtendsSmallIntegers =
      Named.isAArch64() ? Named.isOSDarwin() : !Named.isOSWindows();
  return Error::success();
}

} // namespace

std::string spirDataLayout(bool Is32Bit, unsigned GlobalsIn) {
  return std::string(Is32Bit ? "e-p:32:32:32" : "e-p:64:64:64") +
         "-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-"
         "f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-"
         "v96:128:128-v128:128:128-v192:256:256-v256:256:256-"
         "v512:512:512-v1024:1024:1024-G" +
         utostr(GlobalsIn);
}

Expected<Target> Target::choose(const Options &Opts, bool Is32Bit) {
  Target For;
  For.Triple = Is32Bit ? "spir-unknown-unknown" : "spir64-unknown-unknown";
  if (Error E = renumberSpaces(For, Opts, Is32Bit))
    return std::move(E);
  if (!Opts.getTargetTriple().empty())
    if (Error E = adoptTriple(For, Opts.getTargetTriple(), Is32Bit))
      return std::move(E);
  // No machine's back end accepts `target("spirv.*")` types.
  bool IsFriendly = Opts.getDesiredBIsRepresentation() ==
                    SPIRV::BIsRepresentation::SPIRVFriendlyIR;
  For.HandlesArePointers = (For.IsMachine || !IsFriendly) &&
                           Opts.getHandlesAsPointers().value_or(
                               For.IsMachine || DriversExpectHandlePointers);
  return For;
}

} // namespace spirv
