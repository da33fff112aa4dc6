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
  assert(!Ids.findValue(I) && "value() has looked in the table");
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
  refuseOperand(I, "of type " + describeType(Expected));
  return PoisonValue::get(Expected);
}

Value *Site::refuseAsPointer(Id I) {
  refuseOperand(I, "a pointer");
  return PoisonValue::get(C.pointerType(PrivateSpace));
}

Value *Site::refuseAsInteger(Id I) {
  refuseOperand(I, "an integer");
  return C.int32(0);
}

bool Site::refuseOperand(Id I, const Twine &Needed) const {
  // A constant that is computed in each function has a type but no value yet.
  Value *V = Ids.findValue(I);
  Type *Ty = V ? V->getType() : Ids.findType(Ids.typeIdOf(I));
  fail("the operand %" + Twine(I) +
       (Ty ? " is of type " + describeType(Ty) : " is no value") +
       ", but must be " + Needed);
  return false;
}

bool Site::refuseResult(Type *Result, const Twine &Needed) const {
  fail("the result is of type " + describeType(Result) + ", but must be " +
       Needed);
  return false;
}

bool Site::refuseResultType(const Value *V, const Step &S) const {
  return refuseResult(S.Ty, V ? "of type " + describeType(V->getType()) +
                                    ", which its operands give"
                              : "a value that the instruction can give");
}

} // namespace spirv
