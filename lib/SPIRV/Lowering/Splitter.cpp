// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Splitter.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace spirv {

/// A function passes the parts of a value as one struct, which SPIR-V limits.
constexpr uint64_t MaxParts = 16383;
/// A product takes an instruction for each pair of limbs, in each lane.
constexpr unsigned MaxArithmeticWidth = 8192;
constexpr uint64_t MaxLimbPairs = 1 << 16;

Splitter::Splitter(LoweringContext &C)
    : C(C), IR(C.IR), Types(C.Types), Layout(C.M.getDataLayout()) {}

bool canSplit(LoweringContext &C, Type *Ty) {
  if (Ty->getScalarSizeInBits() > MaxArithmeticWidth && !C.Types.isLegal(Ty))
    C.Diags.error(
        ErrorKind::InvalidBitWidth, Twine(Ty->getScalarSizeInBits()),
        "use integers of at most " + Twine(MaxArithmeticWidth) + " bits, or " +
            Twine(MaxIntegerWidth) +
            " with --spirv-ext=+SPV_INTEL_arbitrary_precision_integers");
  if (C.Types.numParts(Ty) > MaxParts)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a value of a type that SPIR-V lacks has more than " +
                      Twine(MaxParts) + " parts",
                  "keep it in memory, and copy it with llvm.memcpy");
  return !C.Diags.failed();
}

bool canSplit(LoweringContext &C, const Instruction &I) {
  Type *Ty = I.getType();
  bool Fits = canSplit(C, Ty) &&
              all_of(I.operand_values(),
                     [&](const Value *V) { return canSplit(C, V->getType()); });
  if (Fits && I.getOpcode() == Instruction::Mul &&
      C.Types.numParts(Ty) * C.Types.numParts(Ty->getScalarType()) >
          MaxLimbPairs)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a product takes more than " + Twine(MaxLimbPairs) +
                      " multiplications",
                  "multiply the lanes in a loop");
  if (C.Diags.failed())
    locateError(C.Diags, I);
  return !C.Diags.failed();
}

void Splitter::appendPartTypes(Type *Ty, SmallVectorImpl<Type *> &Out) {
  if (Types.isLegal(Ty))
    Out.push_back(Ty);
  else if (Ty->isIntegerTy())
    Out.append(Types.numParts(Ty),
               IR.getIntNTy(Types.limbWidth(Ty->getIntegerBitWidth())));
  else if (Types.numParts(Ty))
    for (uint64_t I = 0; I < numMembers(Ty); ++I)
      appendPartTypes(memberType(Ty, I), Out);
}

SmallVector<Type *, 4> Splitter::partTypes(Type *Ty) {
  SmallVector<Type *, 4> Result;
  appendPartTypes(Ty, Result);
  return Result;
}

Parts Splitter::partsOf(Value *V) {
  Type *Ty = V->getType();
  if (Types.isLegal(Ty))
    return {V};
  if (auto It = Split.find(V); It != Split.end())
    return It->second;
  // An undefined integer must still be zero above its width.
  auto *Known = dyn_cast<Constant>(V);
  if (!Known || (isa<UndefValue>(Known) && Ty->isIntegerTy()))
    Known = Constant::getNullValue(Ty);
  if (isa<ConstantExpr>(Known)) {
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "a constant expression has a type that SPIR-V lacks",
                  "compute it with instructions");
    Known = Constant::getNullValue(Ty);
  }
  if (Ty->isIntegerTy())
    return LimbArithmetic(C, Ty->getIntegerBitWidth())
        .constant(Known->getUniqueInteger());
  return compose(
      Ty, [&](uint64_t I) { return partsOf(Known->getAggregateElement(I)); });
}

/// As partsOf(), in constant time. Good until a value is next split.
ArrayRef<Value *> Splitter::viewParts(Value *V, Parts &Storage) {
  auto It = Split.find(V);
  return It != Split.end() ? It->second : Storage = partsOf(V);
}

/// As partsOf(), for a user that changes them. A value that is built member by
/// member hands its parts down the chain.
Parts Splitter::takeParts(Value *V) {
  auto It = Split.find(V);
  if (It != Split.end() && It->second.size() > 1 && V->hasOneUse() &&
      !isa<PHINode>(V))
    return std::move(It->second);
  return partsOf(V);
}

