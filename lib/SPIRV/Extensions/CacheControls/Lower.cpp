// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_cache_controls decorates pointers. A front end may instead mark the
// instruction that uses one: `!{decoration, level, control, operand}`.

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
    // A copy of the pointer keeps the decoration from its other uses.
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
  // A context that has never seen the name has no such metadata to look for.
  SmallVector<StringRef, 64> Kinds;
  C.M.getMDKindNames(Kinds);
  unsigned Kind =
      find(Kinds, "spirv.DecorationCacheControlINTEL") - Kinds.begin();
  if (Kind == Kinds.size())
    return;
  for (Function &F : C.M)
    for (Instruction &I : instructions(F))
      if (const MDNode *List = I.getMetadata(Kind)) {
        moveToPointers(I, *List);
        I.setMetadata(Kind, nullptr);
      }
}

constexpr LoweringPass Passes[] = {
    // Removes the metadata while its operands still have their numbers, which a
    // builtin's may not once it is lowered.
    {Stage::Builtins, "cache-controls", moveCacheControls}};

extern constexpr LoweringFamily CacheControlsLowering{Passes};

} // namespace spirv
