// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows calls from the module's roots, and adds the constraints of each
// function that they reach. The solver in turn says where the indirect calls
// go, so the call graph is built on the fly.
//
// Three things keep one object's methods from seeming to act on another's
// fields:
//  - Each call gets a calling context of its own, with its own copy of the
//    callee's constraints, for as long as a budget lasts.
//  - A context knows which of its arguments are constants, and leaves out the
//    blocks that they rule out. One function copies, destroys or inspects a
//    std::function, as such an argument says.
//  - A call whose target and arguments are found through one pointer, as in
//    `p->method()` or `p->callback(p->context)`, is analysed apart for each
//    place that `p` may point to. This is object sensitivity.

#include "Lowering/Calls/PointsTo/Analysis.h"
#include "Lowering/Calls/PointsTo/Constraints.h"
#include "Lowering/Calls/PointsTo/Patterns.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

#include <set>

namespace spirv {
namespace {

using Graph = ConstraintGraph;
using As = Graph::As;
using Node = Graph::Node;
using Words = ConstraintBuilder::Words;

/// To keep the analysis linear, the contexts that have one caller may together
/// hold 2 * (instructions in the module) + 150,000 instructions. Past that,
/// callers share one context for each function.
constexpr uint64_t CopiesPerInstruction = 2, FreeCopies = 150'000;
/// A context costs as much as this many instructions besides its own.
constexpr unsigned ContextOverhead = 12;
/// Functions of more instructions than this may use only half of that budget.
/// The rest is kept for accessors and constructors, which are small, and which
/// would mix up the objects of all their callers if they were shared.
constexpr unsigned SmallFunction = 32;
/// The longest chain of such contexts, and how often one function may be on it.
constexpr unsigned MaxDepth = 128, MaxEntries = 8;
/// The solver may take 32 * (instructions in all contexts) + 300,000 steps.
constexpr uint64_t StepsPerInstruction = 32, FreeSteps = 300'000;
/// How many places in one object are told apart as receivers.
constexpr unsigned MaxPlaces = 32;

class PointsToAnalysis {
public:
  explicit PointsToAnalysis(Module &M)
      : M(M), WordBytes(M.getDataLayout().getPointerSize()), Solver(WordBytes),
        Builder(Solver, M.getDataLayout()) {
    for (const Function &F : M)
      CopyBudget +=
          CopiesPerInstruction * (Sizes[&F] = F.getInstructionCount());
  }

  PointsToResult run(ArrayRef<Function *> Roots) {
    watch(Graph::Exposed, {Watcher::ForExposed});
    shareWithOthers({Graph::StoredOutside, 1}, nullptr);
    for (GlobalVariable &G : M.globals())
      if (isSharedVariable(G))
        shareWithOthers(Builder.wordsOf(&G, Graph::Nothing), &G);
    for (Function *Root : Roots)
      enterFromOutside(*Root);
    for (size_t Built = 0; !Crossed && Solver.steps() <= stepBudget();) {
      if (Built < Contexts.size())
        addBody(Built++);
      else if (Builder.addInitializers(stepBudget()))
        continue;
      else if (auto Next = Solver.solveUntilNotice(stepBudget()))
        handle(*Next);
      else if (Solver.steps() <= stepBudget())
        return {std::move(Contexts), std::nullopt};
    }
    return {std::nullopt, Crossed};
  }

private:
  /// The nodes of a calling context.
  struct Frame {
    Node Locals;
    Words Result;
    /// Points to the variadic arguments.
    Node Extras = Graph::Nothing;
    SmallVector<ConstantInt *, 0> Known = {};
  };
  /// What to do when the points-to set of some node grows.
  struct Watcher {
    enum {
      /// The node is the callee of the call At.
      ForTargets,
      /// It is the Receiver of that call.
      ForReceivers,
      /// It points to the offset that the getelementptr At adds.
      ForOffsets,
      /// Other modules can see it, by way of At.
      ForLeaks,
      /// It is Graph::Exposed.
      ForExposed,
    } Purpose;
    Value *At = nullptr;
    unsigned Context = 0;
    SmallVector<Words, 2> Args = {};
    const Value *Receiver = nullptr;
    /// For leaks: gets the objects that other modules may look into.
    Node Opened = Graph::Nothing;

