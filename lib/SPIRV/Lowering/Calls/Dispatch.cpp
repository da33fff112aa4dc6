// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Few drivers have function pointers. Without them, an indirect call becomes a
// call to a dispatcher: a switch over the functions that it may reach.

#include "Lowering/Calls/Passes.h"
#include "Lowering/Calls/Targets.h"
#include "Lowering/Rewriting.h"

#include <map>

namespace spirv {
namespace {

class DispatchBuilder {
public:
  DispatchBuilder(LoweringContext &C, const Targets &Found,
                  const FunctionNumbers &Numbers)
      : C(C), IR(C.IR), Found(Found), Numbers(Numbers) {
    std::map<std::pair<bool, std::vector<Function *>>, unsigned> Seen;
    for (auto [Index, Set] : enumerate(Found.Sets)) {
      std::vector<Function *> Bodies;
      append_range(Bodies, make_second_range(Set.Bodies));
      sort(Bodies);
      FirstEqualSet.push_back(
          Seen.try_emplace({Set.IsComplete, std::move(Bodies)}, Index)
              .first->second);
    }
  }

  void replace(CallInst &Call, unsigned SetIndex) {
    const TargetSet &Set = Found.Sets[SetIndex];
    SmallVector<Value *, 8> Args(Call.args());
    if (Set.IsComplete && Set.Bodies.size() <= 1) {
      IR.SetInsertPoint(&Call);
      Function *Only = Set.Bodies.empty() ? nullptr : Set.Bodies.front().second;
      return replaceInstruction(
          Call, Only ? emitAdaptedCall(IR, Call, *Only, Args) : emitTrap(Call));
    }
    Function &Dispatcher = findDispatcher(Call, FirstEqualSet[SetIndex]);
    IR.SetInsertPoint(&Call);
    // A cast to the generic space may put a tag in the high bits.
    Args.push_back(IR.CreatePtrToInt(Call.getCalledOperand(), IR.getInt32Ty()));
    CallInst *New = IR.CreateCall(&Dispatcher, Args);
    New->setCallingConv(Dispatcher.getCallingConv());
    replaceInstruction(Call, New);
  }

private:
  Value *emitTrap(const CallInst &Like) {
    IR.CreateCall(Intrinsic::getOrInsertDeclaration(&C.M, Intrinsic::trap));
    return getZero(Like.getType());
  }

  Function &findDispatcher(const CallInst &Call, unsigned SetIndex) {
    SmallVector<Type *, 8> Params;
    for (const Value *Arg : Call.args())
      Params.push_back(Arg->getType());
    Params.push_back(IR.getInt32Ty());
    auto *Ty = FunctionType::get(Call.getType(), Params, /*isVarArg=*/false);
    // Only the call says which of its extra arguments go by value.
    AttributeList Extras = Call.getFunctionType()->isVarArg()
                               ? Call.getAttributes()
                               : AttributeList();
    Function *&Dispatcher = Dispatchers[{SetIndex, Ty, Extras}];
    if (!Dispatcher) {
      Dispatcher = Function::Create(Ty, GlobalValue::InternalLinkage,
                                    DispatcherName, C.M);
      Dispatcher->setCallingConv(CallingConv::SPIR_FUNC);
      addBody(*Dispatcher, Call, Found.Sets[SetIndex]);
    }
    return *Dispatcher;
  }

