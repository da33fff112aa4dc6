// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Splits values, and the instructions that compute with them. See Splitter.h.

#include "Lowering/Types/Splitter.h"
#include "Lowering/Types/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace spirv {

Splitter::Splitter(LoweringContext &C)
    : C(C), IR(C.IR), Types(C.Types), Layout(C.Types.sourceLayout()) {}

void Splitter::appendPartTypes(Type *Ty, SmallVectorImpl<Type *> &Out) {
  if (Types.isLegal(Ty))
    Out.push_back(Ty);
  else if (Types.isMadeOfLimbs(Ty))
    Out.append(Types.countParts(Ty),
               IR.getIntNTy(Types.getLimbWidth(Ty->getScalarSizeInBits())));
  else if (Types.countParts(Ty))
    for (uint64_t I = 0; I < numMembers(Ty); ++I)
      appendPartTypes(memberType(Ty, I), Out);
}

SmallVector<Type *, 4> Splitter::getPartTypes(Type *Ty) {
  SmallVector<Type *, 4> Result;
  appendPartTypes(Ty, Result);
  return Result;
}

Parts Splitter::getParts(Value *V) {
  Type *Ty = V->getType();
  if (Types.isLegal(Ty))
    return {V};
  if (auto It = Split.find(V); It != Split.end())
    return It->second;
  // Undef becomes zero, because the bits of a limb above the width must be
  // zero.
  auto *Known = dyn_cast<Constant>(V);
  if (!Known || (isa<UndefValue>(Known) && Types.isMadeOfLimbs(Ty)))
    Known = Constant::getNullValue(Ty);
  if (isa<ConstantExpr>(Known)) {
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a constant expression has a type that SPIR-V lacks",
                  "compute it with instructions");
    Known = Constant::getNullValue(Ty);
  }
  if (Types.isMadeOfLimbs(Ty))
    return LimbArithmetic(C, Ty->getScalarSizeInBits())
        .splitConstant(*findBits(Known));
  return compose(
      Ty, [&](uint64_t I) { return getParts(Known->getAggregateElement(I)); });
}

/// As getParts(), but without a copy. The result is valid until Split changes.
ArrayRef<Value *> Splitter::viewParts(Value *V, Parts &Storage) {
  auto It = Split.find(V);
  return It != Split.end() ? It->second : Storage = getParts(V);
}

/// As getParts(), for a user that changes them. If it is the only user they are
/// moved, so that a chain of insertelements takes linear time.
Parts Splitter::takeParts(Value *V) {
  auto It = Split.find(V);
  if (It != Split.end() && It->second.size() > 1 && V->hasOneUse() &&
      !isa<PHINode>(V))
    return std::move(It->second);
  return getParts(V);
}

uint64_t Splitter::findFirstPart(Type *Ty, uint64_t Index) {
  assert(Index < numMembers(Ty) && "there is no such member");
  if (!Ty->isStructTy())
    return Index * Types.countParts(memberType(Ty, 0));
  uint64_t First = 0;
  for (Type *Before : Ty->subtypes().take_front(Index))
    First += Types.countParts(Before);
  return First;
}

Parts Splitter::extractMember(ArrayRef<Value *> Whole, Type *Ty,
                              uint64_t Index) {
  assert(Whole.size() == Types.countParts(Ty) && "a part is missing");
  if (!Types.isLegal(Ty))
    return Parts(Whole.slice(findFirstPart(Ty, Index),
                             Types.countParts(memberType(Ty, Index))));
  return {Ty->isVectorTy() ? IR.CreateExtractElement(Whole[0], Index)
                           : IR.CreateExtractValue(Whole[0], Index)};
}

Parts Splitter::compose(Type *Ty, function_ref<Parts(uint64_t)> Member) {
  Parts Members;
  for (uint64_t I = 0; I < numMembers(Ty); ++I)
    Members.append(Member(I));
  if (!Types.isLegal(Ty))
    return Members;
  return {buildComposite(IR, Ty, Members)};
}

void Splitter::appendBits(BitString &Bits, ArrayRef<Value *> V, Type *Ty) {
  assert(!Ty->isAggregateType() && "an aggregate has no bits of its own");
  unsigned Width = Ty->getScalarSizeInBits();
  if (Ty->isVectorTy())
    for (uint64_t I = 0; I < numMembers(Ty); ++I)
      appendBits(Bits, extractMember(V, Ty, I), Ty->getScalarType());
  else if (Types.isMadeOfLimbs(Ty))
    Bits.append(V, Width);
  else
    Bits.append(IR.CreateBitCast(V[0], IR.getIntNTy(Width)), Width);
}

