// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Calls/PointsTo/Constraints.h"

#include "IR/LLVMVersion.h"
#include "IR/Values.h"
#include "Lowering/Legality.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

using As = ConstraintGraph::As;
using Shape = ConstraintGraph::Shape;
using Words = ConstraintBuilder::Words;

/// A value or a memcpy of more words than this has one node for them all.
constexpr int64_t MaxValueWords = 16, MaxCopiedWords = 64;

/// What a load of type \p Ty takes its bytes for.
static As howTaken(const Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() || Ty->isAggregateType() ? As::Pointer
                                                           : As::Integer;
}

ConstraintBuilder::ConstraintBuilder(ConstraintGraph &Graph,
                                     const DataLayout &Layout)
    : Graph(Graph), Layout(Layout), WordBytes(Layout.getPointerSize()) {}

int64_t ConstraintBuilder::sizeOf(Type *Ty) const {
  if (!Ty->isSized() || Ty->isScalableTy())
    return Offsets::Far;
  return std::min<uint64_t>(storeSize(Layout, Ty), Offsets::Far);
}

unsigned ConstraintBuilder::countWords(Type *Ty) const {
  if (!Ty->isSized() || Ty->isIntOrIntVectorTy(1) || Ty->isTargetExtTy())
    return 0;
  if (!Ty->isAggregateType() && !Ty->isVectorTy())
    return 1;
  int64_t Count = divideCeil(sizeOf(Ty), WordBytes);
  return Count <= MaxValueWords ? Count : 1;
}

Words ConstraintBuilder::addWords(Type *Ty) {
  unsigned Count = countWords(Ty);
  return Count ? Words{Graph.addNodes(Count), Count} : Words();
}

ConstraintBuilder::Node ConstraintBuilder::addLocals(const Function &F) {
  auto [Found, IsNew] = NumLocals.try_emplace(&F, 0);
  unsigned &Total = Found->second;
  auto Number = [&](const Value &V) {
    if (unsigned Count = countWords(V.getType()))
      LocalWords[&V] = {std::exchange(Total, Total + Count), Count};
  };
  if (IsNew) {
    for_each(F.args(), Number);
    for_each(instructions(F), Number);
  }
  return Graph.addNodes(Total);
}

Words ConstraintBuilder::wordsOf(const Value *V, Node Locals) {
  if (const auto *C = dyn_cast<Constant>(V))
    return wordsOfConstant(*C);
  Words Within = LocalWords.lookup(V);
  return Within.Count ? Words{Locals + Within.First, Within.Count} : Words();
}

ConstraintBuilder::Object ConstraintBuilder::objectOf(const GlobalObject &G) {
  auto [Found, IsNew] = Globals.try_emplace(&G, ConstraintGraph::ForeignData);
  Object &O = Found->second;
  if (!IsNew)
    return O;
  if (isa<Function>(G)) {
    O = Graph.addObject(Shape::Function);
    Named[O] = &G;
  } else if (const auto *Variable = dyn_cast<GlobalVariable>(&G);
             Variable && Variable->hasInitializer()) {
    Type *Ty = Variable->getValueType();
    O = Graph.addObject(Variable->isConstant() ? Shape::Constant
                        : Ty->isArrayTy()      ? Shape::Array
                                               : Shape::Other,
                        sizeOf(Ty));
    Named[O] = &G;
    Uninitialized.push_back(Variable);
  }
  return O;
}

