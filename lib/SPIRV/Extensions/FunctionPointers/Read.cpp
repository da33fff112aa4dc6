// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_function_pointers: the addresses of functions, and calls through
// them.

#include "Mapping/Instructions.h"
#include "Reader/Declarations/Declarations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

class FunctionPointersReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::ConstantFunctionPointerINTEL, Op::FunctionPointerCallINTEL});
    W.decorations(Decoration::ArgumentAttributeINTEL);
    W.anyModuleWith(Decoration::ReferencedIndirectlyINTEL);
  }

  bool readDeclaration(Declarations &Declared, Inst I) override {
    if (I.op() != Op::ConstantFunctionPointerINTEL)
      return false;
    Step S = ids().decode(I);
    PointedTo.insert(S[0]);
    Function *F = Declared.declareFunction(S[0]);
    if (context().check(F && S.Ty->isPointerTy(),
                        "a function pointer names no function"))
      ids().setValue(S.Result,
                     ConstantExpr::getPointerBitCastOrAddrSpaceCast(F, S.Ty));
    return true;
  }

  bool isAddressTaken(Id Function) override {
    return PointedTo.contains(Function) ||
           context().annotations().find(Function,
                                        Decoration::ReferencedIndirectlyINTEL);
  }

  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    if (S.Code != Op::FunctionPointerCallINTEL)
      return std::nullopt;
    SmallVector<Value *, 8> Args = readArguments(At, S.from(1));
    FunctionType *Ty = typeOfCall(At, S.Ty, Args);
    if (!Ty)
      return nullptr;
    CallInst *Call = At.builder().CreateCall(Ty, At.pointer(S[0]), Args);
    Call->setCallingConv(CallingConv::SPIR_FUNC);
    addArgumentAttributes(*Call, S);
    return makeConvergent(Call);
  }

private:
  /// There is no declaration to take them from, so the call is decorated.
  void addArgumentAttributes(CallInst &Call, const Step &S) const {
    LLVMContext &Ctx = Call.getContext();
    SmallVector<Decorated, 4> Decorations =
        context().annotations().decorations(S.Result);
    for (unsigned I = 0; I < Call.arg_size() && !Decorations.empty(); ++I) {
      AttrBuilder Attrs(Ctx);
      for (const Decorated &D : Decorations)
        if (D.Kind == Decoration::ArgumentAttributeINTEL && D[0] == I)
          addParameterAttribute(Attrs, FunctionParameterAttribute(D[1]),
                                Call.getArgOperand(I)->getType(),
                                ids().pointee(ids().typeIdOf(S[1 + I])));
      Call.setAttributes(
          Call.getAttributes().addParamAttributes(Ctx, I, Attrs));
    }
  }

  /// Wider than an id, because DenseSet reserves two values.
  DenseSet<uint64_t> PointedTo;
};

} // namespace

std::unique_ptr<ReaderFamily> createFunctionPointersReader(IdTable &Ids) {
  return std::make_unique<FunctionPointersReader>(Ids);
}

} // namespace spirv
