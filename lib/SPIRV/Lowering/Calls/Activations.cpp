// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows calls from the module's roots, and adds each function that they reach
// to a FlowGraph, which in turn says where the indirect calls go.
//
// Two things keep one object's methods from seeming to act on another's
// fields. Each call gets an activation of its own, while an allowance lasts.
// And a call whose target and arguments are found through one pointer, as in
// `p->method()` or `p->callback(p->context)`, is taken once for each place
// that the pointer may name.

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
constexpr uint64_t CopiesPerInstruction = 2, FreeCopies = 100'000;
/// The same for the graph's steps, by the instructions that it has been given.
constexpr uint64_t StepsPerInstruction = 24, FreeSteps = 500'000;
/// Large functions leave half of the allowance to those up to this size:
/// accessors and constructors, which would otherwise confuse all their callers.
constexpr unsigned SmallFunction = 32;
/// How long a chain of such activations may be, and how often it may have the
/// same function.
constexpr unsigned MaxDepth = 128, MaxEntries = 8;
/// How far from a call its shared pointer is looked for, and how many places in
/// one object are told apart.
constexpr unsigned MaxPath = 8, MaxPlaces = 32;

/// The value that \p Load gives, if it reads a variable that is set once, as a
/// parameter is in unoptimised code.
const Value *findStoredValue(const LoadInst &Load) {
  const auto *Variable = dyn_cast<AllocaInst>(Load.getPointerOperand());
  if (!Variable || Variable->hasNUsesOrMore(32))
    return nullptr;
  const StoreInst *Only = nullptr;
  for (const Use &U : Variable->uses()) {
    const auto *User = cast<Instruction>(U.getUser());
    if (isa<LoadInst>(User) || User->isLifetimeStartOrEnd())
      continue;
    if (Only || !isa<StoreInst>(User) || !U.getOperandNo())
      return nullptr;
    Only = cast<StoreInst>(User);
  }
  if (!Only || Only->getValueOperand()->getType() != Load.getType())
    return nullptr;
  bool IsBefore = Only->getParent() == Load.getParent()
                      ? Only->comesBefore(&Load)
                      : Only->getParent()->isEntryBlock();
  return IsBefore ? Only->getValueOperand() : nullptr;
}

/// \p V, the pointer that it is loaded through or computed from, and so on.
SmallVector<const Value *, MaxPath> findPath(const Value *V) {
  SmallVector<const Value *, MaxPath> Path;
  for (unsigned Steps = 0; Steps < 2 * MaxPath && V->getType()->isPointerTy();
       ++Steps) {
    const auto *Load = dyn_cast<LoadInst>(V);
    if (const Value *Stored = Load ? findStoredValue(*Load) : nullptr) {
      V = Stored;
      continue;
    }
    Path.push_back(V);
    const auto *GEP = dyn_cast<GetElementPtrInst>(V);
    if (!Load && !isa<AddrSpaceCastInst>(V) && !(GEP && GEP->isInBounds()))
      break;
    V = cast<Instruction>(V)->getOperand(0);
  }
  return Path;
}

/// The pointer nearest to \p Call through which both its target and one of its
/// arguments are found, or null.
const Value *findSharedPointer(const CallInst &Call) {
  SmallPtrSet<const Value *, 16> OfArguments;
  for (const Value *Arg : Call.args())
    for (const Value *Step : findPath(Arg))
      OfArguments.insert(Step);
  for (const Value *Step : findPath(Call.getCalledOperand()))
    if (OfArguments.contains(Step))
      return Step;
  return nullptr;
}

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
  };
  /// A call in one activation, which waits for addresses.
  struct Watcher {
    enum { ForTargets, ForPlaces, ForHandedAddresses } Waits;
    CallInst *Call;
    unsigned In;
    /// Which of the activation's indirect calls it is.
    unsigned Index = 0;
    SmallVector<Words, 2> Args = {};
    const Value *SharedPointer = nullptr;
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

  unsigned findActivation(Function &F, unsigned Caller) {
    if (deservesOwnActivation(F, Caller)) {
      Copied += Sizes.lookup(&F);
      return activate(F, Caller);
    }
    auto [It, IsNew] = Shared.try_emplace(&F, Found.size());
    return IsNew ? activate(F, Activation::NoCaller) : It->second;
  }

  void addBody(unsigned In) {
    for (Instruction &I : instructions(*Found[In].F)) {
      if (auto *Call = dyn_cast<CallInst>(&I))
        addCall(*Call, In);
      else if (!isa<ReturnInst>(I))
        Flow.addInstruction(I, Frames[In].Locals);
      else if (I.getNumOperands())
        Flow.copy(wordsOf(I.getOperand(0), In), Frames[In].Result);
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
    unsigned To = findActivation(Callee, From.In);
    Found[From.In].Callees.push_back({From.Call, To});
    for (auto [Index, Arg] : enumerate(From.Args)) {
      if (Index < Callee.arg_size())
        Flow.copy(Arg, wordsOf(Callee.getArg(Index), To));
      else
        for (Node N : Arg.nodes())
          Graph.addStore(Frames[To].Extras, {}, 1, N);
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
    SmallVector<const Value *, MaxPath> Path = findPath(V);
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

  void see(const FlowGraph::Sighting &Seen) {
    const Watcher &W = Watchers[Seen.Watcher];
    Function *F = Flow.getFunction(Seen.What);
    if (W.Waits == Watcher::ForPlaces)
      addPlaces(Seen);
    else if (W.Waits == Watcher::ForHandedAddresses && F)
      refuseHandedAddress(C, *W.Call, *F);
    else if (W.Waits == Watcher::ForHandedAddresses)
      return;
    else if (Seen.What == FlowGraph::Outside)
      refuseOutsidePointer(C, *W.Call);
    else if (Seen.What == FlowGraph::OutsideData)
      Found[W.In].IndirectCalls[W.Index].second = true;
    else if (F && canReach(*W.Call, *F))
      enter(W, *F);
  }

  LoweringContext &C;
  FlowGraph Graph;
  ValueFlow Flow;
  std::vector<Activation> Found;
  std::vector<Frame> Frames;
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
