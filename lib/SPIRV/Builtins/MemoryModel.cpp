// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The tables of scopes, orders and fence flags, and the code that applies them
// to a value that is known only at run time.

#include "Builtins/MemoryModel.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

namespace spirv {
namespace {

namespace Sem = MemorySemantics;

struct Pair {
  Word OpenCL, Spirv;
};

// Both tables go from the weakest to the strongest. The last row also stands
// for any value that is not listed, since it is always safe.

constexpr Pair Scopes[] = {
    {0, Word(Scope::Invocation)},  {4, Word(Scope::Subgroup)},
    {1, Word(Scope::Workgroup)},   {2, Word(Scope::Device)},
    {3, Word(Scope::CrossDevice)},
};
constexpr Pair Orders[] = {
    {0, Sem::Relaxed},
    {2, Sem::Acquire},
    {3, Sem::Release},
    {4, Sem::AcquireRelease},
    {5, Sem::SequentiallyConsistent},
};

constexpr unsigned ImageFenceShift = 9;
static_assert(BufferFlags << BufferFenceShift ==
                  (Sem::WorkgroupMemory | Sem::CrossWorkgroupMemory) &&
              ImageFlag << ImageFenceShift == Sem::ImageMemory);

bool checkIsInt32(BuiltinBuilder &B, const Value *V) {
  if (V->getType()->isIntegerTy(32))
    return true;
  B.diags().error(ErrorKind::InvalidModule,
                  "a memory scope, a memory order and the flags of a fence "
                  "must be 32-bit integers");
  return false;
}

/// Finds \p V in the column \p From, and gives the column \p To.
Value *translate(BuiltinBuilder &B, Value *V, ArrayRef<Pair> Table,
                 Word Pair::*From, Word Pair::*To) {
  IRBuilderBase &IR = B.ir();
  Value *Result = IR.getInt32(Table.back().*To);
  if (std::optional<uint64_t> Known = constantOf(V)) {
    const Pair *Row = find_if(Table, [&](Pair P) { return P.*From == *Known; });
    return Row == Table.end() ? Result : IR.getInt32(Row->*To);
  }
  if (!checkIsInt32(B, V))
    return Result;
  for (const Pair &Row : Table.drop_back())
    Result = IR.CreateSelect(IR.CreateICmpEQ(V, IR.getInt32(Row.*From)),
                             IR.getInt32(Row.*To), Result);
  return Result;
}

} // namespace

Value *scopeFromOpenCL(BuiltinBuilder &B, Value *MemoryScope) {
  return translate(B, MemoryScope, Scopes, &Pair::OpenCL, &Pair::Spirv);
}

Value *scopeToOpenCL(BuiltinBuilder &B, Value *SpirvScope) {
  return translate(B, SpirvScope, Scopes, &Pair::Spirv, &Pair::OpenCL);
}

Value *orderFromOpenCL(BuiltinBuilder &B, Value *MemoryOrder) {
  return translate(B, MemoryOrder, Orders, &Pair::OpenCL, &Pair::Spirv);
}

Value *orderToOpenCL(BuiltinBuilder &B, Value *Semantics) {
  Value *Order = Semantics;
  if (std::optional<Word> Known = findOrder(Semantics))
    Order = B.ir().getInt32(*Known);
  else if (checkIsInt32(B, Semantics))
    Order = B.ir().CreateAnd(Semantics, MemoryOrders);
  return translate(B, Order, Orders, &Pair::Spirv, &Pair::OpenCL);
}

Value *fenceFromOpenCL(BuiltinBuilder &B, Value *Flags) {
  IRBuilderBase &IR = B.ir();
  if (std::optional<uint64_t> Known = constantOf(Flags))
    return IR.getInt32((*Known & BufferFlags) << BufferFenceShift |
                       (*Known & ImageFlag) << ImageFenceShift);
  if (!checkIsInt32(B, Flags))
    return IR.getInt32(0);
  Value *Buffers =
      IR.CreateShl(IR.CreateAnd(Flags, BufferFlags), BufferFenceShift);
  Value *Images = IR.CreateShl(IR.CreateAnd(Flags, ImageFlag), ImageFenceShift);
  return IR.CreateOr(Buffers, Images);
}

Value *fenceToOpenCL(BuiltinBuilder &B, Value *Semantics) {
  IRBuilderBase &IR = B.ir();
  if (std::optional<uint64_t> Known = constantOf(Semantics))
    return IR.getInt32((*Known >> BufferFenceShift & BufferFlags) |
                       (*Known >> ImageFenceShift & ImageFlag));
  if (!checkIsInt32(B, Semantics))
    return IR.getInt32(0);
  Value *Buffers =
      IR.CreateAnd(IR.CreateLShr(Semantics, BufferFenceShift), BufferFlags);
  Value *Images =
      IR.CreateAnd(IR.CreateLShr(Semantics, ImageFenceShift), ImageFlag);
  return IR.CreateOr(Buffers, Images);
}

Word findPossibleBits(BuiltinBuilder &B, const Value *Semantics) {
  if (!checkIsInt32(B, Semantics))
    return 0;
  return ~Word(computeKnownBits(Semantics, B.module().getDataLayout())
                   .Zero.getZExtValue());
}

std::optional<Word> findOrder(const Value *Semantics) {
  if (std::optional<uint64_t> Known = constantOf(Semantics))
    return *Known & MemoryOrders;
  // mem_fence() with flags that vary is written as `storage | order`. A second
  // order is undefined, so the other side cannot add one.
  const auto *Union = dyn_cast<BinaryOperator>(Semantics);
  if (Union && Union->getOpcode() == Instruction::Or)
    if (Word Order =
            constantOf(Union->getOperand(1)).value_or(0) & MemoryOrders)
      return Order;
  return std::nullopt;
}

bool isWithinScope(const Value *SpirvScope, Scope Limit) {
  for (const Pair &Row : Scopes) {
    if (constantOf(SpirvScope) == Row.Spirv)
      return true;
    if (Row.Spirv == Word(Limit))
      break;
  }
  return false;
}

} // namespace spirv
