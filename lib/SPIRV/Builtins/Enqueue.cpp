// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The shapes of builtins that clang expands itself, to functions that are not
// overloaded: pipes, address space tests and device-side enqueue.

#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

using namespace param;
using namespace shape;
using Builder = BuiltinBuilder;

// Pipes. The queries have a function for each access qualifier.

static Value *toPipe(Builder &B, const BuiltinRow &Row, const Operation &O) {
  auto *Ty = dyn_cast<TargetExtType>(O.Args[0].type());
  bool Writes = Ty && is_contained(Ty->int_params(), 1U);
  if (Row.Name.ends_with(Writes ? "_ro" : "_wo"))
    return nullptr;
  OperandList Args;
  for (const Operand &A : O.Args)
    Args.push_back(B.generic(A));
  return B.call(O.Code, Row.Name, O.Result, Args);
}

static Value *fromPipe(Builder &B, OpenCLCall &C) {
  // A packet may have any type.
  for (Operand &A : C.Args)
    A.Param.Ty = A.type();
  return Direct.FromOpenCL(B, C);
}

const BuiltinShape shape::Pipe{fromPipe, toPipe};

// to_global() and its kin. Detail is the storage class.

static Value *fromAddressCast(Builder &B, OpenCLCall &C) {
  C.Args.push_back(B.ir().getInt32(C.Row.Detail));
  return Direct.FromOpenCL(B, C);
}

static Value *toAddressCast(Builder &B, const BuiltinRow &Row,
                            const Operation &O) {
  if (constantOf(O.Args[1].V) != Row.Detail)
    return nullptr;
  return B.call(O.Code, Row.Name, O.Result, {O.Args[0]});
}

const BuiltinShape shape::AddressCast{fromAddressCast, toAddressCast};

// ndrange_<Detail>D(result, [offset,] global, [local]), with arrays by pointer.
// SPIR-V takes global, local and offset, by value.

static Value *fromNDRange(Builder &B, OpenCLCall &C) {
  unsigned Rank = C.Row.Detail;
  if (!C.Result->isStructTy() || C.Args.size() < 2 || C.Args.size() > 4 ||
      any_of(drop_begin(C.Args),
             [&](Operand A) { return A.type()->isPointerTy() != (Rank > 1); }))
    return nullptr;
  Type *Ty = Rank > 1 ? ArrayType::get(B.sizeType(), Rank) : C.Args[1].type();
  OperandList Sizes;
  for (const Operand &A : drop_begin(C.Args))
    Sizes.push_back(Rank > 1 ? B.ir().CreateLoad(Ty, A.V) : A.V);
  if (Sizes.size() == 3)
    std::rotate(Sizes.begin(), Sizes.begin() + 1, Sizes.end());
  Sizes.resize(3, Constant::getNullValue(Ty));
  return B.ir().CreateStore(B.friendly({C.Row.Code, C.Result, Sizes}),
                            C.Args[0].V);
}

/// Puts \p V in memory, unless it is a pointer already.
static Operand passByPointer(Builder &B, const Operand &A) {
  if (!A.type()->isAggregateType())
    return A;
  Value *Slot = B.temporary(A.type());
  B.ir().CreateStore(A.V, Slot);
  return {Slot, {A.type()}};
}

static Value *toNDRange(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Type *Ty = O.Args[0].type();
  if ((Ty->isArrayTy() ? Ty->getArrayNumElements() : 1) != Row.Detail)
    return nullptr;
  return B.callOpenCL(O, Row.Name, O.Result,
                      {passByPointer(B, O.Args[2]), passByPointer(B, O.Args[0]),
                       passByPointer(B, O.Args[1])},
                      Row.Params);
}

const BuiltinShape shape::NDRange{fromNDRange, toNDRange};

/// Appends a block, as SPIR-V has it: the function, and the literal with its
/// size and alignment.
static bool appendBlock(Builder &B, OperandList &Args, Value *Invoke,
                        Value *Literal) {
  auto *F = dyn_cast<Function>(withoutCasts(Invoke));
  if (!F || !Literal->getType()->isPointerTy()) {
    B.diags().error(
        ErrorKind::FunctionPointers,
        "the block of a device-side enqueue is not a known function",
        "pass a block literal, or a constant that holds one");
    return false;
  }
  IRBuilderBase &IR = B.ir();
  Type *Bytes = TypedPointerType::get(
      IR.getInt8Ty(), Literal->getType()->getPointerAddressSpace());
  Args.append({F, {Literal, {Bytes}}});
  Value *Object = withoutCasts(Literal);
  Type *Ty = nullptr;
  if (auto *Slot = dyn_cast<AllocaInst>(Object))
    Ty = Slot->getAllocatedType();
  else if (auto *Global = dyn_cast<GlobalVariable>(Object))
    Ty = Global->getValueType();
  if (Ty) {
    const DataLayout &Layout = B.module().getDataLayout();
    // The literal's type is packed, so the variable knows better than it does.
    Align Alignment = std::max(Layout.getPrefTypeAlign(Ty),
                               Object->getPointerAlignment(Layout));
    Args.append(
        {IR.getInt32(storeSize(Layout, Ty)), IR.getInt32(Alignment.value())});
    return true;
  }
  // Every literal starts with the two.
  Type *Int = IR.getInt32Ty();
  for (unsigned Field : {0, 1})
    Args.push_back(
        IR.CreateLoad(Int, IR.CreateConstGEP1_32(Int, Literal, Field)));
  return true;
}

