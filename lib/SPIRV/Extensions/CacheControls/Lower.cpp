// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_cache_controls decorates pointers, but a front end may instead mark
// the instruction that uses one, with `!{decoration, level, control, operand}`.
// This moves such a mark to a copy of that operand.
//
//   %x = load i32, ptr %p,
//            !spirv.DecorationCacheControlINTEL !{!{6442, 0, 1, 0}}
//     =>   %copy = getelementptr i32, ptr %p, i32 0,
//                      !spirv.Decorations !{!{6442, 0, 1}}
//          %x = load i32, ptr %copy

#include "IR/MetadataKinds.h"
#include "Lowering/Context.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/InstIterator.h"

#include <map>

namespace spirv {

static void moveToPointers(Instruction &I, const MDNode &List) {
  LLVMContext &Ctx = I.getContext();
  std::map<uint64_t, SmallVector<Metadata *, 2>> ByOperand;
  for (const MDOperand &Item : reverse(List.operands()))
    if (const auto *Node = dyn_cast_or_null<MDNode>(Item); integerAt(Node, 3))
      ByOperand[*integerAt(Node, 3)].push_back(
          MDNode::get(Ctx, {Node->getOperand(0), Node->getOperand(1),
                            Node->getOperand(2)}));
  for (auto &[Index, Decorations] : ByOperand) {
    if (Index >= I.getNumOperands() ||
        !I.getOperand(Index)->getType()->isPointerTy())
      continue;
    // The pointer's other uses must not get the decoration, so it goes on a
    // copy.
    Type *Pointee = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                                : Type::getInt8Ty(Ctx);
    auto *Copy = GetElementPtrInst::Create(
        Pointee, I.getOperand(Index),
        {ConstantInt::get(Type::getInt32Ty(Ctx), 0)}, "", I.getIterator());
    Copy->setMetadata(DecorationsMD, MDNode::get(Ctx, Decorations));
    I.setOperand(Index, Copy);
  }
}

static void moveCacheControls(LoweringContext &C) {
  std::optional<unsigned> Kind =
      MetadataKinds(C.M).find("spirv.DecorationCacheControlINTEL");
  if (!Kind)
    return;
  for (Function &F : C.M)
    for (Instruction &I : instructions(F))
      if (const MDNode *List = I.getMetadata(*Kind)) {
        moveToPointers(I, *List);
        I.setMetadata(*Kind, nullptr);
      }
}

constexpr LoweringPass Passes[] = {
    // Removes the metadata from instructions. Before builtins are lowered,
    // which may renumber their operands.
    {Stage::Builtins, "cache-controls", moveCacheControls}};

extern constexpr LoweringFamily CacheControlsLowering{Passes};

} // namespace spirv
