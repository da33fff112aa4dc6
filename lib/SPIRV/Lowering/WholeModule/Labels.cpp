// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers the computed goto of C. A block has no address in SPIR-V, so it gets a
// number in place of one, and the jump becomes a switch.
//
//   %to = select i1 %c, ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)
//   indirectbr ptr %to, [label %a, label %b]
//     =>
//   %to = select i1 %c, ptr inttoptr (i64 1), ptr inttoptr (i64 2)
//   %number = ptrtoint ptr %to to i32
//   switch i32 %number, label %a [ i32 2, label %b ]

#include "IR/Replace.h"
#include "Lowering/WholeModule/Passes.h"

namespace spirv {

using BlockNumbers = DenseMap<const BasicBlock *, ConstantInt *>;

static void replaceWithSwitch(IRBuilderBase &IR, IndirectBrInst &Jump,
                              const BlockNumbers &Numbers) {
  // A block may be listed twice, and one whose address nothing takes cannot be
  // reached. Neither gets an edge.
  SmallVector<BasicBlock *> Targets;
  SmallPtrSet<BasicBlock *, 16> Seen;
  for (BasicBlock *Block : Jump.successors())
    if (Numbers.contains(Block) && Seen.insert(Block).second)
      Targets.push_back(Block);
    else
      Block->removePredecessor(Jump.getParent(), /*KeepOneInputPHIs=*/true);

  IR.SetInsertPoint(&Jump);
  if (Targets.empty()) {
    IR.CreateUnreachable();
  } else {
    SwitchInst *Switch = IR.CreateSwitch(
        IR.CreatePtrToInt(Jump.getAddress(), IR.getInt32Ty()), Targets.front());
    for (BasicBlock *Block : drop_begin(Targets))
      Switch->addCase(Numbers.lookup(Block), Block);
  }
  Jump.eraseFromParent();
}

void numberLabels(LoweringContext &C) {
  if (!C.census().HasComputedGoto)
    return;
  BlockNumbers Numbers;
  SmallVector<IndirectBrInst *> Jumps;
  SmallVector<Replacement> Addresses;
  for (Function &F : C.M)
    for (BasicBlock &Block : F) {
      if (auto *Jump = dyn_cast<IndirectBrInst>(&Block.back()))
        Jumps.push_back(Jump);
      if (!Block.hasAddressTaken())
        continue;
      // No label is equal to null.
      ConstantInt *Number = C.IR.getInt32(Numbers.size() + 1);
      Numbers[&Block] = Number;
      BlockAddress *Address = BlockAddress::lookup(&Block);
      Type *Pointer = Address->getType();
      Constant *Wide = ConstantInt::get(
          C.M.getDataLayout().getIntPtrType(Pointer), Number->getZExtValue());
      Addresses.push_back({Address, ConstantExpr::getIntToPtr(Wide, Pointer)});
    }
  replaceSymbols(Addresses);
  for (Constant *Address : make_first_range(Addresses))
    Address->destroyConstant();
  for (IndirectBrInst *Jump : Jumps)
    replaceWithSwitch(C.IR, *Jump, Numbers);
}

} // namespace spirv