uint64_t Splitter::firstPart(Type *Ty, uint64_t Index) {
  if (!Ty->isStructTy())
    return Index * Types.numParts(memberType(Ty, 0));
  uint64_t First = 0;
  for (Type *Before : Ty->subtypes().take_front(Index))
    First += Types.numParts(Before);
  return First;
}

Parts Splitter::member(ArrayRef<Value *> Whole, Type *Ty, uint64_t Index) {
  if (!Types.isLegal(Ty))
    return Parts(Whole.slice(firstPart(Ty, Index),
                             Types.numParts(memberType(Ty, Index))));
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
  unsigned Width = Ty->getScalarSizeInBits();
  if (Ty->isVectorTy())
    for (uint64_t I = 0; I < numMembers(Ty); ++I)
      appendBits(Bits, member(V, Ty, I), Ty->getScalarType());
  else if (Ty->isIntegerTy())
    Bits.append(V, Width);
  else
    Bits.append(IR.CreateBitCast(V[0], IR.getIntNTy(Width)), Width);
}

Parts Splitter::fromBits(const BitString &Bits, uint64_t From, Type *Ty) {
  unsigned Width = Ty->getScalarSizeInBits();
  if (Ty->isVectorTy())
    return compose(Ty, [&](uint64_t I) {
      return fromBits(Bits, From + I * Width, Ty->getScalarType());
    });
  Parts Limbs = Bits.cut(From, Width);
  return Ty->isIntegerTy() ? Limbs : Parts{IR.CreateBitCast(Limbs[0], Ty)};
}

Parts Splitter::choose(Value *Condition, Parts IfTrue,
                       ArrayRef<Value *> IfFalse) {
  if (std::optional<uint64_t> Known = constantOf(Condition))
    return *Known ? IfTrue : Parts(IfFalse);
  for (auto [A, B] : zip(IfTrue, IfFalse))
    if (A != B)
      A = IR.CreateSelect(Condition, A, B);
  return IfTrue;
}

/// Conversions between floats and integers of several limbs are gone by now.
Parts Splitter::conversion(Instruction &I, Type *From, Type *To, Parts V) {
  auto Opcode = Instruction::CastOps(I.getOpcode());
  bool Signed = Opcode == Instruction::SExt || Opcode == Instruction::SIToFP;
  if (From->isIntegerTy()) {
    LimbArithmetic Source(C, From->getIntegerBitWidth());
    if (To->isIntegerTy())
      return Source.resize(V, To->getIntegerBitWidth(), Signed);
    return {IR.CreateCast(Opcode, Source.extend(V, Signed)[0], To)};
  }
  LimbArithmetic Result(C, To->getIntegerBitWidth());
  V = {IR.CreateCast(Opcode, V[0], Result.limbType())};
  V.resize(Types.numParts(To), Constant::getNullValue(Result.limbType()));
  return Result.wrap(V);
}

/// Does the work of \p I on one lane, whose result has type \p Ty.
Parts Splitter::scalar(Instruction &I, Type *Ty, ArrayRef<Parts> Operands) {
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return {address(*GEP, Operands)};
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
  if (I.isCast())
    return conversion(I, From, Ty, Operands[0]);
  LimbArithmetic Math(C, From->getIntegerBitWidth());
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return {Math.compare(Compare->getPredicate(), Operands[0], Operands[1])};
  if (isa<FreezeInst>(I))
    return Math.wrap(Operands[0]);
  return Math.binary(cast<BinaryOperator>(I).getOpcode(), Operands[0],
                     Operands[1]);
}

Parts Splitter::laneByLane(Instruction &I) {
  SmallVector<Parts, 3> Whole;
  for (Value *Operand : I.operand_values())
    Whole.push_back(partsOf(Operand));
  Type *Ty = I.getType();
  if (!Ty->isVectorTy())
    return scalar(I, Ty, Whole);
  return compose(Ty, [&](uint64_t Lane) {
    SmallVector<Parts, 3> Operands;
    for (auto [Operand, V] : zip(I.operand_values(), Whole))
      Operands.push_back(Operand->getType()->isVectorTy()
                             ? member(V, Operand->getType(), Lane)
                             : V);
    return scalar(I, Ty->getScalarType(), Operands);
  });
}

