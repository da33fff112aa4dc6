// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Replaces an indirect call with a switch over its possible targets, because
// few drivers have function pointers. Each function's address becomes a number,
// and the switch is in a dispatcher, which calls with the same targets share.
//
//   %r = call i32 %f(i32 %x)
//     =>
//   %number = ptrtoint ptr %f to i32
//   %r = call i32 @spirv.dispatch(i32 %x, i32 %number)
//
//   define internal i32 @spirv.dispatch(i32 %x, i32 %number) {
//     switch i32 %number, label %trap [ i32 16, label %call.twice
//                                       i32 32, label %call.square ]
//
// The targets come from a points-to analysis (PointsTo/Analysis.h). Signatures
// alone would be quicker, but cannot show that no address passes between
// modules, and would keep functions that nothing calls, with their imports.

#include "IR/CallGraph.h"
#include "Lowering/Calls/Passes.h"
#include "Lowering/Calls/PointsTo/Analysis.h"
#include "Lowering/Rewriting.h"

#include <map>

namespace spirv {
namespace {

class DispatchBuilder {
public:
  DispatchBuilder(LoweringContext &C, Targets &Found,
                  const FunctionNumbers &Numbers)
      : C(C), IR(C.IR), Found(Found), Numbers(Numbers) {
    std::map<std::vector<Function *>, unsigned> Seen;
    for (auto [Index, Set] : enumerate(Found.Sets)) {
      std::vector<Function *> Bodies;
      append_range(Bodies, make_second_range(Set));
      sort(Bodies);
      FirstEqualSet.push_back(
          Seen.try_emplace(std::move(Bodies), Index).first->second);
    }
  }

  void replace(CallInst &Call, unsigned SetIndex) {
    assert(!Call.getCalledFunction() && SetIndex < Found.Sets.size() &&
           "an indirect call has a set of targets");
    if (Found.Sets[SetIndex].empty()) {
      IR.SetInsertPoint(&Call);
      return replaceInstruction(Call, emitTrap(IR, Call.getType()));
    }
    Function &Dispatcher = findDispatcher(Call, FirstEqualSet[SetIndex]);
    IR.SetInsertPoint(&Call);
    SmallVector<Value *, 8> Args(Call.args());
    // A cast to the generic space may put a tag in the high bits.
    Args.push_back(IR.CreatePtrToInt(Call.getCalledOperand(), IR.getInt32Ty()));
    CallInst *New = IR.CreateCall(&Dispatcher, Args);
    New->setCallingConv(Dispatcher.getCallingConv());
    replaceInstruction(Call, New);
  }

private:
  Function &findDispatcher(const CallInst &Call, unsigned SetIndex) {
    SmallVector<Type *, 8> Params;
    for (const Value *Arg : Call.args())
      Params.push_back(Arg->getType());
    Params.push_back(IR.getInt32Ty());
    auto *Ty = FunctionType::get(Call.getType(), Params, /*isVarArg=*/false);
    // Only the call says how an argument is passed for which a target has no
    // parameter, or a wider one.
    const AttributeList Attrs = Call.getAttributes();
    bool Matters = Call.getFunctionType()->isVarArg() ||
                   Attrs.hasAttrSomewhere(Attribute::SExt);
    Function *&Dispatcher =
        Dispatchers[{SetIndex, Ty, Matters ? Attrs : AttributeList()}];
    if (!Dispatcher) {
      Dispatcher = &addFunction(C.M, Ty, DispatcherName);
      Found.Reached.insert(Dispatcher);
      addBody(*Dispatcher, Call, Found.Sets[SetIndex]);
    }
    return *Dispatcher;
  }

