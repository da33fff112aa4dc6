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
    Wants.at(Moment::EndOfModule);
    Wants.atBuiltins(
        {Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixStoreKHR,
         Op::CooperativeMatrixLengthKHR, Op::AccessChain, Op::RoundFToTF32INTEL,
         Op::ConvertFToBF16INTEL, Op::ConvertBF16ToFINTEL});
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
    case Op::CooperativeMatrixLoadKHR:
      requireLayout(Builtin.Args[1]);
      break;
    case Op::CooperativeMatrixStoreKHR:
      requireLayout(Builtin.Args[2]);
      break;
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

  void finishModule(Declarations &) override {
    // The grammar does not have this dependency.
    if (Features.uses(Extension::SPV_QCOM_cooperative_matrix_conversion))
      Features.require(Version::SPIRV_1_3, "a conversion of matrices");
  }

private:
  /// A layout is the id of a constant, so the gate cannot see what it needs.
  void requireLayout(const Value *Layout) {
    if (std::optional<uint64_t> Number = constantOf(Layout))
      if (const Entry *E = findEntry(Kind::CooperativeMatrixLayout, *Number))
        Features.require(*E);
  }

  /// The matrix that starts a \p Ty, or null. A pointer to a struct or an array
  /// is also one to its first member.
  static Type *findMatrixIn(Type *Ty) {
    while (Ty && Ty->isAggregateType() && Ty->getNumContainedTypes())
      Ty = Ty->getContainedType(0);
    return Ty && Ty->isTargetExtTy() ? Ty : nullptr;
  }

  /// What the first argument points to. The builtin's name may say, or else the
  /// pointer's uses, or those of the pointer that it was cast from.
  static Type *findBase(FunctionValues &Values, const BuiltinCall &Builtin) {
    const CallInst &Call = Builtin.Call;
    Value *Pointer = Builtin.Args[0];
    const Callee &Target =
        Values.declarations().callees().of(*Call.getCalledFunction());
    Type *Guesses[] = {Target.pointeeAt(Call, 0),
                       Values.inferredPointee(Pointer),
                       Values.inferredPointee(withoutCasts(Pointer))};
    // A matrix takes one index. More must be meant for something around it.
    for (Type *Guess : Guesses)
      if (Type *Matrix = findMatrixIn(Guess);
          Matrix && Builtin.Args.size() == 2)
        return Matrix;
    for (Type *Guess : Guesses)
      if (Guess && (Guess->isAggregateType() || Guess->isVectorTy()))
        return Guess;
    return nullptr;
  }

  /// The type that \p Indexes lead to within \p Ty, or null.
  static Type *findElement(Type *Ty, ArrayRef<Use> Indexes) {
    for (const Use &Index : Indexes) {
      if (!Ty || !Index->getType()->isIntegerTy())
        return nullptr;
      Ty = opaqueOpcode(Ty) == Op::TypeCooperativeMatrixKHR &&
                   Ty->getNumContainedTypes()
               ? Ty->getContainedType(0)
               : GetElementPtrInst::getTypeAtIndex(Ty, Index.get());
    }
    return Ty;
  }

  /// `getelementptr` cannot index a matrix, so front ends call OpAccessChain.
  Typed writeElementAddress(FunctionValues &Values, BuiltinCall &Builtin) {
    Type *PointerTy = Builtin.Args[0]->getType();
    Type *Base = PointerTy->isPointerTy() && Builtin.Result == PointerTy
                     ? findBase(Values, Builtin)
                     : nullptr;
    Type *Element = findElement(Base, Builtin.Args.drop_front());
    if (!Element) {
      Diags.error(ErrorKind::InvalidInstruction,
                  "AccessChain must index a matrix or another composite, and "
                  "give a pointer in the same address space",
                  "say what its pointer points to in its mangled name");
      return {};
    }
    TypeTable &Types = Values.types();
    unsigned Space = PointerTy->getPointerAddressSpace();
    Builtin.Ops[0] = Values.pointerTo(Builtin.Args[0], Types.of(Base));
    if (!Types.prefersUntyped())
      return Values.emitTyped(Op::AccessChain,
                              Types.typedPointer(Space, Types.of(Element)),
                              Builtin.Ops);
    Builtin.Ops.insert(Builtin.Ops.begin(), Types.of(Base));
    return Values.emitTyped(Op::UntypedAccessChainKHR,
                            Types.untypedPointer(Space), Builtin.Ops);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createCooperativeMatrixWriter(const Context &C) {
  return std::make_unique<CooperativeMatrixWriter>(C);
}

} // namespace spirv::writer