  void addBody(Function &Dispatcher, const CallInst &Like,
               const TargetSet &Set) {
    SmallVector<Value *, 8> Args(make_pointer_range(Dispatcher.args()));
    Value *Number = Args.pop_back_val();
    auto StartBlock = [&] {
      IR.SetInsertPoint(BasicBlock::Create(C.M.getContext(), "", &Dispatcher));
      return IR.GetInsertBlock();
    };
    IR.SetCurrentDebugLocation({});
    BasicBlock *Entry = StartBlock();
    SwitchInst *Switch = IR.CreateSwitch(Number, Entry, Set.Bodies.size());
    for (auto [Address, Body] : Set.Bodies) {
      // A trap would cost every caller a flag.
      if (Set.IsComplete && Address == Set.Bodies.back().first)
        Switch->setDefaultDest(StartBlock());
      else
        Switch->addCase(IR.getInt32(Numbers.lookup(Address)), StartBlock());
      IR.CreateRet(emitAdaptedCall(IR, Like, *Body, Args));
      if (Body->isConvergent())
        Dispatcher.setConvergent();
    }
    if (!Set.IsComplete) {
      Switch->setDefaultDest(StartBlock());
      IR.CreateRet(emitTrap(Like));
    }
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  const Targets &Found;
  const FunctionNumbers &Numbers;
  std::vector<unsigned> FirstEqualSet;
  DenseMap<std::tuple<unsigned, FunctionType *, AttributeList>, Function *>
      Dispatchers;
};

} // namespace

Extension findFunctionPointers(const LoweringContext &C) {
  for (const LoweringFamily *Family : C.Families)
    if (Family->AllowsFunctionPointers)
      return *Family->AllowsFunctionPointers;
  llvm_unreachable("one family has function pointers");
}

static Targets findTargets(LoweringContext &C, const AddressUses &Uses) {
  auto Activations = findActivations(C, Uses.Roots);
  if (C.Diags.failed())
    return {};
  Targets Found = Activations ? mergeActivations(*Activations)
                              : matchSignatures(C, Uses.Roots, Uses.Addressed);
  // If no function of the module can be meant, the bytes from outside were not
  // plain data after all.
  for (auto [Call, Set] : Found.Calls)
    if (Found.Sets[Set].Bodies.empty() && !Found.Sets[Set].IsComplete)
      refuseOutsidePointer(C, *Call);
  return Found;
}

/// Erases those of \p Objects that are functions and not \p Reached, and the
/// imports and private constants that are then unused.
static void eraseUnreached(ArrayRef<GlobalObject *> Objects,
                           const DenseSet<Function *> &Reached) {
  for (GlobalObject *G : Objects)
    if (auto *F = dyn_cast<Function>(G);
        F && !F->isDeclaration() && !Reached.contains(F))
      F->deleteBody();
  for (GlobalObject *G : Objects) {
    G->removeDeadConstantUsers();
    auto *Variable = dyn_cast<GlobalVariable>(G);
    if (G->use_empty() &&
        (G->isDeclaration() ||
         (Variable && Variable->isConstant() && G->hasLocalLinkage())))
      G->eraseFromParent();
  }
}

static void makeInternal(GlobalObject &G) {
  G.setLinkage(GlobalValue::InternalLinkage);
  G.setComdat(nullptr);
}

/// HIP exports every function, but hidden, for the sake of a link before the
/// translation. A program is better off without those exports than refused for
/// what their callers might pass. False if it has none.
static bool withdrawHiddenExports(Module &M) {
  if (none_of(M, isKernel))
    return false;
  bool Any = false;
  for (Function &F : M)
    if (F.hasHiddenVisibility() && !F.isDeclaration() && !isKernel(F)) {
      makeInternal(F);
      Any = true;
    }
  return Any;
}

/// A C++ vtable names its class's type_info, whose own vtable is in a library
/// that no device has. A call through that has been refused, so zeros will do.
static void defineTypeInfoTables(Module &M) {
  for (GlobalVariable &G : M.globals()) {
    if (!G.isDeclaration() || !G.getName().starts_with("_ZTVN10__cxxabiv1"))
      continue;
    // An object points to the third word of its vtable.
    Type *Word = M.getDataLayout().getIntPtrType(G.getType());
    replaceInitializer(G, getZero(ArrayType::get(Word, 3)));
    G.setConstant(true);
    makeInternal(G);
  }
}

void dispatchIndirectCalls(LoweringContext &C) {
  if (hasFunctionPointers(C))
    return;
  AddressUses Uses(C.M);
  if (Uses.Addressed.empty())
    return;
  Targets Found = findTargets(C, Uses);
  if (C.Diags.failed() && withdrawHiddenExports(C.M)) {
    C.Diags = Diagnostics();
    Uses = AddressUses(C.M);
    Found = findTargets(C, Uses);
  }
  if (C.Diags.failed())
    return;
  // What is made here is right for this module's callers alone, so a linker
  // must not put it in place of another module's copy.
  SmallPtrSet<Function *, 16> Roots(Uses.Roots.begin(), Uses.Roots.end());
  for (Function &F : C.M)
    if (F.isDiscardableIfUnused() && !Roots.contains(&F))
      makeInternal(F);
  defineTypeInfoTables(C.M);
  FunctionNumbers Numbers = numberFunctions(Uses.Addressed);
  Function *LastOfProgram = &C.M.getFunctionList().back();
  DispatchBuilder Builder(C, Found, Numbers);
  for (auto [Call, Set] : Found.Calls)
    Builder.replace(*Call, Set);
  for (Function &New :
       make_range(std::next(LastOfProgram->getIterator()), C.M.end()))
    Found.Reached.insert(&New);
  // Listed while the addresses still count as uses.
  SmallVector<GlobalObject *> Used;
  for (GlobalObject &G : C.M.global_objects())
    if (!G.use_empty() || !G.isDeclaration())
      Used.push_back(&G);
  replaceAddresses(Uses.Addressed, Numbers);
  eraseUnreached(Used, Found.Reached);
}

/// No function has an address, so a pointer that is not from outside is null,
/// and the program does not make the call.
void removeTargetlessCalls(LoweringContext &C) {
  if (hasFunctionPointers(C))
    return;
  bool IsChecked = false;
  for (FunctionFlaws &Found : C.Flaws.functions()) {
    if (Found[Flaw::IndirectCall].empty())
      continue;
    if (!std::exchange(IsChecked, true))
      findTargets(C, AddressUses(C.M));
    if (lowerEach(C, Found, Flaw::IndirectCall, [](Instruction &I) {
          replaceInstruction(I, getZero(I.getType()));
        }))
      Found.reexamine();
  }
}

} // namespace spirv
