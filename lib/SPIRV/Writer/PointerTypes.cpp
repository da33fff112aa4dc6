// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What each kind of instruction tells about the pointers that it takes and
// gives.

#include "Writer/PointerTypes.h"
#include "IR/Functions.h"
#include "IR/Values.h"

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

/// Learns from the instructions of one function.
class Inference {
public:
  Inference(PointerTypes &Pointers, Callees &Functions, const Function &F,
            Suggestions &Later)
      : Pointers(Pointers), Graph(Pointers.graph()), Functions(Functions),
        Here(Pointers.in(F)), Later(Later) {}

  void visit(const Instruction &I);

private:
  PointeeNode pointTo(const Value *Pointer, Type *Ty);
  void visitAddress(const GetElementPtrInst &GEP);
  void visitIntrinsic(const CallInst &Call);
  void learnFromSignature(const Value *Pointer, PointeeNode N);
  void visitCall(const CallInst &Call);

  PointerTypes &Pointers;
  PointeeGraph &Graph;
  Callees &Functions;
  PointerTypes::Scope Here;
  Suggestions &Later;
};

} // namespace

/// Makes \p Pointer point to \p Ty if it can, and gives the pointee of the
/// pointer that \p Ty holds.
PointeeNode Inference::pointTo(const Value *Pointer, Type *Ty) {
  PointeeNode N = Here.of(Pointer);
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
        {Here.of(GEP.getPointerOperand()), Here.of(&GEP), *Bytes});
  PointeeNode Inner =
      pointTo(GEP.getPointerOperand(), GEP.getSourceElementType());
  Here.define(&GEP, Graph.add({GEP.getResultElementType(), Inner}));
}

void Inference::visitIntrinsic(const CallInst &Call) {
  if (const auto *Copy = dyn_cast<MemCpyInst>(&Call))
    if (std::optional<uint64_t> Bytes = constantOf(Copy->getLength()))
      Later.Copies.push_back({Here.of(Copy->getRawSource()),
                              Here.of(Copy->getRawDest()), int64_t(*Bytes)});
  // An intrinsic that takes a pointer and gives one keeps the pointee.
  if (!isPointer(&Call) || Call.arg_empty() ||
      !isPointer(Call.getArgOperand(0)))
    return;
  // An annotation is on a pointer to bytes, which is where drivers look.
  if (Call.getIntrinsicID() == Intrinsic::ptr_annotation)
    Graph.unify(Here.of(&Call), BytePointee);
  Graph.unify(Here.of(&Call), Here.of(Call.getArgOperand(0)));
}

/// That a signature has bytes says nothing of what is really there.
void Inference::learnFromSignature(const Value *Pointer, PointeeNode N) {
  if (N != BytePointee)
    Graph.unify(Here.of(Pointer), N);
}

void Inference::visitCall(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F) {
    if (!Call.isInlineAsm())
      Graph.constrain(Here.of(Call.getCalledOperand()),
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
      Graph.constrain(Here.of(Arg), Graph.stated(Ty));
  }
  if (!isPointer(&Call))
    return;
  if (!Builtin)
    learnFromSignature(&Call, Pointers.result(*F));
  else if (Builtin->Code == Op::GenericCastToPtrExplicit && Call.arg_size())
    Graph.unify(Here.of(&Call), BytePointee);
}

