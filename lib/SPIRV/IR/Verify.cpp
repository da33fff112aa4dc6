// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Verify.h"
#include "IR/DebugChains.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {

Error verifyIR(const Module &M, ErrorKind K, size_t InputBytes,
               bool *BadDebugInfo) {
  if (std::optional<std::string> Fault = findUnsoundDebugChain(M)) {
    if (!BadDebugInfo)
      return makeError(K, *Fault,
                       "compile without -g, or use opt -strip-debug");
    // The caller drops it, and then has the rest verified.
    *BadDebugInfo = true;
    return Error::success();
  }
  std::string Problems;
  raw_string_ostream OS(Problems);
  bool Broken = true;
  auto Verify = [&] { Broken = verifyModule(M, &OS, BadDebugInfo); };
  // The verifier recurses along debug information, whose chains may be as long
  // as the input. Such a module gets a stack to match.
  constexpr size_t StackPerByte = 128, Least = 1 << 20, Most = 1 << 29;
  if (InputBytes && !M.debug_compile_units().empty())
    CrashRecoveryContext().RunSafelyOnThread(
        Verify, std::clamp(InputBytes * StackPerByte, Least, Most));
  else
    Verify();
  return Broken ? makeError(K, StringRef(Problems).rtrim()) : Error::success();
}

} // namespace spirv
