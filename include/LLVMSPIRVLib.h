// Translation between LLVM IR and SPIR-V.
//
// No function here exits, aborts, prints or keeps state between calls. Each
// gives false, and a message in its last argument, if it fails.

#ifndef LLVM_SPIRV_LLVMSPIRVLIB_H
#define LLVM_SPIRV_LLVMSPIRVLIB_H

#include "LLVMSPIRVOpts.h"

#include <iosfwd>
#include <string>

namespace llvm {

class LLVMContext;
class Module;

/// Writes \p M to \p OS as binary SPIR-V. \p M must pass LLVM's verifier, and
/// is lowered in place. Nothing is written on failure.
LLVM_SPIRV_API bool writeSpirv(Module *M, const SPIRV::TranslatorOpts &Opts,
                               std::ostream &OS, std::string &ErrMsg);
/// As above, with every extension allowed.
LLVM_SPIRV_API bool writeSpirv(Module *M, std::ostream &OS,
                               std::string &ErrMsg);

/// Reads binary SPIR-V, in either byte order, from \p IS. The caller owns \p M,
/// which is null on failure.
LLVM_SPIRV_API bool readSpirv(LLVMContext &Context,
                              const SPIRV::TranslatorOpts &Opts,
                              std::istream &IS, Module *&M,
                              std::string &ErrMsg);
/// As above, with every extension allowed.
LLVM_SPIRV_API bool readSpirv(LLVMContext &Context, std::istream &IS,
                              Module *&M, std::string &ErrMsg);

} // namespace llvm

#endif
