// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Goes through the declarations in order, and hands each to its kind's reader.

#include "Reader/Declarations/Declarations.h"
#include "Reader/Declarations/Constants.h"
#include "Reader/Declarations/Globals.h"
#include "Reader/Declarations/Types.h"
#include "Reader/VolatileMemory.h"

#include "llvm/IR/Module.h"

namespace spirv {

Declarations::Declarations(IdTable &Ids, const Families &Extensions,
                           VolatileMemory &Volatile)
    : C(Ids.context()), Ids(Ids), Extensions(Extensions), Volatile(Volatile),
      Limits(Ids), Bools(Ids) {}

void Declarations::readAll() {
  ConstantEvaluator Evaluator(Ids, Extensions);
  for (Inst I : C.index().declarations()) {
    read(I, Evaluator);
    if (C.failedAt(I))
      return;
  }
  // A call may come before its callee, so all are declared before any body.
  for (const FunctionExtent &Extent : C.index().functions()) {
    declareFunction(Extent.Definition[1]);
    if (C.failedAt(Extent.Definition))
      return;
  }
  Bools.refuseSharing();
}

void Declarations::read(Inst I, ConstantEvaluator &Evaluator) {
  if (Extensions.readDeclaration(*this, I))
    return;
  // A forward pointer lets a struct point to itself. LLVM's pointers do not
  // name their pointee, so the pointer type can be declared at once.
  if (I.op() == Op::TypeForwardPointer) {
    Inst Pointer = C.input().definition(I[0]);
    if (C.check(Pointer.op() == Op::TypePointer,
                "OpTypeForwardPointer must name an OpTypePointer"))
      declareType(Ids.decode(Pointer));
    return;
  }
  Step S = Ids.decode(I);
  if (C.failed() || !Limits.measure(S))
    return;
  if (!S.TypeId)
    return declareType(S);
  if (S.Code == Op::Variable || S.Code == Op::UntypedVariableKHR)
    return declareVariable(S);

  Constant *Value = Evaluator.read(S);
  Ids.setValue(S.Result, Value);
  if (isa_and_nonnull<ConstantData>(Value) && !S.Ty->isAggregateType())
    Limits.forget(S.Result);
}

void Declarations::declareType(const Step &S) {
  assert(!S.TypeId && "a type has no result type");
  Type *Ty = Extensions.readType(S);
  if (!Ty)
    Ty = readType(Ids, S);
  if (!Ty)
    return;
  Ids.setType(S.Result, Ty);
  checkLayout(Ids, S.Result, Ty);
  Bools.noteType(Ty);
  Volatile.noteType(S.Result, Ids.inMemory(Ty));
}

void Declarations::declareVariable(const Step &S) {
  assert(!Ids.findValue(S.Result) &&
         "the parser lets an id be defined only once");
  GlobalVariable *G = readGlobalVariable(Ids, S);
  if (!G)
    return;
  Ids.setValue(S.Result, G);
  Volatile.noteValue(S.Result, G);
  if (auto Builtin = C.annotations().find(S.Result, Decoration::BuiltIn))
    Builtins.emplace_back(G, BuiltIn((*Builtin)[0]));
  Extensions.describeVariable(*G, S.Result);
}

Function *Declarations::declareFunction(Id Result) {
  Inst Definition = C.input().definition(Result);
  if (Definition.op() != Op::Function)
    return nullptr;
  if (!Ids.findValue(Result))
    Ids.setValue(Result, readSignature(Ids, Extensions, Definition));
  return cast_or_null<Function>(Ids.findValue(Result));
}

} // namespace spirv
