// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The FPGA extensions' loop controls, as properties of `!llvm.loop`.

#include "Extensions/FpgaLoops/Tables.h"
#include "Reader/Operations/Site.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

#include <map>

namespace spirv {
namespace {

/// Many loops may list an array that has many uses.
bool spendStep(ReadContext &C) { return C.spend(1, "loops' lists of arrays"); }

/// An object and an offset in it. A closure's member is one array, however
/// often its address is taken.
using ArrayIdentity = std::pair<Value *, uint64_t>;

ArrayIdentity identifyArray(ReadContext &C, Value *Array) {
  APInt Offset(C.layout().getIndexTypeSizeInBits(Array->getType()), 0);
  Value *Owner = withoutCasts(Array);
  while (auto *GEP = dyn_cast<GEPOperator>(Owner)) {
    if (!GEP->isInBounds() || !GEP->hasAllConstantIndices() || !spendStep(C))
      break;
    GEP->accumulateConstantOffset(C.layout(), Offset);
    Owner = withoutCasts(GEP->getPointerOperand());
  }
  return {Owner, Offset.getLimitedValue()};
}

/// An access in nested loops is in a group for each, and then has their list.
void addToGroup(Instruction &Address, MDNode *Group) {
  MDNode *Groups = Address.getMetadata(IndexGroupMD);
  if (!Groups)
    return Address.setMetadata(IndexGroupMD, Group);
  SmallVector<Metadata *, 4> All{Groups};
  if (Groups->getNumOperands())
    All.assign(Groups->op_begin(), Groups->op_end());
  All.push_back(Group);
  Address.setMetadata(IndexGroupMD, MDNode::get(Address.getContext(), All));
}

/// Marks the addresses that \p L takes in \p Array, which may be behind one
/// load and any number of casts.
void markAddresses(ReadContext &C, const Loop &L, Value *Array, MDNode *Group) {
  SmallVector<std::pair<Value *, bool>> Bases{{Array, false}};
  while (!Bases.empty()) {
    auto [Base, Loaded] = Bases.pop_back_val();
    for (User *U : Base->users()) {
      if (!spendStep(C))
        return;
      if (auto *GEP = dyn_cast<GetElementPtrInst>(U);
          GEP && GEP->getPointerOperand() == Base && L.contains(GEP))
        addToGroup(*GEP, Group);
      if (isa<BitCastInst>(U) || (isa<LoadInst>(U) && !Loaded))
        Bases.push_back({U, Loaded || isa<LoadInst>(U)});
    }
  }
}

/// \p Pairs has an array and a safe distance between dependent iterations, for
/// each array. Zero is any distance.
void addIndependentArrays(Site &At, const Loop &L, ArrayRef<Word> Pairs,
                          SmallVectorImpl<Metadata *> &Properties) {
  ReadContext &C = At.context();
  std::map<Word, SmallVector<Metadata *, 2>> ByDistance;
  DenseMap<ArrayIdentity, MDNode *> Groups;
  for (; Pairs.size() >= 2 && !C.failed(); Pairs = Pairs.drop_front(2)) {
    Value *Array = At.pointer(Pairs[0]);
    if (isa<ConstantData>(Array))
      continue;
    MDNode *&Group = Groups[identifyArray(C, Array)];
    if (!Group) {
      Group = MDNode::getDistinct(C.llvm(), {});
      ByDistance[Pairs[1]].push_back(Group);
    }
    markAddresses(C, L, Array, Group);
  }
  for (auto &[Distance, Nodes] : ByDistance) {
    Nodes.insert(Nodes.begin(), MDString::get(C.llvm(), ParallelAccessIndices));
    if (Distance)
      Nodes.push_back(integerMD(C.llvm(), Distance));
    Properties.push_back(MDNode::get(C.llvm(), Nodes));
  }
}

class FpgaLoopsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes(Op::LoopControlINTEL);
    W.anyModuleWith(Capability::FPGALoopControlsINTEL);
  }

  /// Unlike OpLoopMerge, it may be in any block of its loop.
  std::optional<Value *> readInstruction(Site &At, const Step &S) override {
    At.addLoopControl(S.Ops);
    return nullptr;
  }

  void describeLoop(Site &At, const Loop &L, ArrayRef<Word> Control,
                    SmallVectorImpl<Metadata *> &Properties) override {
    LoopHints Hints = decodeLoopControl(Control);
    addFpgaLoopProperties(context().llvm(), Hints, Properties);
    // The pairs come after their count.
    if (auto It = Hints.find(LoopControl::DependencyArrayINTEL);
        It != Hints.end())
      addIndependentArrays(At, L, ArrayRef(It->second).drop_front(),
                           Properties);
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createFpgaLoopsReader(IdTable &Ids) {
  return std::make_unique<FpgaLoopsReader>(Ids);
}

} // namespace spirv
