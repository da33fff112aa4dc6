// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finding the value of an id, with the checks that every operand needs.

#include "Reader/Operations/Site.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

Site::Site(IdTable &Ids, const Families &Extensions, IRBuilderBase &IR,
           BuiltinBuilder &Builtins)
    : C(Ids.context()), Ids(Ids), Extensions(Extensions), IR(IR),
      Builtins(Builtins) {}

Value *Site::makeValue(Id I) {
  Inst Definition = C.input().definition(I);
  Op Code = Definition.op();
  if (isComputedConstant(Code) || Code == Op::ConstantSampler ||
      Code == Op::ConstantPipeStorage || findLoadedBuiltin(Ids, I))
    if (Value *V = materialize(Definition))
      return V;
  fail("%" + Twine(I) + " is not a value that is defined before its use");
  return PoisonValue::get(IR.getInt1Ty());
}

Value *Site::refuseValue(Id I, Type *Expected) {
  fail("%" + Twine(I) + " has the wrong type");
  return PoisonValue::get(Expected);
}

Value *Site::refuseAsPointer(Id I) {
  fail("%" + Twine(I) + " is not a pointer");
  return PoisonValue::get(C.pointerType(PrivateSpace));
}

} // namespace spirv
