// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_task_sequence: a task's result that is a struct. All the rest are
// plain builtins.

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Operations/Site.h"

#include "llvm/IR/Instructions.h"

namespace spirv {
namespace {

class TaskSequencesReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override { W.opcodes(Op::TaskSequenceGetINTEL); }

  /// The FPGA compilers take the struct's place as a generic pointer.
  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    if (!S.Ty->isStructTy())
      return std::nullopt;
    Value *Sequence = At.value(S[0]);
    if (!At.checkResult(S.Ty->isSized(), S.Ty, "a value with a size") ||
        !At.checkOperand(Sequence->getType()->isTargetExtTy(), S[0],
                         "a task sequence"))
      return nullptr;
    BuiltinBuilder &Builtins = At.builtins();
    Operation O{S.Code, S.Ty, {Sequence}};
    O.Destination = Builtins.generic(Builtins.temporary(S.Ty)).V;
    return Builtins.spell(O);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createTaskSequencesReader(IdTable &Ids) {
  return std::make_unique<TaskSequencesReader>(Ids);
}

} // namespace spirv
