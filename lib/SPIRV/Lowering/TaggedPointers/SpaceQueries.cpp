// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers the builtins that exist only for generic pointers, for a module whose
// pointers get tags. They become tests of the tag, and plain casts.
//
//   %g = call ptr addrspace(3) @__spirv_GenericCastToPtrExplicit_ToLocal(%p, 4)
//     =>
//   %is = icmp eq i32 <tag of %p>, 2
//   %cast = addrspacecast ptr addrspace(4) %p to ptr addrspace(3)
//   %g = select i1 %is, ptr addrspace(3) %cast, ptr addrspace(3) null

#include "Lowering/Rewriting.h"
#include "Lowering/TaggedPointers/Passes.h"
#include "Lowering/TaggedPointers/Tags.h"

namespace spirv {

/// A tagged pointer to constant memory counts as a global one, since a program
/// has it only for a variable that it put in global memory.
static Value *emitPointsTo(IRBuilderBase &IR, Value *Generic, unsigned Space) {
  Value *Tag = emitTagOf(IR, Generic);
  auto Has = [&](unsigned Tagged) {
    return IR.CreateICmpEQ(Tag, IR.getInt32(getTag(Tagged)));
  };
  if (needsTag(Space))
    return Has(Space);
  Value *IsPrivate = Has(PrivateSpace);
  return IR.CreateNot(IR.CreateOr(IsPrivate, Has(LocalSpace)));
}

/// Null if \p Call is none of these builtins, or does not have its types. The
/// writer reports that.
static Value *lowerQuery(IRBuilderBase &IR, CallInst &Call, Op Code) {
  Value *Pointer = Call.getArgOperand(0);
  Type *Result = Call.getType(), *Generic = IR.getPtrTy(GenericSpace);
  if (Code == Op::PtrCastToGeneric)
    return Result == Generic && Pointer->getType()->isPointerTy()
               ? IR.CreateAddrSpaceCast(Pointer, Result)
               : nullptr;
  if (Pointer->getType() != Generic)
    return nullptr;
  if (Code == Op::GenericCastToPtr && Result->isPointerTy())
    return IR.CreateAddrSpaceCast(Pointer, Result);
  if (Code == Op::GenericCastToPtrExplicit && Result->isPointerTy()) {
    Value *Matches =
        emitPointsTo(IR, Pointer, Result->getPointerAddressSpace());
    return IR.CreateSelect(Matches, IR.CreateAddrSpaceCast(Pointer, Result),
                           getZero(Result));
  }
  if (Code == Op::GenericPtrMemSemantics && Result->isIntegerTy(32))
    return IR.CreateSelect(
        emitPointsTo(IR, Pointer, LocalSpace),
        IR.getInt32(Word(MemorySemantics::WorkgroupMemory)),
        IR.getInt32(Word(MemorySemantics::CrossWorkgroupMemory)));
  if ((Code == Op::PtrEqual || Code == Op::PtrNotEqual) && isBool(&Call) &&
      Call.arg_size() == 2 && Call.getArgOperand(1)->getType() == Generic)
    return IR.CreateICmp(Code == Op::PtrEqual ? CmpInst::ICMP_EQ
                                              : CmpInst::ICMP_NE,
                         Pointer, Call.getArgOperand(1));
  return nullptr;
}

void lowerSpaceQueries(LoweringContext &C) {
  forEachBuiltinCall(
      C, [](Opcode, const Function &F) { return !F.arg_empty(); },
      [&](CallInst &Call, const FriendlyName &Name) {
        if (Value *Result = lowerQuery(C.IR, Call, Name.Code.op()))
          replaceInstruction(Call, Result);
      });
}

} // namespace spirv