Parts Splitter::buildFromBits(const BitString &Bits, uint64_t From, Type *Ty) {
  assert(!Ty->isAggregateType() && "an aggregate has no bits of its own");
  unsigned Width = Ty->getScalarSizeInBits();
  if (Ty->isVectorTy())
    return compose(Ty, [&](uint64_t I) {
      return buildFromBits(Bits, From + I * Width, Ty->getScalarType());
    });
  Parts Limbs = Bits.cut(From, Width);
  return Types.isMadeOfLimbs(Ty) ? Limbs
                                 : Parts{IR.CreateBitCast(Limbs[0], Ty)};
}

Parts Splitter::choose(Value *Condition, Parts IfTrue,
                       ArrayRef<Value *> IfFalse) {
  assert(IfTrue.size() == IfFalse.size() && "both have one type");
  for (auto [A, B] : zip(IfTrue, IfFalse))
    A = foldSelect(IR, Condition, A, B);
  return IfTrue;
}

Parts Splitter::freeze(Parts V) {
  for (Value *&Part : V)
    Part = IR.CreateFreeze(Part);
  return V;
}

/// One lane of the cast \p I. The "wide-arithmetic" pass has removed the
/// conversions between floats and integers of several limbs.
Parts Splitter::convert(Instruction &I, Type *From, Type *To, Parts V) {
  assert((From->isIntegerTy() || To->isIntegerTy()) &&
         "a cast between illegal floats is refused");
  auto Opcode = Instruction::CastOps(I.getOpcode());
  bool Signed = Opcode == Instruction::SExt || Opcode == Instruction::SIToFP;
  if (From->isIntegerTy()) {
    LimbArithmetic Source(C, From->getIntegerBitWidth());
    if (To->isIntegerTy())
      return Source.resize(V, To->getIntegerBitWidth(), Signed);
    return {IR.CreateCast(Opcode, Source.extend(V, Signed)[0], To)};
  }
  LimbArithmetic Result(C, To->getIntegerBitWidth());
  V = {IR.CreateCast(Opcode, V[0], Result.getLimbType())};
  V.resize(Types.countParts(To), Constant::getNullValue(Result.getLimbType()));
  return Result.wrap(V);
}

/// Does the work of \p I on one lane, whose result has type \p Ty.
Parts Splitter::computeLane(Instruction &I, Type *Ty,
                            ArrayRef<Parts> Operands) {
  assert(!Ty->isVectorTy() && Operands.size() == I.getNumOperands() &&
         "these are one lane of each operand");
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return {computeAddress(*GEP, Operands)};
  if (isa<SelectInst>(I))
    return choose(Operands[0][0], Operands[1], Operands[2]);
  Type *From = I.getOperand(0)->getType()->getScalarType();
  if (Types.isLegal(From) && Types.isLegal(Ty)) {
    Instruction *Copy = I.clone();
    Copy->mutateType(Ty);
    for (auto [U, Operand] : zip(Copy->operands(), Operands))
      U.set(Operand[0]);
    return {IR.Insert(Copy)};
  }
  for (Type *LaneTy : {From, Ty})
    if (LaneTy->isFloatingPointTy() && !Types.isLegal(LaneTy) &&
        !isa<FreezeInst>(I)) {
      refuseArithmetic(C, I.getOpcodeName(), LaneTy);
      return getParts(Constant::getNullValue(Ty));
    }
  if (I.isCast())
    return convert(I, From, Ty, Operands[0]);
  LimbArithmetic Math(C, From->getScalarSizeInBits());
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return {Math.compare(Compare->getPredicate(), Operands[0], Operands[1])};
  if (isa<FreezeInst>(I))
    return Math.wrap(freeze(Operands[0]));
  return Math.compute(cast<BinaryOperator>(I).getOpcode(), Operands[0],
                      Operands[1]);
}

Parts Splitter::splitLaneByLane(Instruction &I) {
  SmallVector<Parts, 3> Whole;
  for (Value *Operand : I.operand_values())
    Whole.push_back(getParts(Operand));
  Type *Ty = I.getType();
  if (!Ty->isVectorTy())
    return computeLane(I, Ty, Whole);
  return compose(Ty, [&](uint64_t Lane) {
    SmallVector<Parts, 3> Operands;
    for (auto [Operand, V] : zip(I.operand_values(), Whole))
      Operands.push_back(Operand->getType()->isVectorTy()
                             ? extractMember(V, Operand->getType(), Lane)
                             : V);
    return computeLane(I, Ty->getScalarType(), Operands);
  });
}

Value *Splitter::testLane(Value *Index, uint64_t Lane) {
  if (!isUIntN(Index->getType()->getIntegerBitWidth(), Lane))
    return IR.getFalse();
  return IR.CreateICmpEQ(Index, ConstantInt::get(Index->getType(), Lane));
}

