// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The API of the Khronos translator, over that of LLVMSPIRVTranslator.h.
//
// No function here exits, aborts, prints or keeps state between calls. One that
// fails gives false or null, and a message in ErrMsg. A form without options
// allows every extension.

#ifndef LLVM_SPIRV_LLVMSPIRVLIB_H
#define LLVM_SPIRV_LLVMSPIRVLIB_H

#include "LLVMSPIRVTranslator.h"

#include "llvm/IR/Module.h"

#include <istream>
#include <ostream>

namespace SPIRV {
inline namespace independent {

/// Whether \p Image starts with SPIR-V's magic number, in either byte order.
LLVM_SPIRV_API bool isSpirvBinary(const std::string &Image);
/// Whether \p Image starts as the .spt format does.
LLVM_SPIRV_API bool isSpirvText(const std::string &Image);

/// Converts between the binary format and .spt.
LLVM_SPIRV_API bool convertSpirv(std::istream &IS, std::ostream &OS,
                                 std::string &ErrMsg, bool FromText,
                                 bool ToText);

/// Parses binary SPIR-V, for llvm::convertSpirvToLLVM().
LLVM_SPIRV_API std::unique_ptr<SPIRVModule>
readSpirvModule(std::istream &IS, const TranslatorOpts &Opts,
                std::string &ErrMsg);
LLVM_SPIRV_API std::unique_ptr<SPIRVModule>
readSpirvModule(std::istream &IS, std::string &ErrMsg);

/// The name of the ErrorKind \p ErrCode, and what errors of that kind mean.
LLVM_SPIRV_API std::string getErrorMessage(int ErrCode);

/// \p ErrCode becomes an ErrorKind, which is zero on success.
LLVM_SPIRV_API std::optional<SPIRVModuleReport> getSpirvReport(std::istream &IS,
                                                               int &ErrCode);
LLVM_SPIRV_API std::optional<SPIRVModuleReport>
getSpirvReport(std::istream &IS);

/// A report with names in place of its numbers.
struct SPIRVModuleTextReport {
  std::string Version;
  std::string MemoryModel;
  std::string AddrModel;
  std::vector<std::string> Extensions;
  std::vector<std::string> ExtendedInstructionSets;
  std::vector<std::string> Capabilities;
};

LLVM_SPIRV_API SPIRVModuleTextReport
formatSpirvReport(const SPIRVModuleReport &Report);

} // namespace independent
} // namespace SPIRV

namespace llvm {

class ModulePass;

// The types are named in full, so that this header can follow Khronos's.
inline namespace independent {

/// Writes \p M to \p OS as binary SPIR-V. \p M must pass LLVM's verifier, and
/// is lowered in place. Nothing is written on failure.
LLVM_SPIRV_API bool writeSpirv(Module *M,
                               const SPIRV::independent::TranslatorOpts &Opts,
                               std::ostream &OS, std::string &ErrMsg);
LLVM_SPIRV_API bool writeSpirv(Module *M, std::ostream &OS,
                               std::string &ErrMsg);

/// Reads binary SPIR-V, in either byte order, from \p IS. The caller owns \p M,
/// which is null on failure.
LLVM_SPIRV_API bool readSpirv(LLVMContext &Context,
                              const SPIRV::independent::TranslatorOpts &Opts,
                              std::istream &IS, Module *&M,
                              std::string &ErrMsg);
LLVM_SPIRV_API bool readSpirv(LLVMContext &Context, std::istream &IS,
                              Module *&M, std::string &ErrMsg);

/// Reads what SPIRV::readSpirvModule() gave, which may be read again.
LLVM_SPIRV_API std::unique_ptr<Module> convertSpirvToLLVM(
    LLVMContext &Context, SPIRV::independent::SPIRVModule &Parsed,
    const SPIRV::independent::TranslatorOpts &Opts, std::string &ErrMsg);
LLVM_SPIRV_API std::unique_ptr<Module>
convertSpirvToLLVM(LLVMContext &Context,
                   SPIRV::independent::SPIRVModule &Parsed,
                   std::string &ErrMsg);

using SpecConstInfoTy = SPIRV::independent::SpecConstantInfo;

/// Appends the scalar specialization constants of a binary module to \p Info.
LLVM_SPIRV_API bool
getSpecConstInfo(std::istream &IS,
                 const SPIRV::independent::TranslatorOpts &Opts,
                 std::vector<SpecConstInfoTy> &Info);
LLVM_SPIRV_API bool getSpecConstInfo(std::istream &IS,
                                     std::vector<SpecConstInfoTy> &Info);

/// As SPIRV::lowerForSPIRV().
LLVM_SPIRV_API bool
regularizeLlvmForSpirv(Module *M, std::string &ErrMsg,
                       const SPIRV::independent::TranslatorOpts &Opts);
LLVM_SPIRV_API bool regularizeLlvmForSpirv(Module *M, std::string &ErrMsg);

/// Gives the symbol of the OpenCL C or `__spirv_*` builtin \p Name. Give a
/// pointer as a TypedPointerType. An integer is signed unless the builtin has
/// only an unsigned one there. \p Map gives the address spaces other numbers.
LLVM_SPIRV_API void
mangleOpenClBuiltin(const std::string &Name, ArrayRef<Type *> ArgTypes,
                    std::string &MangledName,
                    const SPIRV::independent::AddrSpaceMap *Map = nullptr);

/// SPIRVWriterPass of LLVMSPIRVPasses.h, for the legacy pass manager.
LLVM_SPIRV_API ModulePass *
createSPIRVWriterPass(std::ostream &OS,
                      const SPIRV::independent::TranslatorOpts &Opts);
LLVM_SPIRV_API ModulePass *createSPIRVWriterPass(std::ostream &OS);

} // namespace independent
} // namespace llvm

#endif
