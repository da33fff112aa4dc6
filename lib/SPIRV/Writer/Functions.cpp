// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Function bodies: the order of blocks, control flow, and the ids of values.

#include "IR/Loops.h"
#include "Lowering/Lowering.h"
#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace spirv {

Typed Writer::value(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return constant(C);
  Typed Known = Locals.lookup(V);
  if (!Known.Value)
    Diags.error(ErrorKind::InvalidLlvmModule,
                "an operand is no value that is defined before its use");
  return Known;
}

Id Writer::idAs(const Value *V, Id Wanted) {
  // A cast instruction is more portable than OpSpecConstantOp.
  if (const auto *C = dyn_cast<Constant>(V);
      C && (InConstant || !isa<GlobalValue, ConstantExpr>(C)))
    return constant(C, Wanted).Value;
  Typed Is = value(V);
  return Is.Type == Wanted ? Is.Value : emit(Op::Bitcast, Wanted, {Is.Value});
}

Id Writer::pointerTo(const Value *Pointer, Id Pointee) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (isa<ConstantData>(Pointer))
    return idAs(Pointer, pointerType(Space, Pointee));
  Typed Is = value(Pointer);
  Id Has = pointeeOf(Is.Type);
  bool Calls = Out.declaration(Pointee).op() == Op::TypeFunction;
  if (Has == Pointee || (!Has && !Calls))
    return Is.Value;
  bool IsPrivate =
      Has && StorageClass(Out.declaration(Is.Type)[1]) == StorageClass::Private;
  return idAs(Pointer, IsPrivate ? pointerLike(Is.Type, Pointee)
                                 : pointerType(Space, Pointee));
}

Id Writer::emit(Op Code, Id Type, ArrayRef<Word> Ops) {
  if (InConstant) {
    Operands Inner{Word(Code)};
    append_range(Inner, Ops);
    Features.require(*findEntry(Code));
    return Out.intern(Op::SpecConstantOp, Type, Inner);
  }
  Id Result = findEntry(Code)->is(Entry::HasResult) ? Out.newId() : 0;
  Out.emit(Section::Definitions, Code, Type, Result, Ops);
  return Result;
}

Typed Writer::variable(Id Type, Id Pointee, Id Initializer) {
  Operands Ops{Out.declaration(Type)[1]};
  bool IsUntyped = !pointeeOf(Type);
  if (IsUntyped)
    Ops.push_back(Pointee);
  if (Initializer)
    Ops.push_back(Initializer);
  Op Code = IsUntyped ? Op::UntypedVariableKHR : Op::Variable;
  if (StorageClass(Ops[0]) != StorageClass::Function)
    return {Out.declare(Code, Type, Ops), Type};
  Id Result = Out.newId();
  Out.emit(Section::Scratch, Code, Type, Result, Ops);
  return {Result, Type};
}

/// Whether \p Block, which nothing branches to, only branches on, and gives
/// phis no more than arguments and constants.
static bool isBareEdge(const BasicBlock &Block) {
  const auto *Branch = dyn_cast<BranchInst>(&Block.front());
  return Branch && Branch->isUnconditional() && pred_empty(&Block) &&
         none_of(Branch->getSuccessor(0)->phis(), [&](const PHINode &Phi) {
           return isa<Instruction>(Phi.getIncomingValueForBlock(&Block));
         });
}

/// The reachable blocks, each after its dominators, and then the bare edges
/// into them. A block keeps its place, and pulls in front of it the dominators
/// that come later.
static SmallVector<const BasicBlock *, 16> orderBlocks(const Function &F) {
  SmallVector<const BasicBlock *, 16> Order;
  SmallPtrSet<const BasicBlock *, 16> Placed;
  std::optional<DominatorTree> Dominators;
  auto IsPlaced = [&](const BasicBlock *B) { return Placed.contains(B); };
  for (const BasicBlock &Block : F) {
    size_t At = Order.size();
    if (Order.empty() || any_of(predecessors(&Block), IsPlaced)) {
      if (Placed.insert(&Block).second)
        Order.push_back(&Block);
      continue;
    }
    if (!Dominators)
      Dominators.emplace(const_cast<Function &>(F));
    for (const DomTreeNode *Node = Dominators->getNode(&Block);
         Node && Placed.insert(Node->getBlock()).second; Node = Node->getIDom())
      Order.push_back(Node->getBlock());
    std::reverse(Order.begin() + At, Order.end());
  }
  if (Order.size() != F.size())
    for (const BasicBlock &Block : F)
      if (!IsPlaced(&Block) && isBareEdge(Block) &&
          IsPlaced(Block.getSingleSuccessor()))
        Order.push_back(&Block);
  return Order;
}

