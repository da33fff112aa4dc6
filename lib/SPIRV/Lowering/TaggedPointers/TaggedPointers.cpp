// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Removes generic pointers, for a device that has none. The first pass gives
// each pointer the space that it is seen to have, which costs nothing at run
// time:
//
//   %any = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
//   store i32 0, ptr addrspace(4) %any
//     =>
//   store i32 0, ptr addrspace(1) %p
//
// The second makes the rest tagged integers, as Tags.h describes.

#include "Lowering/TaggedPointers/Passes.h"
#include "Lowering/TaggedPointers/Tags.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

/// An integer cannot be `byval`, so the callee makes the copy itself.
static void copyGenericByValArguments(LoweringContext &C, Function &F) {
  for (Argument &A : F.args()) {
    if (!A.hasByValAttr() || !isGenericPointer(A.getType()))
      continue;
    if (!F.isDeclaration()) {
      moveToEntry(C.IR, F);
      AllocaInst *Copy =
          emitPrivateCopy(C, &A, A.getParamByValType(), A.getParamAlign());
      auto &Fill = cast<MemCpyInst>(*Copy->user_back());
      A.replaceAllUsesWith(C.IR.CreateAddrSpaceCast(Copy, A.getType()));
      Fill.setSource(&A);
    }
    A.removeAttr(Attribute::ByVal);
    for (CallInst *Call : callsTo(F))
      Call->removeParamAttr(A.getArgNo(), Attribute::ByVal);
  }
}

/// Removes what would make a pointer generic later, or keep it so needlessly.
static void removeNeedlessGenericPointers(LoweringContext &C, Function &F) {
  SmallVector<Instruction *> Allocas;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<AllocaInst>(I) &&
        I.getType()->getPointerAddressSpace() != PrivateSpace)
      Allocas.push_back(&I);
    else if (auto *Hint = dyn_cast<IntrinsicInst>(&I);
             Hint &&
             is_contained({Intrinsic::annotation, Intrinsic::ptr_annotation,
                           Intrinsic::var_annotation, Intrinsic::assume},
                          Hint->getIntrinsicID()) &&
             any_of(Hint->operand_values(), [](const Value *V) {
               return isGenericPointer(V->getType());
             }))
      replaceInstruction(I, I.getOperand(0));
  for (Instruction *Alloca : Allocas) {
    C.IR.SetInsertPoint(Alloca);
    makeAllocaPrivate(C, *Alloca);
  }
}

void narrowGenericPointers(LoweringContext &C) {
  if (!C.tagsPointers())
    return;
  lowerSpaceQueries(C);
  for (Function &F : C.M) {
    copyGenericByValArguments(C, F);
    removeNeedlessGenericPointers(C, F);
  }
  if (!C.Diags.failed())
    PointerFlow(C, GenericSpace).narrow();
}

/// Whether a constant that is in use casts the address of \p G to the generic
/// space. Once constant expressions are instructions, that is in an initializer
/// or another aggregate.
static bool isCastInAggregate(GlobalVariable &G) {
  G.removeDeadConstantUsers();
  for (SmallVector<const Value *> Addresses{&G}; !Addresses.empty();)
    for (const User *By : Addresses.pop_back_val()->users()) {
      if (!isa<ConstantExpr>(By) || isOnlyListed(By))
        continue;
      if (isGenericPointer(By->getType()))
        return true;
      Addresses.push_back(By);
    }
  return false;
}

namespace {

class Tagger {
public:
  explicit Tagger(LoweringContext &C) : C(C) {}

