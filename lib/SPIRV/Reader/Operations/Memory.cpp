// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A function's variables, and loads, stores and copies.

#include "Mapping/Metadata.h"
#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

namespace {

/// One set of memory operands: a mask, and the parameters of its bits.
class MemoryOperands {
public:
  /// The set that \p From starts with. It is empty if \p From is.
  explicit MemoryOperands(ArrayRef<Word> From) {
    constexpr Word WithoutParameter = MemoryAccess::Volatile |
                                      MemoryAccess::Nontemporal |
                                      MemoryAccess::NonPrivatePointer;
    if (!From.empty())
      Words = From.take_front(1 + popcount(From[0] & ~WithoutParameter));
  }

  ArrayRef<Word> words() const { return Words; }
  bool has(Word Bit) const { return !Words.empty() && Words[0] & Bit; }
  bool isVolatile() const { return has(MemoryAccess::Volatile); }
  /// No lower bit has a parameter, so this one's comes first.
  MaybeAlign alignment() const {
    bool Stated = has(MemoryAccess::Aligned) && Words.size() > 1;
    return Stated && isPowerOf2_32(Words[1]) ? MaybeAlign(Words[1])
                                             : MaybeAlign();
  }

private:
  ArrayRef<Word> Words;
};

} // namespace

/// Adds what LLVM says of an access in metadata.
static Value *describeAccess(Site &At, Instruction *Access,
                             MemoryOperands How) {
  At.families().describeAccess(*Access, How.words());
  if (How.has(MemoryAccess::Nontemporal))
    Access->setMetadata(LLVMContext::MD_nontemporal,
                        integersMD(Access->getContext(), {1}));
  return Access;
}

Value *readLocalVariable(Site &At, const Step &S) {
  ReadContext &C = At.context();
  bool Untyped = S.Code == Op::UntypedVariableKHR;
  Type *Ty = Untyped ? At.ids().type(S[1]) : At.ids().pointee(S.TypeId);
  if (!Ty || !Ty->isSized() || S.Ty != C.pointerType(PrivateSpace))
    return At.fail("a function's variable must be private, and have a size");
  MaybeAlign Stated = alignmentOf(At.ids(), S.Result);
  Align Alignment = Stated ? *Stated : C.layout().getPrefTypeAlign(Ty);
  IRBuilderBase &IR = At.builder();
  Value *Slot = IR.Insert(
      new AllocaInst(Ty, C.addressSpace(PrivateSpace), nullptr, Alignment));
  if (Id Initializer = S[Untyped ? 2 : 1])
    IR.CreateAlignedStore(At.value(Initializer, Ty), Slot, Align(1));
  return Slot;
}

/// The OpConstantSampler that the global variable \p Pointer holds, or zero.
static Id findSamplerIn(Site &At, Id Pointer) {
  const ParsedModule &In = At.context().input();
  Inst Variable = In.definition(Pointer);
  bool HoldsSampler = Variable.op() == Op::Variable &&
                      In.definition(Variable[3]).op() == Op::ConstantSampler &&
                      At.ids().findConstant(Pointer);
  return HoldsSampler ? Variable[3] : 0;
}

Value *readLoad(Site &At, const Step &S) {
  // LLVM has no constant for a sampler, so it is made where it is loaded.
  if (S.Ty->isTargetExtTy())
    if (Id Sampler = findSamplerIn(At, S[0]))
      return At.value(Sampler);
  if (!S.Ty->isSized())
    return At.fail("a type with no size cannot be loaded");
  MemoryOperands How(S.from(1));
  LoadInst *Load = At.builder().CreateAlignedLoad(
      S.Ty, At.pointer(S[0]), How.alignment(), How.isVolatile());
  return describeAccess(At, Load, How);
}

Value *readStore(Site &At, const Step &S) {
  Value *V = At.value(S[1]);
  if (!V->getType()->isSized())
    return At.fail("a type with no size cannot be stored");
  MemoryOperands How(S.from(2));
  StoreInst *Store = At.builder().CreateAlignedStore(
      V, At.pointer(S[0]), How.alignment(), How.isVolatile());
  return describeAccess(At, Store, How);
}

/// What an OpCopyMemory copies. One of its pointers may be untyped.
static Type *findCopiedType(const IdTable &Ids, const Step &S) {
  Type *Ty = Ids.pointee(Ids.typeIdOf(S[0]));
  return Ty ? Ty : Ids.pointee(Ids.typeIdOf(S[1]));
}

Value *readCopy(Site &At, const Step &S) {
  IRBuilderBase &IR = At.builder();
  bool Sized = S.Code == Op::CopyMemorySized;
  Value *To = At.pointer(S[0]), *From = At.pointer(S[1]), *Size;
  if (Sized) {
    Size = At.value(S[2]);
  } else {
    Type *Ty = findCopiedType(At.ids(), S);
    if (!Ty || !Ty->isSized())
      return At.fail("the size of the copy is unknown");
    // Only a load of a builtin variable can become a call.
    if (From->getType() == At.context().pointerType(InputSpace))
      return IR.CreateAlignedStore(IR.CreateLoad(Ty, From), To, Align(1));
    Size = IR.getInt64(storeSize(At.context().layout(), Ty));
  }
  if (!At.check(Size->getType()->isIntegerTy()))
    return nullptr;
  // One set of memory operands is for both sides.
  ArrayRef<Word> Sets = S.from(Sized ? 3 : 2);
  MemoryOperands Target(Sets);
  ArrayRef<Word> Second = Sets.drop_front(Target.words().size());
  MemoryOperands Source(Second.empty() ? Sets : Second);
  return IR.CreateMemCpy(To, Target.alignment(), From, Source.alignment(), Size,
                         Target.isVolatile() || Source.isVolatile());
}

Value *readLifetime(Site &At, const Step &S) {
  Value *Object = withoutCasts(At.pointer(S[0]));
  if (withoutCasts(Object) != Object)
    return At.fail("a pointer is cast too many times");
  // LLVM can only mark a whole variable. Any other marker is dropped, which
  // only keeps the memory for longer.
  auto *Slot = dyn_cast<AllocaInst>(Object);
  Word Bytes = S[1];
  if (!Slot || (Bytes && Bytes < storeSize(At.context().layout(),
                                           Slot->getAllocatedType())))
    return nullptr;
  return S.Code == Op::LifetimeStart ? At.builder().CreateLifetimeStart(Slot)
                                     : At.builder().CreateLifetimeEnd(Slot);
}

} // namespace spirv
