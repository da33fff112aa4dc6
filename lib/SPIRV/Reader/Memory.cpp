// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Variables, addresses, loads and stores.

#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {
namespace {

/// One set of memory operands.
struct Access {
  bool Volatile = false, Nontemporal = false;
  MaybeAlign Alignment;
  /// The mask, and the operands of its bits.
  ArrayRef<Word> Words;

  /// Takes it off the front of \p Words.
  static Access take(ArrayRef<Word> &Words) {
    if (Words.empty())
      return {};
    Word Mask = Words[0];
    Word Bytes =
        Mask & MemoryAccess::Aligned && Words.size() > 1 ? Words[1] : 0;
    constexpr Word WithoutOperand = MemoryAccess::Volatile |
                                    MemoryAccess::Nontemporal |
                                    MemoryAccess::NonPrivatePointer;
    ArrayRef<Word> Taken =
        Words.take_front(1 + popcount(Mask & ~WithoutOperand));
    Words = Words.drop_front(Taken.size());
    return {bool(Mask & MemoryAccess::Volatile),
            bool(Mask & MemoryAccess::Nontemporal),
            isPowerOf2_32(Bytes) ? MaybeAlign(Bytes) : MaybeAlign(), Taken};
  }

  Instruction *mark(Reader &R, Instruction *I) const {
    // The operands of aliasing are the last.
    ArrayRef<Word> Rest = Words;
    for (const AliasingRow &Row : reverse(AliasingRows))
      if (Rest.size() > 1 && Words[0] & Row.Bit) {
        I->setMetadata(Row.Metadata, aliasScopes(R, Rest.back()));
        Rest = Rest.drop_back();
      }
    if (Nontemporal)
      I->setMetadata(LLVMContext::MD_nontemporal,
                     integersMD(I->getContext(), {1}));
    return I;
  }
};

} // namespace

/// Null if neither the pointer's type nor its definition says.
Type *Reader::pointeeOfValue(Id Pointer) {
  Inst Definition = In.definition(Pointer);
  if (Definition.op() == Op::UntypedVariableKHR && Definition[3])
    return type(Definition[3]);
  if (Type *Known = pointee(typeIdOf(Pointer)))
    return Known;
  Value *V = value(Pointer);
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(V))
    V = Cast->getPointerOperand();
  if (auto *Variable = dyn_cast<AllocaInst>(V))
    return Variable->getAllocatedType();
  auto *GEP = dyn_cast<GEPOperator>(V);
  return GEP ? GEP->getResultElementType() : nullptr;
}

Value *Reader::storeTarget(const Step &S) {
  Inst Next(S.Ops.end() == In.words().end() ? nullptr : S.Ops.end());
  bool Stores = Current && IR == &Emitter && Next.op() == Op::Store &&
                Next[1] == S.Result && !(Next[2] & MemoryAccess::Volatile);
  return Stores ? pointer(Next[0]) : nullptr;
}

Value *Reader::stackVariable(const Step &S) {
  bool Untyped = S.Code == Op::UntypedVariableKHR;
  Type *Ty = Untyped ? type(S[1]) : pointee(S.TypeId);
  if (!check(Ty && Ty->isSized() && S.Ty == IR->getPtrTy(),
             "a function's variable must be private, and have a size"))
    return nullptr;
  MaybeAlign Stated = alignment(S.Result);
  Value *Slot = IR->Insert(new AllocaInst(
      Ty, PrivateSpace, nullptr,
      Stated ? *Stated : M.getDataLayout().getPrefTypeAlign(Ty)));
  if (Id Initializer = S[1 + Untyped])
    IR->CreateAlignedStore(value(Initializer, Ty), Slot, Align(1));
  return Slot;
}

Value *Reader::accessChain(const Step &S) {
  StringRef Name = findEntry(S.Code)->name();
  bool Untyped = Name.consume_front("Untyped");
  bool InBounds = Name.consume_front("InBounds");
  Value *Base = pointer(S[Untyped]);
  Type *Source = Untyped ? type(S[0]) : pointee(typeIdOf(S[0]));
  if (!check(Source && Source->isSized(),
             "the base points to no type with a size"))
    return nullptr;
  // LLVM cannot see into a cooperative matrix.
  if (Source->isTargetExtTy() && !Name.starts_with("Ptr") &&
      S.Ops.size() > 1U + Untyped) {
    Operation O{S.Code,
                S.Ty,
                {{Base,
                  {TypedPointerType::get(
                      Source, Base->getType()->getPointerAddressSpace())}}}};
    for (Id Index : S.from(1 + Untyped))
      O.Args.push_back(value(Index));
    return Builtins.friendly(O);
  }
  SmallVector<Value *, 4> Indices;
  if (!Name.starts_with("Ptr"))
    Indices.push_back(IR->getInt32(0));
  Type *Ty = Source;
  for (Id Operand : S.from(1 + Untyped)) {
    Value *Index = value(Operand);
    if (!check(Index->getType()->isIntegerTy()))
      return nullptr;
    if (!Indices.empty()) {
      // LLVM takes only 32 bits for a member's index.
      if (std::optional<uint64_t> Member = constantOf(Index);
          Member && Ty->isStructTy())
        Index = IR->getInt32(std::min<uint64_t>(*Member, UINT32_MAX));
      // LLVM packs them into bits.
      if (!check(!Ty->isVectorTy() || Ty->getScalarSizeInBits() % 8 == 0,
                 "a lane that is not whole bytes has no address"))
        return nullptr;
      Ty = GetElementPtrInst::getTypeAtIndex(Ty, Index);
      if (!check(Ty, "an index leads nowhere"))
        return nullptr;
    }
    Indices.push_back(Index);
  }
  return IR->CreateGEP(Source, Base, Indices, "", InBounds);
}

