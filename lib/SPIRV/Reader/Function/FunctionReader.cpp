// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The walk through a function's instructions, and the values of its ids.

#include "Reader/Function/FunctionReader.h"
#include "Builtins/BuiltinBuilder.h"
#include "Format/Format.h"
#include "IR/LLVMVersion.h"
#include "Reader/Decorations.h"
#include "Reader/Function/Dominance.h"
#include "Reader/Function/Idioms.h"
#include "Reader/Operations/Operations.h"
#include "Reader/VolatileMemory.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

FunctionReader::FunctionReader(const FunctionExtent &Extent,
                               const ModuleParts &Parts)
    : Site(Parts.Ids, Parts.Extensions, Parts.IR, Parts.Builtins),
      Extent(Extent), F(*cast<Function>(ids().findValue(Extent.Definition[1]))),
      Debug(Parts.Debug, F, Parts.IR),
      Floats(Parts.Floats.modesOf(Extent.Definition[1])),
      Volatile(Parts.Volatile) {
  assert(!builder().GetInsertBlock() && "functions are read one at a time");
}

FunctionReader::~FunctionReader() {
  for (Id Local : Locals)
    ids().setValue(Local, nullptr);
  builder().ClearInsertionPoint();
  builder().SetCurrentDebugLocation({});
}

void FunctionReader::read() {
  assert(F.empty() &&
         "no builtin is given a body in a function of the module's own");

  Floats.describeFunction(F);
  for (auto [A, Parameter] :
       zip(F.args(), context().input().parametersOf(Extent.Definition)))
    define(Parameter[1], &A);
  for (Inst I : Extent.body()) {
    readInstruction(I);
    if (context().failedAt(I))
      return;
  }
  finish();
  context().failedAt(Extent.End);
}

