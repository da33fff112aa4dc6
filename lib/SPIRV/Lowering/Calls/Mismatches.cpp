// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Mends the calls that name a function, but give it another type than its own.
// C makes them of a declaration without a prototype, and of a cast. A host runs
// most of them as they were meant, while SPIR-V needs the types to be the same.
//
//   define i32 @first(i32 %a)
//   %r = call i32 @first(i32 1, i32 2)   =>   %r = call i32 @first(i32 1)

#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

namespace spirv {

/// Whether a host would find a \p To in the register where a \p From was put.
static bool canPassAs(Type *From, Type *To, const DataLayout &Layout) {
  if (From->isIntegerTy() && To->isIntegerTy())
    return true;
  if (From->isPointerTy() && To->isPointerTy())
    return From == To || From->getPointerAddressSpace() == GenericSpace ||
           To->getPointerAddressSpace() == GenericSpace;
  return From == To || (From->isIntOrPtrTy() && To->isIntOrPtrTy() &&
                        storeSize(Layout, From) == storeSize(Layout, To));
}

bool isHarmlessMismatch(const CallInst &Call, const Function &F) {
  const DataLayout &Layout = F.getDataLayout();
  for (const Argument &A : F.args()) {
    unsigned Index = A.getArgNo();
    bool IsGiven =
        Index < Call.arg_size() &&
        canPassAs(Call.getArgOperand(Index)->getType(), A.getType(), Layout);
    if (!IsGiven && (F.isDeclaration() || !A.use_empty() || A.hasByValAttr()))
      return false;
  }
  return Call.use_empty() ||
         canPassAs(F.getReturnType(), Call.getType(), Layout);
}

/// \p V as a \p To, or zero where nothing will look at it. \p Attrs are those
/// of the side that gives \p V, and say how it fills a wider register.
static Value *passAs(IRBuilderBase &IR, Value *V, Type *To,
                     AttributeSet Attrs) {
  if (!V || To->isVoidTy() ||
      !canPassAs(V->getType(), To, IR.GetInsertBlock()->getDataLayout()))
    return getZero(To);
  if (V->getType() == To)
    return V;
  return IR.CreateCast(CastInst::getCastOpcode(
                           V, Attrs.hasAttribute(Attribute::SExt), To, false),
                       V, To);
}

Value *emitAdaptedCall(IRBuilderBase &IR, const CallInst &Like, Function &F,
                       ArrayRef<Value *> Args) {
  SmallVector<Value *, 8> Passed;
  SmallVector<AttributeSet, 8> Attributes;
  for (const Argument &A : F.args()) {
    unsigned Index = A.getArgNo();
    Passed.push_back(passAs(IR, Index < Args.size() ? Args[Index] : nullptr,
                            A.getType(),
                            Like.getAttributes().getParamAttrs(Index)));
    Attributes.push_back(F.getAttributes().getParamAttrs(Index));
  }
  for (size_t Index = F.arg_size(); F.isVarArg() && Index < Args.size();
       ++Index) {
    Passed.push_back(Args[Index]);
    Attributes.push_back(Like.getAttributes().getParamAttrs(Index));
  }
  CallInst *Call = IR.CreateCall(&F, Passed);
  assert(Call->getCalledFunction() == &F &&
         "the call now has its callee's type");
  Call->setCallingConv(F.getCallingConv());
  Call->setAttributes(AttributeList::get(
      F.getContext(), {}, F.getAttributes().getRetAttrs(), Attributes));
  return passAs(IR, Call, Like.getType(), F.getAttributes().getRetAttrs());
}

/// The calls of \p F that LLVM takes for indirect ones.
static SmallVector<CallInst *, 0> findMismatchedCalls(Function &F) {
  SmallVector<CallInst *, 0> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U) && !Call->getCalledFunction())
      Calls.push_back(Call);
  return Calls;
}

static void adaptCalls(LoweringContext &C, Function &F) {
  SmallVector<CallInst *, 0> Calls = findMismatchedCalls(F);
  if (Calls.empty())
    return;
  // An import with no prototype has the type that it is called with.
  Function *Callee = &F;
  if (F.isDeclaration() && F.isVarArg() && F.arg_empty() && callsTo(F).empty())
    Callee = &changeSignature(F, Calls.front()->getFunctionType());
  for (CallInst *Call : Calls) {
    if (!isHarmlessMismatch(*Call, *Callee)) {
      C.Diags.error(ErrorKind::InvalidFunctionCall,
                    "'" + Callee->getName() + "' has the type '" +
                        printed(*Callee->getFunctionType()) +
                        "', but is called as '" +
                        printed(*Call->getFunctionType()) + "'",
                    "give its declaration the prototype of its definition");
      return locateError(C.Diags, *Call);
    }
    C.IR.SetInsertPoint(Call);
    replaceInstruction(*Call,
                       emitAdaptedCall(C.IR, *Call, *Callee,
                                       SmallVector<Value *, 8>(Call->args())));
  }
}

void adaptMismatchedCalls(LoweringContext &C) {
  // An earlier pass may have found the function that an indirect call reaches.
  if (hasFunctionPointers(C) ||
      !(C.census().HasMismatchedCall || C.census().HasIndirectCall))
    return;
  for (Function &F : make_early_inc_range(C.M))
    if (!F.isIntrinsic() && !C.Diags.failed())
      adaptCalls(C, F);
}

} // namespace spirv
