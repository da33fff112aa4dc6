// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives each pointer in a PointerFlow the narrowest address space that it can
// have. A node changes its space at most twice, so the work is linear.

#include "Lowering/AddressSpaces/PointerFlow.h"
#include "Lowering/Rewriting.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace spirv {

/// Joins the space of \p Start into those of the nodes that it reaches. Two
/// different spaces join to the generic one.
void PointerFlow::spreadFrom(unsigned Start) {
  assert(Nodes[Start].Space != Unknown && "only a known space spreads");
  for (SmallVector<unsigned> Work{Start}; !Work.empty();) {
    const Node &From = Nodes[Work.pop_back_val()];
    for (unsigned Next : From.Next) {
      unsigned &Space = Nodes[Next].Space;
      if (Space == From.Space || Space == GenericSpace)
        continue;
      Space = Space == Unknown ? From.Space : unsigned(GenericSpace);
      Work.push_back(Next);
    }
  }
}

/// Gives a space to each pointer that is only ever null, or never computed. Any
/// will do, so it is that of the pointers which it meets, if they agree.
/// Otherwise it is the global one, which every device has.
void PointerFlow::placeNullPointers() {
  if (none_of(Nodes, [](const Node &N) { return N.Space == Unknown; }))
    return;
  IntEqClasses Classes = findClasses();
  std::vector<unsigned> SpaceOfClass(Classes.getNumClasses(), Unknown);
  for (auto [I, Pointer] : enumerate(Nodes))
    if (unsigned &Space = SpaceOfClass[Classes[I]]; Pointer.Space != Unknown)
      Space = Space == Unknown || Space == Pointer.Space
                  ? Pointer.Space
                  : unsigned(GenericSpace);
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (Nodes[I].Space == Unknown) {
      unsigned Space = SpaceOfClass[Classes[I]];
      if (Followed->getAddressSpace() != GenericSpace)
        Space = Followed->getAddressSpace();
      else if (Space == Unknown || Space == GenericSpace)
        Space = GlobalSpace;
      Nodes[I].Space = Space;
      spreadFrom(I);
    }
}

void PointerFlow::propagate() {
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (Nodes[I].Space != Unknown)
      spreadFrom(I);
  placeNullPointers();
}

/// Has an address on the stack that may also be kept in memory pass between
/// functions as a generic pointer. This serves Quirk::StackParameters.
void PointerFlow::widenEscapedPrivateParameters() {
  IntEqClasses Classes = findClasses();
  BitVector Escapes(Classes.getNumClasses());
  for (const PointerUse &Access : Uses)
    if (Access.Does == Role::NeedsSpace && Access.From != Unknown)
      Escapes.set(Classes[Access.From]);
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (Nodes[I].Space == PrivateSpace && Escapes[Classes[I]] &&
        isa<Argument, Function>(Nodes[I].Is.getPointer())) {
      Nodes[I].Space = GenericSpace;
      spreadFrom(I);
    }
}

void PointerFlow::retypeSignature(Function &Old) {
  assert(hasOnlyKnownCallers(Old) && "no other module knows the signature");
  SmallVector<Type *, 8> Params;
  for (const Argument &A : Old.args())
    Params.push_back(A.getType());
  auto Result = NodeOf.find(Key(&Old, true));
  FunctionType *Ty = FunctionType::get(
      Result == NodeOf.end() ? Old.getReturnType()
                             : C.IR.getPtrTy(Nodes[Result->second].Space),
      Params, Old.isVarArg());
  SmallVector<CallInst *, 8> Calls = callsTo(Old);
  // The result may have become another type than the parameter that it is.
  for (Argument &A : changeSignature(Old, Ty).args())
    A.removeAttr(Attribute::Returned);
  for (CallInst *Call : Calls) {
    Call->mutateFunctionType(Ty);
    for (unsigned I = 0; I < Call->arg_size(); ++I)
      Call->removeParamAttr(I, Attribute::Returned);
  }
}

