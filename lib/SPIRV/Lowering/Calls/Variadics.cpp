// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives a variadic function that the module defines a fixed signature. The
// caller puts the extra arguments in a buffer, each at its type's alignment,
// and passes the buffer's address. A va_list is a pointer to the next of them.
//
//   call void (i32, ...) @log(i32 1, double %x)
//     =>
//   %buffer = alloca [8 x i8], align 8
//   store double %x, ptr %buffer
//   call void @log(i32 1, ptr %buffer)
//
// That is also the layout which clang assumes for NVPTX, where it steps through
// the list itself and writes no va_arg instruction. For amdgcn it does so too,
// but with an alignment of four bytes for every type.

#include "Lowering/Calls/Passes.h"
#include "Lowering/Sources/Passes.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {

static bool isVariadicDefinition(const Function &F) {
  return F.isVarArg() && !F.isDeclaration();
}

static AllocaInst *addAlloca(Function &F, Type *Ty, Align Alignment) {
  return new AllocaInst(Ty, PrivateSpace, nullptr, Alignment, "",
                        F.getEntryBlock().begin());
}

/// The extra argument \p Index as it goes in the buffer. One that is passed by
/// value goes as the address of a copy, which is what clang's va_arg expects.
static Value *getExtraArgument(IRBuilderBase &IR, CallInst &Call,
                               unsigned Index) {
  Value *Arg = Call.getArgOperand(Index);
  Type *Ty = Call.getParamByValType(Index);
  if (!Ty)
    return Arg;
  const DataLayout &Layout = Call.getDataLayout();
  MaybeAlign Given = Call.getParamAlign(Index);
  AllocaInst *Copy =
      addAlloca(*Call.getFunction(), Ty,
                std::max(Given.valueOrOne(), Layout.getABITypeAlign(Ty)));
  IR.CreateMemCpy(Copy, Copy->getAlign(), Arg, Given, allocSize(Layout, Ty));
  return Copy;
}

static Align getSlotAlignment(const LoweringContext &C, Type *Ty) {
  return (C.Gpu ? C.Gpu->VariadicAlignment : std::nullopt)
      .value_or(C.Types.sourceLayout().getABITypeAlign(Ty));
}

static void passInBuffer(LoweringContext &C, CallInst &Call, Type *Cursor) {
  assert(Call.getFunctionType()->isVarArg() && Cursor->isPointerTy() &&
         "the extra arguments go through a pointer");
  IRBuilderBase &IR = C.IR;
  const DataLayout &Layout = C.Types.sourceLayout();
  unsigned NumFixed = Call.getFunctionType()->getNumParams();
  SmallVector<std::pair<Value *, uint64_t>, 8> Extras;
  uint64_t Size = 0;
  Align Alignment;
  for (unsigned Index = NumFixed; Index < Call.arg_size(); ++Index) {
    Value *Extra = getExtraArgument(IR, Call, Index);
    if (Call.isByValArgument(Index))
      Extra = IR.CreateAddrSpaceCast(Extra, Cursor);
    Align OfExtra = getSlotAlignment(C, Extra->getType());
    Extras.push_back({Extra, alignTo(Size, OfExtra)});
    Size = Extras.back().second + allocSize(Layout, Extra->getType());
    Alignment = std::max(Alignment, OfExtra);
  }
  Value *Address = Constant::getNullValue(Cursor);
  if (Size) {
    AllocaInst *Buffer = addAlloca(
        *Call.getFunction(), ArrayType::get(IR.getInt8Ty(), Size), Alignment);
    for (auto [Extra, Offset] : Extras)
      IR.CreateAlignedStore(
          Extra, IR.CreateConstInBoundsGEP1_64(IR.getInt8Ty(), Buffer, Offset),
          commonAlignment(Alignment, Offset));
    Address = IR.CreateAddrSpaceCast(Buffer, Cursor);
  }
  replaceInstruction(Call, &appendArgument(Call, Address));
}

