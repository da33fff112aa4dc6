// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What signatures alone say of a call's targets, and the errors for an address
// that crosses the module's edge.

#include "Lowering/Calls/Targets.h"

#include "Lowering/Calls/Passes.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {

/// C++ puts these in the slots of a vtable that no valid program calls.
static bool isPlaceholder(const Function &F) {
  return F.getName() == "__cxa_pure_virtual" ||
         F.getName() == "__cxa_deleted_virtual";
}

bool canReach(const CallInst &Call, const Function &F) {
  if (isPlaceholder(F))
    return false;
  // Calls through another type are a habit of C. In the languages that mangle
  // names, such a function is only a neighbour in the same table.
  bool IsMangled =
      F.getName().starts_with("_Z") || F.getName().starts_with("_R");
  return Call.getFunctionType() == F.getFunctionType() ||
         (!IsMangled && isHarmlessMismatch(Call, F));
}

void refuseOutsidePointer(LoweringContext &C, const CallInst &Call) {
  Extension Ext = findFunctionPointers(C);
  C.Diags.requireExtensions(
      {Ext},
      "This call goes through a pointer that can come from outside the module: "
      "from a kernel's argument or buffer, from the caller of an exported "
      "function, or from an import.",
      "pass a number and choose the function from it, or make the functions "
      "that take the pointer static; if the driver has function pointers, use "
      "--spirv-ext=+" +
          SPIRV::getExtensionName(Ext));
  locateError(C.Diags, Call);
}

void refuseHandedAddress(LoweringContext &C, const CallInst &Call,
                         const Function &Handed) {
  Extension Ext = findFunctionPointers(C);
  C.Diags.requireExtensions(
      {Ext},
      "This call hands the address of '" + Handed.getName() +
          "' to a function of another module.",
      "link the two modules first, with llvm-link; if the driver has function "
      "pointers, use --spirv-ext=+" +
          SPIRV::getExtensionName(Ext));
  locateError(C.Diags, Call);
}

/// Whether a chain of loads leads from outside the module to \p Pointer.
static bool isPlainlyFromOutside(const Value *Pointer) {
  for (unsigned Steps = 0; Steps < MaxNesting; ++Steps) {
    if (!isa<LoadInst, GetElementPtrInst, CastInst>(Pointer))
      break;
    Pointer = cast<Instruction>(Pointer)->getOperand(0);
  }
  if (const auto *Parameter = dyn_cast<Argument>(Pointer))
    return !Parameter->getParent()->isDiscardableIfUnused();
  if (const auto *Call = dyn_cast<CallInst>(Pointer))
    return Call->getCalledFunction() &&
           Call->getCalledFunction()->isDeclaration() &&
           !isBuiltin(*Call->getCalledFunction());
  const auto *Variable = dyn_cast<GlobalVariable>(Pointer);
  return Variable && Variable->isDeclaration();
}

Targets matchSignatures(LoweringContext &C, ArrayRef<Function *> Roots,
                        ArrayRef<Function *> Addressed) {
  DenseMap<FunctionType *, SmallVector<Function *>> OfType;
  for (Function *F : Addressed)
    if (!isPlaceholder(*F))
      OfType[F->getFunctionType()].push_back(F);
  Targets Result;
  DenseMap<FunctionType *, unsigned> SetOf;
  SetVector<Function *> Reached(Roots.begin(), Roots.end());
  auto AddCall = [&](CallInst &Call) {
    if (Function *Callee = Call.getCalledFunction()) {
      Reached.insert(Callee);
      for (Value *Arg : Call.args())
        if (auto *Handed = dyn_cast<Function>(withoutCasts(Arg));
            Handed && Callee->isDeclaration() && !isBuiltin(*Callee))
          refuseHandedAddress(C, Call, *Handed);
      return;
    }
    if (isPlainlyFromOutside(Call.getCalledOperand()))
      return refuseOutsidePointer(C, Call);
    auto [It, IsNew] =
        SetOf.try_emplace(Call.getFunctionType(), Result.Sets.size());
    Result.Calls.insert({&Call, It->second});
    if (!IsNew)
      return;
    TargetSet &Set = Result.Sets.emplace_back();
    Set.IsComplete = false;
    for (Function *F : OfType[Call.getFunctionType()]) {
      Set.Bodies.insert({F, F});
      Reached.insert(F);
    }
  };
  for (size_t N = 0; N < Reached.size() && !C.Diags.failed(); ++N)
    for (Instruction &I : instructions(*Reached[N]))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && !Call->isInlineAsm())
        AddCall(*Call);
  Result.Reached.insert(Reached.begin(), Reached.end());
  return Result;
}

} // namespace spirv
