// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows calls from the module's roots, and adds each function that they reach
// to a FlowGraph, which in turn says where the indirect calls go.
//
// Three things keep one object's methods from seeming to act on another's
// fields. Each call gets an activation of its own, while an allowance lasts.
// That knows which of its arguments are constants, as they are for the function
// that copies, destroys or inspects a std::function. And a call whose target
// and arguments are found through one pointer, as in `p->method()` or
// `p->callback(p->context)`, is taken once for each place that it may name.

#include "Lowering/Calls/Patterns.h"
#include "Lowering/Calls/Targets.h"
#include "Lowering/Calls/ValueFlow.h"

#include "llvm/IR/InstIterator.h"

#include <set>

namespace spirv {
namespace {

using As = FlowGraph::As;
using Node = FlowGraph::Node;
using Words = ValueFlow::Words;

/// The instructions that activations of one caller may have among them: so many
/// for each that the module has, and so many more.
constexpr uint64_t CopiesPerInstruction = 2, FreeCopies = 150'000;
/// What an activation costs besides its instructions, in the same unit.
constexpr unsigned Overhead = 12;
/// The same for the graph's steps, by the instructions that it has been given.
constexpr uint64_t StepsPerInstruction = 24, FreeSteps = 300'000;
/// Large functions leave half of the allowance to those up to this size:
/// accessors and constructors, which would otherwise confuse all their callers.
constexpr unsigned SmallFunction = 32;
/// How long a chain of such activations may be, and how often it may have the
/// same function.
constexpr unsigned MaxDepth = 128, MaxEntries = 8;
/// How many places in one object are told apart.
constexpr unsigned MaxPlaces = 32;

class ActivationFinder {
public:
  explicit ActivationFinder(LoweringContext &C)
      : C(C), Graph(C.M.getDataLayout().getPointerSize()),
        Flow(Graph, C.M.getDataLayout()) {
    for (const Function &F : C.M)
      Allowance += CopiesPerInstruction * (Sizes[&F] = F.getInstructionCount());
  }

  std::optional<std::vector<Activation>> run(ArrayRef<Function *> Roots) {
    for (Function *Root : Roots)
      enterFromOutside(*Root);
    for (size_t Built = 0; !C.Diags.failed() && Graph.work() <= budget();) {
      if (Built < Found.size())
        addBody(Built++);
      else if (Flow.addInitializers())
        continue;
      else if (auto Seen = Graph.findNextSighting(budget()))
        see(*Seen);
      else if (Graph.work() <= budget())
        return std::move(Found);
    }
    return std::nullopt;
  }

private:
  /// The nodes of an activation.
  struct Frame {
    Node Locals;
    Words Result;
    /// Points to the arguments after the fixed ones.
    Node Extras = FlowGraph::Nothing;
    SmallVector<ConstantInt *, 0> Known = {};
  };
  /// An instruction in one activation, which waits for addresses.
  struct Watcher {
    enum { ForTargets, ForPlaces, ForHandedAddresses, ForOffsets } Waits;
    CallInst *Call;
    unsigned In;
    /// Which of the activation's indirect calls it is.
    unsigned Index = 0;
    SmallVector<Words, 2> Args = {};
    const Value *SharedPointer = nullptr;
    /// Stands in place of the call, for one that waits for offsets.
    const Instruction *Step = nullptr;
  };

  uint64_t budget() const { return FreeSteps + StepsPerInstruction * Given; }
  Words wordsOf(const Value *V, unsigned In) {
    return Flow.wordsOf(V, Frames[In].Locals);
  }
  void watch(Node N, Watcher W) {
    Graph.watch(N, Watchers.size());
    Watchers.push_back(std::move(W));
  }

  unsigned activate(Function &F, unsigned Caller) {
    Found.push_back({&F, Caller});
    Frames.push_back({Flow.addLocals(F), Flow.addWords(F.getReturnType())});
    if (F.isVarArg()) {
      Node Extras = Frames.back().Extras = Graph.addNodes();
      Graph.addAddress(Extras, Graph.addObject(FlowGraph::Shape::Other, 1));
    }
    Given += Sizes.lookup(&F);
    return Found.size() - 1;
  }

  void enterFromOutside(Function &F) {
    unsigned Root = activate(F, Activation::NoCaller);
    for (const Argument &A : F.args())
      if (pointsToData(A))
        Graph.addAddress(wordsOf(&A, Root).First, FlowGraph::OutsideBuffer);
      else
        Flow.takeFromOutside(wordsOf(&A, Root), A.getType());
    for (Node N : Frames[Root].Result.nodes())
      Graph.addCopy(N, FlowGraph::Escaped, As::Data);
    Node Extra = Graph.addNodes();
    Graph.addAddress(Extra, FlowGraph::Outside);
    Graph.addStore(Frames[Root].Extras, {}, 1, Extra);
  }

