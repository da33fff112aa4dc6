// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Without function pointers, a function's address is a number that a dispatcher
// knows it by.

#include "Lowering/Calls/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace spirv {

/// Whether \p U needs the function itself: LLVM's own lists name functions, and
/// so do builtins such as enqueue_kernel.
static bool namesFunction(const Use &U) {
  if (const auto *List = dyn_cast<GlobalVariable>(U.getUser()))
    return List->getName().starts_with("llvm.") ||
           List->getSection() == "llvm.metadata";
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  if (!Call)
    return isa<GlobalValue, BlockAddress>(U.getUser());
  const Function *Callee = Call->getCalledFunction();
  return Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
         !Callee->isVarArg() && isBuiltin(*Callee) &&
         baseName(Callee->getName()).starts_with("__");
}

/// Whether \p U is by a constant that others use in turn.
static bool isPartOfConstant(const Use &U) {
  return isa<ConstantExpr, ConstantAggregate>(U.getUser());
}

static bool isDirectCall(const Use &U) {
  return isCallee(U) && cast<CallBase>(U.getUser())->getCalledFunction();
}

namespace {

/// Finds how a constant is used, through those that it is a part of. A table of
/// many functions is looked at once.
class UseClassifier {
public:
  enum : unsigned { AsValue = 1, ByName = 2 };

  unsigned classify(const Constant &C) {
    unsigned Found = 0;
    for (const Use &U : C.uses()) {
      if (isDirectCall(U))
        continue;
      if (!isPartOfConstant(U)) {
        Found |= namesFunction(U) ? ByName : AsValue;
        continue;
      }
      const auto *Whole = cast<Constant>(U.getUser());
      if (!Known.contains(Whole)) {
        unsigned Its = classify(*Whole);
        Known[Whole] = Its;
      }
      Found |= Known[Whole];
    }
    return Found;
  }

private:
  DenseMap<const Constant *, unsigned> Known;
};

} // namespace

AddressUses::AddressUses(Module &M) {
  // A copy that this module has no use for is there for other modules.
  bool HasOnlyCopies = all_of(M, [](const Function &F) {
    return F.isDeclaration() || (F.isDiscardableIfUnused() && !isKernel(F));
  });
  auto IsExported = [&](const Function &F) {
    return F.hasLinkOnceLinkage() ? HasOnlyCopies || F.use_empty()
                                  : !F.isDiscardableIfUnused();
  };
  UseClassifier Classifier;
  for (Function &F : M) {
    // Only the linker knows whether a weak import's address is null.
    if (F.isIntrinsic() || F.hasExternalWeakLinkage())
      continue;
    unsigned Uses = Classifier.classify(F);
    if (Uses & UseClassifier::AsValue)
      Addressed.push_back(&F);
    if (!F.isDeclaration() &&
        (IsExported(F) || isKernel(F) || (Uses & UseClassifier::ByName)))
      Roots.push_back(&F);
  }
}

/// A number comes from the name, so that modules which are linked agree on the
/// functions that they share, and do not take each other's for their own.
FunctionNumbers numberFunctions(ArrayRef<Function *> Addressed) {
  // Programs keep flags in an address's low bits, as C++ does in a pointer to a
  // member. The sign bit is clear, so that either extension gives the same.
  constexpr uint32_t Alignment = 16, Mask = INT32_MAX & ~(Alignment - 1);
  FunctionNumbers Numbers;
  DenseSet<uint32_t> Taken{0};
  for (auto [Index, F] : enumerate(Addressed)) {
    uint32_t Number =
        (F->hasName() ? xxh3_64bits(F->getName()) : Index * Alignment) & Mask;
    while (!Taken.insert(Number).second)
      Number = (Number + Alignment) & Mask;
    Numbers[F] = Number;
  }
  return Numbers;
}

void replaceAddresses(ArrayRef<Function *> Addressed,
                      const FunctionNumbers &Numbers) {
  ValueToValueMapTy Replacements;
  SetVector<Constant *> Holders(Addressed.begin(), Addressed.end());
  SmallVector<Use *> Uses;
  for (size_t N = 0; N < Holders.size(); ++N) {
    Constant *Holder = Holders[N];
    // A cast of the number might change it, so it is made in each space anew.
    if (auto *F = dyn_cast<Function>(Holder->stripPointerCasts()))
      Replacements[Holder] = ConstantExpr::getIntToPtr(
          ConstantInt::get(F->getDataLayout().getIntPtrType(Holder->getType()),
                           Numbers.lookup(F)),
          Holder->getType());
    for (Use &U : Holder->uses())
      if (isPartOfConstant(U))
        Holders.insert(cast<Constant>(U.getUser()));
      else if (!isDirectCall(U) && !namesFunction(U))
        Uses.push_back(&U);
  }
  ValueMapper Mapper(Replacements);
  for (Use *U : Uses)
    U->set(Mapper.mapValue(*U->get()));
  Replacements.clear();
  for (Function *F : Addressed)
    F->removeDeadConstantUsers();
}

} // namespace spirv