Value *Splitter::isLane(Value *Index, uint64_t Lane) {
  if (!isUIntN(Index->getType()->getIntegerBitWidth(), Lane))
    return IR.getFalse();
  return IR.CreateICmpEQ(Index, ConstantInt::get(Index->getType(), Lane));
}

Parts Splitter::shuffle(ShuffleVectorInst &I) {
  Type *Source = I.getOperand(0)->getType();
  Parts Sides[] = {partsOf(I.getOperand(0)), partsOf(I.getOperand(1))};
  uint64_t Length = numMembers(Source);
  return compose(I.getType(), [&](uint64_t Lane) {
    int From = I.getMaskValue(Lane);
    return From < 0 ? partsOf(PoisonValue::get(Source->getScalarType()))
                    : member(Sides[From / Length], Source, From % Length);
  });
}

Parts Splitter::insert(Parts Whole, Type *Ty, ArrayRef<unsigned> Indices,
                       Value *V) {
  uint64_t At = 0;
  for (; !Indices.empty() && !Types.isLegal(Ty);
       Indices = Indices.drop_front()) {
    At += firstPart(Ty, Indices[0]);
    Ty = memberType(Ty, Indices[0]);
  }
  if (Indices.empty())
    copy(partsOf(V), Whole.begin() + At);
  else
    Whole[At] = IR.CreateInsertValue(Whole[At], V, Indices);
  return Whole;
}

/// A switch on several limbs becomes one on the number of the case.
void Splitter::splitSwitch(SwitchInst &I) {
  LimbArithmetic Math(C, I.getCondition()->getType()->getIntegerBitWidth());
  Parts Condition = partsOf(I.getCondition());
  Value *Number = IR.getInt32(0);
  for (auto Case : I.cases()) {
    Parts Label = partsOf(Case.getCaseValue());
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
    return Parts(map_to_vector(partTypes(Ty), [&](Type *Part) -> Value * {
      return IR.CreatePHI(Part, I.getNumOperands());
    }));
  case Instruction::Load:
    return load({&I, First, cast<LoadInst>(I).getAlign()}, 0, Ty);
  case Instruction::Store:
    store({&I, I.getOperand(1), cast<StoreInst>(I).getAlign()}, 0,
          First->getType(), partsOf(First));
    return {};
  case Instruction::Call:
    return call(cast<CallInst>(I));
  case Instruction::Ret:
    IR.CreateRet(pack(First));
    return {};
  case Instruction::BitCast: {
    // A pointer has no bits, and is cast only to or from a vector of one.
    if (Ty->isPtrOrPtrVectorTy())
      return partsOf(First);
    BitString Bits(C);
    appendBits(Bits, partsOf(First), First->getType());
    return fromBits(Bits, 0, Ty);
  }
  case Instruction::Freeze:
    // settleFrozenValue() has left nothing to freeze.
    return Ty->isIntOrIntVectorTy() ? laneByLane(I) : partsOf(First);
  case Instruction::Select:
    if (First->getType()->isVectorTy())
      return laneByLane(I);
    return choose(First, partsOf(I.getOperand(1)), partsOf(I.getOperand(2)));
  case Instruction::ExtractElement: {
    ArrayRef<Value *> Vector = viewParts(First, Storage);
    Value *Index = partsOf(I.getOperand(1))[0];
    if (auto Lane = constantOf(Index);
        Lane && *Lane < numMembers(First->getType()))
      return member(Vector, First->getType(), *Lane);
    Parts Result = member(Vector, First->getType(), 0);
    for (uint64_t Lane = 1; Lane < numMembers(First->getType()); ++Lane)
      if (Value *Is = isLane(Index, Lane); constantOf(Is) != 0)
        Result = choose(Is, member(Vector, First->getType(), Lane), Result);
    return Result;
  }
  case Instruction::InsertElement: {
    Parts Vector = takeParts(First), Element = partsOf(I.getOperand(1));
    Value *Index = partsOf(I.getOperand(2))[0];
    if (auto Lane = constantOf(Index);
        Lane && *Lane < numMembers(Ty) && !Types.isLegal(Ty))
      return insert(std::move(Vector), Ty, unsigned(*Lane), I.getOperand(1));
    return compose(Ty, [&](uint64_t Lane) {
      Value *Is = isLane(Index, Lane);
      return choose(Is, Element, member(Vector, Ty, Lane));
    });
  }
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ExtractValue: {
    ArrayRef<Value *> V = viewParts(First, Storage);
    Type *Outer = First->getType();
    for (unsigned Index : cast<ExtractValueInst>(I).indices()) {
      V = Storage = member(V, Outer, Index);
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
      return laneByLane(I);
    C.Diags.error(ErrorKind::InvalidInstruction,
                  Twine("SPIR-V has no '") + I.getOpcodeName() + "'");
    return {};
  }
}

/// A variable keeps its value only where that is one part.
void Splitter::splitDebugRecords(Function &F) {
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      for (unsigned N = 0; N < Record.getNumVariableLocationOps(); ++N) {
        Value *V = Record.getVariableLocationOp(N);
        if (!V || Types.isLegal(V->getType()))
          continue;
        bool Survives = Types.numParts(V->getType()) == 1 &&
                        (isa<ConstantInt>(V) || Split.contains(V));
        Record.replaceVariableLocationOp(
            N, Survives ? partsOf(V)[0] : PoisonValue::get(IR.getInt32Ty()));
      }
}

/// Erases what was made for parts that nothing uses.
static void eraseUnused(Function &F,
                        const SmallPtrSetImpl<Instruction *> &Keep) {
  SmallVector<Instruction *> Work;
  auto Consider = [&](Instruction *I) {
    if (I && I->use_empty() && !Keep.contains(I) && !I->isTerminator() &&
        !I->isVolatile() && !isa<StoreInst>(I))
      Work.push_back(I);
  };
  for (Instruction &I : instructions(F))
    Consider(&I);
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    for (Use &U : I->operands()) {
      auto *Operand = dyn_cast<Instruction>(U.get());
      U.set(nullptr);
      Consider(Operand);
    }
    I->eraseFromParent();
  }
}

void Splitter::completePhi(PHINode &Phi) {
  for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Parts Incoming = partsOf(V);
    for (auto [Part, Its] : zip(Split[&Phi], Incoming))
      cast<PHINode>(Part)->addIncoming(Its, From);
  }
}

