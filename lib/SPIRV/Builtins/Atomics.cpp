// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The families of atomic builtins, barriers and fences.

#include "Builtins/MemoryModel.h"
#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

using Builder = BuiltinBuilder;
namespace Sem = MemorySemantics;

static Value *scope(Builder &B, Scope S) { return B.IR.getInt32(Word(S)); }

static bool startsWithPointer(ArrayRef<Operand> Args, size_t AtLeast = 1) {
  return Args.size() >= AtLeast && Args[0].type()->isPointerTy();
}

static Operand pointerTo(Type *Pointee, Value *Pointer) {
  return {Pointer,
          {TypedPointerType::get(
              Pointee, Pointer->getType()->getPointerAddressSpace())}};
}

/// An atomic orders the memory that its object may be in.
static Value *withStorage(Builder &B, Value *Order, const Operand &Object) {
  unsigned Space = withoutCasts(Object.V)->getType()->getPointerAddressSpace();
  Word Storage = 0;
  if (Space == LocalSpace || Space == GenericSpace)
    Storage |= Sem::WorkgroupMemory;
  if (Space != LocalSpace && Space != PrivateSpace)
    Storage |= Sem::CrossWorkgroupMemory;
  return Storage ? B.IR.CreateOr(Order, Storage) : Order;
}

// OpenCL C 1.2's atomics: (object, [comparator,] [value]), relaxed within the
// work-group. Loads, stores and flags are made out of additions and exchanges.

static Value *fromLegacy(Builder &B, OpenCLCall &C) {
  if (!startsWithPointer(C.Args))
    return nullptr;
  Value *Relaxed = withStorage(B, B.IR.getInt32(Sem::Relaxed), C.Args[0]);
  OperandList Args{C.Args[0], scope(B, Scope::Workgroup), Relaxed};
  if (C.Row.Code == Op::AtomicCompareExchange)
    Args.push_back(Relaxed);
  append_range(Args, reverse(drop_begin(C.Args)));
  C.Args = Args;
  return Direct.FromOpenCL(B, C);
}

static Value *toLegacy(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (B.Target != Spelling::OpenCL12 || !startsWithPointer(O.Args))
    return nullptr;
  OperandList Args{O.Args[0]};
  if (O.Code == Op::AtomicLoad && !O.Result->isVoidTy())
    Args.push_back(Constant::getNullValue(O.Result));
  else if (O.Code == Op::AtomicFlagTestAndSet || O.Code == Op::AtomicFlagClear)
    Args.push_back(B.IR.getInt32(O.Code == Op::AtomicFlagTestAndSet));
  else
    append_range(Args, reverse(drop_begin(O.Args, O.Args.size() > 4 ? 4 : 3)));
  Type *Ty = Args.size() > 1 ? Args[1].type() : O.Result;
  StringRef Prefix = Ty->isIntegerTy(64) ? "atom_" : "atomic_";
  Value *Old = B.openCL(O, Prefix + Row.Name.split('_').second, Ty, Args,
                        Row.For == Overload::Unsigned ? "Vu" : "v");
  return O.Result->isIntegerTy(1) && Ty->isIntegerTy()
             ? B.IR.CreateTrunc(Old, O.Result)
             : Old;
}

const Family LegacyAtomic{fromLegacy, toLegacy};

// OpenCL C 2.0's atomics: (object, values..., [orders..., [scope]]).

/// The operands that start an atomic: object, scope and semantics. The call's
/// orders start at \p At.
static OperandList atomicPrefix(Builder &B, const OpenCLCall &C, size_t At,
                                size_t NumOrders) {
  size_t ScopeAt = At + NumOrders;
  OperandList Args{C.Args[0], ScopeAt < C.Args.size()
                                  ? scopeFromOpenCL(B, C.Args[ScopeAt].V)
                                  : scope(B, Scope::Device)};
  for (; At < ScopeAt; ++At)
    Args.push_back(withStorage(B,
                               At < C.Args.size()
                                   ? orderFromOpenCL(B, C.Args[At].V)
                                   : B.IR.getInt32(Sem::SequentiallyConsistent),
                               C.Args[0]));
  return Args;
}

