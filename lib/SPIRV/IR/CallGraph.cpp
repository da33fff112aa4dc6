// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/CallGraph.h"
#include "IR/Functions.h"
#include "IR/Vertex.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

#include <deque>

namespace spirv {

DenseMap<Function *, unsigned> findComponents(ArrayRef<CallEdge> Calls) {
  using Node = Vertex<Function *>;
  std::deque<Node> Vertices;
  DenseMap<Function *, Node *> VertexOf;
  // LLVM's search starts from one vertex, so this one leads to all.
  Node Start;
  auto Find = [&](Function *F) {
    Node *&V = VertexOf[F];
    if (!V)
      Start.Successors.push_back(V = &Vertices.emplace_back(Node{F}));
    return V;
  };
  for (auto [Caller, Callee] : Calls)
    Find(Caller)->Successors.push_back(Find(Callee));
  DenseMap<Function *, unsigned> Components;
  unsigned Number = 1;
  for (auto It = scc_begin(&Start); !It.isAtEnd(); ++It, ++Number)
    for (const Node *V : *It)
      if (V->Item)
        Components[V->Item] = Number;
  return Components;
}

FunctionSet findTransitiveCallers(ArrayRef<Function *> Callees) {
  FunctionSet Found(Callees.begin(), Callees.end());
  for (size_t I = 0; I < Found.size(); ++I)
    for (CallInst *Call : callsTo(*Found[I]))
      Found.insert(Call->getFunction());
  return Found;
}

CallGraph::CallGraph(Module &M, FunctionFilter IsWanted) {
  for (Function &Callee : M)
    if (IsWanted(Callee))
      for (CallInst *Call : callsTo(Callee)) {
        Function *Caller = Call->getParent()->getParent();
        CallsIn[Caller].push_back(Call);
        Edges.emplace_back(Caller, &Callee);
      }
}

ArrayRef<CallInst *> CallGraph::getCallsIn(const Function &Caller) const {
  const auto *Found = CallsIn.find(&Caller);
  return Found ? *Found : ArrayRef<CallInst *>();
}

void CallGraph::searchDepthFirst(
    ArrayRef<Function *> Roots,
    function_ref<void(ArrayRef<CallInst *>, bool)> Visit) const {
  struct Frame {
    const Function *F;
    ArrayRef<CallInst *> Unvisited;
  };
  SmallVector<Frame> Stack;
  // The calls that lead from the root to the top of the stack.
  SmallVector<CallInst *> Chain;
  AddressMap<Function, bool> IsOnStack(CallsIn.rows().size());
  auto Enter = [&](const Function *F) {
    bool IsNew = IsOnStack.insert(F, true).second;
    if (IsNew)
      Stack.push_back({F, getCallsIn(*F)});
    return IsNew;
  };
  for (const Function *Root : Roots)
    for (Enter(Root); !Stack.empty();) {
      Chain.truncate(Stack.size() - 1);
      ArrayRef<CallInst *> &Unvisited = Stack.back().Unvisited;
      if (Unvisited.empty()) {
        IsOnStack[Stack.pop_back_val().F] = false;
        continue;
      }
      Chain.push_back(Unvisited.back());
      assert(Chain.size() == Stack.size() &&
             "one call leaves each function on the stack");
      Unvisited = Unvisited.drop_back();
      const Function *Callee = Chain.back()->getCalledFunction();
      Visit(Chain, IsOnStack.lookup(Callee));
      Enter(Callee);
    }
}

void eraseDeadFunctions(Module &M, FunctionFilter MayErase) {
  // The candidates, each with the other candidates that its body uses.
  SmallMapVector<Function *, SmallVector<Function *, 0>, 16> Uses;
  for (Function &F : M)
    if (MayErase(F))
      Uses[&F];
  SmallSetVector<Function *, 16> Live;
  for (Function *F : make_first_range(Uses)) {
    F->removeDeadConstantUsers();
    for (User *U : F->users()) {
      auto *I = dyn_cast<Instruction>(U);
      auto *Candidate = I ? Uses.find(I->getFunction()) : Uses.end();
      if (Candidate == Uses.end()) {
        Live.insert(F);
        break;
      }
      Candidate->second.push_back(F);
    }
  }
  for (size_t I = 0; I < Live.size(); ++I)
    for (Function *Used : Uses[Live[I]])
      Live.insert(Used);

  SmallVector<Function *> Dead;
  for (Function *F : make_first_range(Uses))
    if (!Live.contains(F))
      Dead.push_back(F);
  for (Function *F : Dead)
    F->dropAllReferences();
  for (Function *F : Dead) {
    assert(F->use_empty() && "only dead functions use a dead one");
    F->eraseFromParent();
  }
}

} // namespace spirv