void Reader::copyMemory(const Step &S) {
  bool Sized = S.Code == Op::CopyMemorySized;
  Value *To = pointer(S[0]), *From = pointer(S[1]), *Size;
  if (Sized) {
    Size = value(S[2]);
  } else {
    Type *Ty = pointee(typeIdOf(S[0]));
    Ty = Ty ? Ty : pointee(typeIdOf(S[1]));
    if (!check(Ty && Ty->isSized(), "the size of the copy is unknown"))
      return;
    // The loads of a builtin variable become calls.
    if (From->getType() == IR->getPtrTy(InputSpace)) {
      IR->CreateAlignedStore(IR->CreateLoad(Ty, From), To, Align(1));
      return;
    }
    Size = IR->getInt64(storeSize(M.getDataLayout(), Ty));
  }
  ArrayRef<Word> Rest = S.from(2 + Sized);
  Access Target = Access::take(Rest);
  Access Source = Rest.empty() ? Target : Access::take(Rest);
  if (check(Size->getType()->isIntegerTy()))
    IR->CreateMemCpy(To, Target.Alignment, From, Source.Alignment, Size,
                     Target.Volatile || Source.Volatile);
}

/// LLVM has no volatile objects, only volatile accesses.
void Reader::markVolatileAccesses() {
  SetVector<Value *> Pointers(VolatileObjects.begin(), VolatileObjects.end());
  for (size_t I = 0; I < Pointers.size(); ++I) {
    Value *Pointer = Pointers[I];
    if (!Pointer->getType()->isPointerTy())
      continue;
    for (User *U : Pointer->users()) {
      if (auto *Load = dyn_cast<LoadInst>(U))
        Load->setVolatile(true);
      else if (getLoadStorePointerOperand(U) == Pointer)
        cast<StoreInst>(U)->setVolatile(true);
      else if (auto *Copy = dyn_cast<MemCpyInst>(U))
        Copy->setVolatile(IR->getTrue());
      else if (isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator, PHINode,
                   SelectInst>(U))
        Pointers.insert(U);
    }
  }
}

Value *Reader::memory(const Step &S) {
  switch (S.Code) {
  case Op::Variable:
  case Op::UntypedVariableKHR:
    return stackVariable(S);
  case Op::Load: {
    ArrayRef<Word> Rest = S.from(1);
    Access A = Access::take(Rest);
    // LLVM has no constant for a sampler, so it is made where it is loaded.
    if (Inst From = In.definition(S[0]);
        S.Ty->isTargetExtTy() && From.op() == Op::Variable &&
        In.definition(From[3]).op() == Op::ConstantSampler && constant(S[0]))
      return value(From[3]);
    if (!check(S.Ty->isSized(), "a type with no size cannot be loaded"))
      return nullptr;
    return A.mark(*this, IR->CreateAlignedLoad(S.Ty, pointer(S[0]), A.Alignment,
                                               A.Volatile));
  }
  case Op::Store: {
    ArrayRef<Word> Rest = S.from(2);
    Access A = Access::take(Rest);
    Value *V = value(S[1]);
    if (S.Ops.data() == StoreDone || !check(V->getType()->isSized()))
      return nullptr;
    return A.mark(*this, IR->CreateAlignedStore(V, pointer(S[0]), A.Alignment,
                                                A.Volatile));
  }
  case Op::CopyMemory:
  case Op::CopyMemorySized:
    copyMemory(S);
    return nullptr;
  case Op::LifetimeStart:
  case Op::LifetimeStop: {
    Value *Object = withoutCasts(pointer(S[0]));
    check(withoutCasts(Object) == Object, "a pointer is cast too many times");
    // LLVM can only mark a whole variable.
    if (auto *Slot = dyn_cast<AllocaInst>(Object)) {
      if (S[1] && S[1] < storeSize(M.getDataLayout(), Slot->getAllocatedType()))
        return nullptr;
      return S.Code == Op::LifetimeStart ? IR->CreateLifetimeStart(Slot)
                                         : IR->CreateLifetimeEnd(Slot);
    }
    return nullptr;
  }
  case Op::SizeOf:
  case Op::PtrDiff: {
    // Some writers give OpSizeOf the pointer's type.
    Type *Ty = pointee(S[0]);
    Ty = Ty ? Ty : pointeeOfValue(S[0]);
    // The difference of untyped pointers is in bytes.
    if (S.Code == Op::PtrDiff && !pointee(typeIdOf(S[0])))
      Ty = IR->getInt8Ty();
    if (!check(Ty && Ty->isSized() && S.Ty->isIntegerTy()))
      return nullptr;
    if (S.Code == Op::SizeOf)
      return Folder.CreateZExtOrTrunc(
          IR->getInt64(allocSize(M.getDataLayout(), Ty)), S.Ty);
    Value *Left = pointer(S[0]);
    return IR->CreateSExtOrTrunc(
        IR->CreatePtrDiff(Ty, Left, value(S[1], Left->getType())), S.Ty);
  }
  default:
    return accessChain(S);
  }
}

} // namespace spirv