static Value *fromAtomic(Builder &B, OpenCLCall &C) {
  Operation O{C.Row.Code, C.Result, {}};
  bool HasValue = O.Code.entry().operands().size() > 3;
  if (!startsWithPointer(C.Args, 1 + HasValue))
    return nullptr;
  O.Args = atomicPrefix(B, C, 1 + HasValue, 1);
  if (HasValue)
    O.Args.push_back(C.Args[1]);
  if (O.Code == Op::AtomicISub && O.Result->isFloatingPointTy()) {
    O.Code = Op::AtomicFAddEXT;
    O.Args.back() = B.IR.CreateFNeg(C.Args[1].V);
  }
  return B.friendly(O);
}

static Value *toAtomic(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (!startsWithPointer(O.Args))
    return nullptr;
  OperandList Args{B.generic(O.Args[0])};
  if (O.Args.size() > 3)
    Args.push_back(O.Args[3]);
  else if (Row.Name.contains("fetch") && O.Result->isIntegerTy())
    Args.push_back(ConstantInt::get(O.Result, 1));
  StringRef Signature = Args.size() == 1                ? "aos"
                        : Row.For == Overload::Unsigned ? "Auos"
                                                        : "a.os";
  Value *Scope = scopeToOpenCL(B, O.Args[1].V);
  Args.append({orderToOpenCL(B, O.Args[2].V), Scope});
  return B.openCL(O, Row.Name + "_explicit", O.Result, Args, Signature);
}

const Family Atomic{fromAtomic, toAtomic};

// OpenCL C takes the comparator by pointer, and overwrites it with the old
// value. SPIR-V compares integers only.

static Value *fromCompareExchange(Builder &B, OpenCLCall &C) {
  if (!startsWithPointer(C.Args, 3) || !C.Args[1].type()->isPointerTy() ||
      !C.Result->isIntegerTy())
    return nullptr;
  IRBuilderBase &IR = B.IR;
  Value *Desired = C.Args[2].V;
  if (Desired->getType()->isFloatingPointTy())
    Desired = IR.CreateBitCast(
        Desired, IR.getIntNTy(Desired->getType()->getScalarSizeInBits()));
  Type *Ty = Desired->getType();
  C.Args[0] = pointerTo(Ty, C.Args[0].V);
  OperandList Args = atomicPrefix(B, C, 3, 2);
  Value *Expected = IR.CreateLoad(Ty, C.Args[1].V, "exp");
  Args.append({Desired, Expected});
  Value *Old = B.friendly({C.Row.Code, Ty, Args});
  IR.CreateStore(Old, C.Args[1].V);
  return IR.CreateZExt(IR.CreateICmpEQ(Old, Expected), C.Result);
}

static Value *toCompareExchange(Builder &B, const BuiltinRow &Row,
                                const Operation &O) {
  if (!startsWithPointer(O.Args) || O.Args[5].type() != O.Result)
    return nullptr;
  Operand Object = B.generic(O.Args[0]);
  Value *Slot = B.temporary(O.Result, "expected");
  B.IR.CreateStore(O.Args[5].V, Slot);
  Operand Expected = B.generic(pointerTo(O.Result, Slot));
  B.openCL(O, Row.Name + "_explicit", B.IR.getInt1Ty(),
           {Object, Expected, O.Args[4], orderToOpenCL(B, O.Args[2].V),
            orderToOpenCL(B, O.Args[3].V), scopeToOpenCL(B, O.Args[1].V)},
           "a..oos");
  return B.IR.CreateLoad(O.Result, Expected.V);
}

const Family CompareExchange{fromCompareExchange, toCompareExchange};

