// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What signatures alone say of a call's targets, and the errors for an address
// that passes between modules.

#include "Lowering/Calls/Targets.h"
#include "IR/CallGraph.h"
#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {

/// C++ puts these in the slots of a vtable that no valid program calls. To call
/// one ends the program, as the dispatcher's trap does.
static bool isPlaceholder(const Function &F) {
  return F.isDeclaration() &&
         is_contained({"__cxa_pure_virtual", "__cxa_deleted_virtual"},
                      F.getName());
}

/// Whether \p F passes on whatever arguments it gets, and gives whatever result
/// comes back, so that its own type says nothing.
static bool isThunk(const Function &F) {
  return F.isVarArg() && any_of(F, [](const BasicBlock &Block) {
           return Block.getTerminatingMustTailCall();
         });
}

bool canReach(const CallInst &Call, const Function &F) {
  // A weak import gets no number, and its address is refused when it is
  // written.
  return !isPlaceholder(F) && !F.hasExternalWeakLinkage() &&
         (Call.getFunctionType() == F.getFunctionType() ||
          isHarmlessMismatch(Call, F) || isThunk(F));
}

bool isSharedVariable(const GlobalVariable &G) {
  // Each module that uses such a constant has a copy.
  bool IsCopy = G.isDiscardableIfUnused() && G.isConstant();
  return G.hasInitializer() && !G.hasLocalLinkage() && !IsCopy &&
         !G.isExternallyInitialized() && isProgramVariable(G);
}

bool mayFollowPointers(const Function &F) {
  // "_Zd" starts the forms of C++'s operator delete.
  return !F.onlyAccessesArgMemory() && !F.doesNotReturn() &&
         F.getName() != "free" && !F.getName().starts_with("_Zd");
}

static std::string describeCrossing(const Crossing &Crossed) {
  auto Quote = [](const Value *V) { return ("'" + V->getName() + "'").str(); };
  if (Crossed.IsUnproved)
    return "The module has too many addresses to follow, so it is not known "
           "that no function's address passes to or from another module by way "
           "of " +
           Quote(Crossed.At) + ".";
  if (!Crossed.Leaving)
    return "This call goes through a pointer that can come from outside the "
           "module: from a kernel's argument or buffer, from the caller of an "
           "exported function, or from an import or an exported variable.";
  std::string Address = "the address of " + Quote(Crossed.Leaving);
  if (!Crossed.At)
    return "The module may store " + Address + " in another module's memory.";
  if (isa<CallInst>(Crossed.At))
    return "This call hands " + Address + " to a function of another module.";
  return (isa<Function>(Crossed.At) ? "The result of the exported function "
                                    : "The exported variable ") +
         Quote(Crossed.At) + " may give another module " + Address + ".";
}

void refuseCrossing(LoweringContext &C, const Crossing &Crossed) {
  assert((Crossed.At || Crossed.Leaving) &&
         "a crossing names a place or a function");
  Extension Needed = FunctionPointersExtension;
  StringRef WayOut =
      Crossed.Leaving || Crossed.IsUnproved
          ? "link the modules first, with llvm-link, and make static what no "
            "other module needs, or all but the kernels with --entry-point='*'"
          : "pass a number and choose the function from it, or make static "
            "the functions and variables that hold the pointer, as "
            "--entry-point='*' does";
  C.Diags.requireExtensions(
      {Needed}, describeCrossing(Crossed),
      WayOut + "; if the driver has function pointers, use --spirv-ext=+" +
          SPIRV::getExtensionName(Needed));
  if (auto *Call = dyn_cast_or_null<Instruction>(Crossed.At))
    locateError(C.Diags, *Call);
}

/// Whether a chain of loads leads from a kernel's parameter to \p Pointer.
static bool isLoadedFromHost(const Value *Pointer) {
  for (unsigned Steps = 0;
       Steps < MaxNesting && isa<LoadInst, GetElementPtrInst>(Pointer); ++Steps)
    Pointer = cast<Instruction>(Pointer)->getOperand(0);
  const auto *Parameter = dyn_cast<Argument>(Pointer);
  return Parameter && isKernel(*Parameter->getParent());
}

/// Whether \p F is shared with other modules, and takes or gives anything that
/// is wide enough for an address.
static bool mayPassAddress(const Function &F, bool IsRoot) {
  bool IsShared = F.isDeclaration() ? !isBuiltin(F) && mayFollowPointers(F)
                                    : IsRoot && !isKernel(F);
  return IsShared && any_of(F.getFunctionType()->subtypes(), [&](Type *Ty) {
           return Ty->isSized() && storeSize(F.getDataLayout(), Ty) >=
                                       F.getDataLayout().getPointerSize();
         });
}

Targets matchSignatures(ArrayRef<Function *> Roots,
                        ArrayRef<Function *> Addressed,
                        std::optional<Crossing> &Crossed) {
  Targets Result;
  // Calls of one type differ only in whether their result must be there.
  DenseMap<std::pair<FunctionType *, unsigned>, unsigned> SetOf;
  FunctionSet Reached(Roots.begin(), Roots.end());
  auto AddCall = [&](CallInst &Call) {
    if (Function *Callee = Call.getCalledFunction())
      return void(Reached.insert(Callee));
    if (isLoadedFromHost(Call.getCalledOperand()))
      Crossed = {&Call, nullptr};
    auto [Known, IsNew] = SetOf.try_emplace(
        {Call.getFunctionType(), Call.use_empty()}, Result.Sets.size());
    Result.Calls.insert({&Call, Known->second});
    if (!IsNew)
      return;
    TargetSet &Set = Result.Sets.emplace_back();
    for (Function *F : Addressed)
      if (canReach(Call, *F)) {
        Set.insert({F, F});
        Reached.insert(F);
      }
  };
  for (size_t N = 0; N < Reached.size() && !Crossed; ++N) {
    if (mayPassAddress(*Reached[N], N < Roots.size()))
      Crossed = {Reached[N], nullptr, /*IsUnproved=*/true};
    for (Instruction &I : instructions(*Reached[N]))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && !Call->isInlineAsm())
        AddCall(*Call);
  }
  if (!Crossed && !Roots.empty())
    for (GlobalVariable &G : Roots.front()->getParent()->globals())
      if (isSharedVariable(G) || (G.isDeclaration() && !G.use_empty() &&
                                  !decodeFriendlyName(G.getName())))
        Crossed = {&G, nullptr, /*IsUnproved=*/true};
  Result.Reached.insert(Reached.begin(), Reached.end());
  return Result;
}

} // namespace spirv
