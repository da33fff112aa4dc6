// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The accuracy of floating-point operations: SPV_INTEL_fp_max_error, and
// SPV_INTEL_rounded_divide_sqrt.

#include "Extensions/FloatAccuracy/Tables.h"
#include "Mapping/Instructions.h"
#include "Writer/FunctionValues.h"

#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class FloatAccuracyWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    // Only Intel's LLVM has numbers for `llvm.fpbuiltin.*`.
    Wants.at(Moment::Intrinsic, Intrinsic::not_intrinsic);
    Wants.at(Moment::Decoration, Decoration::FPRoundingMode);
    Wants.atBuiltins({Op::FDiv, OpenCLStd::sqrt});
    // `!fpmath` allows an error, so it is safe to drop.
    if (Features.allows(Decoration::FPMaxErrorDecorationINTEL))
      Wants.at(Moment::Metadata, LLVMContext::MD_fpmath);
  }

  void decorateInstruction(const Instruction &I, unsigned Kind,
                           Id Result) override {
    const MDNode &Accuracy = *I.getMetadata(Kind);
    addMaxError(Result, mdconst::extract<ConstantFP>(Accuracy.getOperand(0))
                            ->getValue()
                            .convertToFloat());
  }

  /// In core SPIR-V, only a conversion can say how it rounds.
  void noteDecoration(Decoration, Op Code) override {
    if (!hasTrait(Code, Trait::Conversion))
      Features.require(Capability::RoundedDivideSqrtINTEL);
  }
  std::optional<Typed> writeBuiltin(FunctionValues &,
                                    BuiltinCall &Builtin) override {
    if (Builtin.Name.Mods.Rounding)
      Features.require(Capability::RoundedDivideSqrtINTEL);
    return std::nullopt;
  }

  /// `llvm.fpbuiltin.<name>`: an operator or a function, to a stated accuracy.
  std::optional<Typed> writeCall(FunctionValues &Values,
                                 const CallInst &Call) override {
    StringRef Name = Call.getCalledFunction()->getName();
    if (!Name.consume_front("llvm.fpbuiltin."))
      return std::nullopt;
    Name = Name.split('.').first;

    // sincos gives both of its results through pointers, where the instruction
    // returns the sine.
    bool StoresSine = Name == "sincos" && Call.arg_size() == 3;
    Id Type = Values.types().of(
        (StoresSine ? Call.getArgOperand(0) : &Call)->getType());
    Operands Ops;
    for (const Value *Arg : Call.args())
      Ops.push_back(Arg->getType()->isPointerTy() ? Values.pointerTo(Arg, Type)
                                                  : Values.id(Arg));
    Id SinePlace = StoresSine ? Ops[1] : 0;
    if (StoresSine)
      Ops.erase(Ops.begin() + 1);

    Typed Result = emitNamed(Values, Name, Type, Ops);
    double Ulps = 0;
    if (!Call.getFnAttr(MaxErrorAttribute).getValueAsString().getAsDouble(Ulps))
      addMaxError(Result.Value, float(Ulps));
    if (StoresSine)
      return Values.emitTyped(Op::Store, 0, {SinePlace, Result.Value});
    return Result;
  }

private:
  /// \p Name is that of an LLVM operator, or of a function of OpenCL.std.
  Typed emitNamed(FunctionValues &Values, StringRef Name, Id Type,
                  ArrayRef<Word> Ops) {
    for (const OperatorRow &Row : BinaryOperators)
      if (Name == Instruction::getOpcodeName(Row.Opcode) && Ops.size() == 2)
        return Values.emitTyped(Row.Code, Type, Ops);
    if (const Entry *E = findEntry(Kind::OpenCLStd, Name);
        E && E->operands().size() == Ops.size())
      return Values.emitExtended(OpenCLStd(E->Value), Type, Ops);
    Diags.error(ErrorKind::InvalidFunctionCall,
                "SPIR-V has nothing for llvm.fpbuiltin." + Name +
                    " with these arguments");
    return {};
  }

  void addMaxError(Id Result, float Ulps) {
    Out.decorate(Result, Decoration::FPMaxErrorDecorationINTEL,
                 {bit_cast<Word>(Ulps)});
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createFloatAccuracyWriter(const Context &C) {
  return std::make_unique<FloatAccuracyWriter>(C);
}

} // namespace spirv::writer
