// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Writer/PointerTypes.h"
#include "Mapping/Vendors.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

using Node = PointerTypes::Node;
using Pointee = PointerTypes::Pointee;

static bool isPointer(const Value *V) { return V->getType()->isPointerTy(); }

static bool holdsPointer(const Type *Ty) {
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty->isPointerTy();
}

/// A void pointer takes whatever it is given, and a name that has the wrong
/// address space is not to be trusted for the rest.
static Type *statedPointee(ParamType Param, const Argument &A) {
  if (Param.Ty && opaqueOpcode(Param.Ty) == Op::TypePipeStorage)
    return Param.Ty;
  const auto *Pointer = dyn_cast_or_null<TypedPointerType>(Param.Ty);
  return Pointer && !(Param.Flags & ParamType::Void) &&
                 Pointer->getAddressSpace() ==
                     A.getType()->getPointerAddressSpace()
             ? Param.pointee()
             : nullptr;
}

Callee Callee::of(const Function &F) {
  Callee C;
  if (F.isIntrinsic())
    return C;
  if (F.isDeclaration()) {
    C.Builtin = decodeFriendlyName(F.getName());
    if (C.Builtin)
      C.Checker = TypeChecker(C.Builtin->Code);
    C.Converts = baseName(F.getName()).starts_with(ConversionPrefix);
  }
  if (none_of(F.args(), [](const Argument &A) { return isPointer(&A); }))
    return C;
  C.Pointees.resize(F.arg_size());
  SmallVector<ParamType, 8> Params =
      demangleParams(F.getContext(), F.getName());
  size_t Skipped = F.hasStructRetAttr();
  for (const Argument &A : F.args()) {
    size_t I = A.getArgNo();
    if (!isPointer(&A))
      continue;
    if (Type *InMemory = A.getPointeeInMemoryValueType())
      C.Pointees[I] = InMemory;
    else if (I - Skipped < Params.size())
      C.Pointees[I] = statedPointee(Params[I - Skipped], A);
  }
  // Device-side enqueue passes a block's literal as bytes.
  if (F.getName().contains("_block_invoke") && Skipped < F.arg_size() &&
      isPointer(F.getArg(Skipped)))
    C.Pointees[Skipped] = Type::getInt8Ty(F.getContext());
  return C;
}

Type *Callee::pointeeAt(const CallInst &Call, unsigned Index) const {
  Type *Required = nullptr;
  if (Builtin && !Call.hasStructRetAttr())
    Required = requiredPointee(Builtin->Code, Call.getType(),
                               Call.getFunctionType()->params(), Index);
  return Required || Index >= Pointees.size() ? Required : Pointees[Index];
}

Node PointerTypes::fresh(Pointee Is) {
  Nodes.push_back({Node(Nodes.size()), Is});
  return Nodes.size() - 1;
}

/// \p Ty may be a TypedPointerType.
Pointee PointerTypes::known(Type *Ty) {
  auto *Typed = dyn_cast_or_null<TypedPointerType>(Ty);
  if (!Typed)
    return Ty ? inMemory(Ty) : Pointee();
  return {PointerType::get(Ty->getContext(), Typed->getAddressSpace()),
          fresh(known(Typed->getElementType()))};
}

Pointee PointerTypes::inMemory(Type *Ty) {
  return {Ty, holdsPointer(Ty) ? fresh({}) : 0};
}

Node PointerTypes::root(Node N) {
  while (Nodes[N].Parent != N)
    N = Nodes[N].Parent = Nodes[Nodes[N].Parent].Parent;
  return N;
}

/// Also true if the chain from \p From is too long to tell.
bool PointerTypes::reaches(Node From, Node Target) {
  for (unsigned Depth = 0; From; ++Depth) {
    From = root(From);
    if (From == Target || Depth == MaxDepth)
      return true;
    From = Nodes[From].Is.Inner;
  }
  return false;
}

