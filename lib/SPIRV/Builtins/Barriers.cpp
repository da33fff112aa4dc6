// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The shapes of barriers and fences. An instruction reads as a function of
// OpenCL C 1.2 where that says all that it does, and as one of 2.0 otherwise.

#include "Builtins/MemoryModel.h"
#include "Builtins/Table.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

using namespace param;
using namespace shape;
using Builder = BuiltinBuilder;
namespace Sem = MemorySemantics;

/// Whether functions of OpenCL C 1.2 are wanted, and one that orders memory
/// within \p Limit does all that these operands ask.
static bool fitsLegacyScope(Builder &B, Value *MemoryScope, Value *Semantics,
                            Scope Limit) {
  if (B.target() != Spelling::OpenCL12)
    return false;
  // Nothing outside a work-group sees its local memory, whatever the scope.
  constexpr Word Shared = Sem::CrossWorkgroupMemory | Sem::ImageMemory;
  bool OnlyLocal = !(constantOf(Semantics).value_or(Shared) & Shared);
  return isWithinScope(MemoryScope, Limit) ||
         (OnlyLocal && Limit == Scope::Workgroup);
}

// barrier(flags, [scope]). Detail is the scope that waits, and is the memory
// scope too if the call gives none.

enum BarrierOperand { ExecutionAt, MemoryAt, SemanticsAt };

Value *barrierFromOpenCL(Builder &B, OpenCLCall &C, Word Order) {
  if (C.Args.empty())
    return nullptr;
  IRBuilderBase &IR = B.ir();
  Value *Storage = fenceFromOpenCL(B, C.Args[0].V);
  // An order without memory would order nothing.
  Value *Ordered =
      IR.CreateSelect(IR.CreateIsNotNull(Storage), IR.getInt32(Order),
                      IR.getInt32(Sem::Relaxed));
  Value *Execution = IR.getInt32(C.Row.Detail);
  Value *Memory =
      C.Args.size() > 1 ? scopeFromOpenCL(B, C.Args[1].V) : Execution;
  return B.friendly({C.Row.Code,
                     C.Result,
                     {Execution, Memory, IR.CreateOr(Storage, Ordered)}});
}

static Value *fromBarrier(Builder &B, OpenCLCall &C) {
  return barrierFromOpenCL(B, C, Sem::SequentiallyConsistent);
}

/// The overload without a scope.
static Value *toLegacyBarrier(Builder &B, const BuiltinRow &Row,
                              const Operation &O) {
  Value *Semantics = O.Args[SemanticsAt].V;
  if (constantOf(O.Args[ExecutionAt].V) != Row.Detail ||
      !fitsLegacyScope(B, O.Args[MemoryAt].V, Semantics, Scope(Row.Detail)))
    return nullptr;
  return B.callOpenCL(O, Row.Name, O.Result, {fenceToOpenCL(B, Semantics)},
                      {Unsigned});
}

static Value *callScopedBarrier(Builder &B, const Operation &O, StringRef Name,
                                Value *Flags, Value *MemoryScope) {
  return B.callOpenCL(O, Name, O.Result, {Flags, MemoryScope},
                      {Unsigned, ScopeEnum});
}

Value *barrierToOpenCL(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (constantOf(O.Args[ExecutionAt].V) != Row.Detail)
    return nullptr;
  if (Value *Short = toLegacyBarrier(B, Row, O))
    return Short;
  Value *Flags = fenceToOpenCL(B, O.Args[SemanticsAt].V);
  return callScopedBarrier(B, O, Row.Name, Flags,
                           scopeToOpenCL(B, O.Args[MemoryAt].V));
}

/// The function (execution scope, flags, memory scope) that chooses between the
/// two barriers that OpenCL has. The branch is in a function of its own because
/// the reader's blocks must stay whole.
static Function *getBarrierChooser(Builder &B, const Operation &O) {
  constexpr StringLiteral Name = "spirv.barrier_at_scope";
  IRBuilderBase &IR = B.ir();
  Type *Int = IR.getInt32Ty();
  auto *Ty = FunctionType::get(IR.getVoidTy(), {Int, Int, Int}, false);
  Function *F = B.module().getFunction(Name);
  if (F && F->getFunctionType() == Ty && F->hasPrivateLinkage())
    return F;

  F = Function::Create(Ty, GlobalValue::PrivateLinkage, Name, B.module());
  F->setCallingConv(CallingConv::SPIR_FUNC);
  for (auto Attr :
       {Attribute::AlwaysInline, Attribute::Convergent, Attribute::NoUnwind})
    F->addFnAttr(Attr);
  IRBuilderBase::InsertPointGuard Caller(IR);
  IR.SetCurrentDebugLocation({});
  auto AddArm = [&](StringRef Barrier) {
    IR.SetInsertPoint(BasicBlock::Create(F->getContext(), "", F));
    callScopedBarrier(B, O, Barrier, F->getArg(1), F->getArg(2));
    return IR.CreateRetVoid()->getParent();
  };
  BasicBlock *Entry = BasicBlock::Create(F->getContext(), "", F);
  BasicBlock *ForSubgroup = AddArm("sub_group_barrier");
  BasicBlock *ForWorkgroup = AddArm("work_group_barrier");
  IR.SetInsertPoint(Entry);
  IR.CreateCondBr(
      IR.CreateICmpEQ(F->getArg(0), IR.getInt32(Word(Scope::Subgroup))),
      ForSubgroup, ForWorkgroup);
  return F;
}

