// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_function_pointers: the addresses of functions, and calls through
// them.

#include "IR/Functions.h"
#include "IR/Replace.h"
#include "IR/Values.h"
#include "Mapping/Instructions.h"
#include "Reader/Declarations/Declarations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// Whether \p A is a `byval` parameter that is not aligned as its type is.
bool hasUnusualAlignment(const Argument &A) {
  return A.hasByValAttr() && A.getParamAlign() &&
         A.getType()->getPointerAddressSpace() == PrivateSpace &&
         *A.getParamAlign() != A.getParent()->getDataLayout().getABITypeAlign(
                                   A.getParamByValType());
}

/// The alignment of a `byval` parameter decides where it lies on the stack, so
/// caller and callee must agree on it. A call through a pointer knows only the
/// type's. So the address of \p F becomes that of a thunk, which takes each
/// copy as such a call passes it:
///
///   define void @f.indirect(ptr byval(%T) %t) {
///     %copy = alloca %T, align 64     ; and a memcpy from %t
///     call void @f(ptr byval(%T) align 64 %copy)
void addAligningThunk(Function &F) {
  Function &Thunk = addWrapper(F);
  Thunk.setName(F.getName() + ".indirect");
  // Every module that takes the address must get the same one.
  Thunk.setLinkage(F.hasLocalLinkage() ? GlobalValue::InternalLinkage
                                       : GlobalValue::LinkOnceODRLinkage);
  auto &Call = cast<CallInst>(Thunk.front().front());
  IRBuilder<> IR(&Call);
  for (Argument &A : make_filter_range(Thunk.args(), hasUnusualAlignment)) {
    Type *Ty = A.getParamByValType();
    AllocaInst *Copy = IR.CreateAlloca(Ty);
    Copy->setAlignment(std::max(Copy->getAlign(), *A.getParamAlign()));
    IR.CreateMemCpy(Copy, Copy->getAlign(), &A, MaybeAlign(),
                    allocSize(F.getDataLayout(), Ty));
    Call.setArgOperand(A.getArgNo(), Copy);
    A.removeAttr(Attribute::Alignment);
  }
  detachFromTables(F);
  F.replaceUsesWithIf(&Thunk, [](Use &U) { return !isCallee(U); });
}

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

  void finishModule() override {
    for (const FunctionExtent &Extent : context().index().functions()) {
      auto *F = cast<Function>(ids().findValue(Extent.Definition[1]));
      if (PointedTo.contains(Extent.Definition[1]) &&
          any_of(F->args(), hasUnusualAlignment))
        addAligningThunk(*F);
    }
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
