// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_function_pointers: the address of a function, and calls through it.

#include "Mapping/Instructions.h"
#include "Writer/Emitter.h"

#include "llvm/IR/GlobalVariable.h"

namespace spirv::writer {
namespace {

class FunctionPointersWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::FunctionAddress);
    Wants.at(Moment::Operation, Instruction::Call);
    Wants.at(Moment::Operation, Instruction::AddrSpaceCast);
    if (Features.allows(Op::ConstantFunctionPointerINTEL))
      Wants.at(Moment::UnusualVariable);
  }

  /// The lists of constructors and destructors are arrays of addresses.
  bool keepsList(const GlobalVariable &G) const override {
    return (G.getName() == "llvm.global_ctors" ||
            G.getName() == "llvm.global_dtors") &&
           G.getAddressSpace() != PrivateSpace;
  }

  Typed writeFunctionAddress(Emitter &To, const Function &F) override {
    const Declarations::Global &Target = To.use(F);
    if (Diags.failed())
      return {};
    Id Type = To.types().typedPointer(F.getAddressSpace(), Target.ValueType);
    return {
        Out.intern(Op::ConstantFunctionPointerINTEL, Type, {Target.As.Value}),
        Type};
  }

  std::optional<Typed> writeOperation(Emitter &To, const User &U) override {
    if (!isa<CallInst>(U))
      return writeCastOfAddress(To, U);
    const auto &Call = cast<CallInst>(U);
    if (Call.isInlineAsm())
      return std::nullopt;
    Id Signature = To.types().of(Call.getFunctionType());
    if (Diags.failed())
      return Typed();
    Operands Ops{To.pointerTo(Call.getCalledOperand(), Signature)};
    for (const Use &Arg : Call.args())
      Ops.push_back(To.idAs(Arg, argumentType(To.types(), Call, Arg)));
    Typed Result = To.emitTyped(Op::FunctionPointerCallINTEL,
                                To.types().of(Call.getType()), Ops);

    // There is no callee whose parameters could carry the attributes.
    for (Word I = 0; I < Call.arg_size(); ++I) {
      auto Attrs = parameterAttributes(Call.getAttributes().getParamAttrs(I));
      for (FunctionParameterAttribute A : reverse(Attrs))
        Out.decorate(Result.Value, Decoration::ArgumentAttributeINTEL,
                     {I, Word(A)});
    }
    return Result;
  }

private:
  /// clang's vtables hold global pointers. SPIR-V has no such cast, but has the
  /// two by way of a generic pointer, which a reader joins again.
  std::optional<Typed> writeCastOfAddress(Emitter &To, const User &Cast) {
    unsigned Space = Cast.getType()->getPointerAddressSpace();
    if (!isa<Function>(Cast.getOperand(0)) || Space != GlobalSpace)
      return std::nullopt;
    Typed Address = To.value(Cast.getOperand(0));
    if (Diags.failed())
      return Typed();
    Id Signature = To.types().pointeeOf(Address.Type);
    Typed Between = To.emitTyped(
        Op::PtrCastToGeneric, To.types().typedPointer(GenericSpace, Signature),
        {Address.Value});
    return To.emitTyped(Op::GenericCastToPtr,
                        To.types().typedPointer(Space, Signature),
                        {Between.Value});
  }

  /// ByVal and Sret say how much to copy only through their pointee.
  static Id argumentType(TypeTable &Types, const CallInst &Call,
                         const Use &Arg) {
    Type *InMemory = Call.getParamByValType(Arg.getOperandNo());
    if (!InMemory)
      InMemory = Call.getParamStructRetType(Arg.getOperandNo());
    if (!InMemory)
      return Types.of(Arg->getType());
    return Types.typedPointer(Arg->getType()->getPointerAddressSpace(),
                              Types.of(InMemory));
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createFunctionPointersWriter(const Context &C) {
  return std::make_unique<FunctionPointersWriter>(C);
}

} // namespace spirv::writer