    CallInst &call() const { return *cast<CallInst>(At); }
  };

  uint64_t stepBudget() const {
    return FreeSteps + StepsPerInstruction * NumInstructions;
  }
  Words wordsOf(const Value *V, unsigned Context) {
    assert(Context < Frames.size() && "each context has its frame");
    return Builder.wordsOf(V, Frames[Context].Locals);
  }
  void watch(Node N, Watcher W) {
    Solver.watch(N, Watchers.size());
    Watchers.push_back(std::move(W));
  }
  Node addNodeFor(Graph::Object What, Offsets At = {}) {
    Node New = Solver.addNodes();
    Solver.addAddress(New, What, At);
    return New;
  }

  // The edge of the module.

  /// Other modules get \p Shared by way of \p At. If they \p LookInside, they
  /// can read whatever it leads to, and write their own pointers there.
  void shareWithOthers(Words Shared, Value *At, bool LookInside = true) {
    Node Reached = Solver.addNodes();
    Builder.copy(Shared, {Reached, 1});
    Watcher W{Watcher::ForLeaks, At};
    if (LookInside) {
      W.Opened = Solver.addNodes();
      Solver.addLoad(W.Opened, {}, WordBytes, Reached, As::Unchanged);
      Solver.addStore(W.Opened, {}, WordBytes, addNodeFor(Graph::Foreign));
    }
    watch(Reached, std::move(W));
  }

  void handleLeak(const Graph::Notice &Seen) {
    const Watcher &W = Watchers[Seen.Watcher];
    if (Function *F = Builder.getFunction(Seen.What))
      Crossed = {W.At, F};
    else if (Seen.What >= Graph::NumUnknownObjects)
      Solver.addAddress(W.Opened, Seen.What, Offsets::any());
    else if (Seen.What == Graph::Buffer && W.Opened != Graph::Nothing &&
             !std::exchange(SharesBuffer, true))
      shareWithOthers({Graph::StoredInBuffers, 1}, W.At);
  }

  /// \p To gets a value of type \p Ty from the host or from another module.
  void takeFromOutside(Words To, Type *Ty, bool IsFromHost) {
    bool IsWord =
        Ty->isIntegerTy() && Ty->getIntegerBitWidth() >= WordBytes * 8;
    for (Node N : To.nodes())
      Solver.addAddress(N, Ty->isPtrOrPtrVectorTy() || Ty->isAggregateType()
                               ? Graph::Foreign
                           : IsWord && !IsFromHost ? Graph::ForeignInteger
                                                   : Graph::Number);
  }

  void enterFromOutside(Function &F) {
    assert(!F.isDeclaration() && "a root has a body");
    unsigned Root = addContext(F, CallingContext::NoCaller);
    for (Argument &A : F.args()) {
      Type *Ty = A.getType();
      if (Ty->isPointerTy() &&
          ((isKernel(F) && Ty->getPointerAddressSpace()) || pointsToData(A)))
        Solver.addAddress(wordsOf(&A, Root).First,
                          isKernel(F) ? Graph::Buffer : Graph::ForeignData);
      else
        takeFromOutside(wordsOf(&A, Root), Ty, isKernel(F));
    }
    if (Frames[Root].Result.Count)
      shareWithOthers(Frames[Root].Result, &F);
    if (F.isVarArg())
      Solver.addStore(Frames[Root].Extras, {}, WordBytes,
                      addNodeFor(Graph::Foreign));
  }