static Value *fromInit(Builder &B, OpenCLCall &C) {
  return startsWithPointer(C.Args, 2)
             ? B.IR.CreateStore(C.Args[1].V, C.Args[0].V)
             : nullptr;
}

const Family AtomicInit{fromInit, nullptr};

// barrier(flags, [scope]). Extra is the scope that waits.

static Value *fromBarrier(Builder &B, OpenCLCall &C) {
  if (C.Args.empty())
    return nullptr;
  IRBuilderBase &IR = B.IR;
  Value *Storage = fenceFromOpenCL(B, C.Args[0].V);
  Word Ordered = C.Row.Code == Op::ControlBarrier ? Sem::SequentiallyConsistent
                 : C.Row.Code == Op::ControlBarrierWaitINTEL ? Sem::Acquire
                                                             : Sem::Release;
  Value *Order =
      IR.CreateSelect(IR.CreateIsNotNull(Storage), IR.getInt32(Ordered),
                      IR.getInt32(Sem::Relaxed));
  return B.friendly({C.Row.Code,
                     C.Result,
                     {IR.getInt32(C.Row.Extra),
                      C.Args.size() > 1 ? scopeFromOpenCL(B, C.Args[1].V)
                                        : scope(B, Scope::Workgroup),
                      IR.CreateOr(Storage, Order)}});
}

static Value *toBarrier(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (constantOf(O.Args[0].V).value_or(Word(Scope::Workgroup)) != Row.Extra)
    return nullptr;
  Value *Flags = fenceToOpenCL(B, O.Args[2].V);
  if (B.Target == Spelling::OpenCL12)
    return B.openCL(O, Row.Name == "work_group_barrier" ? "barrier" : Row.Name,
                    O.Result, {Flags}, "u");
  return B.openCL(O, Row.Name, O.Result, {Flags, scopeToOpenCL(B, O.Args[1].V)},
                  "us");
}

const Family Barrier{fromBarrier, toBarrier};

// fence(flags, [order, scope]). Extra is the order of the short form.

static Value *fromFence(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != (C.Row.Extra ? 1 : 3))
    return nullptr;
  Value *Where = C.Row.Extra ? scope(B, Scope::Workgroup)
                             : scopeFromOpenCL(B, C.Args[2].V);
  Value *Order = C.Row.Extra ? B.IR.getInt32(C.Row.Extra)
                             : orderFromOpenCL(B, C.Args[1].V);
  return B.friendly(
      {C.Row.Code,
       C.Result,
       {Where, B.IR.CreateOr(fenceFromOpenCL(B, C.Args[0].V), Order)}});
}

static Value *toFence(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (B.Target == Spelling::OpenCL12)
    return B.openCL(O, "mem_fence", O.Result, {fenceToOpenCL(B, O.Args[1].V)},
                    "u");
  Value *Where = scopeToOpenCL(B, O.Args[0].V);
  return B.openCL(
      O, Row.Name, O.Result,
      {fenceToOpenCL(B, O.Args[1].V), orderToOpenCL(B, O.Args[1].V), Where},
      "uos");
}

const Family Fence{fromFence, toFence};

// The local and global fence flags are the same bits as SPIR-V's, shifted.

constexpr unsigned FenceShift = 8;

static Value *fromGetFence(Builder &B, OpenCLCall &C) {
  Value *V = C.Result->isIntegerTy(32) ? Direct.FromOpenCL(B, C) : nullptr;
  return V ? B.IR.CreateLShr(V, FenceShift) : nullptr;
}

static Value *toGetFence(Builder &B, const BuiltinRow &Row,
                         const Operation &O) {
  if (!O.Result->isIntegerTy(32))
    return nullptr;
  return B.IR.CreateShl(B.openCL(O, Row.Name, O.Result, O.Args, "p"),
                        FenceShift);
}

const Family GetFence{fromGetFence, toGetFence};

} // namespace spirv
