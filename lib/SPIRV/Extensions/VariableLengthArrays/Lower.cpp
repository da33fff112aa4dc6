// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers the allocas that are not in the entry block, or have no constant size.
// Most can be one variable for the whole function:
//
//   loop:                                       entry:
//     %top = call ptr @llvm.stacksave()    =>     %x = alloca i32
//     %x = alloca i32                           loop:
//
// The rest are arrays of SPV_INTEL_variable_length_array: those of run-time
// size, and those in a loop whose address a later iteration may use.

#include "Extensions/VariableLengthArrays/Escapes.h"
#include "Lowering/Rewriting.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

constexpr Extension Ext = Extension::SPV_INTEL_variable_length_array;

/// The call that gives the specialization constant which sizes \p Object.
static CallInst *findSpecializedSize(const AllocaInst &Object) {
  auto *Call = dyn_cast<CallInst>(Object.getOperand(0));
  Function *F = Call ? Call->getCalledFunction() : nullptr;
  std::optional<FriendlyName> Name = F ? decodeBuiltin(*F) : std::nullopt;
  return Name && Name->Code == Op::SpecConstant &&
                 all_of(Call->args(), IsaPred<Constant>)
             ? Call
             : nullptr;
}

/// Whether the size is known by the time that a driver compiles the function.
static bool hasFixedSize(const AllocaInst &Object) {
  return isa<ConstantInt>(Object.getArraySize()) || findSpecializedSize(Object);
}

/// An alloca takes a count of any width, so it need not be extended first.
static void dropExtensionOfSize(AllocaInst &Object) {
  Value *Size = Object.getArraySize();
  if (!isa<ZExtInst, SExtInst>(Size))
    return;
  Object.setOperand(0, cast<CastInst>(Size)->getOperand(0));
  if (!findSpecializedSize(Object))
    Object.setOperand(0, Size);
}

/// The inliner saves the stack around a callee's allocas, which need no saving
/// if their sizes are known.
static void dropStackSaves(LoweringContext &C) {
  if (C.Features.allows(Ext))
    return;
  // Whether each function has only allocas of a known size.
  SmallDenseMap<Function *, bool> IsFixed;
  auto HoistAllocas = [](Function &F) {
    SmallVector<AllocaInst *> Late;
    for (Instruction &I : instructions(F))
      if (auto *Object = dyn_cast<AllocaInst>(&I);
          Object && !Object->isStaticAlloca())
        Late.push_back(Object);
    for_each(make_pointee_range(Late), dropExtensionOfSize);
    if (!all_of(make_pointee_range(Late), hasFixedSize))
      return false;
    for (AllocaInst *Object : Late) {
      Object->moveBefore(F.front(), F.front().begin());
      if (CallInst *Size = findSpecializedSize(*Object))
        Size->moveBefore(F.front(), F.front().begin());
    }
    return true;
  };
  for (Function &F : C.M) {
    if (F.getIntrinsicID() != Intrinsic::stacksave &&
        F.getIntrinsicID() != Intrinsic::stackrestore)
      continue;
    for (CallInst *Call : callsTo(F)) {
      auto [It, IsNew] = IsFixed.try_emplace(Call->getFunction());
      if (IsNew)
        It->second = HoistAllocas(*It->first);
      if (It->second)
        replaceInstruction(*Call, getZero(Call->getType()));
    }
  }
}

/// What uses the address of \p Object, which is in a loop, in a later
/// iteration.
static Instruction *findUseInLaterIteration(AllocaInst &Object,
                                            const DominatorTree &Dominators) {
  // With lifetime markers, the variable ends with each iteration.
  if (any_of(Object.users(), IsaPred<LifetimeIntrinsic>))
    return nullptr;
  // What follows the alloca is of the same iteration, and has only its address.
  return findEscape(Object, [&](const Instruction &I) {
    return !isa<ReturnInst>(I) && !Dominators.dominates(&Object, &I) &&
           (isa<PHINode>(I) || I.getParent() != Object.getParent());
  });
}

/// The extension has each array follow an OpSaveMemoryINTEL.
static void saveStackBefore(LoweringContext &C, Function &F,
                            ArrayRef<AllocaInst *> Arrays,
                            const DominatorTree &Dominators) {
  // A front end puts the save just before the array, so the first in the
  // function nearly always serves them all.
  auto IsSave = [](const Instruction &I) {
    return isa<IntrinsicInst>(I) &&
           cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::stacksave;
  };
  auto First = find_if(instructions(F), IsSave);
  if (First != inst_end(F) && all_of(Arrays, [&](const AllocaInst *Array) {
        return Dominators.dominates(&*First, Array);
      }))
    return;
  C.IR.SetInsertPoint(F.front().begin());
  C.IR.SetCurrentDebugLocation({});
  C.IR.CreateStackSave();
}

static void classifyAllocas(LoweringContext &C, const FunctionFlaws &Found) {
  Function &F = Found.function();
  SmallPtrSet<const BasicBlock *, 16> InLoop;
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      InLoop.insert(Component->begin(), Component->end());
  DominatorTree Dominators(F);
  SmallVector<AllocaInst *> Arrays;
  for (Instruction *I : Found[Flaw::LateAlloca]) {
    auto &Object = cast<AllocaInst>(*I);
    dropExtensionOfSize(Object);
    if (!hasFixedSize(Object)) {
      Arrays.push_back(&Object);
      continue;
    }
    // Otherwise the writer makes it one variable for the whole function.
    Instruction *Later = InLoop.contains(Object.getParent())
                             ? findUseInLaterIteration(Object, Dominators)
                             : nullptr;
    if (!Later)
      continue;
    if (!C.Features.allows(Ext)) {
      C.Diags.error(
          ErrorKind::InvalidInstruction, Ext,
          "the address of an alloca in a loop is kept for a later "
          "iteration, which needs a variable of its own",
          "allocate an array before the loop, or allow --spirv-ext=+" +
              nameOf(Ext));
      return locateError(C.Diags, *Later);
    }
    // A length that is no constant makes it an array of run-time length.
    Value *Length = Object.getArraySize();
    Object.setOperand(
        0, BinaryOperator::CreateOr(Length, Length, "", Object.getIterator()));
    Arrays.push_back(&Object);
  }
  if (!Arrays.empty() && C.Features.allows(Ext))
    saveStackBefore(C, F, Arrays, Dominators);
}

static void separateArrays(LoweringContext &C) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (!Found[Flaw::LateAlloca].empty() && !C.Diags.failed()) {
      classifyAllocas(C, Found);
      Found.reexamine();
    }
}

constexpr LoweringPass Passes[] = {
    // Removes llvm.stacksave and llvm.stackrestore where they do nothing.
    {Stage::Builtins, "stack-saves", dropStackSaves},
    // Removes the allocas in loops that one variable cannot stand for. After
    // the pass that makes every alloca private.
    {Stage::Types, "variable-length-arrays", separateArrays}};

extern constexpr LoweringFamily VariableLengthArraysLowering{Passes};

} // namespace spirv
