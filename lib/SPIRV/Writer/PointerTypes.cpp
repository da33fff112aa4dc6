// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What each kind of instruction tells about the pointers that it takes and
// gives.

#include "Writer/PointerTypes.h"
#include "IR/Functions.h"
#include "IR/Prefetch.h"
#include "IR/Values.h"
#include "Lowering/Glance.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv::writer {

static bool isPointer(const Value *V) { return V->getType()->isPointerTy(); }

namespace {

/// What only suggests a pointee, and so waits until all the facts are in: that
/// one pointer is some bytes after another, or that bytes are copied between
/// the two.
struct Suggestion {
  PointeeNode From, To;
  int64_t Bytes;
};

struct Suggestions {
  std::vector<Suggestion> Offsets, Copies;
};

/// Learns from the instructions of the current function.
class Inference {
public:
  Inference(PointerTypes &Pointers, Callees &Functions, Suggestions &Later)
      : Pointers(Pointers), Graph(Pointers.graph()), Functions(Functions),
        Later(Later) {}

  void visit(const Instruction &I);
  /// For a phi or a select.
  void visitChoice(const Instruction &I);

private:
  PointeeNode pointTo(const Value *Pointer, Type *Ty);
  void visitAddress(const GetElementPtrInst &GEP);
  void visitIntrinsic(const CallInst &Call);
  void learnFromSignature(const Value *Pointer, PointeeNode N);
  void visitCall(const CallInst &Call);

  PointerTypes &Pointers;
  PointeeGraph &Graph;
  Callees &Functions;
  Suggestions &Later;
};

} // namespace

/// Makes \p Pointer point to \p Ty if it can, and gives the pointee of the
/// pointer that \p Ty holds.
PointeeNode Inference::pointTo(const Value *Pointer, Type *Ty) {
  PointeeNode N = Pointers.of(Pointer);
  if (Pointee Known = Graph.resolve(N); Known.Ty == Ty)
    return Known.Inner;
  Pointee Accessed = Graph.inMemory(Ty);
  Graph.constrain(N, Accessed);
  return Accessed.Inner;
}

void Inference::visitAddress(const GetElementPtrInst &GEP) {
  std::optional<int64_t> Bytes = findByteOffset(GEP);
  if (!Bytes)
    Bytes = findByteStride(GEP);
  if (Bytes)
    return Later.Offsets.push_back(
        {Pointers.of(GEP.getPointerOperand()), Pointers.of(&GEP), *Bytes});
  PointeeNode Inner =
      pointTo(GEP.getPointerOperand(), GEP.getSourceElementType());
  Pointers.define(&GEP, Graph.add({GEP.getResultElementType(), Inner}));
}

void Inference::visitIntrinsic(const CallInst &Call) {
  if (const auto *Copy = dyn_cast<MemCpyInst>(&Call))
    if (std::optional<uint64_t> Bytes = constantOf(Copy->getLength()))
      Later.Copies.push_back({Pointers.of(Copy->getRawSource()),
                              Pointers.of(Copy->getRawDest()),
                              int64_t(*Bytes)});
  // An intrinsic that takes a pointer and gives one keeps the pointee.
  if (!isPointer(&Call) || Call.arg_empty() ||
      !isPointer(Call.getArgOperand(0)))
    return;
  // An annotation is on a pointer to bytes, which is where drivers look.
  if (Call.getIntrinsicID() == Intrinsic::ptr_annotation)
    Graph.unify(Pointers.of(&Call), BytePointee);
  Graph.unify(Pointers.of(&Call), Pointers.of(Call.getArgOperand(0)));
}

/// That a signature has bytes says nothing of what is really there.
void Inference::learnFromSignature(const Value *Pointer, PointeeNode N) {
  if (N != BytePointee)
    Graph.unify(Pointers.of(Pointer), N);
}

void Inference::visitCall(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F) {
    if (!Call.isInlineAsm())
      Graph.constrain(Pointers.of(Call.getCalledOperand()),
                      {Call.getFunctionType()});
    return;
  }
  if (F->isIntrinsic())
    return visitIntrinsic(Call);

  // A function has one signature, but each call to a builtin has its own.
  const Callee &Target = Functions.of(*F);
  const std::optional<FriendlyName> &Builtin = Target.builtin();
  for (unsigned I = 0; I < Target.statedPointees().size(); ++I) {
    const Value *Arg = Call.getArgOperand(I);
    if (!isPointer(Arg))
      continue;
    if (!Builtin)
      learnFromSignature(Arg, Pointers.parameter(*F, I));
    else if (Type *Ty = Target.pointeeAt(Call, I))
      Graph.constrain(Pointers.of(Arg), Graph.stated(Ty));
  }
  if (!isPointer(&Call))
    return;
  if (!Builtin)
    learnFromSignature(&Call, Pointers.result(*F));
  else if (Builtin->Code == Op::GenericCastToPtrExplicit && Call.arg_size())
    Graph.unify(Pointers.of(&Call), BytePointee);
}

