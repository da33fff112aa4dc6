// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Calls/Patterns.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace spirv {

/// How far any of these looks: along operands, along uses, and among the uses
/// of one value.
constexpr unsigned MaxSteps = 16, MaxDepth = 3, MaxUses = 32;

/// The value that \p Load gives, if it reads a variable that is set once, as a
/// parameter is in unoptimised code.
static Value *findStoredValue(const LoadInst &Load) {
  const auto *Variable = dyn_cast<AllocaInst>(Load.getPointerOperand());
  if (!Variable || Variable->hasNUsesOrMore(MaxUses))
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
  return IsBefore ? Only->getOperand(0) : nullptr;
}

SmallVector<const Value *> findPath(const Value *V) {
  SmallVector<const Value *> Path;
  for (unsigned Steps = 0; Steps < MaxSteps && V->getType()->isPointerTy();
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

static bool isUsedAsData(const Value &Pointer, unsigned Depth) {
  unsigned Seen = 0;
  for (const Use &U : Pointer.uses()) {
    const User *By = U.getUser();
    if (++Seen > MaxUses)
      break;
    if (isa<LoadInst, GetElementPtrInst, MemIntrinsic>(By) ||
        (isa<StoreInst>(By) && U.getOperandNo()))
      return true;
    const auto *Call = dyn_cast<CallInst>(By);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && U.getOperandNo() < Callee->arg_size() && Depth < MaxDepth &&
        pointsToData(*Callee->getArg(U.getOperandNo()), Depth + 1))
      return true;
    if (!isa<StoreInst>(By) || !isa<Argument>(Pointer) ||
        By->getOperand(1)->hasNUsesOrMore(MaxUses))
      continue;
    for (const User *Other : By->getOperand(1)->users())
      if (const auto *Load = dyn_cast<LoadInst>(Other);
          Load && findStoredValue(*Load) == &Pointer &&
          isUsedAsData(*Load, Depth + 1))
        return true;
  }
  return false;
}

bool pointsToData(const Argument &Parameter, unsigned Depth) {
  if (!Parameter.getType()->isPointerTy())
    return false;
  bool IsBuffer =
      Parameter.getParent()->getCallingConv() == CallingConv::SPIR_KERNEL &&
      Parameter.getType()->getPointerAddressSpace();
  return IsBuffer || Parameter.getDereferenceableBytes() ||
         isUsedAsData(Parameter, Depth);
}

const LoadInst *findLoadedOffset(const Instruction &I) {
  const auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  if (!GEP || GEP->getNumIndices() != 1 || !GEP->getType()->isPointerTy() ||
      !GEP->getSourceElementType()->isIntegerTy(8) ||
      isa<ConstantData>(GEP->getPointerOperand()))
    return nullptr;
  const auto *Load = dyn_cast<LoadInst>(GEP->getOperand(1));
  if (!Load)
    return nullptr;
  const Value *Table = Load->getPointerOperand();
  if (const auto *Slot = dyn_cast<GEPOperator>(Table))
    Table = Slot->getPointerOperand();
  const auto *Named = dyn_cast<Constant>(Table);
  bool IsTable = Named ? Named->needsRelocation() : isa<LoadInst>(Table);
  return IsTable ? Load : nullptr;
}

ConstantInt *findConstant(Value *V, KnownArguments Known, unsigned Depth) {
  if (!V || !V->getType()->isIntegerTy() || Depth > MaxDepth)
    return nullptr;
  if (auto *Parameter = dyn_cast<Argument>(V))
    return Known.empty() ? nullptr : Known[Parameter->getArgNo()];
  if (auto *Load = dyn_cast<LoadInst>(V))
    return findConstant(findStoredValue(*Load), Known, Depth + 1);
  if (auto *Compare = dyn_cast<ICmpInst>(V)) {
    ConstantInt *Left = findConstant(Compare->getOperand(0), Known, Depth + 1);
    auto *Right = dyn_cast<ConstantInt>(Compare->getOperand(1));
    if (Left && Right)
      return ConstantInt::getBool(V->getContext(),
                                  ICmpInst::compare(Left->getValue(),
                                                    Right->getValue(),
                                                    Compare->getPredicate()));
  }
  return dyn_cast<ConstantInt>(V);
}

/// The one block that \p From goes to, if a known value decides that.
static BasicBlock *findOnlySuccessor(BasicBlock &From, KnownArguments Known) {
  if (auto *Switch = dyn_cast<SwitchInst>(From.getTerminator());
      Switch && Switch->getNumCases() <= MaxUses)
    if (ConstantInt *Case = findConstant(Switch->getCondition(), Known))
      return Switch->findCaseValue(Case)->getCaseSuccessor();
  if (auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
      Branch && Branch->isConditional())
    if (ConstantInt *Holds = findConstant(Branch->getCondition(), Known))
      return Branch->getSuccessor(Holds->isZero());
  return nullptr;
}

bool mayBranchTo(BasicBlock &From, const BasicBlock &To, KnownArguments Known) {
  const BasicBlock *Only = findOnlySuccessor(From, Known);
  return !Only || Only == &To;
}

SmallPtrSet<const BasicBlock *, 16> findLiveBlocks(Function &F,
                                                   KnownArguments Known) {
  SmallPtrSet<const BasicBlock *, 16> Live;
  SmallVector<BasicBlock *> Work{&F.getEntryBlock()};
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    if (!Live.insert(Block).second)
      continue;
    if (BasicBlock *Only = findOnlySuccessor(*Block, Known))
      Work.push_back(Only);
    else
      append_range(Work, successors(Block));
  }
  return Live;
}

} // namespace spirv
