// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The shapes of atomic builtins. An instruction reads as a function of OpenCL C
// 1.2 where that says all that it does, and as one of 2.0 otherwise.

#include "Builtins/MemoryModel.h"
#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace spirv {

using namespace param;
using namespace shape;
using Builder = BuiltinBuilder;
namespace Sem = MemorySemantics;

/// The operands that start every atomic instruction.
enum AtomicOperand { ObjectAt, ScopeAt, SemanticsAt };

static bool startsWithPointer(ArrayRef<Operand> Args, size_t AtLeast = 1) {
  return Args.size() >= AtLeast && Args[0].type()->isPointerTy();
}

static Operand withPointee(Value *Pointer, Type *Pointee) {
  return {Pointer,
          {TypedPointerType::get(
              Pointee, Pointer->getType()->getPointerAddressSpace())}};
}

/// The bits of memory semantics for each memory that \p Object may be in.
static Word storageOf(const Operand &Object) {
  unsigned Space = withoutCasts(Object.V)->getType()->getPointerAddressSpace();
  Word Storage = 0;
  if (Space == LocalSpace || Space == GenericSpace)
    Storage |= Sem::WorkgroupMemory;
  if (Space != LocalSpace && Space != PrivateSpace)
    Storage |= Sem::CrossWorkgroupMemory;
  return Storage;
}

/// An atomic of OpenCL C orders the memory that its object is in.
static Value *withStorage(Builder &B, Value *Order, const Operand &Object) {
  Word Storage = storageOf(Object);
  return Storage ? B.ir().CreateOr(Order, Storage) : Order;
}

static bool isFlag(Opcode Code) {
  return Code == Op::AtomicFlagTestAndSet || Code == Op::AtomicFlagClear;
}

/// The type of the object of \p O.
static Type *objectType(Builder &B, const Operation &O) {
  if (isFlag(O.Code))
    return B.ir().getInt32Ty();
  return O.Code == Op::AtomicStore ? O.Args.back().type() : O.Result;
}

/// A compare-exchange has two: for success, and for failure.
static ArrayRef<Operand> semanticsOf(const Operation &O) {
  bool Compares = O.Code == Op::AtomicCompareExchange ||
                  O.Code == Op::AtomicCompareExchangeWeak;
  return ArrayRef(O.Args).slice(SemanticsAt, Compares ? 2 : 1);
}

/// The operands after the semantics.
static ArrayRef<Operand> valuesOf(const Operation &O) {
  return ArrayRef(O.Args).drop_front(SemanticsAt + semanticsOf(O).size());
}

static bool isAtomicInteger(const Type *Ty) {
  return Ty->isIntegerTy(32) || Ty->isIntegerTy(64);
}

// OpenCL C 1.2's atomics: (object, [comparator,] [value]). The environment has
// them as relaxed, at the scope of the device.

static Value *fromLegacy(Builder &B, OpenCLCall &C) {
  if (!startsWithPointer(C.Args))
    return nullptr;
  Value *Relaxed = withStorage(B, B.ir().getInt32(Sem::Relaxed), C.Args[0]);
  OperandList Args{C.Args[0], B.ir().getInt32(Word(Scope::Device)), Relaxed};
  if (C.Row.Code == Op::AtomicCompareExchange)
    Args.push_back(Relaxed);
  append_range(Args, reverse(drop_begin(C.Args)));
  C.Args = Args;
  return Direct.FromOpenCL(B, C);
}

/// Whether OpenCL C 1.2 has an overload for \p O that promises all that it
/// does.
static bool hasLegacyForm(Builder &B, const Operation &O) {
  Type *Ty = objectType(B, O);
  bool Exchanges = O.Code == Op::AtomicExchange || O.Code == Op::AtomicStore;
  if (!isAtomicInteger(Ty) && !(Exchanges && Ty->isFloatTy()))
    return false;
  // An order is kept even if it names no memory, since producers leave the
  // storage classes out and drivers honour the order all the same.
  if (any_of(semanticsOf(O), [](const Operand &A) {
        return findOrder(A.V) != Word(Sem::Relaxed);
      }))
    return false;
  // Nothing outside a work-group sees its local memory, whatever the scope.
  unsigned Space = O.Args[ObjectAt].type()->getPointerAddressSpace();
  return Space == LocalSpace ||
         (Space == GlobalSpace &&
          isWithinScope(O.Args[ScopeAt].V, Scope::Device));
}