Words ConstraintBuilder::wordsOfConstant(const Constant &C) {
  if (isa<ConstantData, BlockAddress, GlobalAlias>(C))
    return {};
  if (auto Found = ConstantWords.find(&C); Found != ConstantWords.end())
    return Found->second;
  Words Result = addWords(C.getType());
  ConstantWords[&C] = Result;
  if (const auto *G = dyn_cast<GlobalObject>(&C)) {
    Graph.addAddress(Result.First, objectOf(*G));
    return Result;
  }
  const auto *GEP = dyn_cast<GEPOperator>(&C);
  bool IsArithmetic = Instruction::isBinaryOp(Operator::getOpcode(&C));
  bool IsWordEach = isa<ConstantAggregate>(C) &&
                    C.getNumOperands() == Result.Count &&
                    all_of(C.operand_values(), [&](const Value *Member) {
                      return sizeOf(Member->getType()) == WordBytes;
                    });
  for (const Use &Part : C.operands())
    mix(wordsOfConstant(*cast<Constant>(Part)),
        IsWordEach ? Words{Result.First + Part.getOperandNo(), 1} : Result,
        As::Unchanged,
        GEP            ? findOffsets(*GEP)
        : IsArithmetic ? Offsets::any()
                       : Offsets());
  return Result;
}

/// False if \p C is known to hold only numbers. Initializers share their parts,
/// so neither those nor the ones past the \p Budget may be walked each time.
bool ConstraintBuilder::addInitializer(Object O, const Constant &C, int64_t At,
                                       uint64_t Budget) {
  if (isa<ConstantData>(C) || OnlyNumbers.contains(&C))
    return false;
  if (Graph.steps() > Budget)
    return true;
  Type *Ty = C.getType();
  if (!isa<ConstantAggregate>(C) || isBitPacked(Ty)) {
    for (Node N : wordsOfConstant(C).nodes())
      Graph.initialize(O, Offsets::exactly(At), sizeOf(Ty), N);
    return true;
  }
  bool HoldsMore = false;
  for (const Use &Member : C.operands())
    HoldsMore |= addInitializer(
        O, *cast<Constant>(Member),
        At + getMemberOffset(Layout, Ty, Member.getOperandNo()), Budget);
  if (!HoldsMore)
    OnlyNumbers.insert(&C);
  return HoldsMore;
}

bool ConstraintBuilder::addInitializers(uint64_t Budget) {
  bool Any = !Uninitialized.empty();
  while (!Uninitialized.empty()) {
    const GlobalVariable &G = *Uninitialized.pop_back_val();
    Object O = objectOf(G);
    addInitializer(O, *G.getInitializer(), 0, Budget);
    // The host may read it and write it, as it does a buffer.
    if (G.isExternallyInitialized()) {
      Graph.initialize(O, Offsets::any(), 1, ConstraintGraph::AnyNumber);
      Graph.addLoad(wordsOfConstant(G).First, Offsets::any(), WordBytes,
                    ConstraintGraph::Exposed, As::Unchanged);
    }
  }
  return Any;
}

const ConstantInt *ConstraintBuilder::findNumber(Object O, int64_t At,
                                                 Type *Ty) const {
  const auto *G = dyn_cast_or_null<GlobalVariable>(Named.lookup(O));
  if (!G || !G->isConstant())
    return nullptr;
  return dyn_cast_or_null<ConstantInt>(
      ConstantFoldLoadFromConst(const_cast<Constant *>(G->getInitializer()), Ty,
                                APInt(64, At, /*isSigned=*/true), Layout));
}

Offsets ConstraintBuilder::findOffsets(const GEPOperator &GEP) const {
  if (GEP.getSourceElementType()->isScalableTy())
    return Offsets::any();
  Offsets Sum;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    const auto *Index = dyn_cast<ConstantInt>(It.getOperand());
    if (StructType *Struct = It.getStructTypeOrNull()) {
      Sum = Sum + (Index ? Offsets::exactly(getMemberOffset(
                               Layout, Struct, Index->getZExtValue()))
                         : Offsets::any());
      continue;
    }
    int64_t Step = It.getSequentialElementStride(Layout).getFixedValue();
    int64_t Bytes = 0;
    if (Index && Index->getBitWidth() <= 64 &&
        !MulOverflow(Index->getSExtValue(), Step, Bytes))
      Sum = Sum + Offsets::exactly(Bytes);
    else
      Sum = Sum + Offsets::multiplesOf(Step, !GEP.hasNoUnsignedWrap());
  }
  return Sum;
}