  void addImport(const Watcher &From, Function &Callee) {
    assert(Callee.isDeclaration() && "a definition gets a context");
    auto [Known, IsNew] = IsBuiltin.try_emplace(&Callee, false);
    if (IsNew)
      Known->second = isBuiltin(Callee);
    CallInst &Call = From.call();
    if (Known->second || Callee.onlyAccessesArgMemory())
      Builder.addBuiltin(Call, Frames[From.Context].Locals);
    if (Known->second)
      return;
    takeFromOutside(wordsOf(&Call, From.Context), Call.getType(),
                    /*IsFromHost=*/false);
    Words Handed{Solver.addNodes(), 1};
    for (Words Arg : From.Args)
      Builder.copy(Arg, Handed);
    shareWithOthers(Handed, &Call, mayFollowPointers(Callee));
  }

  // Calling contexts.

  unsigned addContext(Function &F, unsigned Caller) {
    assert(Contexts.size() == Frames.size() && "the two grow together");
    Contexts.push_back({&F, Caller});
    Frames.push_back(
        {Builder.addLocals(F), Builder.addWords(F.getReturnType())});
    // The function may step through its variadic arguments in any way.
    if (F.isVarArg())
      Frames.back().Extras = addNodeFor(
          Solver.addObject(Graph::Shape::Array, Offsets::Far), Offsets::any());
    NumInstructions += Sizes.lookup(&F);
    return Contexts.size() - 1;
  }

  bool deservesOwnContext(const Function &F, unsigned Caller) const {
    unsigned Size = Sizes.lookup(&F);
    if (F.isDeclaration() ||
        NumCopied + Size > CopyBudget / (Size <= SmallFunction ? 1 : 2))
      return false;
    unsigned Depth = 0, Entries = 0;
    for (; Caller != CallingContext::NoCaller; Caller = Contexts[Caller].Caller)
      if (++Depth == MaxDepth ||
          (Contexts[Caller].F == &F && ++Entries == MaxEntries))
        return false;
    return true;
  }

  unsigned findContext(Function &F, const Watcher &From) {
    if (!deservesOwnContext(F, From.Context)) {
      auto [Known, IsNew] = SharedContexts.try_emplace(&F, Contexts.size());
      return IsNew ? addContext(F, CallingContext::NoCaller) : Known->second;
    }
    NumCopied += Sizes.lookup(&F) + ContextOverhead;
    unsigned New = addContext(F, From.Context);
    if (From.call().getFunctionType() == F.getFunctionType())
      for (Value *Arg : From.call().args())
        Frames[New].Known.push_back(
            findConstant(Arg, Frames[From.Context].Known));
    return New;
  }

