// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From activations to the targets of each call.
//
// A function may be entered again before it returns, and yet only so often: one
// std::function calls another, or a decorator wraps one of its own class. Its
// activations then form a tree, while the functions form a cycle, which OpenCL
// forbids. So the functions of the cycle are copied, once for each level of the
// tree.

#include "Lowering/Calls/Components.h"
#include "Lowering/Calls/Targets.h"

#include "llvm/Transforms/Utils/Cloning.h"

namespace spirv {

/// How many calls within its component lead to each activation. Zero throughout
/// a component where that has no bound, which is left to be refused.
static std::vector<unsigned> findLevels(ArrayRef<Activation> Activations) {
  std::vector<CallEdge> Calls;
  for (const Activation &A : Activations)
    for (auto [Call, Callee] : A.Callees)
      Calls.emplace_back(A.F, Activations[Callee].F);
  DenseMap<Function *, unsigned> ComponentOf = findComponents(Calls);
  std::vector<unsigned> Components;
  for (const Activation &A : Activations)
    Components.push_back(ComponentOf.lookup(A.F));
  DenseSet<unsigned> Unbounded;
  for (auto [Index, A] : enumerate(Activations))
    for (auto [Call, Callee] : A.Callees)
      if (Components[Callee] == Components[Index] &&
          Activations[Callee].Caller != Index)
        Unbounded.insert(Components[Index]);
  std::vector<unsigned> Levels(Activations.size());
  for (auto [Index, A] : enumerate(Activations))
    if (A.Caller != Activation::NoCaller &&
        Components[A.Caller] == Components[Index] &&
        !Unbounded.contains(Components[Index]))
      Levels[Index] = Levels[A.Caller] + 1;
  return Levels;
}

Targets mergeActivations(ArrayRef<Activation> Activations) {
  std::vector<unsigned> Levels = findLevels(Activations);
  // The copies of functions and of their calls, by level.
  DenseMap<std::pair<const Value *, unsigned>, Value *> Copies;
  auto AtLevel = [&](auto *V, unsigned Level) {
    return Level ? cast<std::remove_pointer_t<decltype(V)>>(Copies[{V, Level}])
                 : V;
  };
  for (auto [A, Level] : zip(Activations, Levels)) {
    if (!Level || Copies.contains({A.F, Level}))
      continue;
    ValueToValueMapTy Copied;
    Function *Copy = CloneFunction(A.F, Copied);
    Copy->setName(A.F->getName() + ".nested");
    Copy->setLinkage(GlobalValue::InternalLinkage);
    Copy->setCallingConv(CallingConv::SPIR_FUNC);
    Copies[{A.F, Level}] = Copy;
    for (auto Pair : Copied)
      if (isa<CallInst>(Pair.first))
        Copies[{Pair.first, Level}] = Pair.second;
  }

  Targets Result;
  for (auto [A, Level] : zip(Activations, Levels)) {
    Result.Reached.insert(AtLevel(A.F, Level));
    for (auto [Call, MeetsOutside] : A.IndirectCalls) {
      auto [It, IsNew] =
          Result.Calls.insert({AtLevel(Call, Level), Result.Sets.size()});
      if (IsNew)
        Result.Sets.emplace_back();
      Result.Sets[It->second].IsComplete &= !MeetsOutside;
    }
    for (auto [Original, Callee] : A.Callees) {
      CallInst *Call = AtLevel(Original, Level);
      Function *Address = Activations[Callee].F;
      Function *Body = AtLevel(Address, Levels[Callee]);
      if (Call->getCalledFunction())
        Call->setCalledOperand(Body);
      else
        Result.Sets[Result.Calls[Call]].Bodies.insert({Address, Body});
    }
  }
  return Result;
}

} // namespace spirv