/// Any word of \p To may be any word of \p From.
void ConstraintBuilder::mix(Words From, Words To, As Taken, Offsets Shift) {
  for (Node Source : From.nodes())
    for (Node Target : To.nodes())
      Graph.addCopy(Source, Target, Taken, Shift);
}

void ConstraintBuilder::copy(Words From, Words To) {
  if (From.Count != To.Count)
    return mix(From, To, As::Unchanged);
  for (auto [Source, Target] : zip(From.nodes(), To.nodes()))
    Graph.addCopy(Source, Target);
}

void ConstraintBuilder::expose(Words Addresses) {
  mix(Addresses, {ConstraintGraph::Exposed, 1}, As::Unchanged);
}

void ConstraintBuilder::markComputed(Words Result) {
  for (Node N : Result.nodes())
    Graph.addAddress(N, ConstraintGraph::Number);
}

void ConstraintBuilder::load(Words Pointer, Type *Ty, Words To) {
  int64_t Size = To.Count == 1 ? sizeOf(Ty) : WordBytes;
  for (Node Address : Pointer.nodes())
    for (unsigned I = 0; I < To.Count; ++I)
      Graph.addLoad(Address, Offsets::exactly(I * WordBytes), Size,
                    To.First + I, howTaken(Ty));
}

void ConstraintBuilder::store(Words Pointer, Type *Ty, Words From) {
  int64_t Size = From.Count == 1 ? sizeOf(Ty) : WordBytes;
  for (Node Address : Pointer.nodes())
    for (unsigned I = 0; I < From.Count; ++I)
      Graph.addStore(Address, Offsets::exactly(I * WordBytes), Size,
                     From.First + I);
}

/// The words of \p Whole that \p I inserts or extracts.
Words ConstraintBuilder::findPart(Words Whole, const Instruction &I,
                                  Type *PartTy) const {
  Type *Ty = I.getOperand(0)->getType();
  if (Whole.Count <= 1 || isBitPacked(Ty))
    return Whole;
  uint64_t At = 0;
  if (Ty->isVectorTy()) {
    auto Lane = constantOf(I.getOperand(I.getNumOperands() - 1));
    if (!Lane || *Lane >= vectorLength(Ty))
      return Whole;
    At = *Lane * sizeOf(PartTy);
  } else {
    const auto *Extract = dyn_cast<ExtractValueInst>(&I);
    for (unsigned Index : Extract ? Extract->getIndices()
                                  : cast<InsertValueInst>(I).getIndices()) {
      At += getMemberOffset(Layout, Ty, Index);
      Ty = memberType(Ty, Index);
    }
  }
  unsigned First = At / WordBytes;
  unsigned End = divideCeil(At + sizeOf(PartTy), WordBytes);
  return {Whole.First + First, End - First};
}

/// Adds a cast, a shuffle or an operator. Its result may be whatever its
/// operands are, and a computed one may also be any exposed address.
void ConstraintBuilder::addArithmetic(const Instruction &I, Node Locals) {
  Words Result = wordsOf(&I, Locals);
  bool Subtracts = I.getOpcode() == Instruction::Sub;
  if (!isa<PtrToIntInst, IntToPtrInst, AddrSpaceCastInst, ShuffleVectorInst>(I))
    markComputed(Result);
  if (Subtracts && Result.Count == 1 &&
      all_of(I.operand_values(), IsaPred<PtrToIntInst>)) {
    Words Both{Graph.addNodes(), 1};
    for (const Value *Side : I.operand_values())
      copy(wordsOf(Side, Locals), Both);
    return Graph.addDifference(Both.First, Result.First);
  }
  Offsets Shift = I.isBinaryOp() ? Offsets::any() : Offsets();
  if (Subtracts || I.getOpcode() == Instruction::Add)
    if (const auto *By = dyn_cast<ConstantInt>(I.getOperand(1));
        By && By->getValue().isSignedIntN(32))
      Shift = Offsets::exactly(By->getSExtValue() * (Subtracts ? -1 : 1));
  As Taken = isa<IntToPtrInst>(I) ? As::Pointer
             : I.isBinaryOp()     ? As::Integer
                                  : As::Unchanged;
  for (const Value *Operand : I.operand_values())
    mix(wordsOf(Operand, Locals), Result, Taken, Shift);
}

