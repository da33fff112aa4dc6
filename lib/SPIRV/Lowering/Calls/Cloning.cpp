// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From calling contexts to the targets of each call.
//
// A function may be entered again before it returns, and yet only a bounded
// number of times: one std::function calls another, or a decorator wraps an
// object of its own class. Its contexts then form a tree, while the functions
// form a cycle, which OpenCL forbids. So the functions of the cycle are cloned,
// once for each level of the tree.
//
//   @k -> @decorate -> @decorate -> @work
//     =>  @k -> @decorate -> @decorate.nested -> @work

#include "IR/CallGraph.h"
#include "Lowering/Calls/PointsTo/Analysis.h"

#include "llvm/Transforms/Utils/Cloning.h"

namespace spirv {

/// The level of each context: how many calls within its strongly connected
/// component lead to it. It is zero throughout a component where that has no
/// bound, which is left to be refused as recursion.
static std::vector<unsigned> findLevels(ArrayRef<CallingContext> Contexts) {
  std::vector<CallEdge> Calls;
  for (const CallingContext &Context : Contexts)
    for (auto [Call, Callee] : Context.Callees)
      Calls.emplace_back(Context.F, Contexts[Callee].F);
  DenseMap<Function *, unsigned> ComponentOf = findComponents(Calls);
  std::vector<unsigned> Components;
  for (const CallingContext &Context : Contexts)
    Components.push_back(ComponentOf.lookup(Context.F));
  DenseSet<unsigned> Unbounded;
  for (auto [Index, Context] : enumerate(Contexts))
    for (auto [Call, Callee] : Context.Callees)
      if (Components[Callee] == Components[Index] &&
          Contexts[Callee].Caller != Index)
        Unbounded.insert(Components[Index]);
  std::vector<unsigned> Levels(Contexts.size());
  for (auto [Index, Context] : enumerate(Contexts)) {
    if (Context.Caller == CallingContext::NoCaller)
      continue;
    assert(Context.Caller < Index && "a caller's level is known first");
    if (Components[Context.Caller] == Components[Index] &&
        !Unbounded.contains(Components[Index]))
      Levels[Index] = Levels[Context.Caller] + 1;
  }
  return Levels;
}

Targets mergeContexts(ArrayRef<CallingContext> Contexts) {
  std::vector<unsigned> Levels = findLevels(Contexts);
  // The clones of functions and of their calls, by level.
  DenseMap<std::pair<const Value *, unsigned>, Value *> Clones;
  auto AtLevel = [&](auto *V, unsigned Level) {
    return Level ? cast<std::remove_pointer_t<decltype(V)>>(Clones[{V, Level}])
                 : V;
  };
  for (auto [Context, Level] : zip(Contexts, Levels)) {
    if (!Level || Clones.contains({Context.F, Level}))
      continue;
    ValueToValueMapTy Cloned;
    Function *Clone = CloneFunction(Context.F, Cloned);
    Clone->setName(Context.F->getName() + ".nested");
    Clone->setLinkage(GlobalValue::InternalLinkage);
    Clone->setCallingConv(CallingConv::SPIR_FUNC);
    Clones[{Context.F, Level}] = Clone;
    for (auto Pair : Cloned)
      if (isa<CallInst>(Pair.first))
        Clones[{Pair.first, Level}] = Pair.second;
  }

  Targets Result;
  for (auto [Context, Level] : zip(Contexts, Levels)) {
    Result.Reached.insert(AtLevel(Context.F, Level));
    for (CallInst *Call : Context.IndirectCalls)
      if (Result.Calls.insert({AtLevel(Call, Level), Result.Sets.size()})
              .second)
        Result.Sets.emplace_back();
    for (auto [Original, Callee] : Context.Callees) {
      CallInst *Call = AtLevel(Original, Level);
      Function *Address = Contexts[Callee].F;
      Function *Body = AtLevel(Address, Levels[Callee]);
      assert(Body->getFunctionType() == Address->getFunctionType() &&
             "a clone can take its function's calls");
      if (Call->getCalledFunction())
        Call->setCalledOperand(Body);
      else
        Result.Sets[Result.Calls[Call]].insert({Address, Body});
    }
  }
  return Result;
}

} // namespace spirv