/// Gives each value its new type in place. Some operands then have another type
/// than their users want, which narrow() mends.
void PointerFlow::retypeValues() {
  SmallSetVector<Function *, 8> Signatures;
  SmallVector<Instruction *> Casts;
  for (const Node &Pointer : Nodes) {
    Value *V = Pointer.Is.getPointer();
    assert(Pointer.Space != Unknown && "propagate() places every pointer");
    PointerType *Ty = C.IR.getPtrTy(Pointer.Space);
    if (Ty == Followed)
      continue;
    if (Pointer.Is.getInt() && isa<Function>(V))
      Signatures.insert(cast<Function>(V));
    else if (Pointer.Is.getInt())
      cast<AllocaInst>(V)->setAllocatedType(Ty);
    else if (V->getType() == Followed)
      V->mutateType(Ty);
    if (auto *A = dyn_cast<Argument>(V))
      Signatures.insert(A->getParent());
    else if (auto *Cast = dyn_cast<AddrSpaceCastInst>(V))
      Casts.push_back(Cast);
  }
  for (Instruction *Cast : Casts) {
    Cast->replaceAllUsesWith(Cast->getOperand(0));
    Cast->eraseFromParent();
  }
  for (Function *F : Signatures)
    retypeSignature(*F);
}

/// Casts \p Pointer where it is defined, so that the cast serves all its uses.
static Value *castAtDefinition(Value *Pointer, Type *Ty) {
  assert(Pointer->getType() != Ty && "a cast changes the space");
  if (auto *Known = dyn_cast<Constant>(Pointer))
    return ConstantExpr::getAddrSpaceCast(Known, Ty);
  auto *I = dyn_cast<Instruction>(Pointer);
  std::optional<BasicBlock::iterator> At =
      I ? I->getInsertionPointAfterDef()
        : cast<Argument>(Pointer)->getParent()->front().begin();
  // Only `callbr` has no such place, and the writer refuses that.
  return At ? new AddrSpaceCastInst(Pointer, Ty, "", *At)
            : static_cast<Value *>(PoisonValue::get(Ty));
}

Instruction *PointerFlow::narrow() {
  propagate();
  if (Followed->getAddressSpace() == GenericSpace &&
      C.Features.avoids(Quirk::StackParameters))
    widenEscapedPrivateParameters();
  retypeValues();
  Instruction *CastBack = nullptr;
  DenseMap<std::pair<Value *, Type *>, Value *> Made;
  SmallSetVector<CallInst *, 8> Overloaded;
  SmallVector<Instruction *> Casts;
  for (const PointerUse &Access : Uses) {
    Use &U = *Access.U;
    auto *By = cast<Instruction>(U.getUser());
    // A write to constant memory must never run, but has to be valid SPIR-V.
    bool WritesConstant =
        Access.Does == Role::Writes &&
        Followed->getAddressSpace() == GenericSpace &&
        U->getType()->getPointerAddressSpace() == ConstantSpace;
    if (Access.Does != Role::PassesOn && Access.Does != Role::NeedsSpace &&
        !WritesConstant) {
      if (Access.Does == Role::Casts && By->getType() == U->getType())
        Casts.push_back(By);
      else if (isa<CallInst>(By) && U->getType() != Followed)
        Overloaded.insert(cast<CallInst>(By));
      continue;
    }
    Type *Wanted = Access.Does == Role::PassesOn
                       ? C.IR.getPtrTy(Nodes[Access.To].Space)
                       : Followed;
    if (U->getType() == Wanted)
      continue;
    if (Access.From == Unknown) {
      U.set(isa<UndefValue>(U) ? UndefValue::get(Wanted) : getZero(Wanted));
      continue;
    }
    if (!CastBack && Wanted == Followed)
      CastBack = By;
    Value *&Cast = Made[{U.get(), Wanted}];
    if (!Cast)
      Cast = castAtDefinition(U, Wanted);
    U.set(Cast);
  }
  for (CallInst *Call : Overloaded)
    selectOverload(*Call, Call->getType());
  for (Instruction *Cast : Casts) {
    Cast->replaceAllUsesWith(Cast->getOperand(0));
    Cast->eraseFromParent();
  }
  return CastBack;
}

} // namespace spirv