/// An atomicrmw or a cmpxchg gives the old value or the new, and stores either.
void ConstraintBuilder::addAtomic(const Instruction &I, Node Locals) {
  Words Place = wordsOf(I.getOperand(0), Locals);
  const Value *Stored = I.getOperand(I.getNumOperands() - 1);
  Words Both = addWords(Stored->getType());
  load(Place, Stored->getType(), Both);
  copy(wordsOf(Stored, Locals), Both);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update && Update->getOperation() != AtomicRMWInst::Xchg) {
    mix(Both, Both, As::Integer, Offsets::any());
    markComputed(Both);
  }
  store(Place, Stored->getType(), Both);
  copy(Both, wordsOf(&I, Locals));
}

/// Whether \p I turns the bits of a number into a choice, which no edge can
/// follow.
static bool observesBits(const Instruction &I) {
  if (isa<CastInst>(I))
    return isBool(&I);
  return isa<CmpInst, SwitchInst>(I) &&
         !I.getOperand(0)->getType()->isPtrOrPtrVectorTy();
}

void ConstraintBuilder::addInstruction(const Instruction &I, Node Locals) {
  Words Result = wordsOf(&I, Locals);
  auto Operand = [&](unsigned N) { return wordsOf(I.getOperand(N), Locals); };
  if (observesBits(I)) {
    expose(Operand(0));
    if (isa<CmpInst>(I))
      expose(Operand(1));
  }
  if (isa<LoadInst>(I) && isBool(&I))
    Result = {ConstraintGraph::Exposed, 1};
  if (!Result.Count && !isa<StoreInst>(I))
    return;
  switch (I.getOpcode()) {
  case Instruction::Alloca: {
    const auto &Variable = cast<AllocaInst>(I);
    Type *Ty = Variable.getAllocatedType();
    return Graph.addAddress(
        Result.First,
        Graph.addObject(Ty->isArrayTy() ? Shape::Array : Shape::Other,
                        Variable.isArrayAllocation() ? Offsets::Far
                                                     : sizeOf(Ty)));
  }
  case Instruction::Load:
    return load(Operand(0), I.getType(), Result);
  case Instruction::Store: {
    // A pointer that is put together from narrow stores is a computed one.
    Type *Ty = I.getOperand(0)->getType();
    if (sizeOf(Ty) < WordBytes && !isa<Constant>(I.getOperand(0)))
      Graph.addStore(Operand(1).First, {}, sizeOf(Ty),
                     ConstraintGraph::AnyNumber);
    return store(Operand(1), Ty, Operand(0));
  }
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return addAtomic(I, Locals);
  case Instruction::VAArg: {
    Node Cursor = Graph.addNodes();
    Graph.addLoad(Operand(0).First, {}, WordBytes, Cursor, As::Pointer);
    return load({Cursor, 1}, I.getType(), Result);
  }
  case Instruction::GetElementPtr:
    for (unsigned N = 1; N < I.getNumOperands(); ++N) {
      // With no object to start from, the index is the address.
      if (isa<ConstantData>(I.getOperand(0)))
        mix(Operand(N), Result, As::Pointer, Offsets::any());
      else
        expose(Operand(N));
    }
    return mix(Operand(0), Result, As::Unchanged,
               findOffsets(cast<GEPOperator>(I)));
  case Instruction::ExtractValue:
  case Instruction::ExtractElement:
    return copy(findPart(Operand(0), I, I.getType()), Result);
  case Instruction::InsertValue:
  case Instruction::InsertElement:
    copy(Operand(0), Result);
    return copy(Operand(1), findPart(Result, I, I.getOperand(1)->getType()));
  case Instruction::Select:
  case Instruction::Freeze:
  case Instruction::BitCast:
    for (unsigned N = 0; N < I.getNumOperands(); ++N)
      copy(Operand(N), Result);
    return;
  default:
    return addArithmetic(I, Locals);
  }
}