Writer::LoopControlInst Writer::loopControl(const Function &F,
                                            const MDNode &LoopId) {
  LoopHints Hints = loopHintsOf(LoopId);
  addFpgaLoopHints(LoopId, Hints);
  SmallVector<std::pair<const Value *, Word>> Arrays;
  if (Features.allows(Capability::FPGALoopControlsINTEL))
    Arrays = independentArrays(F, LoopId);
  if (!Arrays.empty())
    Hints[LoopControl::DependencyArrayINTEL] = {Word(Arrays.size())};
  LoopControlInst Control{Op::LoopMerge, {0}, {}};
  size_t ArraysAt = 0;
  for (auto &[Bit, Parameters] : Hints) {
    if (!Features.allows(*findEntry(Kind::LoopControl, Bit)))
      continue;
    Control.Ops[0] |= Bit;
    append_range(Control.Ops, Parameters);
    if (Bit != LoopControl::DependencyArrayINTEL)
      continue;
    ArraysAt = Control.Ops.size();
    for (auto [Array, Length] : Arrays)
      Control.Ops.append({0, Length});
  }
  for (auto [I, Array] : enumerate(Arrays))
    Control.Arrays.push_back(
        {Control.Ops.size() - ArraysAt - 2 * I, Array.first});
  return Control;
}

/// A hint sits on a loop's latch in LLVM, and in its header in SPIR-V, where it
/// also needs a block after the loop that no other loop has named.
void Writer::findLoopMerges(const Function &F) {
  std::optional<LoopInfo> Loops;
  SmallPtrSet<const BasicBlock *, 8> Merges;
  for (const BasicBlock &Latch : F) {
    const MDNode *LoopId = Latch.back().getMetadata(LLVMContext::MD_loop);
    if (!LoopId)
      continue;
    LoopControlInst Control = loopControl(F, *LoopId);
    if (!Control.Ops[0])
      continue;
    if (!Loops)
      findLoops(F, Loops.emplace());
    const Loop *L = Loops->getLoopFor(&Latch);
    while (L && !is_contained(successors(&Latch), L->getHeader()))
      L = L->getParentLoop();
    if (!L || LoopMerges.count(L->getHeader()) ||
        !isa<BranchInst>(L->getHeader()->back()))
      continue;

    SmallVector<const BasicBlock *, 8> Exits(successors(&Latch));
    append_range(Exits, successors(L->getHeader()));
    for (const BasicBlock *Block : L->blocks())
      append_range(Exits, successors(Block));
    const auto *Merge = find_if(Exits, [&](const BasicBlock *Exit) {
      return !L->contains(Exit) && Merges.insert(Exit).second;
    });
    // An extension serves the loops that are left from neither end.
    bool LeavesAtEnd =
        Merge < Exits.begin() + succ_size(&Latch) + succ_size(L->getHeader());
    if (!LeavesAtEnd && Features.allows(Op::LoopControlINTEL)) {
      Control.Code = Op::LoopControlINTEL;
      Features.preferBits(Kind::LoopControl, Control.Ops[0]);
    } else if (Merge != Exits.end()) {
      Control.Ops.insert(Control.Ops.begin(), {id(*Merge), id(&Latch)});
    } else {
      continue;
    }
    LoopMerges[L->getHeader()] = std::move(Control);
  }
}

Typed Writer::phi(const PHINode &Phi) {
  Id Type = inferredType(&Phi);
  Operands Ops;
  SmallVector<const Use *, 8> Incoming;
  // LLVM has a phi entry per edge; SPIR-V allows one per predecessor block.
  SmallPtrSet<const BasicBlock *, 8> Seen;
  for (const Use &U : Phi.incoming_values()) {
    const BasicBlock *From = Phi.getIncomingBlock(U);
    Id Label = Locals.lookup(From).Value;
    if (!Label || !Seen.insert(From).second)
      continue;
    Ops.append({isa<ConstantData>(U) ? idAs(U, Type) : 0, Label});
    Incoming.push_back(&U);
  }
  Id Result = emit(Op::Phi, Type, Ops);
  size_t At = Out.words(Section::Definitions).size() - Ops.size();
  for (auto [I, U] : enumerate(Incoming))
    if (!Ops[2 * I] && !Diags.failed())
      PhiOperands.push_back({At + 2 * I, U});
  return {Result, Type};
}

