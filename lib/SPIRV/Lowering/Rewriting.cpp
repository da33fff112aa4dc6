// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Emits the control flow and the calls that several passes need.

#include "Lowering/Rewriting.h"

namespace spirv {

bool lowerEach(LoweringContext &C, const FunctionFlaws &Found, Flaw Kind,
               function_ref<void(Instruction &)> Lower) {
  for (Instruction *I : Found[Kind]) {
    if (C.Diags.failed())
      break;
    C.IR.SetInsertPoint(I);
    Lower(*I);
    // A pass leaves alone the instruction that it refuses.
    if (C.Diags.failed())
      locateError(C.Diags, *I);
  }
  return !Found[Kind].empty() && !C.Diags.failed();
}

void lowerAll(LoweringContext &C, Flaw Kind,
              function_ref<void(Instruction &)> Lower) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (lowerEach(C, Found, Kind, Lower))
      Found.reexamine();
}

void forEachBuiltinCall(
    LoweringContext &C, function_ref<bool(Opcode, const Function &)> IsWanted,
    function_ref<void(CallInst &, const FriendlyName &)> Visit) {
  for (Function &F : C.M) {
    std::optional<FriendlyName> Name = decodeBuiltin(F);
    if (!Name || !IsWanted(Name->Code, F))
      continue;
    for (CallInst *Call : callsTo(F)) {
      C.IR.SetInsertPoint(Call);
      Visit(*Call, *Name);
    }
  }
  C.IR.ClearInsertionPoint();
}

AllocaInst *emitPrivateCopy(LoweringContext &C, Value *Source, Type *Ty,
                            MaybeAlign Stated) {
  AllocaInst *Copy = C.Builtins.temporary(Ty);
  Copy->setAlignment(std::max(Copy->getAlign(), Stated.valueOrOne()));
  C.IR.CreateMemCpy(Copy, Copy->getAlign(), Source, Stated,
                    ConstantInt::get(C.Builtins.sizeType(),
                                     allocSize(C.Types.sourceLayout(), Ty)));
  return Copy;
}

BasicBlock *startBlock(IRBuilderBase &IR, Function &F) {
  IR.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F));
  IR.SetCurrentDebugLocation({});
  return IR.GetInsertBlock();
}

void moveToEntry(IRBuilderBase &IR, Function &F) {
  IR.SetInsertPoint(F.front().getFirstNonPHIOrDbgOrAlloca());
  IR.SetCurrentDebugLocation({});
}

Value *emitTrap(IRBuilderBase &IR, Type *Result) {
  IR.CreateCall(Intrinsic::getOrInsertDeclaration(
      IR.GetInsertBlock()->getModule(), Intrinsic::trap));
  return getZero(Result);
}

bool checkNesting(LoweringContext &C) {
  if (!hasOnlyShallowConstants(C.M))
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "a constant nests more than " + Twine(MaxNesting) + " deep",
                  "compute its value in a function");
  return !C.Diags.failed();
}

void refuseDeepType(LoweringContext &C) {
  C.Diags.error(ErrorKind::InvalidLlvmModule,
                "a type nests more than " + Twine(MaxNesting) + " deep");
}

bool selectOverload(CallInst &Call, Type *Result) {
  Function &Old = *cast<Function>(Call.getCalledOperand());
  Module &M = *Old.getParent();
  SmallVector<Type *, 8> Params, Overloaded;
  for (const Value *Arg : Call.args())
    Params.push_back(Arg->getType());
  Params.truncate(Old.arg_size());
  FunctionType *Ty = FunctionType::get(Result, Params, Old.isVarArg());
  Function *New = nullptr;
  if (Intrinsic::ID ID = Old.getIntrinsicID()) {
    if (!Intrinsic::isSignatureValid(ID, Ty, Overloaded))
      return false;
    New = Intrinsic::getOrInsertDeclaration(&M, ID, Overloaded);
  }
  // The writer goes by a builtin's base name, which a number after it leaves.
  StringRef Base = Old.getName().split('.').first;
  for (unsigned N = 0; !New || New->getFunctionType() != Ty; ++N) {
    std::string Name = N ? (Base + "." + Twine(N)).str() : Base.str();
    New = M.getFunction(Name);
    if (!New && !M.getNamedValue(Name)) {
      New = Function::Create(Ty, Old.getLinkage(), Name, M);
      New->copyAttributesFrom(&Old);
    }
  }
  Call.mutateFunctionType(Ty);
  Call.setCalledOperand(New);
  return true;
}

Constant *getZero(Type *Ty) {
  if (Ty->isVoidTy())
    return nullptr;
  const auto *Opaque = dyn_cast<TargetExtType>(Ty);
  return Opaque && !Opaque->hasProperty(TargetExtType::HasZeroInit)
             ? PoisonValue::get(Ty)
             : Constant::getNullValue(Ty);
}

Type *getLaneType(Type *Ty) {
  if (!Ty->isStructTy())
    return Ty->getScalarType();
  SmallVector<Type *, 2> Members;
  for (Type *Member : Ty->subtypes())
    Members.push_back(Member->getScalarType());
  return StructType::get(Ty->getContext(), Members);
}