void ConstraintBuilder::addMemoryCopy(const MemTransferInst &Copy,
                                      Node Locals) {
  Node To = wordsOf(Copy.getRawDest(), Locals).First;
  Node From = wordsOf(Copy.getRawSource(), Locals).First;
  int64_t Length = std::min<uint64_t>(
      constantOf(Copy.getLength()).value_or(Offsets::Far), Offsets::Far);
  int64_t Piece = Length <= MaxCopiedWords * WordBytes ? WordBytes : Length;
  for (int64_t At = 0; At < Length; At += Piece) {
    int64_t Size = std::min(Piece, Length - At);
    Node Carried = Graph.addNodes();
    Graph.addLoad(From, Offsets::exactly(At), Size, Carried, As::Unchanged);
    Graph.addStore(To, Offsets::exactly(At), Size, Carried);
  }
}

void ConstraintBuilder::addBuiltin(const CallBase &Call, Node Locals) {
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Call))
    return addMemoryCopy(*Copy, Locals);
  if (isa<VAEndInst>(Call) ||
      (isa<MemSetInst>(Call) && isa<Constant>(Call.getArgOperand(1))))
    return;
  Words Result = wordsOf(&Call, Locals);
  if (const auto *Hint = dyn_cast<IntrinsicInst>(&Call);
      Hint && Hint->isAssumeLikeIntrinsic())
    return Call.arg_empty() ? void()
                            : copy(wordsOf(Call.getOperand(0), Locals), Result);
  if (const auto *Copy = dyn_cast<VACopyInst>(&Call)) {
    Type *Ty = Copy->getSrc()->getType();
    Words Cursor = addWords(Ty);
    load(wordsOf(Copy->getSrc(), Locals), Ty, Cursor);
    return store(wordsOf(Copy->getDest(), Locals), Ty, Cursor);
  }
  addUnknownBuiltin(Call, Locals);
}

/// Such a builtin may compute with its arguments and with what they point to,
/// and may give the result or store it there. It does not store the pointers
/// that it only reads or writes through.
void ConstraintBuilder::addUnknownBuiltin(const CallBase &Call, Node Locals) {
  Words Result = wordsOf(&Call, Locals);
  Words Carried{Graph.addNodes(), 1}, Loaded = Carried;
  // With only one pointer, it does not copy from memory to memory.
  if (count_if(Call.args(), [](const Value *Arg) {
        return Arg->getType()->isPtrOrPtrVectorTy();
      }) == 1)
    Loaded.First = Graph.addNodes();
  bool TouchesMemory = !Call.doesNotAccessMemory() && !Call.isInlineAsm();
  bool MovesPointers = Call.getType()->isPtrOrPtrVectorTy();
  for (const Value *Arg : Call.args()) {
    Words Given = wordsOf(Arg, Locals);
    bool IsPlace = TouchesMemory && Arg->getType()->isPtrOrPtrVectorTy();
    if (!IsPlace || MovesPointers || Arg->getType()->isVectorTy())
      mix(Given, Carried, As::Unchanged,
          MovesPointers && Call.arg_size() == 1 ? Offsets() : Offsets::any());
    if (!IsPlace)
      continue;
    for (Node Address : Given.nodes()) {
      Graph.addLoad(Address, Offsets::any(), WordBytes, Loaded.First,
                    MovesPointers ? As::Pointer : As::Integer);
      if (!Call.onlyReadsMemory())
        Graph.addStore(Address, Offsets::any(), WordBytes, Carried.First);
    }
  }
  if (!MovesPointers)
    markComputed(Carried);
  // A bool that is made from an address has observed its bits.
  if (isBool(&Call))
    Result = {ConstraintGraph::Exposed, 1};
  for (Words Source : {Carried, Loaded})
    mix(Source, Result, MovesPointers ? As::Unchanged : As::Integer);
}

} // namespace spirv
