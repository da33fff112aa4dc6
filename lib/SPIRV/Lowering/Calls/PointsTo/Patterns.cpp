// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Calls/PointsTo/Patterns.h"
#include "IR/Functions.h"
#include "IR/LLVMVersion.h"
#include "IR/ValueFollower.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace spirv {

/// The longest access path, the deepest expression that is evaluated, and the
/// most cases of a switch that is decided.
constexpr unsigned MaxSteps = 16, MaxDepth = 3, MaxCases = 32;

/// The value that \p Load gives, if its variable is set once, and before it.
static Value *findStoredValue(LoadInst &Load) {
  StoreInst *Only = findOnlyStore(Load);
  if (!Only)
    return nullptr;
  bool IsBefore = Only->getParent() == Load.getParent()
                      ? Only->comesBefore(&Load)
                      : Only->getParent()->isEntryBlock();
  return IsBefore ? Only->getValueOperand() : nullptr;
}

SmallVector<const Value *> findAccessPath(Value *V) {
  SmallVector<const Value *> Path;
  for (unsigned Steps = 0; Steps < MaxSteps && V->getType()->isPointerTy();
       ++Steps) {
    auto *Load = dyn_cast<LoadInst>(V);
    if (Value *Stored = Load ? findStoredValue(*Load) : nullptr) {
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

const Value *findReceiverObject(const CallInst &Call) {
  SmallPtrSet<const Value *, 16> OfArguments;
  for (Value *Arg : Call.args())
    for (const Value *Step : findAccessPath(Arg))
      OfArguments.insert(Step);
  for (const Value *Step : findAccessPath(Call.getCalledOperand()))
    if (OfArguments.contains(Step))
      return Step;
  return nullptr;
}

bool pointsToData(Argument &Parameter) {
  constexpr unsigned MaxUses = 512;
  bool IsAccessed = Parameter.getDereferenceableBytes();
  unsigned NumUses = 0;
  ValueFollower Copies;
  Copies.add(Parameter);
  while (Value *Copy = Copies.next())
    for (Use &U : Copy->uses()) {
      if (isCallee(U))
        return false;
      if (++NumUses > MaxUses)
        return IsAccessed;
      if (isa<AddrSpaceCastInst>(U.getUser()))
        Copies.add(*U.getUser());
      else if (Copies.followForwards(U) == Passage::None)
        IsAccessed |= isa<LoadInst, StoreInst, GetElementPtrInst, MemIntrinsic,
                          AtomicRMWInst, AtomicCmpXchgInst>(U.getUser());
    }
  return IsAccessed;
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
      Switch && Switch->getNumCases() <= MaxCases)
    if (ConstantInt *Case = findConstant(Switch->getCondition(), Known))
      return Switch->findCaseValue(Case)->getCaseSuccessor();
  if (auto *Branch = dyn_cast<CondBrInst>(From.getTerminator()))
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