void Inference::visitChoice(const Instruction &I) {
  if (isPointer(&I))
    for (const Value *Choice : I.operand_values())
      if (isPointer(Choice))
        Graph.unify(Pointers.of(&I), Pointers.of(Choice));
}

void Inference::visit(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    return Pointers.define(
        &I, Graph.add(Graph.inMemory(cast<AllocaInst>(I).getAllocatedType())));
  case Instruction::Load:
    if (isPointer(&I))
      return Pointers.define(&I, pointTo(I.getOperand(0), I.getType()));
    return Graph.constrain(Pointers.of(I.getOperand(0)), {I.getType()});
  case Instruction::Store: {
    const Value *Stored = I.getOperand(0);
    PointeeNode Place = Pointers.of(I.getOperand(1));
    PointeeNode Inner = isPointer(Stored) ? Pointers.of(Stored) : BytePointee;
    return Graph.constrain(Place, {Stored->getType(), Inner});
  }
  case Instruction::GetElementPtr:
    if (isPointer(&I))
      visitAddress(cast<GetElementPtrInst>(I));
    return;
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
    if (isPointer(&I))
      Pointers.define(&I, Pointers.of(I.getOperand(0)));
    return;
  case Instruction::Select:
    return visitChoice(I);
  case Instruction::ICmp:
    if (isPointer(I.getOperand(0)))
      Graph.unify(Pointers.of(I.getOperand(0)), Pointers.of(I.getOperand(1)));
    return;
  case Instruction::ExtractValue:
  case Instruction::ExtractElement:
    if (isPointer(&I))
      Pointers.define(&I, BytePointee);
    return;
  case Instruction::Ret:
    if (I.getNumOperands() && isPointer(I.getOperand(0)))
      Graph.unify(Pointers.returned(), Pointers.of(I.getOperand(0)));
    return;
  case Instruction::Call:
    return visitCall(cast<CallInst>(I));
  default:
    return;
  }
}

/// If only one of the two has a pointee, and the bytes are a whole number of
/// those, the other gets it too.
static void sharePointee(PointerTypes &Pointers, Suggestion S) {
  PointeeGraph &Graph = Pointers.graph();
  Type *From = Graph.resolve(S.From).Ty, *To = Graph.resolve(S.To).Ty;
  if (!From == !To)
    return;
  auto Stride = int64_t(Pointers.offsets().strideOf(From ? From : To));
  if (Stride && S.Bytes % Stride == 0)
    Graph.unify(S.From, S.To);
}

static void followSuggestions(PointerTypes &Pointers,
                              const Suggestions &Later) {
  PointeeGraph &Graph = Pointers.graph();
  for (Suggestion Copy : Later.Copies)
    sharePointee(Pointers, Copy);
  // A chain of offsets is followed back to its start, and then out again.
  for (Suggestion Step : reverse(Later.Offsets))
    if (!Graph.resolve(Step.From).Ty)
      sharePointee(Pointers, Step);
  for (Suggestion Step : Later.Offsets) {
    Pointee Base = Graph.resolve(Step.From);
    if (!Base.Ty || Graph.resolve(Step.To).Ty)
      continue;
    if (std::optional<IndexPath> Path =
            Pointers.offsets().findPath(Base.Ty, Step.Bytes, nullptr))
      Graph.constrain(Step.To, {Path->Target, Base.Inner});
  }
}

void PointerTypes::enter(const Function &F) {
  Current = &nodesOf(F);
  Locals.clear();
  for (auto [Pointer, N] : Current->Instructions)
    Locals.insert(Pointer, {{}, N});
}

void PointerTypes::saveInstructions() {
  using Pair = std::pair<const Value *, PointeeNode>;
  ArrayRef<LocalValues::Row> Rows = Locals.rows();
  Pair *Copy = Saved.Allocate<Pair>(Rows.size());
  Current->Instructions = {Copy, Rows.size()};
  for (const auto &[Pointer, Known] : Rows)
    new (Copy++) Pair(Pointer, Known.Pointee);
}

PointeeNode PointerTypes::findOrAdd(const Value *Pointer) {
  if (isa<Instruction>(Pointer))
    return Locals[Pointer].Pointee = Graph.add();
  if (const auto *A = dyn_cast<Argument>(Pointer))
    return Current->Result + 1 + A->getArgNo();
  // Inline assembly is a pointer too, and nothing can be said of it.
  const auto *C = dyn_cast<Constant>(Pointer);
  return C ? of(C) : Graph.add();
}

void PointerTypes::define(const Value *Pointer, PointeeNode N) {
  // A phi, or a block that is out of order, may have used it already.
  auto [Known, IsNew] = Locals.insert(Pointer, {{}, N});
  if (!IsNew)
    Graph.unify(Known.Pointee, N);
}