static void takeNextArgument(LoweringContext &C, VAArgInst &Take,
                             Type *Cursor) {
  IRBuilderBase &IR = C.IR;
  const DataLayout &Layout = C.Types.sourceLayout();
  Align Alignment = getSlotAlignment(C, Take.getType());
  Value *List = Take.getPointerOperand();
  Value *Next = IR.CreateLoad(Cursor, List);
  Value *Address =
      IR.CreatePtrToInt(Next, C.M.getDataLayout().getIntPtrType(Cursor));
  Next = IR.CreateInBoundsPtrAdd(
      Next, IR.CreateAnd(IR.CreateNeg(Address), Alignment.value() - 1));
  IR.CreateStore(IR.CreateConstInBoundsGEP1_64(
                     IR.getInt8Ty(), Next, allocSize(Layout, Take.getType())),
                 List);
  replaceInstruction(Take,
                     IR.CreateAlignedLoad(Take.getType(), Next, Alignment));
}

/// Whether \p List is a CPU's va_list, whose fields the program reads itself.
static bool isHostList(Value *List) {
  const auto *Variable = dyn_cast<AllocaInst>(withoutCasts(List));
  Type *Ty = Variable ? Variable->getAllocatedType() : List->getType();
  auto *Struct =
      dyn_cast<StructType>(Ty->isArrayTy() ? Ty->getArrayElementType() : Ty);
  return Struct && Struct->getNumElements() > 1 && Struct->hasName() &&
         Struct->getName().contains("__va_list");
}

static void lowerInstruction(LoweringContext &C, Instruction &I, Type *Cursor) {
  C.IR.SetInsertPoint(&I);
  if (auto *Take = dyn_cast<VAArgInst>(&I))
    return takeNextArgument(C, *Take, Cursor);
  if (!isa<IntrinsicInst>(I))
    return passInBuffer(C, cast<CallInst>(I), Cursor);
  Function &F = *I.getFunction();
  if (isa<VAStartInst>(I))
    C.IR.CreateStore(F.getArg(F.arg_size() - 1), I.getOperand(0));
  else if (auto *Copy = dyn_cast<VACopyInst>(&I))
    C.IR.CreateStore(C.IR.CreateLoad(Cursor, Copy->getSrc()), Copy->getDest());
  I.eraseFromParent();
}

/// Whether \p I is a call that may reach a variadic function of the module.
static bool passesExtras(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getFunctionType()->isVarArg())
    return false;
  const Function *Callee = Call->getCalledFunction();
  return !Callee || !Callee->isDeclaration();
}

static void refuse(LoweringContext &C, const Instruction &I,
                   const Twine &Sentence, const Twine &WayOut) {
  C.Diags.error(ErrorKind::UnsupportedVarArgFunction, Sentence, WayOut);
  locateError(C.Diags, I);
}

void refuseIfForwarding(LoweringContext &C, const CallInst &Call) {
  if (Call.isMustTailCall() && Call.getFunction()->isVarArg())
    refuse(C, Call, "this thunk passes on arguments that it cannot see",
           "compile for a SPIR-V or a Linux triple, and give a variadic "
           "virtual function a va_list parameter");
}

void lowerVariadics(LoweringContext &C) {
  if (!C.census().HasVAArg && none_of(C.M, [](const Function &F) {
        return isVariadicDefinition(F) ||
               F.getIntrinsicID() == Intrinsic::vacopy;
      }))
    return;
  // A language whose pointers are generic has a generic pointer for a va_list.
  Type *Cursor = C.IR.getPtrTy();
  SmallVector<Instruction *> Work;
  for (Function &F : C.M)
    for (Instruction &I : instructions(F)) {
      if (isa<VAStartInst>(I) && isHostList(I.getOperand(0)))
        return refuse(C, I, "this va_list is that of a CPU",
                      "compile the source with --target=spirv64");
      if (passesExtras(I))
        refuseIfForwarding(C, cast<CallInst>(I));
      bool UsesList = isa<VAStartInst, VACopyInst, VAEndInst, VAArgInst>(I);
      if (UsesList &&
          I.getOperand(0)->getType()->getPointerAddressSpace() == GenericSpace)
        Cursor = I.getOperand(0)->getType();
      if (UsesList || passesExtras(I))
        Work.push_back(&I);
    }
  if (C.Diags.failed())
    return;
  for (Function &F : make_early_inc_range(C.M))
    if (isVariadicDefinition(F))
      appendParameter(F, Cursor);
  for (Instruction *I : Work)
    lowerInstruction(C, *I, Cursor);
}

} // namespace spirv