  bool deservesOwnActivation(const Function &F, unsigned Caller) const {
    unsigned Size = Sizes.lookup(&F);
    if (F.isDeclaration() ||
        Copied + Size > (Size <= SmallFunction ? Allowance : Allowance / 2))
      return false;
    unsigned Depth = 0, Entries = 0;
    for (; Caller != Activation::NoCaller; Caller = Found[Caller].Caller)
      if (++Depth == MaxDepth ||
          (Found[Caller].F == &F && ++Entries == MaxEntries))
        return false;
    return true;
  }

  unsigned findActivation(Function &F, const Watcher &From) {
    if (!deservesOwnActivation(F, From.In)) {
      auto [It, IsNew] = Shared.try_emplace(&F, Found.size());
      return IsNew ? activate(F, Activation::NoCaller) : It->second;
    }
    Copied += Sizes.lookup(&F) + Overhead;
    unsigned Own = activate(F, From.In);
    if (From.Call->getFunctionType() == F.getFunctionType())
      for (Value *Arg : From.Call->args())
        Frames[Own].Known.push_back(findConstant(Arg, Frames[From.In].Known));
    return Own;
  }

  void addBody(unsigned In) {
    if (Found[In].F->isDeclaration())
      return;
    auto Live = findLiveBlocks(*Found[In].F, Frames[In].Known);
    for (Instruction &I : instructions(*Found[In].F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      // A call that stays in the module needs its targets, dead or not.
      if (!Live.contains(I.getParent()) && (!Call || isa<IntrinsicInst>(I)))
        continue;
      if (Call) {
        addCall(*Call, In);
      } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
        for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values()))
          if (Live.contains(From) &&
              mayBranchTo(*From, *I.getParent(), Frames[In].Known))
            Flow.copy(wordsOf(V, In), wordsOf(Phi, In));
      } else if (const LoadInst *Offset = findLoadedOffset(I)) {
        Watcher W{Watcher::ForOffsets, nullptr, In};
        W.Step = &I;
        watch(wordsOf(Offset->getPointerOperand(), In).First, std::move(W));
      } else if (!isa<ReturnInst>(I)) {
        Flow.addInstruction(I, Frames[In].Locals);
      } else if (I.getNumOperands()) {
        Flow.copy(wordsOf(I.getOperand(0), In), Frames[In].Result);
      }
    }
  }

  void addCall(CallInst &Call, unsigned In) {
    if (Call.isInlineAsm())
      return Flow.addBuiltin(Call, Frames[In].Locals);
    if (isa<VAStartInst>(Call))
      return Graph.addStore(wordsOf(Call.getArgOperand(0), In).First, {}, 1,
                            Frames[In].Extras);
    Watcher W{Watcher::ForTargets, &Call, In};
    for (const Value *Arg : Call.args())
      W.Args.push_back(wordsOf(Arg, In));
    if (Function *Callee = Call.getCalledFunction())
      return enter(W, *Callee);
    W.Index = Found[In].IndirectCalls.size();
    Found[In].IndirectCalls.push_back({&Call, false});
    W.SharedPointer = findSharedPointer(Call);
    if (W.SharedPointer)
      W.Waits = Watcher::ForPlaces;
    Words Watched = wordsOf(
        W.SharedPointer ? W.SharedPointer : Call.getCalledOperand(), In);
    watch(Watched.First, std::move(W));
  }

  void enter(const Watcher &From, Function &Callee) {
    if (Callee.isDeclaration())
      addImport(From, Callee);
    if (Callee.isDeclaration() && From.Call->getCalledFunction())
      return;
    unsigned To = findActivation(Callee, From);
    Found[From.In].Callees.push_back({From.Call, To});
    for (auto [Index, Arg] : enumerate(From.Args)) {
      if (Index < Callee.arg_size())
        Flow.copy(Arg, wordsOf(Callee.getArg(Index), To));
      else
        for (Node N : Arg.nodes())
          Graph.addStore(Frames[To].Extras, Offsets::any(), 1, N);
    }
    Flow.copy(Frames[To].Result, wordsOf(From.Call, From.In));
  }

  void addImport(const Watcher &From, Function &Callee) {
    auto [It, IsNew] = Builtins.try_emplace(&Callee, false);
    if (IsNew)
      It->second = isBuiltin(Callee);
    if (It->second || Callee.onlyAccessesArgMemory())
      Flow.addBuiltin(*From.Call, Frames[From.In].Locals);
    if (It->second)
      return;
    Words Result = wordsOf(From.Call, From.In);
    Flow.takeFromOutside(Result, From.Call->getType());
    Node Handed = Graph.addNodes();
    for (auto [Arg, Its] : zip(From.Call->args(), From.Args))
      if (!Arg->getType()->isIntegerTy() ||
          Arg->getType()->getIntegerBitWidth() >=
              C.M.getDataLayout().getPointerSizeInBits())
        for (Node N : Its.nodes())
          Graph.addCopy(N, Handed);
    watch(Handed, {Watcher::ForHandedAddresses, From.Call, From.In});
    // One that reports a failure, or frees an object, looks no further.
    if (Callee.onlyAccessesArgMemory() || Callee.doesNotReturn() ||
        Callee.getName() == "free" || Callee.getName().starts_with("_Zd"))
      return;
    Node Written = Graph.addNodes();
    Graph.addAddress(Written, FlowGraph::OutsideData);
    Graph.addLoad(Handed, Offsets::any(), 1, Handed, As::Data);
    Graph.addStore(Handed, Offsets::any(), 1, Written);
  }

