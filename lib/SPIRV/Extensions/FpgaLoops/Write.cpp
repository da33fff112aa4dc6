// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_fpga_loop_controls and SPV_INTEL_unstructured_loop_controls.

#include "Extensions/FpgaLoops/Tables.h"
#include "Writer/Families.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace spirv::writer {
namespace {

class FpgaLoopsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Features.allows(Capability::FPGALoopControlsINTEL) ||
        Features.allows(Op::LoopControlINTEL))
      Wants.at(Moment::Loop);
  }

  std::optional<Op> loopControlWithoutMerge() override {
    if (Features.allows(Op::LoopControlINTEL))
      return Op::LoopControlINTEL;
    return std::nullopt;
  }

  void addLoopHints(const Function &F, const MDNode &LoopId,
                    LoopParameters &Hints) override {
    LoopHints Literals;
    addFpgaLoopHints(LoopId, Literals);
    addLiteralHints(Hints, Literals);

    // A count, and then each array with its safe distance.
    SmallVector<IndependentArray> Arrays = findIndependentArrays(F, LoopId);
    if (Arrays.empty())
      return;
    SmallVector<LateOperand, 2> &Ops = Hints[LoopControl::DependencyArrayINTEL];
    Ops.push_back({Word(Arrays.size())});
    for (auto [Array, Distance] : Arrays)
      Ops.append({{0, Array}, {Distance}});
  }

private:
  struct IndependentArray {
    const Use *Array;
    Word Distance;
  };

  /// The array that \p I indexes, if \p I is in \p Group.
  static const Use *findArray(const Instruction &I, unsigned GroupKind,
                              const Metadata *Group) {
    const MDNode *In =
        isa<GetElementPtrInst>(I) ? I.getMetadata(GroupKind) : nullptr;
    auto IsGroup = [&](const Metadata *Node) { return Node == Group; };
    if (!In || (!IsGroup(In) && none_of(In->operands(), IsGroup)))
      return nullptr;
    // An array that is reached through a pointer is named by that pointer.
    const auto *Load = dyn_cast<LoadInst>(I.getOperand(0));
    return &(Load ? Load : &I)->getOperandUse(0);
  }

  /// The loop names index groups, and each access names those that it is in.
  static SmallVector<IndependentArray>
  findIndependentArrays(const Function &F, const MDNode &LoopId) {
    SmallVector<IndependentArray> Arrays;
    DenseSet<std::pair<const Value *, Word>> Seen;
    for (const MDOperand &Operand : LoopId.operands()) {
      const auto *Property = dyn_cast_or_null<MDNode>(Operand);
      if (stringAt(Property, 0) != ParallelAccessIndices)
        continue;
      Word Distance =
          integerAt(Property, Property->getNumOperands() - 1).value_or(0);
      unsigned GroupKind = F.getContext().getMDKindID(IndexGroupMD);
      for (const MDOperand &Group : drop_begin(Property->operands()))
        for (const Instruction &I : instructions(F))
          if (const Use *Array = findArray(I, GroupKind, Group);
              Array && Seen.insert({*Array, Distance}).second)
            Arrays.push_back({Array, Distance});
    }
    return Arrays;
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createFpgaLoopsWriter(const Context &C) {
  return std::make_unique<FpgaLoopsWriter>(C);
}

} // namespace spirv::writer
