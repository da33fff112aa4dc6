// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lets a module with flat pointers link with one in which address space 0 is
// private. Both write `ptr` in a prototype, but one means a generic pointer and
// the other a private one. Some drivers link by name alone, and would then use
// the wrong memory. So each meaning has a name of its own:
//
//   define void @halve(ptr %p) {...}
//     =>
//   define void @halve.generic(ptr addrspace(4) %p) {...}
//   define void @halve(ptr %p) {
//     %any = addrspacecast ptr %p to ptr addrspace(4)
//     call void @halve.generic(ptr addrspace(4) %any)
//
// A call to an import uses the plain name, which every language defines, if its
// pointers are seen to be to the stack. Any other call uses the generic name.
// OpenCL C does not define that one, and could not take the pointers either.

#include "IR/ValueFollower.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Mapping/Metadata.h"

namespace spirv {

static bool isFlatPointer(const Type *Ty) {
  return Ty->isPointerTy() && Ty->getPointerAddressSpace() == PrivateSpace;
}

/// A `byval` pointer is to a copy, which is private in every language.
static bool isFlatParameter(const Argument &A) {
  return holdsPointer(A.getType(), {PrivateSpace}) && !A.hasByValAttr();
}

/// Whether a cast of each argument is all that it takes to call \p F with
/// private pointers. An aggregate with a pointer has no form in OpenCL C.
static bool takesOnlyScalarPointers(const Function &F) {
  return all_of(make_filter_range(F.args(), isFlatParameter),
                [](const Argument &A) { return isFlatPointer(A.getType()); });
}

/// Whether the result of \p F has no pointer to other memory than the stack, if
/// its parameters have none.
static bool returnsOnlyStack(Function &F) {
  if (!holdsPointer(F.getReturnType(), {PrivateSpace}))
    return true;
  return !F.isDeclaration() && isFlatPointer(F.getReturnType()) &&
         all_of(F, [&](BasicBlock &Block) {
           return !isa<ReturnInst>(Block.back()) ||
                  pointsIntoStack(*Block.back().getOperand(0), &F);
         });
}

static bool passesOnlyStack(const CallInst *Call) {
  return all_of(
      make_filter_range(Call->getCalledFunction()->args(), isFlatParameter),
      [&](const Argument &A) {
        return pointsIntoStack(*Call->getArgOperand(A.getArgNo()));
      });
}

/// Whether \p F is linked by its name, with a flat pointer in its signature.
static bool needsTwoNames(LoweringContext &C, const Function &F) {
  if (F.hasLocalLinkage() || isKernel(F) || F.isIntrinsic() || F.isVarArg() ||
      (none_of(F.args(), isFlatParameter) &&
       !holdsPointer(F.getReturnType(), {PrivateSpace})))
    return false;
  // These become instructions.
  return !F.isDeclaration() ||
         !(F.use_empty() || baseName(F.getName()).starts_with("__spirv_") ||
           (sourceOf(C.M).isOpenCL() && isBuiltin(F)));
}

static void splitLinkedFunction(LoweringContext &C, Function &F,
                                FixedFunctions &StayPrivate) {
  std::string Name = F.getName().str(),
              GenericName = Name + GenericSuffix.str();
  freeName(C.M, GenericName);
  if (C.M.getNamedValue(GenericName))
    return C.Diags.error(
        ErrorKind::InvalidLlvmModule,
        "'" + Name + "' is also linked as '" + GenericName +
            "', and the module has another symbol of that name",
        "rename one of the two");
  F.setName(GenericName);
  assert(F.getName() == GenericName && "the name was free");
  if (!takesOnlyScalarPointers(F) || !returnsOnlyStack(F))
    return;
  Function &Plain = F.isDeclaration() ? declareLike(F) : addWrapper(F);
  Plain.setName(Name);
  StayPrivate.insert(&Plain);
  if (F.isDeclaration()) {
    for (CallInst *Call : callsTo(F))
      if (passesOnlyStack(Call))
        Call->setCalledOperand(&Plain);
  } else if (C.tagsPointers() && any_of(C.M, isKernel)) {
    // An export's pointers cannot be inferred, so each would need a tag. Only a
    // library pays for that.
    makeInternal(F);
  }
}

FixedFunctions splitLinkedFunctions(LoweringContext &C) {
  // A driver has OpenCL C's builtins under no second name, but as instructions
  // they take any pointer.
  for (Function &F : make_early_inc_range(C.M))
    if (F.isDeclaration() && needsTwoNames(C, F) &&
        !all_of(callsTo(F), passesOnlyStack))
      C.Builtins.lowerOpenCLCalls(F);
  SmallVector<Function *> Linked;
  for (Function &F : C.M)
    if (needsTwoNames(C, F))
      Linked.push_back(&F);
  FixedFunctions StayPrivate;
  for (Function *F : Linked)
    splitLinkedFunction(C, *F, StayPrivate);
  return StayPrivate;
}

} // namespace spirv