void PointerTypes::unify(Node A, Node B) {
  for (unsigned Depth = 0; Depth < MaxDepth; ++Depth) {
    A = root(A);
    B = root(B);
    if (Nodes[A].Is.Ty)
      std::swap(A, B);
    if (A == B)
      return;
    if (!Nodes[A].Is.Ty) {
      if (!reaches(Nodes[B].Is.Inner, A))
        Nodes[A].Parent = B;
      return;
    }
    if (Nodes[A].Is.Ty != Nodes[B].Is.Ty)
      return;
    A = Nodes[A].Is.Inner;
    B = Nodes[B].Is.Inner;
  }
}

void PointerTypes::constrain(Node N, Pointee Is) {
  Pointee &Has = Nodes[N = root(N)].Is;
  if (Has.Ty == Is.Ty)
    unify(Has.Inner, Is.Inner);
  else if (!Has.Ty && !reaches(Is.Inner, N))
    Has = Is;
}

Node PointerTypes::of(const Value *Pointer) {
  if (const auto *A = dyn_cast<Argument>(Pointer))
    return Current->Result + 1 + A->getArgNo();
  if (isa<Instruction>(Pointer)) {
    auto [It, IsNew] = Current->Locals.try_emplace(Pointer);
    return IsNew ? It->second = fresh({}) : It->second;
  }
  // Null and undefined pointers are written with whatever type is wanted.
  if (isa<ConstantData>(Pointer))
    return fresh({});
  if (Node N = Constants.lookup(Pointer))
    return N;
  const auto *Expression = dyn_cast<ConstantExpr>(Pointer);
  const Value *Base = Expression ? Expression->getOperand(0) : nullptr;
  Node N = 0;
  if (const auto *GEP = dyn_cast<GEPOperator>(Pointer))
    N = fresh(inMemory(GEP->getResultElementType()));
  else if (const auto *F = dyn_cast<Function>(Pointer))
    N = fresh({F->getFunctionType()});
  else if (isa<AddrSpaceCastOperator>(Pointer) && isa<GlobalValue>(Base))
    N = of(Base);
  else
    N = fresh({});
  return Constants[Pointer] = N;
}

/// What memory that holds \p V is.
Pointee PointerTypes::storedAs(const Value *V) {
  return {V->getType(), isPointer(V) ? of(V) : 0};
}

/// Makes \p Pointer point to \p Ty if it can, and gives the pointee of the
/// pointer in that.
Node PointerTypes::innerOf(const Value *Pointer, Type *Ty) {
  Node N = root(of(Pointer));
  if (Nodes[N].Is.Ty == Ty)
    return Nodes[N].Is.Inner;
  Pointee Is = inMemory(Ty);
  constrain(N, Is);
  return Is.Inner;
}

Node PointerTypes::indexInto(const User &U) {
  const auto &GEP = cast<GEPOperator>(U);
  Node Inner = innerOf(GEP.getPointerOperand(), GEP.getSourceElementType());
  return fresh({GEP.getResultElementType(), Inner});
}

void PointerTypes::visitCall(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F) {
    if (!Call.isInlineAsm())
      constrain(of(Call.getCalledOperand()), {Call.getFunctionType()});
    return;
  }
  if (F->isIntrinsic()) {
    if (!isPointer(&Call) || !Call.arg_size() ||
        !isPointer(Call.getArgOperand(0)))
      return;
    // An annotation is on a pointer to bytes, which is where drivers look.
    if (F->getIntrinsicID() == Intrinsic::ptr_annotation)
      unify(of(&Call), 0);
    unify(of(&Call), of(Call.getArgOperand(0)));
    return;
  }
  const FunctionTypes &Types = Functions.find(F)->second;
  const std::optional<FriendlyName> &Builtin = Types.Info.Builtin;
  for (unsigned I = 0; I < Types.Info.Pointees.size(); ++I) {
    const Value *Arg = Call.getArgOperand(I);
    if (!isPointer(Arg))
      continue;
    if (!Builtin)
      unify(of(Arg), Types.Result + 1 + I);
    else if (Type *Ty = Types.Info.pointeeAt(Call, I))
      constrain(of(Arg), known(Ty));
  }
  if (!isPointer(&Call))
    return;
  if (!Builtin)
    unify(of(&Call), Types.Result);
  else if (Builtin->Code == Op::GenericCastToPtrExplicit && Call.arg_size())
    unify(of(&Call), 0);
}