static Value *toBarrier(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Value *Execution = O.Args[ExecutionAt].V;
  if (constantOf(Execution) || !Execution->getType()->isIntegerTy(32))
    return barrierToOpenCL(B, Row, O);
  Function *Chooser = getBarrierChooser(B, O);
  CallInst *Call = B.ir().CreateCall(
      Chooser, {Execution, fenceToOpenCL(B, O.Args[SemanticsAt].V),
                scopeToOpenCL(B, O.Args[MemoryAt].V)});
  Call->setCallingConv(Chooser->getCallingConv());
  Call->setConvergent();
  return Call;
}

const BuiltinShape shape::LegacyBarrier{fromBarrier, toLegacyBarrier};
const BuiltinShape shape::Barrier{fromBarrier, toBarrier};

// mem_fence(flags) is atomic_work_item_fence(flags, order, scope) within the
// work-group. Detail is its order.

static Value *emitFence(Builder &B, OpenCLCall &C, Value *MemoryScope,
                        Value *Order) {
  Value *Storage = fenceFromOpenCL(B, C.Args[0].V);
  // An order without memory would order nothing.
  Value *Semantics =
      constantOf(Storage) == 0 ? Storage : B.ir().CreateOr(Storage, Order);
  return B.friendly({C.Row.Code, C.Result, {MemoryScope, Semantics}});
}

/// Khronos's translator, and our first release, write LLVM's `fence` with an
/// order and no storage class. It was meant for all memory, and flags of zero
/// are undefined in OpenCL C.
static Value *withAllMemoryIfNone(Builder &B, Value *Semantics) {
  std::optional<uint64_t> Known = constantOf(Semantics);
  if (!Known || !(*Known & MemoryOrders) || *Known & ~uint64_t(MemoryOrders))
    return Semantics;
  return B.ir().getInt32(*Known | Sem::WorkgroupMemory |
                         Sem::CrossWorkgroupMemory);
}

static Value *fromLegacyFence(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != 1)
    return nullptr;
  // OpenCL C 1.2 has no flag for images. Saying so lets a fence whose flags are
  // computed read back as mem_fence().
  constexpr Word OpenCL2 = 200000;
  if (!constantOf(C.Args[0].V))
    if (SourceInfo Source = sourceOf(B.module());
        Source.Language == SourceLanguage::OpenCL_C && Source.Number < OpenCL2)
      C.Args[0] = B.ir().CreateAnd(C.Args[0].V, BufferFlags);
  return emitFence(B, C, B.ir().getInt32(Word(Scope::Workgroup)),
                   B.ir().getInt32(C.Row.Detail));
}

/// Every order but the strongest reads as mem_fence(). In OpenCL C 1.2,
/// read_mem_fence() orders only loads, which is less than acquiring does.
/// Neither has a flag for images.
static Value *toLegacyFence(Builder &B, const BuiltinRow &Row,
                            const Operation &O) {
  Value *Semantics = withAllMemoryIfNone(B, O.Args[1].V);
  Word Order = findOrder(Semantics).value_or(Sem::SequentiallyConsistent);
  if (Row.Detail != Sem::AcquireRelease ||
      Order == Sem::SequentiallyConsistent ||
      findPossibleBits(B, Semantics) & Sem::ImageMemory ||
      !fitsLegacyScope(B, O.Args[0].V, Semantics, Scope::Workgroup))
    return nullptr;
  return B.callOpenCL(O, Row.Name, O.Result, {fenceToOpenCL(B, Semantics)},
                      {Unsigned});
}

const BuiltinShape shape::LegacyFence{fromLegacyFence, toLegacyFence};

static Value *fromFence(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != 3)
    return nullptr;
  Value *MemoryScope = scopeFromOpenCL(B, C.Args[2].V);
  return emitFence(B, C, MemoryScope, orderFromOpenCL(B, C.Args[1].V));
}

Value *callFence(Builder &B, Value *SpirvScope, Value *Semantics) {
  Type *Void = B.ir().getVoidTy();
  return B.callOpenCL({Op::MemoryBarrier, Void, {}}, "atomic_work_item_fence",
                      Void,
                      {fenceToOpenCL(B, Semantics), orderToOpenCL(B, Semantics),
                       scopeToOpenCL(B, SpirvScope)},
                      {Unsigned, OrderEnum, ScopeEnum});
}

static Value *toFence(Builder &B, const BuiltinRow &, const Operation &O) {
  return callFence(B, O.Args[0].V, withAllMemoryIfNone(B, O.Args[1].V));
}

const BuiltinShape shape::Fence{fromFence, toFence};

// get_fence() gives the flags of local and global memory only.

static Value *fromGetFence(Builder &B, OpenCLCall &C) {
  Value *V = C.Result->isIntegerTy(32) ? Direct.FromOpenCL(B, C) : nullptr;
  return V ? B.ir().CreateLShr(V, BufferFenceShift) : nullptr;
}

static Value *toGetFence(Builder &B, const BuiltinRow &Row,
                         const Operation &O) {
  if (!O.Result->isIntegerTy(32))
    return nullptr;
  return B.ir().CreateShl(
      B.callOpenCL(O, Row.Name, O.Result, O.Args, {VoidPointee}),
      BufferFenceShift);
}

const BuiltinShape shape::GetFence{fromGetFence, toGetFence};

} // namespace spirv
