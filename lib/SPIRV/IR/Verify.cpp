// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Verify.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {

Error runWithStack(size_t Bytes, function_ref<Error()> Work,
                   function_ref<void()> AfterCrash) {
  // What the caller's own stack is trusted with, and what a new thread gets for
  // the frames that do not depend on the input.
  constexpr size_t Little = 128 << 10, Base = 1 << 20;
  assert(Bytes + Base <= UINT_MAX && "the limits keep a stack under 4 GiB");
  std::optional<Error> Result;
  auto Run = [&] { Result.emplace(Work()); };
  if (Bytes <= Little)
    CrashRecoveryContext().RunSafely(Run);
  else
    CrashRecoveryContext().RunSafelyOnThread(Run, Bytes + Base);
  if (Result)
    return std::move(*Result);
  if (AfterCrash)
    AfterCrash();
  return makeError(ErrorKind::InvalidLlvmModule, "LLVM crashed on the input",
                   "the input may be damaged; compile it again");
}

Expected<size_t> estimateStack(const Module &M, const MetadataShape &Shape) {
  // docs/limits.md states these. A path through the types of a large C++
  // program is long, and nothing else that a compiler writes is.
  size_t MaxDepth =
      M.getNamedMetadata("llvm.dbg.cu") ? MaxDefinitions : 1 << 16;
  if (Shape.Depth > MaxDepth)
    return makeError(ErrorKind::InvalidLlvmModule,
                     "the metadata has a chain of more than " +
                         Twine(MaxDepth) + " nodes",
                     "shorten it, or strip the debug information if it is "
                     "there");
  // LLVM may go round the cycles in another order, and so through every node.
  return std::min(Shape.NumNodes, MaxDefinitions) * StackPerLink;
}

Expected<std::string> printIR(const Module &M) {
  Expected<size_t> Stack = estimateStack(M, measureMetadata(M));
  if (!Stack)
    return Stack.takeError();
  std::string Text;
  if (Error E = runWithStack(*Stack, [&] {
        raw_string_ostream(Text) << M;
        return Error::success();
      }))
    return std::move(E);
  return Text;
}

Error runVerifier(const Module &M, ErrorKind K, bool *BadDebugInfo) {
  std::string Problems;
  raw_string_ostream OS(Problems);
  return verifyModule(M, &OS, BadDebugInfo)
             ? makeError(K, StringRef(Problems).rtrim())
             : Error::success();
}

Error verifyIR(const Module &M, ErrorKind K) {
  MetadataShape Shape = measureMetadata(M);
  if (!Shape.DebugFault.empty())
    return makeError(K, Shape.DebugFault,
                     "compile without -g, or use opt -strip-debug");
  Expected<size_t> Stack = estimateStack(M, Shape);
  if (!Stack)
    return Stack.takeError();
  return runWithStack(*Stack, [&] { return runVerifier(M, K); });
}

} // namespace spirv