PointeeNode PointerTypes::of(const Constant *Pointer) {
  // Null and undefined pointers are written with whatever type is wanted.
  if (isa<ConstantData>(Pointer))
    return Graph.add();
  if (PointeeNode Known = Constants.lookup(Pointer))
    return Known;
  PointeeNode N = BytePointee;
  if (const auto *GEP = dyn_cast<GEPOperator>(Pointer))
    N = Graph.add(Graph.inMemory(GEP->getResultElementType()));
  else if (const auto *F = dyn_cast<Function>(Pointer))
    N = Graph.add({F->getFunctionType()});
  else if (isa<AddrSpaceCastOperator>(Pointer) &&
           isa<GlobalValue>(Pointer->getOperand(0)))
    N = of(cast<Constant>(Pointer->getOperand(0)));
  else
    N = Graph.add();
  return Constants[Pointer] = N;
}

PointeeNode PointerTypes::result(const Function &F) {
  const FunctionNodes &Nodes = nodesOf(F);
  return Nodes.Agreed ? BytePointee : Nodes.Result;
}

PointeeNode PointerTypes::parameter(const Function &F, unsigned Index) {
  const FunctionNodes &Nodes = nodesOf(F);
  return Nodes.Agreed && !Nodes.Agreed->test(Index) ? BytePointee
                                                    : Nodes.Result + 1 + Index;
}

bool PointerTypes::hasSameValues(const PointerTypes &Other) const {
  ArrayRef Ours = Bodies.rows(), Theirs = Other.Bodies.rows();
  return std::equal(Ours.begin(), Ours.end(), Theirs.begin(), Theirs.end(),
                    [](const auto &A, const auto &B) {
                      return A.Key == B.Key &&
                             equal(make_first_range(A.Value.Instructions),
                                   make_first_range(B.Value.Instructions));
                    });
}

/// Makes the pointers that \p N holds point to bytes, unless that is known.
void PointerTypes::fixInnerPointees(PointeeNode N) {
  for (unsigned Depth = 0; Depth < MaxPointerDepth; ++Depth) {
    N = Graph.resolve(N).Inner;
    if (!Graph.resolve(N).Ty)
      Graph.unify(N, BytePointee);
  }
}

/// Two modules link only if they give \p G the same type, so that type must not
/// depend on what either does with it.
static bool isLinked(const GlobalValue &G) {
  const auto *F = dyn_cast<Function>(&G);
  return !G.hasLocalLinkage() && !(F && isKernel(*F));
}

/// The pointers in \p C, which is a pointer or an array, point to \p Inner.
void PointerTypes::constrainInitializer(const Constant *C, PointeeNode Inner,
                                        unsigned Depth) {
  if (isPointer(C)) {
    Graph.unify(Inner, of(C));
  } else if (isa<ConstantArray>(C) && Depth < MaxPointerDepth) {
    // An array that several share is walked once.
    auto [Known, IsNew] = Constants.insert(C, Inner);
    if (!IsNew)
      return Graph.unify(Inner, Known);
    for (const Value *Element : C->operand_values())
      constrainInitializer(cast<Constant>(Element), Inner, Depth + 1);
  }
}

PointerTypes::PointerTypes(const Module &M, Callees &Functions, Survey *Flaws)
    : Graph(Type::getInt8Ty(M.getContext())), Offsets(M.getDataLayout()),
      Bodies(M.size()) {
  // The first fact about a pointee wins, so declarations come before uses.
  for (const GlobalVariable &G : M.globals()) {
    PointeeNode N = Constants[&G] = Graph.add(Graph.inMemory(G.getValueType()));
    if (isLinked(G))
      fixInnerPointees(N);
  }
  for (const Function &F : M) {
    auto &[Result, Instructions, Agreed] = Bodies[&F];
    Result = Graph.add();
    for (size_t I = 0; I < F.arg_size(); ++I)
      Graph.add();
    if (isLinked(F))
      Agreed.emplace(F.arg_size());
    const Callee &Stated = Functions.of(F);
    for (auto [I, Ty] : enumerate(Stated.statedPointees())) {
      Graph.constrain(Result + 1 + I, Graph.stated(Ty));
      if (Agreed && Stated.isKnownEverywhere(I)) {
        Agreed->set(I);
        fixInnerPointees(Result + 1 + I);
      }
    }
  }
  for (const GlobalVariable &G : M.globals())
    if (PointeeNode Inner = Graph.resolve(of(&G)).Inner;
        Inner != BytePointee && G.hasInitializer())
      constrainInitializer(G.getInitializer(), Inner, 0);

  std::optional<Glance> Quick;
  if (Flaws)
    Quick.emplace(Flaws->types(), M.getContext());
  Suggestions Later;
  Inference Learner(*this, Functions, Later);
  for (const Function &F : M) {
    if (F.empty())
      continue;
    enter(F);
    for (const BasicBlock &Block : F) {
      // Where a block's phis disagree, the last one's guess stands.
      auto Body = find_if_not(Block, IsaPred<PHINode>);
      for (const Instruction &Phi : reverse(make_range(Block.begin(), Body)))
        Learner.visitChoice(Phi);
      for (const Instruction &I : Block) {
        prefetchPast(I);
        if (Quick && LLVM_UNLIKELY(!Quick->isPlain(I)) && !Flaws->examine(I))
          return;
        Learner.visit(I);
        ++NumInstructions;
      }
    }
    saveInstructions();
  }
  followSuggestions(*this, Later);
}

} // namespace spirv::writer