/// Whether an OpExtInst computes something, as those of OpenCL.std do.
/// readHeader() accepts no other set but debug information and the non-semantic
/// ones.
static bool hasSemantics(const ParsedModule &In, Inst I) {
  Inst Set = In.definition(I[2]);
  constexpr char Name[] = "OpenCL.std";
  return Set.op() != Op::ExtInstImport ||
         asBytes(Set.from(1)).starts_with({Name, sizeof(Name)});
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void FunctionReader::readInstruction(Inst I) {
  switch (I.op()) {
  case Op::Label:
    return startBlock(I[0]);
  case Op::Line:
  case Op::NoLine:
    return Debug.read(I);
  case Op::ExtInst:
  case Op::ExtInstWithForwardRefsKHR:
    if (!hasSemantics(context().input(), I))
      return Debug.read(I);
    break;
  // These give no IR. LLVM needs no merge blocks, and a parameter or a
  // continuation was read with the instruction that it follows.
  case Op::Nop:
  case Op::SelectionMerge:
  case Op::FunctionParameter:
  case Op::CompositeConstructContinuedINTEL:
    return;
  default:
    break;
  }
  Step S = ids().decode(I);
  if (check(IsInBlock, "an instruction is outside any block") && !failed())
    readInBlock(S);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void FunctionReader::readInBlock(const Step &S) {
  assert(IsInBlock && !hasTerminator(*builder().GetInsertBlock()) &&
         "the block is open");
  Value *V;
  switch (S.Code) {
  case Op::Branch:
  case Op::BranchConditional:
  case Op::Switch:
  case Op::Return:
  case Op::ReturnValue:
  case Op::Unreachable:
  case Op::AbortKHR:
    return endBlock(S);
  case Op::LoopMerge:
    return addLoopControl(S.from(2));
  case Op::LifetimeStart:
    HasUnmarkedLifetime |= !readLifetime(*this, S);
    return;
  case Op::Phi:
    V = startPhi(S);
    break;
  case Op::BitwiseOr:
    V = readOr(S);
    break;
  // The commonest need not be offered to the families.
  case Op::Load:
    if (S.Ty->isVectorTy() && findLoadedBuiltin(ids(), S.Result))
      return;
    V = readLoad(*this, S);
    break;
  case Op::Store:
    if (!isStoredAlready(S))
      readStore(*this, S);
    return;
  default:
    V = readOperation(*this, S);
    if (S.Code == Op::Variable && V && S[1])
      Initialized.push_back(cast<AllocaInst>(V));
  }
  defineResult(S, V);
}

Value *FunctionReader::readOr(const Step &S) {
  auto *Left = dyn_cast_or_null<BinaryOperator>(ids().findValue(S[0]));
  auto *Right = dyn_cast_or_null<BinaryOperator>(ids().findValue(S[1]));
  if (!Left || !Right || Left->getType() != Right->getType())
    return readOperation(*this, S);
  if (Right->getOpcode() == Instruction::Shl)
    std::swap(Left, Right);
  Value *Funnel = joinFunnelShift(builder(), Left, Right);
  if (!Funnel)
    return readOperation(*this, S);
  Leftovers.insert(Left);
  Leftovers.insert(Right);
  return Funnel;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void FunctionReader::defineResult(const Step &S,
                                                               Value *V) {
  if (!S.Result || failed() || !checkResultType(V, S))
    return;
  const Annotations &Notes = context().annotations();
  if (Notes.has(S.Result) || Notes.hasMembers() || Floats.hasFastMath())
    V = describeResult(S, V);
  if (!S.Ty->isVoidTy())
    define(S.Result, V);
}

/// Gives \p V its name, flags and decorations, and gives what stands for it.
LLVM_ATTRIBUTE_NOINLINE Value *FunctionReader::describeResult(const Step &S,
                                                              Value *V) {
  // A copy gives no instruction, so V is its operand, whose own name and flags
  // must not be overwritten.
  bool IsCopy = S.Code == Op::CopyObject ||
                (S.Code == Op::Bitcast && V == ids().findValue(S[0]));
  auto *I = dyn_cast<Instruction>(V);
  if (!I || IsCopy)
    return V;
  const Annotations &Notes = context().annotations();
  if (Floats.hasFastMath() && S.Code != Op::FunctionCall &&
      !Notes.find(S.Result, Decoration::FPFastMathMode))
    Floats.addFastMathFlags(*I);
  return Notes.has(S.Result) || Notes.hasMembers()
             ? decorateInstruction(*this, *I, S)
             : V;
}

void FunctionReader::define(Id Result, Value *V) {
  assert(V && "an id is defined with a value");
  ids().setValue(Result, V);
  Locals.push_back(Result);
  Volatile.noteValue(Result, V);
}

// A builtin returns a struct through an sret pointer. If the next instruction
// stores that struct, the builtin can write to the store's pointer directly:
//
//   %s = OpUMulExtended %pair %a %b
//   OpStore %p %s
//     =>   call @UMulExtended(ptr sret %p, %a, %b)
//
// findStoreTarget() finds that pointer, and isStoredAlready() skips the store.

Value *FunctionReader::findStoreTarget(const Step &S) {
  // A constant that is computed here is declared outside the function, so the
  // instruction after it is not the next to run.
  if (S.Ops.end() < Extent.Definition.data() || S.Ops.end() > Extent.End.data())
    return nullptr;
  Inst Next(S.Ops.end());
  if (Next.op() != Op::Store || Next[1] != S.Result ||
      Next[2] & MemoryAccess::Volatile ||
      context().index().uses(Decoration::Volatile))
    return nullptr;
  Value *Target = ids().findValue(Next[0]);
  // Unless builtins are `__spirv_*`, the reader defines these two itself, and
  // they can write to any address space and alignment.
  if (!context().isFriendly() &&
      (S.Code == Op::SMulExtended || S.Code == Op::UMulExtended) &&
      isa_and_nonnull<Instruction, Argument>(Target) &&
      Target->getType()->isPointerTy())
    return Target;
  // A driver's builtin takes private memory that is aligned as its type is.
  if (!isa_and_nonnull<AllocaInst, Argument>(Target) ||
      Target->getType() != context().pointerType(PrivateSpace) ||
      !S.Ty->isSized())
    return nullptr;
  uint64_t Needed = context().layout().getABITypeAlign(S.Ty).value();
  auto *Slot = dyn_cast<AllocaInst>(Target);
  bool IsMisaligned = Slot
                          ? Slot->getAlign().value() < Needed
                          : Next[2] & MemoryAccess::Aligned && Next[3] < Needed;
  return IsMisaligned ? nullptr : Target;
}

bool FunctionReader::isStoredAlready(const Step &Store) {
  auto *Load = dyn_cast_or_null<LoadInst>(ids().findValue(Store[1]));
  if (!Load || !Load->getType()->isStructTy() ||
      Load->getPointerOperand() != ids().findValue(Store[0]))
    return false;
  // The store comes straight after an instruction that is not itself a load.
  Inst Source = context().input().definition(Store[1]);
  auto *Call = dyn_cast_or_null<CallInst>(Load->getPrevNode());
  if (Source.end() + 1 != Store.Ops.data() || Source.op() == Op::Load ||
      Store[2] & MemoryAccess::Volatile || !Call || !Call->hasStructRetAttr() ||
      Load != &builder().GetInsertBlock()->back())
    return false;
  Leftovers.insert(Load);
  return true;
}

/// Computes the operands of a constant before the constant. readOperation()
/// would do so itself, but its large stack frame would then be live once for
/// each level of a deeply nested constant.
void FunctionReader::materializeOperands(const Step &S) {
  bool HasInner = S.Code == Op::SpecConstantOp;
  const Entry *E = findEntry(HasInner ? Op(S[0]) : S.Code);
  if (!E)
    return;
  walkOperands(E->operands(), S.from(HasInner), [&](Kind K, ArrayRef<Word> W) {
    if (K == Kind::IdRef && !failed() &&
        isComputedConstant(context().input().definition(W[0]).op()))
      value(W[0]);
  });
}

Value *FunctionReader::materialize(Inst Definition) {
  assert(!ids().findValue(Definition.result()) &&
         "a value is materialized once in each function");
  Step S = ids().decode(Definition);
  if (!S.Ty->isSized())
    return fail("the constant cannot be of type " + describeType(S.Ty));
  if (S.Code == Op::ConstantSampler)
    return builtins().makeSampler(S.Ty, context().int32(packSampler(S.Ops)));
  if (S.Code == Op::ConstantPipeStorage)
    return callBuiltin(*this, S);
  if (ConstantDepth == MaxNesting)
    return fail("constants nest too deeply");

  // In the first block, one copy serves every use in the function.
  IRBuilderBase &IR = builder();
  IRBuilderBase::InsertPointGuard Guard(IR);
  if (BasicBlock &Entry = F.getEntryBlock(); IR.GetInsertBlock() != &Entry)
    IR.SetInsertPoint(Entry.getTerminator());
  Value *V;
  if (std::optional<BuiltIn> Which = findLoadedBuiltin(ids(), S.Result)) {
    V = builtins().readVariable(*Which, S.Ty);
  } else {
    ++ConstantDepth;
    materializeOperands(S);
    V = failed() ? nullptr : evaluateConstant(*this, S);
    --ConstantDepth;
  }
  if (V)
    define(S.Result, V);
  return V;
}

static void eraseLifetimeMarkers(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
}

void FunctionReader::eraseWhatIsUnused() {
  for (Instruction *I : Leftovers)
    if (I->use_empty())
      I->eraseFromParent();
  // Which accesses are volatile is known only once the whole module is read.
  if (!context().index().uses(Decoration::Volatile))
    for (AllocaInst *Variable : Initialized)
      replaceCopiesWithFills(*Variable);
  // With one start missing, the remaining markers could say that memory is dead
  // while it is in use.
  if (HasUnmarkedLifetime)
    eraseLifetimeMarkers(F);
}

void FunctionReader::finish() {
  assert(!failed() && !ConstantDepth && "read() stops at the first error");
  if (F.empty()) {
    F.setLinkage(GlobalValue::ExternalLinkage);
    // The definition in another module may contain a barrier.
    if (!F.isIntrinsic())
      F.setConvergent();
    // An import that is Pure or Const has no side effects. LLVM deletes an
    // unused call only if it is also willreturn.
    if (!F.isIntrinsic() && F.onlyReadsMemory())
      F.setWillReturn();
    return Debug.finish();
  }
  for (BasicBlock &Block : F)
    check(hasTerminator(Block), "a block has no terminator, or a branch leads "
                                "to another function's block");
  check(pred_empty(&F.front()), "a branch leads to the function's first block");
  check(!F.isIntrinsic(), "an intrinsic of LLVM cannot have a body");
  if (failed())
    return;
  completePhis();
  if (failed())
    return;
  if (!definitionsDominateUses(F))
    return void(fail("a definition does not dominate one of its uses, in '" +
                     F.getName() + "'"));
  completeLoops();
  if (failed())
    return;
  Debug.finish();
  eraseWhatIsUnused();
}

} // namespace spirv
