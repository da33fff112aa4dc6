// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SYCL's half and bfloat16 are classes around one number, which C++ passes to a
// group builtin, and gets back, through pointers. SPIR-V's instruction takes
// and gives the number itself.
//
//   call void @__spirv_GroupNonUniformShuffle(ptr sret(%half) %r, i32 3,
//                                             ptr byval(%half) %x, i32 %id)
//     =>   %number = <the member of the class, loaded from %x>
//          %got = call half @__spirv_GroupNonUniformShuffle(3, %number, %id)
//          <store %got, in the class, to %r>

#include "Lowering/Context.h"

namespace spirv {

static void unwrapCalls(LoweringContext &C, Function &Declaration) {
  auto *Class =
      dyn_cast_or_null<StructType>(Declaration.getParamStructRetType(0));
  if (!Class || Class->getNumElements() != 1)
    return;
  std::optional<FriendlyName> Name = decodeFriendlyName(Declaration.getName());
  if (!Name || !Name->Code.has(Trait::Convergent))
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

static void unwrapScalars(LoweringContext &C) {
  for (Function &F : C.M)
    if (F.isDeclaration() && F.hasStructRetAttr())
      unwrapCalls(C, F);
}

constexpr LoweringPass Passes[] = {
    // Removes the classes from calls to group builtins.
    {Stage::Builtins, "sycl-scalars", unwrapScalars}};

extern constexpr LoweringFamily SyclLowering{Passes};

} // namespace spirv