Parts Splitter::shuffle(ShuffleVectorInst &I) {
  Type *Source = I.getOperand(0)->getType();
  Parts Sides[] = {getParts(I.getOperand(0)), getParts(I.getOperand(1))};
  uint64_t Length = numMembers(Source);
  return compose(I.getType(), [&](uint64_t Lane) {
    int From = I.getMaskValue(Lane);
    return From < 0
               ? getParts(PoisonValue::get(Source->getScalarType()))
               : extractMember(Sides[From / Length], Source, From % Length);
  });
}

Parts Splitter::insert(Parts Whole, Type *Ty, ArrayRef<unsigned> Indices,
                       Value *V) {
  assert(Whole.size() == Types.countParts(Ty) && "a part is missing");
  uint64_t At = 0;
  for (; !Indices.empty() && !Types.isLegal(Ty);
       Indices = Indices.drop_front()) {
    At += findFirstPart(Ty, Indices[0]);
    Ty = memberType(Ty, Indices[0]);
  }
  if (Indices.empty())
    copy(getParts(V), Whole.begin() + At);
  else
    Whole[At] = IR.CreateInsertValue(Whole[At], V, Indices);
  return Whole;
}

/// A switch on several limbs compares them with each case, and then switches on
/// the index of the case that matched.
void Splitter::splitSwitch(SwitchInst &I) {
  LimbArithmetic Math(C, I.getCondition()->getType()->getIntegerBitWidth());
  Parts Condition = getParts(I.getCondition());
  Value *Number = IR.getInt32(0);
  for (auto Case : I.cases()) {
    Parts Label = getParts(Case.getCaseValue());
    if (Label.size() > 1) {
      Value *Matches = Math.compare(CmpInst::ICMP_EQ, Condition, Label);
      Label[0] = IR.getInt32(Case.getCaseIndex() + 1);
      Number = IR.CreateSelect(Matches, Label[0], Number);
    }
    Case.setValue(cast<ConstantInt>(Label[0]));
  }
  I.setCondition(Condition.size() > 1 ? Number : Condition[0]);
}

Parts Splitter::split(Instruction &I) {
  Type *Ty = I.getType();
  Value *First = I.getNumOperands() ? I.getOperand(0) : nullptr;
  Parts Storage;
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return Parts(map_to_vector(getPartTypes(Ty), [&](Type *Part) -> Value * {
      return IR.CreatePHI(Part, I.getNumOperands());
    }));
  case Instruction::Load:
    return load({&I, First, cast<LoadInst>(I).getAlign()}, 0, Ty);
  case Instruction::Store:
    store({&I, I.getOperand(1), cast<StoreInst>(I).getAlign()}, 0,
          First->getType(), getParts(First));
    return {};
  case Instruction::Call:
    return splitCall(cast<CallInst>(I));
  case Instruction::Ret:
    IR.CreateRet(pack(First));
    return {};
  case Instruction::BitCast: {
    // A pointer has no bits, and is cast only to or from a vector of one.
    if (Ty->isPtrOrPtrVectorTy())
      return getParts(First);
    BitString Bits(C);
    appendBits(Bits, getParts(First), First->getType());
    return buildFromBits(Bits, 0, Ty);
  }
  case Instruction::Freeze:
    if (Types.isMadeOfLimbs(Ty->getScalarType()))
      return splitLaneByLane(I);
    return freeze(getParts(First));
  case Instruction::Select:
    if (First->getType()->isVectorTy())
      return splitLaneByLane(I);
    return choose(First, getParts(I.getOperand(1)), getParts(I.getOperand(2)));
  case Instruction::ExtractElement: {
    ArrayRef<Value *> Vector = viewParts(First, Storage);
    Value *Index = getParts(I.getOperand(1))[0];
    if (auto Lane = constantOf(Index);
        Lane && *Lane < numMembers(First->getType()))
      return extractMember(Vector, First->getType(), *Lane);
    Parts Result = extractMember(Vector, First->getType(), 0);
    for (uint64_t Lane = 1; Lane < numMembers(First->getType()); ++Lane)
      if (Value *IsChosen = testLane(Index, Lane); constantOf(IsChosen) != 0)
        Result = choose(IsChosen, extractMember(Vector, First->getType(), Lane),
                        Result);
    return Result;
  }
  case Instruction::InsertElement: {
    Parts Vector = takeParts(First);
    Value *Index = getParts(I.getOperand(2))[0];
    if (auto Lane = constantOf(Index);
        Lane && *Lane < numMembers(Ty) && !Types.isLegal(Ty))
      return insert(std::move(Vector), Ty, unsigned(*Lane), I.getOperand(1));
    Parts Element = getParts(I.getOperand(1));
    return compose(Ty, [&](uint64_t Lane) {
      Value *IsChosen = testLane(Index, Lane);
      return choose(IsChosen, Element, extractMember(Vector, Ty, Lane));
    });
  }
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ExtractValue: {
    ArrayRef<Value *> V = viewParts(First, Storage);
    Type *Outer = First->getType();
    for (unsigned Index : cast<ExtractValueInst>(I).indices()) {
      V = Storage = extractMember(V, Outer, Index);
      Outer = memberType(Outer, Index);
    }
    return Storage;
  }
  case Instruction::InsertValue:
    return insert(takeParts(First), Ty, cast<InsertValueInst>(I).getIndices(),
                  I.getOperand(1));
  default:
    if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst,
            GetElementPtrInst>(I))
      return splitLaneByLane(I);
    C.Diags.error(ErrorKind::InvalidInstruction,
                  Twine("SPIR-V has no instruction like '") +
                      I.getOpcodeName() + "'");
    return {};
  }
}