void Writer::writeTerminator(const Instruction &I) {
  const BasicBlock *Block = I.getParent();
  if (auto It = PointerEdgesFrom.find(Block); It != PointerEdgesFrom.end())
    for (const Use *U : It->second) {
      // A cast marks a change of pointee, even between untyped pointers.
      auto PointeeOf = [&](const Value *V) {
        return Pointers.resolve(Pointers.root(Pointers.of(V))).Ty;
      };
      Id Type = inferredType(U->getUser());
      PointerEdges[U] = Untyped && PointeeOf(*U) != PointeeOf(U->getUser())
                            ? emit(Op::Bitcast, Type, {id(*U)})
                            : idAs(*U, Type);
    }

  Op Code = Op::Unreachable;
  Operands Ops;
  if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
    Code = Op::Branch;
    if (Branch->isUnconditional() ||
        Branch->getSuccessor(0) == Branch->getSuccessor(1)) {
      Ops = {id(Branch->getSuccessor(0))};
    } else {
      Code = Op::BranchConditional;
      Ops = {id(Branch->getCondition()), id(Branch->getSuccessor(0)),
             id(Branch->getSuccessor(1))};
    }
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Code = Op::Switch;
    Ops = {id(Switch->getCondition()), id(Switch->getDefaultDest())};
    for (auto Case : Switch->cases()) {
      appendLiteral(Ops, Case.getCaseValue()->getValue());
      Ops.push_back(id(Case.getCaseSuccessor()));
    }
  } else if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    Code = Return->getReturnValue() ? Op::ReturnValue : Op::Return;
    if (const Value *V = Return->getReturnValue())
      Ops = {idAs(V, Current->As.Type)};
  } else if (const auto *Call = dyn_cast_or_null<CallInst>(I.getPrevNode());
             Call && isa<UnreachableInst>(I) && isAbort(*Call)) {
    Typed Message = value(Call->getArgOperand(0));
    Code = Op::AbortKHR;
    Ops = {Message.Type, Message.Value};
  } else if (!isa<UnreachableInst>(I)) {
    Diags.error(ErrorKind::InvalidInstruction,
                Twine("SPIR-V has no '") + I.getOpcodeName() + "'",
                "compile without exceptions and computed jumps");
  }
  if (auto It = LoopMerges.find(Block); It != LoopMerges.end()) {
    emit(It->second.Code, 0, It->second.Ops);
    for (auto [FromEnd, Array] : It->second.Arrays)
      LateOperands.push_back(
          {Out.words(Section::Definitions).size() - FromEnd, Array});
  }
  emit(Code, 0, Ops);
}

void Writer::writeBlock(const BasicBlock &Block) {
  for (const Instruction &I : Block) {
    Debug.before(I);
    size_t Refused = Features.numRefused();
    Id First = Out.nextId();
    if (I.isTerminator()) {
      writeTerminator(I);
    } else if (Typed Result =
                   isa<PHINode>(I) ? phi(cast<PHINode>(I)) : instruction(I);
               Result.Value) {
      if (!I.use_empty() || I.isUsedByMetadata())
        Locals[&I] = Result;
      // The result may be an operand or a constant, which is not I's to name.
      if (Result.Value >= First && !Out.declaration(Result.Value))
        decorateInstruction(I, Result.Value);
    }
    if (Diags.failed())
      return locateError(Diags, I);
    if (!Refused && Features.numRefused())
      FirstRefused = &I;
  }
}

void Writer::writeBody(const Function &F) {
  SmallVector<const BasicBlock *, 16> Order = orderBlocks(F);
  for (const BasicBlock *Block : Order) {
    Id Label = Locals[Block].Value = Out.newId();
    Out.name(Label, Block->getName());
    // A pointer may need a cast on its way into a phi.
    for (const PHINode &Phi : Block->phis())
      if (Phi.getType()->isPointerTy())
        for (const Use &U : Phi.incoming_values())
          if (!isa<ConstantData>(U))
            PointerEdgesFrom[Phi.getIncomingBlock(U)].push_back(&U);
  }
  findLoopMerges(F);

  WordBuffer &Words = Out.words(Section::Definitions);
  size_t VariablesAt = 0;
  for (const BasicBlock *Block : Order) {
    Out.emit(Section::Definitions, Op::Label, 0, id(Block), {});
    VariablesAt = VariablesAt ? VariablesAt : Words.size();

    writeBlock(*Block);
    if (Diags.failed())
      return;
  }
  // A block that cannot be reached may use what is never defined, so it is
  // written empty.
  if (Order.size() != F.size())
    for (const BasicBlock &Block : F)
      if (!Locals.count(&Block)) {
        Out.name(emit(Op::Label, 0, {}), Block.getName());
        emit(Op::Unreachable, 0, {});
      }
  for (auto [At, U] : PhiOperands)
    Words[At] = U->get()->getType()->isPointerTy() ? PointerEdges[U] : id(*U);
  for (auto [At, V] : LateOperands)
    Words[At] = id(V);
  Debug.endFunction(F);
  WordBuffer &Variables = Out.words(Section::Scratch);
  Words.insert(Words.begin() + VariablesAt, Variables.begin(), Variables.end());
  Variables.clear();
  LoopMerges.clear();
  LateOperands.clear();
  PointerEdges.clear();
  PointerEdgesFrom.clear();
  PhiOperands.clear();
}

void Writer::writeFunction(const Function &F) {
  Global &Record = declare(F);
  if (Diags.failed())
    return Diags.locate("in function '" + F.getName() + "'");
  Current = &Record;
  Locals.clear();
  Pointers.select(F);
  Section S = F.isDeclaration() ? Section::Declarations : Section::Definitions;
  Word Control = Features.preferBits(Kind::FunctionControl, functionControl(F));

  Out.emit(S, Op::Function, Record.As.Type, Record.As.Value,
           {Control, Record.Signature});
  for (const Argument &A : F.args()) {
    Typed Parameter{Record.As.Value + 1 + A.getArgNo(),
                    Out.declaration(Record.Signature)[2 + A.getArgNo()]};
    Out.emit(S, Op::FunctionParameter, Parameter.Type, Parameter.Value, {});
    Locals[&A] = Parameter;
  }
  if (!F.isDeclaration())
    writeBody(F);
  Out.emit(S, Op::FunctionEnd, {});
  Current = nullptr;
}

} // namespace spirv