Value *unroll(IRBuilderBase &IR, Instruction &I, ArrayRef<Value *> Operands,
              function_ref<Value *(Type *, ArrayRef<Value *>)> Lane) {
  Type *Ty = I.getType();
  SmallVector<Value *, 16> Lanes;
  for (uint64_t N = 0;
       N < vectorLength(Ty->isStructTy() ? memberType(Ty, 0) : Ty); ++N) {
    SmallVector<Value *, 4> Scalars;
    for (Value *V : Operands)
      Scalars.push_back(
          V->getType()->isVectorTy() ? IR.CreateExtractElement(V, N) : V);
    Lanes.push_back(Lane(getLaneType(Ty), Scalars));
  }
  if (!Ty->isStructTy())
    return buildVector(IR, Lanes);
  SmallVector<Value *, 2> Vectors;
  for (unsigned N = 0; N < numMembers(Ty); ++N) {
    SmallVector<Value *, 16> Members;
    for (Value *V : Lanes)
      Members.push_back(IR.CreateExtractValue(V, N));
    Vectors.push_back(buildVector(IR, Members));
  }
  return buildComposite(IR, Ty, Vectors);
}

std::pair<BasicBlock *, BasicBlock *> splitBlock(BasicBlock::iterator At,
                                                 const Twine &Name) {
  BasicBlock *Block = At->getParent();
  // The shorter side moves, or many splits of one block would be quadratic. A
  // short tail always does, so that a block being filled keeps its start.
  constexpr unsigned ShortTail = 64;
  BasicBlock::iterator Head = Block->begin(), Tail = At;
  for (unsigned Steps = 0; Steps < ShortTail || Head != At; ++Steps) {
    if (++Tail == Block->end())
      return {Block, Block->splitBasicBlock(At, Name)};
    if (Head != At)
      ++Head;
  }
  BasicBlock *First = Block->splitBasicBlockBefore(At);
  First->takeName(Block);
  Block->setName(Name);
  return {First, Block};
}

namespace {

/// Splits the builder's block at its insertion point, and puts an empty block
/// between the halves. The builder is left at the end of the first half, which
/// has no terminator.
struct Gap {
  BasicBlock *Before, *After, *Inside;

  Gap(IRBuilderBase &IR, const Twine &Name) {
    std::tie(Before, After) = splitBlock(IR.GetInsertPoint(), "done");
    Inside =
        BasicBlock::Create(IR.getContext(), Name, After->getParent(), After);
    Before->getTerminator()->eraseFromParent();
    IR.SetInsertPoint(Before);
  }

  /// The builder keeps its debug location.
  static void moveTo(IRBuilderBase &IR, BasicBlock::iterator At) {
    DebugLoc Location = IR.getCurrentDebugLocation();
    IR.SetInsertPoint(At);
    IR.SetCurrentDebugLocation(Location);
  }
};

} // namespace

Value *emitIf(IRBuilderBase &IR, Value *Condition, Value *Otherwise,
              function_ref<Value *()> Body) {
  if (std::optional<uint64_t> Known = constantOf(Condition))
    return *Known ? Body() : Otherwise;
  Gap G(IR, "then");
  IR.CreateCondBr(Condition, G.Inside, G.After);
  IR.SetInsertPoint(G.Inside);
  Instruction *Leave = IR.CreateBr(G.After);
  IR.SetInsertPoint(Leave);
  Value *Result = Body();
  Gap::moveTo(IR, G.After->begin());
  if (!Otherwise)
    return nullptr;
  PHINode *Phi = IR.CreatePHI(Result->getType(), 2);
  Phi->addIncoming(Otherwise, G.Before);
  Phi->addIncoming(Result, Leave->getParent());
  return Phi;
}

void emitReturnIf(IRBuilderBase &IR, Value *Condition, Value *Result) {
  Gap G(IR, "leave");
  IR.CreateCondBr(Condition, G.Inside, G.After);
  IR.SetInsertPoint(G.Inside);
  IR.CreateRet(Result);
  Gap::moveTo(IR, G.After->begin());
}

void emitLoop(IRBuilderBase &IR, Value *Initial,
              function_ref<std::pair<Value *, Value *>(Value *)> Body,
              Value *Skips) {
  Gap G(IR, "loop");
  if (Skips)
    IR.CreateCondBr(Skips, G.After, G.Inside);
  else
    IR.CreateBr(G.Inside);
  IR.SetInsertPoint(G.Inside);
  PHINode *State = IR.CreatePHI(Initial->getType(), 2);
  auto *Latch = IR.CreateCondBr(IR.getTrue(), G.Inside, G.After);
  IR.SetInsertPoint(Latch);
  auto [Next, Again] = Body(State);
  Latch->setCondition(Again);
  State->addIncoming(Initial, G.Before);
  State->addIncoming(Next, Latch->getParent());
  Gap::moveTo(IR, G.After->begin());
}

} // namespace spirv