// __enqueue_kernel_*(queue, flags, range, [count, waits, event,] function,
// literal, [count, sizes]).
//
// The specification passes the range and the local sizes by value. Deployed
// readers take only pointers, so those are written; both are read.

static Value *fromEnqueue(Builder &B, OpenCLCall &C) {
  IRBuilderBase &IR = B.ir();
  size_t BlockAt = C.Row.Detail & WithEvents ? 6 : 3;
  bool HasSizes = C.Row.Detail & WithLocalSizes;
  if (C.Args.size() != BlockAt + (HasSizes ? 4 : 2))
    return nullptr;
  OperandList Args(ArrayRef(C.Args).take_front(BlockAt));
  Value *NoEvent = ConstantPointerNull::get(IR.getPtrTy(GenericSpace));
  if (!(C.Row.Detail & WithEvents))
    Args.append({IR.getInt32(0), NoEvent, NoEvent});
  if (!appendBlock(B, Args, C.Args[BlockAt].V, C.Args[BlockAt + 1].V))
    return nullptr;
  uint64_t NumSizes =
      HasSizes ? constantOf(C.Args[BlockAt + 2].V).value_or(0) : 0;
  for (uint64_t I = 0; I < std::min<uint64_t>(NumSizes, 255); ++I)
    Args.push_back({IR.Insert(GetElementPtrInst::Create(
                        B.sizeType(), C.Args.back().V, {IR.getInt32(I)})),
                    {TypedPointerType::get(B.sizeType(), PrivateSpace)}});
  return B.friendly({C.Row.Code, C.Result, Args});
}

/// The function of a block, as clang passes it.
static Value *castBlockFunction(Builder &B, Value *F) {
  return F->getType()->isPointerTy() && isa<Function>(F)
             ? B.ir().Insert(
                   new AddrSpaceCastInst(F, B.ir().getPtrTy(GenericSpace)))
             : F;
}

static Value *toEnqueue(Builder &B, const BuiltinRow &Row, const Operation &O) {
  IRBuilderBase &IR = B.ir();
  ArrayRef<Operand> Sizes = ArrayRef(O.Args).drop_front(10);
  bool HasEvents =
      constantOf(O.Args[3].V) != 0 || !isa<ConstantPointerNull>(O.Args[5].V);
  if (Row.Detail != ((HasEvents ? Word(WithEvents) : 0) |
                     (Sizes.empty() ? 0 : Word(WithLocalSizes))))
    return nullptr;
  OperandList Args{O.Args[0], O.Args[1], passByPointer(B, O.Args[2])};
  if (HasEvents)
    Args.append({O.Args[3], B.generic(O.Args[4]), B.generic(O.Args[5])});
  Args.append({castBlockFunction(B, O.Args[6].V), B.generic(O.Args[7])});
  if (Sizes.empty())
    return B.call(O.Code, Row.Name, O.Result, Args);

  Value *First = Sizes[0].V;
  if (all_of(Sizes, [](Operand A) { return A.type()->isIntegerTy(); })) {
    First = B.temporary(ArrayType::get(B.sizeType(), Sizes.size()));
    for (auto [I, Size] : enumerate(Sizes))
      IR.CreateStore(IR.CreateZExtOrTrunc(Size.V, B.sizeType()),
                     IR.CreateConstGEP1_32(B.sizeType(), First, I));
  }
  Args.append({IR.getInt32(Sizes.size()), First});
  return B.call(O.Code, Row.Name, O.Result, Args);
}

const BuiltinShape shape::Enqueue{fromEnqueue, toEnqueue};

// __get_kernel_*_impl([range,] function, literal)

static Value *fromKernelQuery(Builder &B, OpenCLCall &C) {
  if (C.Args.size() + 2 != C.Row.Code.entry().operands().size())
    return nullptr;
  OperandList Args(ArrayRef(C.Args).drop_back(2));
  if (!appendBlock(B, Args, C.Args.end()[-2].V, C.Args.back().V))
    return nullptr;
  return B.friendly({C.Row.Code, C.Result, Args});
}

static Value *toKernelQuery(Builder &B, const BuiltinRow &Row,
                            const Operation &O) {
  OperandList Args(ArrayRef(O.Args).drop_back(2));
  Args.back() = B.generic(Args.back());
  Args.end()[-2] = castBlockFunction(B, Args.end()[-2].V);
  Args.front() = passByPointer(B, Args.front());
  return B.call(O.Code, Row.Name, O.Result, Args);
}

const BuiltinShape shape::KernelQuery{fromKernelQuery, toKernelQuery};

} // namespace spirv
