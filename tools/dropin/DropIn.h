// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The drop-in library has the symbols of the Khronos library, for programs that
// were compiled against its headers. Each function converts its arguments and
// calls ours.
//
// Both sets of headers are included here. Ours put every name in the inline
// namespace `independent`, so no symbol is in both. But after them a name such
// as SPIRV::TranslatorOpts is ambiguous, and one must say `khronos::` or
// `own::`.

#ifndef LLVM_SPIRV_DROPIN_DROPIN_H
#define LLVM_SPIRV_DROPIN_DROPIN_H

// read_headers.py writes this. It includes the Khronos headers, and defines
// KHRONOS_name as the number of times that they declare each function.
#include "KhronosHeaders.h"

namespace khronos {
using llvm::SpecConstInfoTy;
using SPIRV::BIsRepresentation;
using SPIRV::BuiltinFormat;
using SPIRV::DebugInfoEIS;
using SPIRV::ExtensionID;
using SPIRV::ExtInst;
using SPIRV::FPContractMode;
using SPIRV::SPIRVModule;
using SPIRV::SPIRVModuleReport;
using SPIRV::SPIRVModuleTextReport;
using SPIRV::TranslatorOpts;
using SPIRV::VersionNumber;
} // namespace khronos

#include "LLVMSPIRVLib.h"
#include "LLVMSPIRVPasses.h"

namespace own {
using namespace SPIRV::independent;
using namespace llvm::independent;
} // namespace own

namespace dropin {

/// What a function that takes no options uses.
khronos::TranslatorOpts withAllExtensions();

own::BIsRepresentation convert(khronos::BIsRepresentation Value);

/// Two of the options can be asked about but not listed: which unknown
/// intrinsics are allowed, and which specialization constants have a value. So
/// the options are converted for one module, by asking about what it has.
own::TranslatorOpts convert(const khronos::TranslatorOpts &From,
                            llvm::Module &ToWrite);
own::TranslatorOpts convert(const khronos::TranslatorOpts &From,
                            const own::SPIRVModule &ToRead);

} // namespace dropin

namespace SPIRV {
/// The Khronos headers declare this class and no more, so a program can only
/// pass one on, or delete it through a declaration with a virtual destructor.
class SPIRVModule {
public:
  SPIRVModule(own::SPIRVModule Contents, khronos::TranslatorOpts ReadWith)
      : Contents(std::move(Contents)), ReadWith(std::move(ReadWith)) {}
  virtual ~SPIRVModule() = default;

  own::SPIRVModule Contents;
  khronos::TranslatorOpts ReadWith;
};
} // namespace SPIRV

#endif
