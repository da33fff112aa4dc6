// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_inline_assembly.

#include "IR/LLVMVersion.h"
#include "Writer/Emitter.h"

#include "llvm/IR/InlineAsm.h"

namespace spirv::writer {
namespace {

class InlineAssemblyWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Operation, Instruction::Call);
  }

  std::optional<Typed> writeOperation(Emitter &To, const User &U) override {
    const auto &Call = cast<CallInst>(U);
    const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
    if (!Asm)
      return std::nullopt;
    TypeTable &Types = To.types();
    Id Result = Types.of(Call.getType());
    Operands Signature{Result};
    for (const Use &Arg : Call.args()) {
      // An operand in memory says how much of it the assembly touches.
      Type *Element = Call.getParamElementType(Arg.getOperandNo());
      Signature.push_back(
          Element && To.declarations().pointers().offsets().strideOf(Element)
              ? Types.typedPointer(Arg->getType()->getPointerAddressSpace(),
                                   Types.of(Element))
              : Types.of(Arg->getType()));
    }
    if (Diags.failed())
      return Typed();
    Operands Ops{declare(*Asm, Out.type(Op::TypeFunction, Signature), Result)};
    for (auto [Arg, Type] : zip(Call.args(), drop_begin(Signature)))
      Ops.push_back(To.idAs(Arg, Type));

    return To.emitTyped(Op::AsmCallINTEL, Result, Ops);
  }

private:
  Id declare(const InlineAsm &Asm, Id Signature, Id ResultType) {
    if (!Target)
      Target = Out.declareIn(Section::Globals, Op::AsmTargetINTEL, 0,
                             encodeString(tripleOf(M).str()));
    Operands Ops{Signature, Target};
    appendString(Ops, Asm.getAsmString());
    appendString(Ops, Asm.getConstraintString());
    Id Result = Out.declareIn(Section::Globals, Op::AsmINTEL, ResultType, Ops);
    if (Asm.hasSideEffects())
      Out.decorate(Result, Decoration::SideEffectsINTEL);
    return Result;
  }

  /// The module's one OpAsmTargetINTEL.
  Id Target = 0;
};

} // namespace

std::unique_ptr<FamilyWriter> createInlineAssemblyWriter(const Context &C) {
  return std::make_unique<InlineAssemblyWriter>(C);
}

} // namespace spirv::writer
