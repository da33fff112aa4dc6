// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_variable_length_array, as allocas and the intrinsics that save and
// restore the stack.

#include "Reader/Decorations.h"
#include "Reader/Operations/Site.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

Value *allocateArray(Site &At, const Step &S, Type *Element, Id LengthId) {
  Value *Length = At.integer(LengthId);
  if (!At.check(Element && Element->isSized(),
                "the array's elements must be of a type with a size"))
    return nullptr;
  AllocaInst *Array = At.builder().CreateAlloca(Element, Length);
  if (MaybeAlign Stated = alignmentOf(At.ids(), S.Result))
    Array->setAlignment(*Stated);
  return Array;
}

class VariableLengthArraysReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::VariableLengthArrayINTEL,
               Op::UntypedVariableLengthArrayINTEL, Op::SaveMemoryINTEL,
               Op::RestoreMemoryINTEL});
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    switch (S.Code) {
    case Op::VariableLengthArrayINTEL:
      return allocateArray(At, S, ids().pointee(S.TypeId), S[0]);
    case Op::UntypedVariableLengthArrayINTEL:
      return allocateArray(At, S, ids().type(S[0]), S[1]);
    case Op::SaveMemoryINTEL:
      return At.builder().CreateStackSave();
    default:
      return At.builder().CreateStackRestore(At.pointer(S[0]));
    }
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createVariableLengthArraysReader(IdTable &Ids) {
  return std::make_unique<VariableLengthArraysReader>(Ids);
}

} // namespace spirv