/// A debug variable keeps its value if that is one part, and is otherwise
/// optimised out.
void Splitter::splitDebugRecords(Function &F) {
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      for (unsigned N = 0; N < Record.getNumVariableLocationOps(); ++N) {
        Value *V = Record.getVariableLocationOp(N);
        if (!V || Types.isLegal(V->getType()))
          continue;
        bool Survives = Types.countParts(V->getType()) == 1 &&
                        (isa<ConstantInt, ConstantFP>(V) || Split.contains(V));
        Record.replaceVariableLocationOp(
            N, Survives ? getParts(V)[0] : PoisonValue::get(IR.getInt32Ty()));
      }
}

void Splitter::completePhi(PHINode &Phi) {
  assert(Split.contains(&Phi) && "the phi has not been split");
  for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Parts Incoming = getParts(V);
    for (auto [Part, IncomingPart] : zip(Split[&Phi], Incoming))
      cast<PHINode>(Part)->addIncoming(IncomingPart, From);
  }
}

/// Splits \p I. True if it is to be erased; false if it was changed in place,
/// or after an error.
bool Splitter::replace(Instruction &I) {
  IR.SetInsertPoint(&I);
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    splitSwitch(*Switch);
    return false;
  }
  if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    Alloca->setOperand(0, getParts(Alloca->getArraySize())[0]);
    Kept.insert(Alloca);
    return false;
  }
  Parts Result = split(I);
  if (C.Diags.failed()) {
    locateError(C.Diags, I);
    return false;
  }
  assert((I.getType()->isVoidTy() ||
          Result.size() == Types.countParts(I.getType())) &&
         "the result has the wrong number of parts");
  if (!Types.isLegal(I.getType()))
    Split[&I] = std::move(Result);
  else if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Result[0]);
  return true;
}

void Splitter::run(Function &Original) {
  assert(Split.empty() && !Original.isDeclaration() &&
         "a Splitter serves one body");
  auto Fits = [&](Type *Ty) { return canSplit(C, Ty); };
  if (!all_of(Original.getFunctionType()->subtypes(), Fits)) {
    C.Diags.locate("in function '" + Original.getName() + "'");
    return;
  }
  EliminateUnreachableBlocks(Original, nullptr, /*KeepOneInputPHIs=*/true);
  // In this order, only a phi comes before one of its operands.
  SmallVector<Instruction *> Work;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Original))
    for (Instruction &I : *Block) {
      if (!hasIllegalType(Types, I)) {
        Kept.insert(&I);
        continue;
      }
      if (!canSplit(C, I))
        return;
      Work.push_back(&I);
      // At once, since a variable's type says whether an access to it is legal.
      if (auto *Slot = dyn_cast<AllocaInst>(&I);
          Slot && !Types.isStorable(Slot->getAllocatedType(), PrivateSpace))
        Slot->setAllocatedType(Types.getStorageType(Slot->getAllocatedType()));
    }

  Function &F = splitSignature(Original);
  SmallVector<Instruction *> Replaced;
  for (Instruction *I : Work)
    if (!C.Diags.failed() && replace(*I))
      Replaced.push_back(I);
  for (Instruction *I : Replaced)
    if (auto *Phi = dyn_cast<PHINode>(I))
      completePhi(*Phi);
  splitDebugRecords(F);

  auto Detach = [](Value &V) {
    if (!V.use_empty())
      V.replaceAllUsesWith(PoisonValue::get(V.getType()));
  };
  for (Instruction *I : Replaced) {
    Detach(*I);
    I->eraseFromParent();
  }
  for_each(make_pointee_range(StandIns), Detach);
  // Erase the code for the parts that nothing uses.
  auto MayErase = [&](const Instruction &I) {
    return !Kept.contains(&I) && !I.isTerminator() && !I.isVolatile() &&
           !isa<StoreInst>(I);
  };
  SmallVector<WeakVH> Unused;
  for (Instruction &I : instructions(F))
    if (I.use_empty() && MayErase(I))
      Unused.push_back(&I);
  eraseUnusedInstructions(std::move(Unused), MayErase);
}

} // namespace spirv