  void addBody(Function &Dispatcher, const CallInst &Like,
               const TargetSet &Set) {
    assert(Dispatcher.empty() && !Set.empty() &&
           "a new dispatcher has targets");
    SmallVector<Value *, 8> Args(make_pointer_range(Dispatcher.args()));
    Value *Number = Args.pop_back_val();
    BasicBlock *Entry = startBlock(IR, Dispatcher);
    SwitchInst *Switch = IR.CreateSwitch(Number, Entry, Set.size());
    for (auto [Address, Body] : Set) {
      assert(Numbers.contains(Address) && "a target has its address taken");
      Switch->addCase(IR.getInt32(Numbers.lookup(Address)),
                      startBlock(IR, Dispatcher));
      IR.CreateRet(emitAdaptedCall(IR, Like, *Body, Args));
      if (Body->isConvergent())
        Dispatcher.setConvergent();
    }
    Switch->setDefaultDest(startBlock(IR, Dispatcher));
    IR.CreateRet(emitTrap(IR, Like.getType()));
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  Targets &Found;
  const FunctionNumbers &Numbers;
  /// For each set of targets, the first that has the same functions.
  std::vector<unsigned> FirstEqualSet;
  DenseMap<std::tuple<unsigned, FunctionType *, AttributeList>, Function *>
      Dispatchers;
};

} // namespace

/// Gives nothing of use if it sets \p Crossed, and then has changed nothing.
static Targets findTargets(Module &M, const AddressUses &Uses,
                           std::optional<Crossing> &Crossed) {
  PointsToResult Analysis = analyzePointsTo(M, Uses.Roots);
  Crossed = Analysis.Crossed;
  if (Crossed)
    return {};
  return Analysis.Contexts
             ? mergeContexts(*Analysis.Contexts)
             : matchSignatures(Uses.Roots, Uses.Addressed, Crossed);
}

/// HIP exports every function, but hidden, for the sake of a link before the
/// translation. A program is better off without those exports than refused for
/// what other modules might do with them. False if it has none.
static bool withdrawHiddenExports(Module &M) {
  if (none_of(M, isKernel))
    return false;
  bool Any = false;
  for (GlobalObject &G : M.global_objects())
    if (G.hasHiddenVisibility() && !G.isDeclaration() &&
        !(isa<Function>(G) && isKernel(cast<Function>(G)))) {
      makeInternal(G);
      Any = true;
    }
  return Any;
}

/// A C++ vtable names its class's type_info, whose own vtable is in a library
/// that no device has. Only that library calls through it, so zeros will do.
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

static void traceTargets(LoweringContext &C, const Targets &Found) {
  std::string Text;
  for (auto [Call, Set] : Found.Calls) {
    Text += describePlace(*Call) + "\n";
    for (Function *Target : make_second_range(Found.Sets[Set]))
      Text += ("  may call '" + Target->getName() + "'\n").str();
    if (Found.Sets[Set].empty())
      Text += "  has no target, and is a trap\n";
  }
  C.trace(Text);
}

/// Replaces the addresses with their numbers. Then erases the functions that
/// cannot run, and the imports and constants that only they used.
static void eraseAddresses(Module &M, const AddressUses &Uses,
                           const FunctionNumbers &Numbers,
                           const Targets &Found) {
  SmallVector<GlobalObject *> Candidates;
  for (GlobalObject &G : M.global_objects())
    if (G.isDeclaration() ? !G.use_empty()
                          : isa<GlobalVariable>(G) && G.hasLocalLinkage() &&
                                cast<GlobalVariable>(G).isConstant())
      Candidates.push_back(&G);
  replaceAddresses(Uses.Addressed, Numbers);
  eraseDeadFunctions(M, [&](const Function &F) {
    return !F.isDeclaration() && !Found.Reached.contains(&F);
  });
  for_each(make_pointee_range(Candidates), eraseIfUnused);
}

void dispatchIndirectCalls(LoweringContext &C) {
  if (hasFunctionPointers(C))
    return;
  AddressUses Uses(C.M);
  if ((Uses.Addressed.empty() && !C.census().HasIndirectCall) ||
      !checkNesting(C))
    return;
  std::optional<Crossing> Crossed;
  Targets Found = findTargets(C.M, Uses, Crossed);
  if (Crossed && withdrawHiddenExports(C.M)) {
    Uses = AddressUses(C.M);
    Found = findTargets(C.M, Uses, Crossed);
  }
  if (Crossed)
    return refuseCrossing(C, *Crossed);
  if (C.Opts.shouldPrintCallTargets())
    traceTargets(C, Found);
  for (CallInst *Call : make_first_range(Found.Calls))
    refuseIfForwarding(C, *Call);
  FunctionNumbers Numbers = numberFunctions(C, Uses.Addressed);
  if (C.Diags.failed())
    return;

  // What is made here is right for this module's callers alone, so a linker
  // must not put it in place of another module's copy.
  SmallPtrSet<GlobalObject *, 16> Roots(Uses.Roots.begin(), Uses.Roots.end());
  for (GlobalObject &G : C.M.global_objects()) {
    auto *Variable = dyn_cast<GlobalVariable>(&G);
    if (G.isDiscardableIfUnused() && !Roots.contains(&G) &&
        (!Variable || Variable->isConstant()))
      makeInternal(G);
  }
  defineTypeInfoTables(C.M);
  DispatchBuilder Builder(C, Found, Numbers);
  for (auto [Call, Set] : Found.Calls)
    Builder.replace(*Call, Set);
  eraseAddresses(C.M, Uses, Numbers, Found);
}

} // namespace spirv