  void run() {
    eraseListsOfUsedSymbols(C.M);
    SmallVector<GlobalObject *> Boundary = findBoundary(C.M);
    analyze(/*IsOpen=*/!Boundary.empty());
    if (Found.Escaped.contains(ConstantSpace) || findCastOfMovedVariable()) {
      for (GlobalVariable *G : BlockMembers)
        if (!G->hasLocalLinkage())
          Boundary.push_back(G);
      if (!Boundary.empty())
        closeModule(Boundary);
    }
    if (C.Diags.failed() || !checkCasts() || !checkBuiltins() ||
        !checkNesting(C))
      return;
    Tags Encoding(C, BlockMembers);
    lowerTaggedAccesses(C, Encoding, Found.Accesses);
    makeGenericPointersIntegers(C, Encoding);
  }

private:
  void analyze(bool IsOpen) {
    // The host may put global pointers in a buffer.
    SpaceSet Escaped = {GlobalSpace};
    if (IsOpen && hasRoomForTags())
      Escaped.insert({PrivateSpace, LocalSpace});
    Casts.clear();
    for (Function &F : C.M) {
      SmallVector<AddrSpaceCastInst *> Direct;
      for (Instruction &I : instructions(F))
        if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
            Cast && needsGenericStep(*Cast))
          Direct.push_back(Cast);
      for (AddrSpaceCastInst *Cast : Direct) {
        C.IR.SetInsertPoint(Cast);
        lowerCast(C, *Cast);
      }
    }
    // This also makes instructions of the constant expressions.
    PointerFlow Flow(C, GenericSpace);
    for (Function &F : C.M)
      for (Instruction &I : instructions(F))
        if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I)) {
          Casts.push_back(Cast);
          // The graph has no nodes for the lanes of a vector.
          if (Cast->getType()->isVectorTy() &&
              isGenericPointer(Cast->getType()))
            Escaped.insert(Cast->getSrcAddressSpace());
        }
    BlockMembers.clear();
    for (GlobalVariable &G : C.M.globals())
      if (isProgramVariable(G) && isCastInAggregate(G)) {
        Escaped.insert(G.getAddressSpace());
        if (G.getAddressSpace() == ConstantSpace)
          BlockMembers.push_back(&G);
      }
    Found = Flow.findPossibleSpaces(Escaped);
  }

  /// With the exports gone, more pointers can be inferred.
  void closeModule(ArrayRef<GlobalObject *> Boundary) {
    closeBoundary(C, Boundary);
    if (C.Diags.failed())
      return;
    eraseUnusedFunctions(C);
    PointerFlow(C, GenericSpace).narrow();
    analyze(/*IsOpen=*/false);
  }

  /// A cast that needs a real global pointer, of one that may be to a variable
  /// which has moved to constant memory.
  Instruction *findCastOfMovedVariable() const {
    auto WasWidened = [&](const Instruction *Cast) {
      unsigned Space = Cast->getType()->getPointerAddressSpace();
      return Space != ConstantSpace && C.WidenedSpaces.contains(Space);
    };
    for (AddrSpaceCastInst *Cast : Casts)
      if (Cast->getSrcAddressSpace() == ConstantSpace && WasWidened(Cast))
        return Cast;
    for (const auto &Source : Found.Casts)
      if (auto *Cast = cast<Instruction>(Source.U->getUser());
          Source.Spaces.contains(ConstantSpace) && WasWidened(Cast))
        return Cast;
    return nullptr;
  }

  bool hasRoomForTags() const { return C.Builtins.sizeType()->isIntegerTy(64); }

  bool refuse(const Instruction *At, const Twine &Message,
              const Twine &WayOut) {
    C.Diags.error(ErrorKind::UnsupportedByDevice, Message, WayOut);
    if (At)
      locateError(C.Diags, *At);
    return false;
  }

  bool checkCasts() {
    const std::string &Device = C.Features.device()->Name;
    if (Instruction *Cast = findCastOfMovedVariable())
      return refuse(Cast,
                    "a builtin or an import needs a global pointer, and may "
                    "get the address of a variable, which on " +
                        Device + " is in constant memory",
                    "pass a buffer to the kernel in place of the variable");
    for (const auto &Source : Found.Casts)
      if (auto *Cast = cast<AddrSpaceCastInst>(Source.U->getUser());
          Cast->getDestAddressSpace() == ConstantSpace &&
          !Source.Spaces.empty() && !Source.Spaces.contains(ConstantSpace))
        return refuse(
            Cast,
            "a pointer is cast to constant memory, and points to other memory",
            "declare the data constant");
    auto Tagged = find_if(Casts, [](const AddrSpaceCastInst *Cast) {
      return isGenericPointer(Cast->getType()) &&
             needsTag(Cast->getSrcAddressSpace()) &&
             !isa<ConstantData>(Cast->getOperand(0));
    });
    if (!hasRoomForTags() && (Tagged != Casts.end() || !BlockMembers.empty()))
      return refuse(Tagged == Casts.end() ? nullptr : *Tagged,
                    "the address space of a pointer cannot be inferred, " +
                        Device +
                        " has no generic pointers that can stand for it, and "
                        "32 bits leave no room for a tag",
                    "give the pointer its address space in the source, or "
                    "compile for 64 bits");
    return true;
  }

  /// Whether each builtin that has a generic pointer can do without it.
  bool checkBuiltins() {
    SmallPtrSet<const Use *, 16> Accessed;
    for (const auto &Access : Found.Accesses)
      if (isa<CallInst>(Access.U->getUser()))
        Accessed.insert(Access.U);
    for (Function &F : C.M)
      if (F.isIntrinsic() || decodeBuiltin(F))
        for (CallInst *Call : callsTo(F))
          if (isGenericPointer(Call->getType()) ||
              any_of(findComputedOperands(*Call), [&](const Use &U) {
                return isGenericPointer(U->getType()) &&
                       U.getOperandNo() < F.arg_size() &&
                       !Accessed.contains(&U);
              }))
            return refuse(
                Call,
                "'" + baseName(F.getName()) +
                    "' needs a generic pointer, and on " +
                    C.Features.device()->Name + " those are integers",
                "do without it, or name another device with --spirv-device");
    return true;
  }

  LoweringContext &C;
  PointerFlow::PossibleSpaces Found;
  std::vector<AddrSpaceCastInst *> Casts;
  SmallVector<GlobalVariable *> BlockMembers;
};

} // namespace

void tagGenericPointers(LoweringContext &C) {
  if (C.tagsPointers())
    Tagger(C).run();
}

} // namespace spirv
