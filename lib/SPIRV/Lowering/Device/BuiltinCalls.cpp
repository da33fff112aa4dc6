// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Device/Passes.h"

namespace spirv {

void forEachBuiltinCall(
    LoweringContext &C, function_ref<bool(Opcode, const Function &)> IsWanted,
    function_ref<void(CallInst &, const FriendlyName &)> Visit) {
  for (Function &F : C.M) {
    std::optional<FriendlyName> Name =
        F.isDeclaration() ? decodeFriendlyName(F.getName()) : std::nullopt;
    if (!Name || !IsWanted(Name->Code, F))
      continue;
    for (CallInst *Call : callsTo(F)) {
      C.IR.SetInsertPoint(Call);
      Visit(*Call, *Name);
    }
  }
  C.IR.ClearInsertionPoint();
}

} // namespace spirv