/// False if \p I was changed in place, or after an error.
bool Splitter::replace(Instruction &I) {
  IR.SetInsertPoint(&I);
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    splitSwitch(*Switch);
    return false;
  }
  if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    if (!Types.isStorable(Alloca->getAllocatedType(), PrivateSpace))
      Alloca->setAllocatedType(storageFor(Layout, Alloca->getAllocatedType()));
    Alloca->setOperand(0, partsOf(Alloca->getArraySize())[0]);
    Kept.insert(Alloca);
    return false;
  }
  Parts Result = split(I);
  if (C.Diags.failed()) {
    locateError(C.Diags, I);
    return false;
  }
  if (!Types.isLegal(I.getType()))
    Split[&I] = std::move(Result);
  else if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Result[0]);
  return true;
}

Function &Splitter::run(Function &Original) {
  auto Fits = [&](Type *Ty) { return canSplit(C, Ty); };
  if (!all_of(Original.getFunctionType()->subtypes(), Fits)) {
    C.Diags.locate("in function '" + Original.getName() + "'");
    return Original;
  }
  EliminateUnreachableBlocks(Original, nullptr, /*KeepOneInputPHIs=*/true);
  // In this order, only a phi comes before one of its operands.
  SmallVector<Instruction *> Work;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Original))
    for (Instruction &I : *Block) {
      if (!hasIllegalType(C, I))
        Kept.insert(&I);
      else if (canSplit(C, I))
        Work.push_back(&I);
      else
        return Original;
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
  if (&F != &Original) {
    for_each(Original.args(), Detach);
    Original.eraseFromParent();
  }
  eraseUnused(F, Kept);
  return F;
}

Function &splitIllegalTypes(LoweringContext &C, Function &F) {
  return Splitter(C).run(F);
}

} // namespace spirv