/// Stores and flags are made out of exchanges. A load has no such form: adding
/// zero would write to memory that may be read-only.
static Value *toLegacy(Builder &B, const BuiltinRow &Row, const Operation &O) {
  if (B.target() != Spelling::OpenCL12 || !startsWithPointer(O.Args) ||
      !hasLegacyForm(B, O))
    return nullptr;
  Type *Ty = objectType(B, O);
  OperandList Args{withPointee(O.Args[ObjectAt].V, Ty)};
  if (isFlag(O.Code))
    Args.push_back(B.ir().getInt32(O.Code == Op::AtomicFlagTestAndSet));
  else
    append_range(Args, reverse(valuesOf(O)));
  StringRef Prefix = Ty->isIntegerTy(64) ? "atom_" : "atomic_";
  Value *Old = B.callOpenCL(O, Prefix + Row.Name.split('_').second, Ty, Args,
                            Row.signature().with(0, Volatile));
  return O.Code == Op::AtomicFlagTestAndSet ? B.ir().CreateIsNotNull(Old) : Old;
}

const BuiltinShape shape::LegacyAtomic{fromLegacy, toLegacy};

// OpenCL C 2.0's atomics: (object, values..., [orders..., [scope]]).

/// The object in its own address space, if the call casts it to a generic
/// pointer from global or local memory. This serves Quirk::GenericAtomics.
static Operand withoutGenericCast(const Operand &Object) {
  Value *Named = withoutCasts(Object.V);
  unsigned Space = Named->getType()->getPointerAddressSpace();
  if (Named->getType() == Object.type() ||
      (Space != GlobalSpace && Space != LocalSpace))
    return Object;
  Type *Pointee = Object.Param.pointee();
  return Pointee ? withPointee(Named, Pointee) : Operand(Named);
}

/// The operands that start an atomic: object, scope and semantics. The call's
/// orders start at \p At, and are sequentially consistent if it has none.
static OperandList makeFirstOperands(Builder &B, const OpenCLCall &C, size_t At,
                                     size_t NumOrders) {
  IRBuilderBase &IR = B.ir();
  size_t End = At + NumOrders;
  OperandList Args{B.narrowsAtomics() ? withoutGenericCast(C.Args[0])
                                      : C.Args[0],
                   End < C.Args.size() ? scopeFromOpenCL(B, C.Args[End].V)
                                       : IR.getInt32(Word(Scope::Device))};
  for (; At < End; ++At) {
    Value *Order = At < C.Args.size()
                       ? orderFromOpenCL(B, C.Args[At].V)
                       : IR.getInt32(Sem::SequentiallyConsistent);
    Args.push_back(withStorage(B, Order, C.Args[0]));
  }
  return Args;
}

static Value *fromAtomic(Builder &B, OpenCLCall &C) {
  Operation O{C.Row.Code, C.Result, {}};
  bool HasValue = takesAtomicValue(O.Code);
  if (!startsWithPointer(C.Args, 1 + HasValue))
    return nullptr;
  O.Args = makeFirstOperands(B, C, 1 + HasValue, 1);
  if (HasValue)
    O.Args.push_back(C.Args[1]);
  // SPIR-V cannot subtract floats.
  if (O.Code == Op::AtomicISub && O.Result->isFloatingPointTy()) {
    O.Code = Op::AtomicFAddEXT;
    O.Args.back() = B.ir().CreateFNeg(C.Args[1].V);
  }
  return B.friendly(O);
}

/// Whether OpenCL C 2.0, with its extensions for floats, has an overload for
/// \p O. Each takes a generic pointer, which cannot point to constant memory.
static bool hasExplicitForm(Builder &B, const Operation &O) {
  Type *Ty = objectType(B, O);
  return startsWithPointer(O.Args) &&
         O.Args[ObjectAt].type()->getPointerAddressSpace() != ConstantSpace &&
         (isAtomicInteger(Ty) || Ty->isFloatingPointTy());
}

/// An atomic of OpenCL C orders only the memory that its object is in. Where \p
/// O names other memory too, this adds the fence that orders both: a Release
/// before the atomic, or an Acquire after it, as \p Side says.
static void fenceOtherMemory(Builder &B, const Operation &O, Word Side) {
  constexpr Word Buffers = Sem::WorkgroupMemory | Sem::CrossWorkgroupMemory;
  Value *SpirvScope = O.Args[ScopeAt].V;
  bool Writes = O.Code != Op::AtomicLoad;
  bool Reads = O.Code != Op::AtomicStore && O.Code != Op::AtomicFlagClear;
  if (!(Side == Sem::Release ? Writes : Reads) ||
      isWithinScope(SpirvScope, Scope::Invocation))
    return;
  Word Possible = 0;
  for (const Operand &Semantics : semanticsOf(O))
    Possible |= findPossibleBits(B, Semantics.V);
  Word Named = Possible & (Buffers | Sem::ImageMemory);
  // A generic pointer is in one of the two, and so is sure to order neither.
  Word Storage = storageOf(O.Args[ObjectAt]);
  Word Ordered = Storage == Buffers ? 0 : Storage;
  if (Named & ~Ordered &&
      Possible & (Side | Sem::AcquireRelease | Sem::SequentiallyConsistent))
    callFence(B, SpirvScope, B.ir().getInt32(Named | Storage | Side));
}

