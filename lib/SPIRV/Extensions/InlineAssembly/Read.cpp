// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_inline_assembly, as calls to LLVM's inline assembly.

#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

namespace spirv {
namespace {

class InlineAssemblyReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::AsmTargetINTEL, Op::AsmINTEL, Op::AsmCallINTEL});
  }

  /// The text is read where it is called.
  bool readDeclaration(Declarations &, Inst I) override {
    return I.op() != Op::AsmCallINTEL;
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    if (S.Code != Op::AsmCallINTEL)
      return std::nullopt;
    SmallVector<Value *, 8> Args = readArguments(At, S.from(1));
    FunctionType *Ty = typeOfCall(At, S.Ty, Args);
    Inst Asm = context().input().definition(S[0]);
    if (!Ty || !At.check(Asm.op() == Op::AsmINTEL,
                         "what is called is no inline assembly"))
      return nullptr;
    StringRef Text = Asm.string(4);
    StringRef Constraints = Asm.string(4 + wordsInString(Text));
    if (Error E = InlineAsm::verify(Ty, Constraints))
      return At.fail("the inline assembly is not valid: " +
                     toString(std::move(E)));
    context().requestVerifier();
    bool HasSideEffects = context()
                              .annotations()
                              .find(S[0], Decoration::SideEffectsINTEL)
                              .has_value();
    CallInst *Call = At.builder().CreateCall(
        InlineAsm::get(Ty, Text, Constraints, HasSideEffects), Args);
    addElementTypes(*Call, S.from(1));
    return makeConvergent(Call);
  }

private:
  /// LLVM wants to know what an operand in memory, such as "=*m", points to.
  void addElementTypes(CallInst &Call, ArrayRef<Id> Operands) const {
    unsigned Index = 0;
    for (const InlineAsm::ConstraintInfo &Constraint :
         cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints()) {
      if (!Constraint.hasArg())
        continue;
      if (Constraint.isIndirect) {
        Type *Ty = ids().pointee(ids().typeIdOf(Operands[Index]));
        if (!Ty || !Ty->isSized())
          Ty = Type::getInt8Ty(Call.getContext());
        Call.addParamAttr(Index, Attribute::get(Call.getContext(),
                                                Attribute::ElementType, Ty));
      }
      ++Index;
    }
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createInlineAssemblyReader(IdTable &Ids) {
  return std::make_unique<InlineAssemblyReader>(Ids);
}

} // namespace spirv