void PointerTypes::visit(const Instruction &I) {
  auto Define = [&](Node N) {
    auto [It, IsNew] = Current->Locals.try_emplace(&I, N);
    if (!IsNew)
      unify(It->second, N);
  };
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    return Define(fresh(inMemory(cast<AllocaInst>(I).getAllocatedType())));
  case Instruction::Load:
    if (isPointer(&I))
      return Define(innerOf(I.getOperand(0), I.getType()));
    return constrain(of(I.getOperand(0)), {I.getType()});
  case Instruction::Store:
    return constrain(of(I.getOperand(1)), storedAs(I.getOperand(0)));
  case Instruction::GetElementPtr:
    if (isPointer(&I))
      Define(indexInto(I));
    return;
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
    if (isPointer(&I))
      Define(of(I.getOperand(0)));
    return;
  case Instruction::PHI:
  case Instruction::Select:
    if (isPointer(&I))
      for (const Value *Choice : I.operand_values())
        if (isPointer(Choice))
          unify(of(&I), of(Choice));
    return;
  case Instruction::ICmp:
    if (isPointer(I.getOperand(0)))
      unify(of(I.getOperand(0)), of(I.getOperand(1)));
    return;
  case Instruction::ExtractValue:
  case Instruction::ExtractElement:
    if (isPointer(&I))
      Define(0);
    return;
  case Instruction::Ret:
    if (I.getNumOperands() && isPointer(I.getOperand(0)))
      unify(Current->Result, of(I.getOperand(0)));
    return;
  case Instruction::Call:
    return visitCall(cast<CallInst>(I));
  default:
    return;
  }
}

void PointerTypes::constrainInitializer(const Constant *C, Node Inner,
                                        unsigned Depth) {
  if (isPointer(C))
    unify(Inner, of(C));
  else if (isa<ConstantArray>(C) && Depth < MaxDepth)
    for (const Value *Element : C->operand_values())
      constrainInitializer(cast<Constant>(Element), Inner, Depth + 1);
}

void PointerTypes::select(const Function &F) {
  Current = &Functions.find(&F)->second;
}

PointerTypes::PointerTypes(const Module &M) {
  fresh({Type::getInt8Ty(M.getContext())});
  for (const GlobalVariable &G : M.globals())
    Constants[&G] = fresh(inMemory(G.getValueType()));
  Functions.reserve(M.size());
  for (const Function &F : M) {
    FunctionTypes &Types = Functions[&F];
    Types.Info = Callee::of(F);
    Types.Result = fresh({});
    for (size_t I = 0; I < F.arg_size(); ++I)
      fresh({});
    for (auto [I, Ty] : enumerate(Types.Info.Pointees))
      constrain(Types.Result + 1 + I, known(Ty));
  }
  for (const GlobalVariable &G : M.globals())
    if (Node Inner = Nodes[Constants[&G]].Is.Inner; Inner && G.hasInitializer())
      constrainInitializer(G.getInitializer(), Inner, 0);
  for (const Function &F : M) {
    select(F);
    for (const BasicBlock &Block : F) {
      // Where a block's phis disagree, the last one's guess stands.
      BasicBlock::const_iterator Body = Block.getFirstNonPHIIt();
      for (const Instruction &I : reverse(make_range(Block.begin(), Body)))
        visit(I);
      for (const Instruction &I : make_range(Body, Block.end()))
        visit(I);
    }
  }
}

} // namespace spirv
