// What the files of the API share.

#ifndef LLVM_SPIRV_API_SHARED_H
#define LLVM_SPIRV_API_SHARED_H

#include "Mapping/Verify.h"

namespace spirv {

Options withAllExtensions();

/// Sets the option that the command calls \p Name. False, with \p Opts as it
/// was, if there is none or it does not take \p Value.
bool setNamedOption(Options &Opts, StringRef Name, StringRef Value);

} // namespace spirv

#endif
