// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_function_pointers and SPV_INTEL_inline_assembly.

#include "IR/LLVMVersion.h"
#include "Mapping/Instructions.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/InlineAsm.h"

namespace spirv {

Typed functionPointer(Writer &W, const Function &F) {
  const Writer::Global &Target = W.use(F);
  if (W.Diags.failed())
    return {};
  Id Type = W.typedPointerType(F.getAddressSpace(), Target.Signature);
  return {
      W.Out.intern(Op::ConstantFunctionPointerINTEL, Type, {Target.As.Value}),
      Type};
}

static Id assembly(Writer &W, const InlineAsm &Asm, Id Signature) {
  Id Target =
      W.Out.intern(Op::AsmTargetINTEL, 0, encodeString(tripleOf(W.M).str()));
  Operands Ops{Signature, Target};
  appendString(Ops, Asm.getAsmString());
  appendString(Ops, Asm.getConstraintString());
  Id Result = W.Out.declare(Op::AsmINTEL, W.Out.declaration(Signature)[1], Ops);
  if (Asm.hasSideEffects())
    W.Out.decorate(Result, Decoration::SideEffectsINTEL);
  return Result;
}

Typed indirectCall(Writer &W, const CallInst &Call) {
  const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  Id Signature = W.type(Call.getFunctionType());
  if (W.Diags.failed())
    return {};
  Operands Ops{Asm ? assembly(W, *Asm, Signature)
                   : W.pointerTo(Call.getCalledOperand(), Signature)};
  for (const Use &Arg : Call.args()) {
    Type *InMemory = Call.getParamByValType(Arg.getOperandNo());
    InMemory =
        InMemory ? InMemory : Call.getParamStructRetType(Arg.getOperandNo());
    Ops.push_back(W.idAs(
        Arg, InMemory
                 ? W.typedPointerType(Arg->getType()->getPointerAddressSpace(),
                                      W.type(InMemory))
                 : W.type(Arg->getType())));
  }
  Typed Result = W.typed(Asm ? Op::AsmCallINTEL : Op::FunctionPointerCallINTEL,
                         W.type(Call.getType()), Ops);
  if (Asm)
    return Result;
  W.forbidContraction();
  SmallVector<FunctionParameterAttribute, 4> Found;
  for (Word I = 0; I < Call.arg_size(); ++I)
    for (FunctionParameterAttribute A :
         reverse(Found = parameterAttributes(
                     Call.getAttributes().getParamAttrs(I))))
      W.Out.decorate(Result.Value, Decoration::ArgumentAttributeINTEL,
                     {I, Word(A)});
  return Result;
}

} // namespace spirv
