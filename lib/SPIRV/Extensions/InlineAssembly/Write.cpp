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
    Id Signature = Types.of(Call.getFunctionType());
    Id Result = Types.of(Call.getType());
    Operands Ops{declare(*Asm, Signature, Result)};
    for (const Value *Arg : Call.args())
      Ops.push_back(To.idAs(Arg, Types.of(Arg->getType())));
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
