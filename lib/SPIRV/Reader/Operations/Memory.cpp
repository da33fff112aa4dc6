// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A function's variables, and loads, stores and copies.

#include "IR/LLVMVersion.h"
#include "Mapping/Metadata.h"
#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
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
    if (From.empty())
      return;
    // Not every x86-64 has an instruction for popcount().
    Word Bits = From[0] & ~WithoutParameter;
    Words = From.take_front(
        1 + (Bits == MemoryAccess::Aligned ? 1 : popcount(Bits)));
  }

  ArrayRef<Word> words() const { return Words; }
  bool has(Word Bit) const { return !Words.empty() && Words[0] & Bit; }
  bool isVolatile() const { return has(MemoryAccess::Volatile); }
  /// Parameters follow the mask in the order of their bits, and Aligned is the
  /// lowest bit that has one.
  MaybeAlign alignment() const {
    bool Stated = has(MemoryAccess::Aligned) && Words.size() > 1;
    return Stated && isPowerOf2_32(Words[1]) ? MaybeAlign(Words[1])
                                             : MaybeAlign();
  }

private:
  ArrayRef<Word> Words;
};

} // namespace

/// Whether \p GEP steps into a packed struct, whose members may be anywhere.
static bool entersPackedStruct(const GEPOperator &GEP) {
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It)
    if (StructType *Struct = It.getStructTypeOrNull();
        Struct && Struct->isPacked())
      return true;
  return false;
}

/// The alignment of an access to a \p Ty. If none is stated it is the type's
/// own, unless the pointer plainly comes from something less aligned.
static Align findAlignment(Site &At, MemoryOperands How, Value *Pointer,
                           Type *Ty) {
  assert(Ty->isSized() && Pointer->getType()->isPointerTy() &&
         "the caller has checked the access");
  if (MaybeAlign Stated = How.alignment())
    return *Stated;
  Align Natural = At.context().layout().getABITypeAlign(Ty);
  // The limit keeps a long chain of pointers from being walked for each link.
  constexpr unsigned MaxSteps = 16;
  for (unsigned Steps = 0;
       Steps < MaxSteps &&
       isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator>(Pointer);
       ++Steps) {
    if (auto *GEP = dyn_cast<GEPOperator>(Pointer);
        GEP && entersPackedStruct(*GEP))
      return Align(1);
    Pointer = cast<User>(Pointer)->getOperand(0);
  }
  if (auto *Slot = dyn_cast<AllocaInst>(Pointer))
    return std::min(Natural, Slot->getAlign());
  if (auto *G = dyn_cast<GlobalVariable>(Pointer))
    return std::min(Natural, G->getAlign().value_or(Natural));
  return Natural;
}

/// These operands order memory between work-items in Vulkan's memory model.
static bool checkMemoryModel(Site &At, MemoryOperands How) {
  return At.check(!How.has(MemoryAccess::MakePointerAvailable |
                           MemoryAccess::MakePointerVisible |
                           MemoryAccess::NonPrivatePointer),
                  "the access has a memory operand of the Vulkan memory model, "
                  "which kernels do not have");
}

/// Adds metadata such as `!nontemporal` to a load or a store. Null after an
/// error.
static Value *describeAccess(Site &At, Instruction *Access,
                             MemoryOperands How) {
  if (!checkMemoryModel(At, How))
    return nullptr;
  assert((isa<LoadInst, StoreInst>(Access)) && "a copy has no such metadata");
  At.families().describeAccess(*Access, How.words());
  if (How.has(MemoryAccess::Nontemporal))
    Access->setMetadata(LLVMContext::MD_nontemporal,
                        integersMD(Access->getContext(), {1}));
  return Access;
}

/// \p V, in the form that it has in memory.
static Value *toMemoryType(Site &At, Value *V) {
  return copyLogically(At.context(), At.builder(), V,
                       At.ids().inMemory(V->getType()));
}

