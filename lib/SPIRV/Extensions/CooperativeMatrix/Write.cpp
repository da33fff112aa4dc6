// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_KHR_cooperative_matrix, and the extensions that add to it.

#include "Writer/FunctionValues.h"

#include "llvm/IR/Instructions.h"

namespace spirv::writer {
namespace {

class CooperativeMatrixWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::DeclaredType, Op::TypeCooperativeMatrixKHR);
    Wants.atBuiltins({Op::CooperativeMatrixLengthKHR, Op::AccessChain,
                      Op::RoundFToTF32INTEL, Op::ConvertFToBF16INTEL,
                      Op::ConvertBF16ToFINTEL});
  }

  /// Each unusual kind of component has a capability for matrices of it.
  void noteType(Inst Matrix) override {
    Inst Component = Out.declaration(Matrix[1]);
    if (Component.op() == Op::TypeInt && Component[1] == 4)
      Features.prefer(Capability::Int4CooperativeMatrixINTEL);
    bool HasEncoding = Component.op() == Op::TypeFloat && Component.size() > 2;
    if (!HasEncoding)
      return;
    Word Width = Component[1];
    Features.require(Width == 16 ? Capability::BFloat16CooperativeMatrixKHR
                     : Width == 8
                         ? Capability::Float8CooperativeMatrixEXT
                         : Capability::Float4E2M1CooperativeMatrixINTEL);
  }

  std::optional<Typed> writeBuiltin(FunctionValues &Values,
                                    BuiltinCall &Builtin) override {
    bool GivesMatrix = Builtin.Result->isTargetExtTy();
    switch (Builtin.Name.Code.op()) {
    case Op::AccessChain:
      return writeElementAddress(Values, Builtin);
    case Op::CooperativeMatrixLengthKHR:
      // A call passes a matrix, where the instruction takes its type.
      Builtin.Ops[0] = Values.types().of(Builtin.Args[0]->getType());
      break;
    case Op::RoundFToTF32INTEL:
      if (GivesMatrix &&
          !Features.prefer(Capability::CooperativeMatrixTF32ComponentTypeINTEL))
        Diags.error(ErrorKind::InvalidInstruction,
                    {Extension::SPV_INTEL_joint_matrix},
                    "OpRoundFToTF32INTEL takes a cooperative matrix only with "
                    "SPV_INTEL_joint_matrix");
      break;
    default:
      if (GivesMatrix)
        Features.require(
            Capability::CooperativeMatrixBFloat16ComponentTypeINTEL);
    }
    return std::nullopt;
  }

private:
  /// `getelementptr` cannot index a matrix, so front ends call OpAccessChain.
  std::optional<Typed> writeElementAddress(FunctionValues &Values,
                                           BuiltinCall &Builtin) {
    TypeTable &Types = Values.types();
    Id Matrix = Types.pointeeOf(Values.value(Builtin.Args[0]).Type);
    if (!Types.prefersUntyped() || !Matrix)
      return std::nullopt;
    Builtin.Ops.insert(Builtin.Ops.begin(), Matrix);
    return Values.emitTyped(
        Op::UntypedAccessChainKHR,
        Types.untypedPointer(Builtin.Result->getPointerAddressSpace()),
        Builtin.Ops);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createCooperativeMatrixWriter(const Context &C) {
  return std::make_unique<CooperativeMatrixWriter>(C);
}

} // namespace spirv::writer
