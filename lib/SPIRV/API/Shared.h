// What the files of the API share.

#ifndef LLVM_SPIRV_API_SHARED_H
#define LLVM_SPIRV_API_SHARED_H

#include "Support/Diagnostics.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

Options withAllExtensions();

/// Makes what LLVM's verifier finds an error of kind \p K.
Error verifyIR(const Module &M, ErrorKind K);

/// Sets the option that the command calls \p Name. False, with \p Opts as it
/// was, if there is none or it does not take \p Value.
bool setNamedOption(Options &Opts, StringRef Name, StringRef Value);

} // namespace spirv

#endif