  void addBody(unsigned Context) {
    Function &F = *Contexts[Context].F;
    if (F.isDeclaration())
      return;
    const Frame &Nodes = Frames[Context];
    auto Live = findLiveBlocks(F, Nodes.Known);
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      // A call in a dead block stays in the module, so its callee must too.
      if (!Live.contains(I.getParent()) && (!Call || isa<IntrinsicInst>(I)))
        continue;
      if (Call) {
        addCall(*Call, Context);
      } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
        for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values()))
          if (Live.contains(From) &&
              mayBranchTo(*From, *I.getParent(), Nodes.Known))
            Builder.copy(wordsOf(V, Context), wordsOf(Phi, Context));
      } else if (const LoadInst *Offset = findLoadedOffset(I)) {
        Builder.expose(wordsOf(Offset, Context));
        watch(wordsOf(Offset->getPointerOperand(), Context).First,
              {Watcher::ForOffsets, &I, Context});
      } else if (!isa<ReturnInst>(I)) {
        Builder.addInstruction(I, Nodes.Locals);
      } else if (I.getNumOperands()) {
        Builder.copy(wordsOf(I.getOperand(0), Context), Nodes.Result);
      }
    }
  }

  /// The offset that \p W adds is loaded from the place in \p Seen.
  void addOffset(const Watcher &W, const Graph::Notice &Seen) {
    auto &GEP = *cast<GetElementPtrInst>(W.At);
    const ConstantInt *Offset =
        Seen.At.isExact() ? Builder.findNumber(Seen.What, Seen.At.Low,
                                               GEP.getOperand(1)->getType())
                          : nullptr;
    Solver.addCopy(wordsOf(GEP.getPointerOperand(), W.Context).First,
                   wordsOf(&GEP, W.Context).First, As::Unchanged,
                   Offset && Offset->getBitWidth() <= 64
                       ? Offsets::exactly(Offset->getSExtValue())
                       : Offsets::any());
  }

  // Calls.

  void addCall(CallInst &Call, unsigned Context) {
    if (Call.isInlineAsm())
      return Builder.addBuiltin(Call, Frames[Context].Locals);
    if (isa<VAStartInst>(Call))
      return Solver.addStore(wordsOf(Call.getArgOperand(0), Context).First, {},
                             WordBytes, Frames[Context].Extras);
    Watcher W{Watcher::ForTargets, &Call, Context};
    for (const Value *Arg : Call.args())
      W.Args.push_back(wordsOf(Arg, Context));
    if (Function *Callee = Call.getCalledFunction())
      return bind(W, *Callee);
    Contexts[Context].IndirectCalls.push_back(&Call);
    W.Receiver = findReceiverObject(Call);
    if (W.Receiver)
      W.Purpose = Watcher::ForReceivers;
    Words Watched =
        wordsOf(W.Receiver ? W.Receiver : Call.getCalledOperand(), Context);
    watch(Watched.First, std::move(W));
  }

  /// Passes the arguments of the call \p From to \p Callee, and takes its
  /// result.
  void bind(const Watcher &From, Function &Callee) {
    assert(From.Args.size() == From.call().arg_size() &&
           "each argument has its nodes");
    CallInst &Call = From.call();
    if (Callee.isDeclaration())
      addImport(From, Callee);
    if (Callee.isDeclaration() && Call.getCalledFunction())
      return;
    unsigned To = findContext(Callee, From);
    Contexts[From.Context].Callees.push_back({&Call, To});
    for (auto [Index, Arg] : enumerate(From.Args)) {
      if (Index < Callee.arg_size())
        Builder.copy(Arg, wordsOf(Callee.getArg(Index), To));
      else
        for (Node N : Arg.nodes())
          Solver.addStore(Frames[To].Extras, {}, WordBytes, N);
    }
    Builder.copy(Frames[To].Result, wordsOf(&Call, From.Context));
  }

  void addTarget(unsigned WatcherIndex, Function &F) {
    const Watcher &W = Watchers[WatcherIndex];
    if (Bound.insert({WatcherIndex, &F}).second && canReach(W.call(), F))
      bind(W, F);
  }

  void handleCallee(const Graph::Notice &Seen) {
    if (Function *F = Builder.getFunction(Seen.What))
      return addTarget(Seen.Watcher, *F);
    if (Seen.What == Graph::Foreign || Seen.What == Graph::ForeignBytes) {
      Crossed = {Watchers[Seen.Watcher].At, nullptr};
      return;
    }
    // The last is for a relative vtable, which adds a distance to its own
    // address.
    bool IsComputed = Seen.What == Graph::Number ||
                      Seen.What == Graph::ForeignInteger || !Seen.At.isExact();
    if (IsComputed && ComputedCalls.insert(Seen.Watcher))
      for (Function *F : ExposedFunctions)
        addTarget(Seen.Watcher, *F);
  }

  void handleExposed(const Graph::Notice &Seen) {
    Function *F = Builder.getFunction(Seen.What);
    if (!F)
      return;
    ExposedFunctions.push_back(F);
    for (unsigned Call : ComputedCalls)
      addTarget(Call, *F);
  }

  /// The nodes of \p V, given that the receiver of \p W is \p Place.
  Words wordsForReceiver(const Watcher &W, Value *V, Node Place) {
    SmallVector<const Value *> Path = findAccessPath(V);
    auto *End = find(Path, W.Receiver);
    if (End == Path.end())
      return wordsOf(V, W.Context);
    for (const Value *Step : reverse(make_range(Path.begin(), End))) {
      Node From = std::exchange(Place, Solver.addNodes());
      const auto *GEP = dyn_cast<GEPOperator>(Step);
      if (isa<LoadInst>(Step))
        Solver.addLoad(From, {}, WordBytes, Place, As::Pointer);
      else
        Solver.addCopy(From, Place, As::Unchanged,
                       GEP ? Builder.findOffsets(*GEP) : Offsets());
    }
    return {Place, 1};
  }

  /// Analyses a call once more, for one place that its receiver may be.
  void addReceiver(Graph::Notice Seen) {
    if (!Receivers.insert({Seen.Watcher, Seen.What, Seen.At.key()}).second)
      return;
    Watcher W = Watchers[Seen.Watcher];
    Node Place = addNodeFor(Seen.What, Seen.At);
    W.Purpose = Watcher::ForTargets;
    for (auto [Arg, Nodes] : zip(W.call().args(), W.Args))
      Nodes = wordsForReceiver(W, Arg, Place);
    Node Callee = wordsForReceiver(W, W.call().getCalledOperand(), Place).First;
    watch(Callee, std::move(W));
  }

  void addReceivers(const Graph::Notice &Seen) {
    assert(Watchers[Seen.Watcher].Receiver && "the call has a receiver");
    int64_t First = Seen.At.findFirstFrom(0);
    int64_t Last = std::min(Seen.At.High, Solver.sizeOf(Seen.What));
    if (Seen.At.isExact() || (Last - First) / Seen.At.Step >= MaxPlaces)
      return addReceiver(Seen);
    for (int64_t At = First; At <= Last; At += Seen.At.Step)
      addReceiver({Seen.Watcher, Seen.What, Offsets::exactly(At)});
  }

  void handle(const Graph::Notice &Seen) {
    assert(Seen.Watcher < Watchers.size() && "only watch() asks for notices");
    switch (Watchers[Seen.Watcher].Purpose) {
    case Watcher::ForTargets:
      return handleCallee(Seen);
    case Watcher::ForReceivers:
      return addReceivers(Seen);
    case Watcher::ForOffsets:
      return addOffset(Watchers[Seen.Watcher], Seen);
    case Watcher::ForLeaks:
      return handleLeak(Seen);
    case Watcher::ForExposed:
      return handleExposed(Seen);
    }
  }

  Module &M;
  const unsigned WordBytes;
  Graph Solver;
  ConstraintBuilder Builder;
  std::optional<Crossing> Crossed;

  std::vector<CallingContext> Contexts;
  /// By context. These two are deques, so that a reference outlives growth.
  std::deque<Frame> Frames;
  std::deque<Watcher> Watchers;
  DenseMap<const Function *, unsigned> SharedContexts, Sizes;
  DenseMap<const Function *, bool> IsBuiltin;
  /// The instructions of all contexts, and of those that have one caller.
  uint64_t NumInstructions = 0, NumCopied = 0, CopyBudget = FreeCopies;

  /// What each watcher has been told already.
  std::set<std::tuple<unsigned, Graph::Object, decltype(Offsets().key())>>
      Receivers;
  DenseSet<std::pair<unsigned, Function *>> Bound;
  /// The watchers of the calls that may reach any of ExposedFunctions.
  SetVector<unsigned> ComputedCalls;
  SmallVector<Function *> ExposedFunctions;
  bool SharesBuffer = false;
};

} // namespace

PointsToResult analyzePointsTo(Module &M, ArrayRef<Function *> Roots) {
  return PointsToAnalysis(M).run(Roots);
}

} // namespace spirv