  /// What \p V is if the shared pointer of \p W is \p Place.
  Words narrow(const Watcher &W, const Value *V, Node Place) {
    SmallVector<const Value *> Path = findPath(V);
    auto *End = find(Path, W.SharedPointer);
    if (End == Path.end())
      return wordsOf(V, W.In);
    for (const Value *Step : reverse(make_range(Path.begin(), End))) {
      Node From = std::exchange(Place, Graph.addNodes());
      const auto *GEP = dyn_cast<GEPOperator>(Step);
      if (isa<LoadInst>(Step))
        Graph.addLoad(From, {}, C.M.getDataLayout().getPointerSize(), Place,
                      As::Pointer);
      else
        Graph.addCopy(From, Place, As::Pointer,
                      GEP ? Flow.findOffsets(*GEP) : Offsets());
    }
    return {Place, 1};
  }

  void addPlace(FlowGraph::Sighting Seen) {
    if (!Places.insert({Seen.Watcher, Seen.What, Seen.At.key()}).second)
      return;
    Watcher W = Watchers[Seen.Watcher];
    Node Place = Graph.addNodes();
    Graph.addAddress(Place, Seen.What, Seen.At);
    W.Waits = Watcher::ForTargets;
    for (auto [Arg, Its] : zip(W.Call->args(), W.Args))
      Its = narrow(W, Arg, Place);
    Node Target = narrow(W, W.Call->getCalledOperand(), Place).First;
    watch(Target, std::move(W));
  }

  void addPlaces(const FlowGraph::Sighting &Seen) {
    int64_t First = Seen.At.findFirstFrom(0);
    int64_t Last = std::min(Seen.At.High, Graph.sizeOf(Seen.What));
    if (Seen.At.isExact() || (Last - First) / Seen.At.Step >= MaxPlaces)
      return addPlace(Seen);
    for (int64_t At = First; At <= Last; At += Seen.At.Step)
      addPlace({Seen.Watcher, Seen.What, Offsets::exactly(At)});
  }

  /// The offset that \p W adds is loaded from \p Seen.
  void addOffset(const Watcher &W, const FlowGraph::Sighting &Seen) {
    const ConstantInt *Number =
        Seen.At.isExact() ? Flow.findNumber(Seen.What, Seen.At.Low,
                                            W.Step->getOperand(1)->getType())
                          : nullptr;
    Graph.addCopy(wordsOf(W.Step->getOperand(0), W.In).First,
                  wordsOf(W.Step, W.In).First, As::Pointer,
                  Number && Number->getBitWidth() <= 64
                      ? Offsets::exactly(Number->getSExtValue())
                      : Offsets::any());
  }

  void see(const FlowGraph::Sighting &Seen) {
    const Watcher &W = Watchers[Seen.Watcher];
    Function *F = Flow.getFunction(Seen.What);
    if (W.Waits == Watcher::ForPlaces)
      addPlaces(Seen);
    else if (W.Waits == Watcher::ForOffsets)
      addOffset(W, Seen);
    else if (W.Waits == Watcher::ForHandedAddresses && F)
      refuseHandedAddress(C, *W.Call, *F);
    else if (W.Waits == Watcher::ForHandedAddresses)
      return;
    else if (Seen.What == FlowGraph::Outside)
      refuseOutsidePointer(C, *W.Call);
    else if (Seen.What <= FlowGraph::OutsideData)
      Found[W.In].IndirectCalls[W.Index].second = true;
    else if (F && canReach(*W.Call, *F))
      enter(W, *F);
  }

  LoweringContext &C;
  FlowGraph Graph;
  ValueFlow Flow;
  std::vector<Activation> Found;
  std::deque<Frame> Frames;
  std::deque<Watcher> Watchers;
  std::set<std::tuple<unsigned, FlowGraph::Object, decltype(Offsets().key())>>
      Places;
  DenseMap<const Function *, unsigned> Shared, Sizes;
  DenseMap<const Function *, bool> Builtins;
  /// In instructions: of all activations, and of those with one caller.
  uint64_t Given = 0, Copied = 0, Allowance = FreeCopies;
};

} // namespace

std::optional<std::vector<Activation>>
findActivations(LoweringContext &C, ArrayRef<Function *> Roots) {
  return ActivationFinder(C).run(Roots);
}

} // namespace spirv