static Value *toAtomic(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Type *Ty = objectType(B, O);
  // Nothing writes constant memory, so there is nothing to be ordered after.
  if (O.Code == Op::AtomicLoad && Ty->isSized() &&
      O.Args[ObjectAt].type() == B.ir().getPtrTy(ConstantSpace))
    return B.ir().CreateLoad(Ty, O.Args[ObjectAt].V);
  if (!hasExplicitForm(B, O))
    return nullptr;

  OperandList Args{B.generic(withPointee(O.Args[ObjectAt].V, Ty))};
  append_range(Args, valuesOf(O));
  if (O.Code == Op::AtomicIIncrement || O.Code == Op::AtomicIDecrement) {
    if (!Ty->isIntegerTy())
      return nullptr;
    Args.push_back(ConstantInt::get(Ty, 1));
  }
  Signature Params = Row.signature()
                         .with(0, AtomicObject)
                         .with(Args.size(), OrderEnum)
                         .with(Args.size() + 1, ScopeEnum);
  Args.append({orderToOpenCL(B, O.Args[SemanticsAt].V),
               scopeToOpenCL(B, O.Args[ScopeAt].V)});
  fenceOtherMemory(B, O, Sem::Release);
  Value *Result =
      B.callOpenCL(O, Row.Name + "_explicit", O.Result, Args, Params);
  fenceOtherMemory(B, O, Sem::Acquire);
  return Result;
}

const BuiltinShape shape::Atomic{fromAtomic, toAtomic};

// OpenCL C takes the comparator by pointer, and overwrites it with the old
// value if the two differ. SPIR-V compares integers only.

static Value *fromCompareExchange(Builder &B, OpenCLCall &C) {
  if (!startsWithPointer(C.Args, 3) || !C.Args[1].type()->isPointerTy() ||
      !C.Result->isIntegerTy())
    return nullptr;
  IRBuilderBase &IR = B.ir();
  Value *Desired = C.Args[2].V;
  if (Desired->getType()->isFloatingPointTy())
    Desired = IR.CreateBitCast(
        Desired, IR.getIntNTy(Desired->getType()->getScalarSizeInBits()));
  Type *Ty = Desired->getType();
  if (!Ty->isIntegerTy() || Ty->isIntegerTy(1) ||
      C.Args[0].type() == IR.getPtrTy(ConstantSpace))
    return nullptr;
  C.Args[0] = withPointee(C.Args[0].V, Ty);
  OperandList Args = makeFirstOperands(B, C, 3, 2);
  Value *Expected = IR.CreateLoad(Ty, C.Args[1].V, "exp");
  Args.append({Desired, Expected});
  Value *Old = B.friendly({C.Row.Code, Ty, Args});
  Value *Succeeded = IR.CreateICmpEQ(Old, Expected);
  Value *Result = IR.CreateZExt(Succeeded, C.Result);

  // Success may have handed *expected to another work-item, so even a store of
  // the same value would be a race.
  IR.SetInsertPoint(SplitBlockAndInsertIfElse(Succeeded, IR.GetInsertPoint(),
                                              /*Unreachable=*/false));
  IR.CreateStore(Old, C.Args[1].V);
  return Result;
}

static Value *toCompareExchange(Builder &B, const BuiltinRow &Row,
                                const Operation &O) {
  Operand Desired = valuesOf(O)[0], Comparator = valuesOf(O)[1];
  if (!hasExplicitForm(B, O) || Comparator.type() != O.Result)
    return nullptr;
  Operand Object = B.generic(withPointee(O.Args[ObjectAt].V, O.Result));
  // On success the slot keeps the comparator, which is then the old value.
  Value *Slot = B.temporary(O.Result, "expected");
  B.ir().CreateStore(Comparator.V, Slot);
  Operand Expected = B.generic(withPointee(Slot, O.Result));
  fenceOtherMemory(B, O, Sem::Release);
  B.callOpenCL(O, Row.Name + "_explicit", B.ir().getInt1Ty(),
               {Object, Expected, Desired,
                orderToOpenCL(B, semanticsOf(O)[0].V),
                orderToOpenCL(B, semanticsOf(O)[1].V),
                scopeToOpenCL(B, O.Args[ScopeAt].V)},
               {AtomicObject, Plain, Plain, OrderEnum, OrderEnum, ScopeEnum});
  fenceOtherMemory(B, O, Sem::Acquire);
  return B.ir().CreateLoad(O.Result, Expected.V);
}

const BuiltinShape shape::CompareExchange{fromCompareExchange,
                                          toCompareExchange};

// atomic_init() is not atomic.

static Value *fromInit(Builder &B, OpenCLCall &C) {
  return startsWithPointer(C.Args, 2)
             ? B.ir().CreateStore(C.Args[1].V, C.Args[0].V)
             : nullptr;
}

const BuiltinShape shape::AtomicInit{fromInit, nullptr};

} // namespace spirv
