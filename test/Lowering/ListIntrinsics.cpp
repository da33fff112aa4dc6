// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm-spirv-intrinsics
//
// Prints the name of each of LLVM's target-independent intrinsics, and after it
// the reason why it is refused, if it is.

#include "IR/LLVMVersion.h"
#include "Lowering/Intrinsics/Refusals.h"

using namespace spirv;

int main() {
  LLVMContext Ctx;
  Module M("", Ctx);
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
    StringRef Name = Intrinsic::getBaseName(ID);
    Function *Declaration =
        Function::Create(FunctionType::get(Type::getVoidTy(Ctx), false),
                         GlobalValue::ExternalLinkage, Name, M);
    // Those of the targets come last.
    if (Declaration->isTargetIntrinsic())
      break;
    const IntrinsicRefusal *Row = findRefusal(Name);
    outs() << Name << ' ' << (Row ? StringRef(Row->Why) : "") << '\n';
  }
}
