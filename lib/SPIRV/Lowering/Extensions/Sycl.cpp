// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SYCL's half and bfloat16 are classes around one number, which C++ passes to
// a group builtin by pointer. SPIR-V's instructions take the number.

#include "Lowering/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

static void unwrapCalls(LoweringContext &C, Function &Declaration) {
  auto *Class =
      dyn_cast_or_null<StructType>(Declaration.getParamStructRetType(0));
  if (!Class || Class->getNumElements() != 1)
    return;
  std::optional<FriendlyName> Name = decodeFriendlyName(Declaration.getName());
  if (!Name || !Name->Code.entry().name().contains("roup"))
    return;
  for (CallInst *Call : callsTo(Declaration)) {
    C.IR.SetInsertPoint(Call);
    Operation O{Name->Code, Class->getElementType(0), {}};
    Value *Object = PoisonValue::get(Class);
    for (Value *Arg : drop_begin(Call->args()))
      O.Args.push_back(
          Arg->getType()->isPointerTy()
              ? C.IR.CreateExtractValue(Object = C.IR.CreateLoad(Class, Arg), 0)
              : Arg);
    C.IR.CreateStore(C.IR.CreateInsertValue(Object, C.Builtins.friendly(O), 0),
                     Call->getArgOperand(0));
    Call->eraseFromParent();
  }
}

void unwrapSyclScalars(LoweringContext &C) {
  for (Function &F : C.M)
    if (F.isDeclaration() && F.hasStructRetAttr())
      unwrapCalls(C, F);
}

} // namespace spirv