void Inference::visit(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    return Here.define(
        &I, Graph.add(Graph.inMemory(cast<AllocaInst>(I).getAllocatedType())));
  case Instruction::Load:
    if (isPointer(&I))
      return Here.define(&I, pointTo(I.getOperand(0), I.getType()));
    return Graph.constrain(Here.of(I.getOperand(0)), {I.getType()});
  case Instruction::Store: {
    const Value *Stored = I.getOperand(0);
    PointeeNode Place = Here.of(I.getOperand(1));
    PointeeNode Inner = isPointer(Stored) ? Here.of(Stored) : BytePointee;
    return Graph.constrain(Place, {Stored->getType(), Inner});
  }
  case Instruction::GetElementPtr:
    if (isPointer(&I))
      visitAddress(cast<GetElementPtrInst>(I));
    return;
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
    if (isPointer(&I))
      Here.define(&I, Here.of(I.getOperand(0)));
    return;
  case Instruction::PHI:
  case Instruction::Select:
    if (isPointer(&I))
      for (const Value *Choice : I.operand_values())
        if (isPointer(Choice))
          Graph.unify(Here.of(&I), Here.of(Choice));
    return;
  case Instruction::ICmp:
    if (isPointer(I.getOperand(0)))
      Graph.unify(Here.of(I.getOperand(0)), Here.of(I.getOperand(1)));
    return;
  case Instruction::ExtractValue:
  case Instruction::ExtractElement:
    if (isPointer(&I))
      Here.define(&I, BytePointee);
    return;
  case Instruction::Ret:
    if (I.getNumOperands() && isPointer(I.getOperand(0)))
      Graph.unify(Here.result(), Here.of(I.getOperand(0)));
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

PointeeNode PointerTypes::Scope::of(const Value *Pointer) {
  if (isa<Instruction>(Pointer)) {
    auto [It, IsNew] = Function.Instructions.try_emplace(Pointer);
    if (IsNew)
      It->second = Module.Graph.add();
    return It->second;
  }
  if (const auto *A = dyn_cast<Argument>(Pointer))
    return Function.Result + 1 + A->getArgNo();
  // Inline assembly is a pointer too, and nothing can be said of it.
  const auto *C = dyn_cast<Constant>(Pointer);
  return C ? Module.of(C) : Module.Graph.add();
}

void PointerTypes::Scope::define(const Value *Pointer, PointeeNode N) {
  // A phi, or a block that is out of order, may have used it already.
  auto [It, IsNew] = Function.Instructions.try_emplace(Pointer, N);
  if (!IsNew)
    Module.Graph.unify(It->second, N);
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
    auto [Known, IsNew] = Constants.try_emplace(C, Inner);
    if (!IsNew)
      return Graph.unify(Inner, Known->second);
    for (const Value *Element : C->operand_values())
      constrainInitializer(cast<Constant>(Element), Inner, Depth + 1);
  }
}

PointerTypes::PointerTypes(const Module &M, Callees &Functions)
    : Graph(Type::getInt8Ty(M.getContext())), Offsets(M.getDataLayout()) {
  // The first fact about a pointee wins, so declarations come before uses.
  for (const GlobalVariable &G : M.globals()) {
    PointeeNode N = Constants[&G] = Graph.add(Graph.inMemory(G.getValueType()));
    if (isLinked(G))
      fixInnerPointees(N);
  }
  Bodies.reserve(M.size());
  for (const Function &F : M) {
    PointeeNode Result = Bodies[&F].Result = Graph.add();
    for (size_t I = 0; I < F.arg_size(); ++I)
      Graph.add();
    std::optional<SmallBitVector> &Agreed = Bodies[&F].Agreed;
    if (isLinked(F))
      Agreed.emplace(F.arg_size());
    for (auto [I, Ty] : enumerate(Functions.of(F).statedPointees())) {
      Graph.constrain(Result + 1 + I, Graph.stated(Ty));
      if (Agreed && Functions.of(F).isKnownEverywhere(I)) {
        Agreed->set(I);
        fixInnerPointees(Result + 1 + I);
      }
    }
  }
  for (const GlobalVariable &G : M.globals())
    if (PointeeNode Inner = Graph.resolve(of(&G)).Inner;
        Inner != BytePointee && G.hasInitializer())
      constrainInitializer(G.getInitializer(), Inner, 0);

  Suggestions Later;
  for (const Function &F : M) {
    Inference Learner(*this, Functions, F, Later);
    size_t &Count = nodesOf(F).NumInstructions;
    auto Visit = [&](const Instruction &I) {
      Learner.visit(I);
      ++Count;
    };
    for (const BasicBlock &Block : F) {
      // Where a block's phis disagree, the last one's guess stands.
      BasicBlock::const_iterator Body = Block.getFirstNonPHIIt();
      for_each(reverse(make_range(Block.begin(), Body)), Visit);
      for_each(make_range(Body, Block.end()), Visit);
    }
    NumInstructions += Count;
  }
  followSuggestions(*this, Later);
}

} // namespace spirv::writer