Value *readLocalVariable(Site &At, const Step &S) {
  ReadContext &C = At.context();
  bool Untyped = S.Code == Op::UntypedVariableKHR;
  Type *Ty = Untyped ? At.ids().inMemory(At.ids().type(S[1]))
                     : At.ids().pointee(S.TypeId);
  if (!Ty || !Ty->isSized() || S.Ty != C.pointerType(PrivateSpace))
    return At.fail("a function's variable must have the storage class "
                   "Function, and a type with a size");
  MaybeAlign Stated = alignmentOf(At.ids(), S.Result);
  Align Alignment = Stated ? *Stated : C.layout().getPrefTypeAlign(Ty);
  IRBuilderBase &IR = At.builder();
  Value *Slot = IR.Insert(
      new AllocaInst(Ty, C.addressSpace(PrivateSpace), C.int32(1), Alignment));
  if (Id Initializer = S[Untyped ? 2 : 1]) {
    Value *Initial = toMemoryType(At, At.value(Initializer));
    if (!At.checkOperand(Initial->getType() == Ty, Initializer,
                         "of the variable's type"))
      return nullptr;
    IR.CreateAlignedStore(Initial, Slot,
                          std::min(Alignment, C.layout().getABITypeAlign(Ty)));
  }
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
  Value *From = At.pointer(S[0]);
  Type *Ty = At.ids().inMemory(S.Ty);
  LoadInst *Load = At.builder().CreateAlignedLoad(
      Ty, From, findAlignment(At, How, From, Ty), How.isVolatile());
  Value *V = describeAccess(At, Load, How);
  return V && Ty != S.Ty ? copyLogically(At.context(), At.builder(), V, S.Ty)
                         : V;
}

Value *readStore(Site &At, const Step &S) {
  Value *V = At.value(S[1]);
  if (!V->getType()->isSized())
    return At.fail("a type with no size cannot be stored");
  MemoryOperands How(S.from(2));
  V = toMemoryType(At, V);
  Value *To = At.pointer(S[0]);
  StoreInst *Store = At.builder().CreateAlignedStore(
      V, To, findAlignment(At, How, To, V->getType()), How.isVolatile());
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
  // One set of memory operands is for both sides.
  ArrayRef<Word> Sets = S.from(Sized ? 3 : 2);
  MemoryOperands Target(Sets);
  ArrayRef<Word> Second = Sets.drop_front(Target.words().size());
  MemoryOperands Source(Second.empty() ? Sets : Second);
  if (!checkMemoryModel(At, Target) || !checkMemoryModel(At, Source))
    return nullptr;

  Value *To = At.pointer(S[0]), *From = At.pointer(S[1]), *Size;
  if (Sized) {
    Size = At.integer(S[2]);
  } else {
    Type *Ty = findCopiedType(At.ids(), S);
    if (!Ty || !Ty->isSized())
      return At.fail(
          "neither pointer of the copy points to a type with a size");
    // The source may be a builtin variable, whose loads later become calls.
    if (From->getType() == At.context().pointerType(InputSpace))
      return IR.CreateAlignedStore(IR.CreateLoad(Ty, From), To,
                                   findAlignment(At, Target, To, Ty),
                                   Target.isVolatile());
    Size = IR.getInt64(storeSize(At.context().layout(), Ty));
  }
  return IR.CreateMemCpy(To, Target.alignment(), From, Source.alignment(), Size,
                         Target.isVolatile() || Source.isVolatile());
}

/// The bytes that a lifetime marker of size zero covers: the member that \p
/// Pointer points to if it is a getelementptr, and otherwise the whole object.
static uint64_t measureMarkedObject(const DataLayout &Layout, Value *Pointer) {
  while (isa<BitCastInst, AddrSpaceCastInst>(Pointer))
    Pointer = cast<Instruction>(Pointer)->getOperand(0);
  auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
  return GEP ? storeSize(Layout, GEP->getResultElementType()) : UINT64_MAX;
}

Value *readLifetime(Site &At, const Step &S) {
  assert((S.Code == Op::LifetimeStart || S.Code == Op::LifetimeStop) &&
         "the instruction is a lifetime marker");
  Value *Pointer = At.pointer(S[0]), *Object = withoutCasts(Pointer);
  if (withoutCasts(Object) != Object)
    return At.fail("a pointer is cast too many times");
  // LLVM can only mark a whole variable.
  auto *Slot = dyn_cast<AllocaInst>(Object);
  if (!Slot)
    return nullptr;
  const DataLayout &Layout = At.context().layout();
  uint64_t Bytes = S[1] ? S[1] : measureMarkedObject(Layout, Pointer);
  if (Bytes < storeSize(Layout, Slot->getAllocatedType()))
    return nullptr;
  Intrinsic::ID ID = S.Code == Op::LifetimeStart ? Intrinsic::lifetime_start
                                                 : Intrinsic::lifetime_end;
  return markLifetime(At.builder(), At.context().intrinsic(ID, Slot->getType()),
                      Slot);
}

} // namespace spirv
