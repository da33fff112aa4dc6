// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the intrinsics that compute with addresses, and access no memory.
//
//   %r = call ptr @llvm.ptrmask(ptr %p, i64 %mask)
//     =>   %address = ptrtoint ptr %p to i64
//          %r = getelementptr i8, ptr %p, <(%address & %mask) - %address>

#include "Lowering/Intrinsics/Expander.h"

namespace spirv {

/// llvm.loop.dependence.*.mask: the lanes of a vectorised loop that may run
/// together, given that it reads at one address and writes at the other.
static Value *findIndependentLanes(const Expander &E) {
  IRBuilderBase &IR = E.IR;
  // The addresses are integers, or before LLVM 23 pointers.
  auto AsNumber = [&](Value *Address) {
    return Address->getType()->isPointerTy()
               ? IR.CreatePtrToInt(Address, IR.getInt64Ty())
               : IR.CreateZExtOrTrunc(Address, IR.getInt64Ty());
  };
  Value *First = AsNumber(E.arg(0));
  Value *Distance = IR.CreateSub(AsNumber(E.arg(1)), First);
  if (E.ID == Intrinsic::loop_dependence_raw_mask)
    Distance = E.pick(CmpInst::ICMP_SGT, Distance, IR.CreateNeg(Distance));
  Value *NoConflict = IR.CreateICmpSLE(Distance, IR.getInt64(0));
  uint64_t Size = constantOf(E.arg(2)).value_or(0);
  return buildVector(IR, vectorLength(E.Ty), [&](uint64_t I) {
    return IR.CreateOr(NoConflict,
                       IR.CreateICmpUGT(Distance, IR.getInt64(I * Size)));
  });
}

/// llvm.preserve.*.access.index is a getelementptr that BPF's loader may
/// relocate. Nothing does on a device, so it is a plain one: \p Zeros indices
/// of 0, and then \p Index. Null if those do not fit the type.
static Value *stepToMember(const Expander &E, uint64_t Zeros, Value *Index) {
  SmallVector<Value *, 4> Indices(std::min<uint64_t>(Zeros, MaxNesting),
                                  E.IR.getInt32(0));
  Indices.push_back(Index);
  Type *Source = E.Call.getParamElementType(0);
  if (!Source || !Source->isSized() ||
      !GetElementPtrInst::getIndexedType(Source, Indices))
    return nullptr;
  return E.IR.CreatePointerBitCastOrAddrSpaceCast(
      E.IR.CreateInBoundsGEP(Source, E.arg(0), Indices), E.Ty);
}

/// llvm.structured.gep leaves the layout of its type to the target, so it is a
/// getelementptr that starts with 0. Its indices have no sign.
static Value *stepThroughType(const Expander &E) {
  Type *Source = E.Call.getParamElementType(0), *Reached = Source;
  if (!Source || !Source->isSized())
    return nullptr;
  SmallVector<Value *, 4> Indices{E.IR.getInt32(0)};
  for (Value *Index : drop_begin(E.Call.args())) {
    Indices.push_back(E.IR.CreateZExtOrTrunc(
        Index,
        Reached->isStructTy() ? E.IR.getInt32Ty() : E.C.Builtins.sizeType()));
    Reached = GetElementPtrInst::getTypeAtIndex(Reached, Indices.back());
    if (!Reached)
      return nullptr;
  }
  return E.IR.CreateInBoundsGEP(Source, E.arg(0), Indices);
}

/// llvm.structured.alloca is an alloca, for the same reason.
static Value *allocateType(const Expander &E) {
  Attribute Stated = E.Call.getAttributes().getRetAttr(Attribute::ElementType);
  if (!Stated.isValid() || !Stated.getValueAsType()->isSized())
    return nullptr;
  return E.IR.CreateAlloca(Stated.getValueAsType(),
                           E.Ty->getPointerAddressSpace());
}

Value *expandAddressIntrinsic(const Expander &E) {
  IRBuilderBase &IR = E.IR;
  switch (E.ID) {
  case Intrinsic::ptrmask: {
    // Unlike inttoptr, an offset from the pointer keeps its provenance.
    Value *Address = IR.CreatePtrToInt(E.arg(0), E.arg(1)->getType());
    return IR.CreatePtrAdd(
        E.arg(0), IR.CreateSub(IR.CreateAnd(Address, E.arg(1)), Address));
  }
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask:
    return E.Ty->isScalableTy() ? nullptr : findIndependentLanes(E);
  case Intrinsic::preserve_array_access_index:
    return stepToMember(E, constantOf(E.arg(1)).value_or(0), E.arg(2));
  case Intrinsic::preserve_struct_access_index:
    return stepToMember(E, 1, E.arg(1));
  case Intrinsic::preserve_union_access_index:
    return IR.CreatePointerBitCastOrAddrSpaceCast(E.arg(0), E.Ty);
  case Intrinsic::structured_alloca:
    return allocateType(E);
  case Intrinsic::structured_gep:
    return stepThroughType(E);
  default:
    return nullptr;
  }
}

} // namespace spirv
