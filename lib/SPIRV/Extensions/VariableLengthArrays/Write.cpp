// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_variable_length_array: an alloca whose size is known only at run
// time, and saving and restoring the stack around it.

#include "Writer/FunctionValues.h"

#include "llvm/IR/IntrinsicInst.h"

namespace spirv::writer {
namespace {

class VariableLengthArraysWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Operation, Instruction::Alloca);
    Wants.at(Moment::Intrinsic, Intrinsic::stacksave, Intrinsic::stackrestore);
  }

  std::optional<Typed> writeOperation(Emitter &To, const User &U) override {
    const auto &Alloca = cast<AllocaInst>(U);
    if (!isAllowed())
      refuse(ErrorKind::InvalidInstruction,
             "an alloca whose size is not a constant");
    Id Type = To.types().typedPointer(
        PrivateSpace, To.typeAt(&Alloca, Alloca.getAllocatedType()));
    return To.emitTyped(Op::VariableLengthArrayINTEL, Type,
                        {To.id(Alloca.getArraySize())});
  }

  std::optional<Typed> writeCall(FunctionValues &Values,
                                 const CallInst &Call) override {
    StringRef Name = Call.getCalledFunction()->getName();
    if (!isAllowed() && Opts.isUnknownIntrinsicAllowed(Name))
      return std::nullopt;
    if (!isAllowed())
      refuse(ErrorKind::InvalidFunctionCall, Name);
    if (Call.getIntrinsicID() == Intrinsic::stacksave)
      return Values.emitTyped(Op::SaveMemoryINTEL,
                              Values.types().of(Call.getType()), {});
    return Values.emitTyped(Op::RestoreMemoryINTEL, 0,
                            {Values.id(Call.getArgOperand(0))});
  }

private:
  static constexpr auto Needed = Extension::SPV_INTEL_variable_length_array;

  bool isAllowed() const { return Features.allows(Needed); }
  void refuse(ErrorKind K, StringRef Construct) {
    Diags.error(K, Needed, Construct + " needs " + nameOf(Needed));
  }
};

} // namespace

std::unique_ptr<FamilyWriter>
createVariableLengthArraysWriter(const Context &C) {
  return std::make_unique<VariableLengthArraysWriter>(C);
}

} // namespace spirv::writer
