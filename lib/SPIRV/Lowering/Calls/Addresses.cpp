// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds the functions whose address is taken, and puts a number in place of
// each such address. A dispatcher knows the function by that number.
//
//   @table = constant [1 x ptr] [ptr @twice]
//     =>
//   @table = constant [1 x ptr] [ptr inttoptr (i64 1440 to ptr)]

#include "Lowering/Calls/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace spirv {

/// Whether \p U needs the function itself: LLVM's own lists name functions, and
/// so do builtins such as enqueue_kernel.
static bool namesFunction(const Use &U) {
  if (const auto *List = dyn_cast<GlobalVariable>(U.getUser()))
    return !isProgramVariable(*List);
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
  return isa<ConstantExpr, ConstantAggregate, DSOLocalEquivalent, NoCFIValue>(
      U.getUser());
}

using ConstantSet = SmallSetVector<Constant *, 16>;

/// Adds to \p Holders each constant that one of them is a part of, at any
/// depth. Gives all their other uses, but for direct calls.
static SmallVector<Use *> findOutermostUses(ConstantSet &Holders) {
  SmallVector<Use *> Uses;
  for (size_t N = 0; N < Holders.size(); ++N)
    for (Use &U : Holders[N]->uses())
      if (isPartOfConstant(U))
        Holders.insert(cast<Constant>(U.getUser()));
      else if (!isDirectCall(U))
        Uses.push_back(&U);
  return Uses;
}

/// Adds to \p Wholes those of their parts, at any depth, that are \p Holders.
static void addParts(ConstantSet &Wholes, const ConstantSet &Holders) {
  for (size_t N = 0; N < Wholes.size(); ++N)
    if (!isa<Function>(Wholes[N]))
      for (Value *Part : Wholes[N]->operand_values())
        if (Holders.contains(cast<Constant>(Part)))
          Wholes.insert(cast<Constant>(Part));
}

AddressUses::AddressUses(Module &M) {
  // A copy that this module has no use for is there for other modules.
  bool HasOnlyCopies = all_of(M, [](const Function &F) {
    return F.isDeclaration() || (F.isDiscardableIfUnused() && !isKernel(F));
  });
  auto IsExported = [&](const Function &F) {
    return F.hasLinkOnceLinkage() ? HasOnlyCopies || F.use_empty()
                                  : !F.isDiscardableIfUnused();
  };
  ConstantSet Holders, UsedAsValue, UsedByName;
  for (Function &F : M)
    // Only the linker knows whether a weak import's address is null.
    if (!F.isIntrinsic() && !F.hasExternalWeakLinkage() &&
        !all_of(F.uses(), isDirectCall))
      Holders.insert(&F);
  for (Use *U : findOutermostUses(Holders))
    (namesFunction(*U) ? UsedByName : UsedAsValue).insert(cast<Constant>(*U));
  addParts(UsedAsValue, Holders);
  addParts(UsedByName, Holders);
  for (Function &F : M) {
    if (UsedAsValue.contains(&F))
      Addressed.push_back(&F);
    if (!F.isDeclaration() &&
        (IsExported(F) || isKernel(F) || UsedByName.contains(&F)))
      Roots.push_back(&F);
  }
}

/// A hash of what \p M exports, in which no two modules that link can agree.
static uint64_t hashExports(const Module &M) {
  uint64_t Hash = 0;
  for (const GlobalObject &G : M.global_objects())
    if (!G.isDeclaration() && G.hasExternalLinkage())
      Hash += xxh3_64bits(G.getName());
  return Hash;
}

/// A number is a hash of the function's name, and for an internal function of
/// its module too. So one that reaches another module through a buffer is not
/// taken for a function there.
FunctionNumbers numberFunctions(LoweringContext &C,
                                ArrayRef<Function *> Addressed) {
  // Programs keep flags in the low bits of an address, as C++ does in a pointer
  // to a member. The sign bit is clear, so that either extension gives the
  // same.
  constexpr uint64_t LeastAlignment = 16, Limit = uint64_t(1) << 31;
  const uint64_t OfModule = hashExports(C.M);
  FunctionNumbers Numbers;
  DenseSet<uint32_t> Taken{0};
  for (Function *F : Addressed) {
    uint64_t Step =
        std::max(LeastAlignment, F->getAlign().valueOrOne().value());
    uint64_t Hash =
        xxh3_64bits(F->getName()) + (F->hasLocalLinkage() ? OfModule : 0);
    uint64_t Number = alignDown(Hash % Limit, Step);
    for (uint64_t Tried = Step; !Taken.insert(Number).second; Tried += Step) {
      Number = (Number + Step) % Limit;
      if (Tried < Limit)
        continue;
      C.Diags.error(ErrorKind::FunctionPointers,
                    "no number of 31 bits is left for the address of '" +
                        F->getName() + "', which is aligned to " + Twine(Step),
                    "give the function a smaller alignment");
      return Numbers;
    }
    Numbers[F] = Number;
    assert(Number && Number < Limit && Number % Step == 0 &&
           "a number is not null, fits 31 bits and is aligned");
  }
  return Numbers;
}

void replaceAddresses(ArrayRef<Function *> Addressed,
                      const FunctionNumbers &Numbers) {
  ValueToValueMapTy Replacements;
  ConstantSet Holders(Addressed.begin(), Addressed.end());
  SmallVector<Use *> Uses = findOutermostUses(Holders);
  for (Constant *Holder : Holders) {
    // A cast of the number might change it, so it is made in each space anew.
    Value *Address = Holder->stripPointerCasts();
    if (isa<DSOLocalEquivalent, NoCFIValue>(Address))
      Address = cast<User>(Address)->getOperand(0);
    if (auto *F = dyn_cast<Function>(Address))
      Replacements[Holder] = ConstantExpr::getIntToPtr(
          ConstantInt::get(F->getDataLayout().getIntPtrType(Holder->getType()),
                           Numbers.lookup(F)),
          Holder->getType());
  }
  ValueMapper Mapper(Replacements);
  for (Use *U : Uses)
    if (!namesFunction(*U))
      U->set(Mapper.mapValue(*U->get()));
  Replacements.clear();
  for (Function *F : Addressed)
    F->removeDeadConstantUsers();
}

} // namespace spirv
