// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Removes the variables from global memory, for a device that can have none
// there. One that nothing uses is left out, one that is never written moves to
// constant memory, and any other is refused.
//
//   @table = addrspace(1) constant ...
//   %p = phi ptr addrspace(1) [@table], [%buffer]
//     =>
//   @table = addrspace(2) constant ...
//   %p = phi ptr addrspace(4) ...
//
// Any global pointer may then point to constant memory, so all of them become
// generic. The next passes narrow those that they can, and tag the rest.

#include "IR/CallGraph.h"
#include "Lowering/Rewriting.h"
#include "Lowering/TaggedPointers/Passes.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

void eraseListsOfUsedSymbols(Module &M) {
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
    if (GlobalVariable *List = M.getNamedGlobal(Name))
      eraseIfUnused(*List);
}

/// On such a device the host cannot reach a variable. Another module can, but
/// only a constant is of any use to it.
static void eraseUnusedVariables(Module &M) {
  SmallVector<WeakVH> Work(make_pointer_range(M.globals()));
  while (!Work.empty()) {
    auto *G = cast_or_null<GlobalVariable>(Work.pop_back_val());
    if (!G || !isInGlobalMemory(*G) ||
        (G->isConstant() && !G->isDeclaration() && !G->hasLocalLinkage()))
      continue;
    G->removeDeadConstantUsers();
    if (!G->use_empty())
      continue;
    if (G->hasInitializer())
      append_range(Work, findVariables(G->getInitializer()));
    G->eraseFromParent();
  }
}

namespace {

/// Searches for an instruction that may write a variable in global memory. It
/// follows the addresses of all that are not `constant` at once.
class WriteFinder {
public:
  explicit WriteFinder(LoweringContext &C) : C(C) {}

  void run() {
    for (GlobalVariable &G : C.M.globals())
      if (isInGlobalMemory(G) && !G.isConstant()) {
        G.removeDeadConstantUsers();
        add(G, {&G, /*IsCertain=*/true});
      }
    while (Value *Address = Addresses.next())
      for (Use &U : Address->uses())
        if (!C.Diags.failed())
          visit(U, Origins.lookup(Address));
  }

private:
  struct Origin {
    GlobalVariable *Variable = nullptr;
    /// Whether the address was followed all the way from the variable.
    bool IsCertain = false;
  };

  void add(Value &Address, Origin From) {
    Origins.try_emplace(&Address, From);
    Addresses.add(Address);
  }

  void visit(Use &U, Origin From) {
    User *By = U.getUser();
    if (isOnlyListed(By) || isa<LoadInst, ICmpInst>(By))
      return;
    if (isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator, ConstantExpr>(
            By))
      return add(*By, From);
    // It is the whole initializer of another variable.
    if (isa<GlobalVariable>(By))
      for (Value *Reader : findReaders(*By))
        add(*Reader, From);
    auto *Call = dyn_cast<CallInst>(By);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Call && Call->isArgOperand(&U) &&
        (Call->isByValArgument(U.getOperandNo()) ||
         (Callee && takesConstantSpace(*Callee)) ||
         (isa<MemTransferInst>(Call) && U.getOperandNo() == 1)))
      return;
    bool Writes =
        isa<StoreInst>(By)
            ? U.getOperandNo() == StoreInst::getPointerOperandIndex()
        : Call ? !Callee || Callee->isDeclaration()
               : isa<AtomicRMWInst, AtomicCmpXchgInst>(By) && !U.getOperandNo();
    if (Writes)
      return report(*cast<Instruction>(By), From);
    if (Addresses.followForwards(U, [&](Value &Next) { add(Next, From); }) !=
        Passage::Followed)
      addPointersFromOutOfSight(From.Variable);
  }

  /// Once an address is in memory or in an integer, any pointer that comes from
  /// there may be it.
  void addPointersFromOutOfSight(GlobalVariable *Lost) {
    if (std::exchange(HasLostAddress, true))
      return;
    for (Function &F : C.M)
      for (Instruction &I : instructions(F)) {
        if (!I.getType()->isPointerTy() ||
            isa<GetElementPtrInst, BitCastInst, AddrSpaceCastInst>(I))
          continue;
        unsigned Space = I.getType()->getPointerAddressSpace();
        if ((Space == GenericSpace || GlobalSpaces.contains(Space)) &&
            Addresses.followBackwards(I, [](Use &) {}) != Passage::Followed)
          add(I, {Lost, /*IsCertain=*/false});
      }
  }

  void report(const Instruction &Write, Origin From) {
    C.Diags.error(
        ErrorKind::UnsupportedByDevice,
        "the variable '" + From.Variable->getName() +
            (From.IsCertain ? "' is written" : "' may be written") + ", and " +
            C.Features.device()->Name + " has no variables in global memory",
        From.IsCertain
            ? "pass a buffer to the kernel in its place"
            : "declare it const, or pass a buffer to the kernel in its place");
    locateError(C.Diags, Write);
  }

  LoweringContext &C;
  ValueFollower Addresses;
  DenseMap<Value *, Origin> Origins;
  bool HasLostAddress = false;
};

} // namespace

/// Erases the module's constructors and destructors, unless one may print or
/// call an import. They have no parameters, so with no variable to write they
/// can do nothing else. C++ has such for its empty objects when not optimised.
static void eraseIdleConstructors(LoweringContext &C) {
  SmallVector<Function *> Visible;
  for (Function &F : C.M)
    if (std::optional<FriendlyName> Name = decodeFriendlyName(F.getName());
        F.isDeclaration() && !F.isIntrinsic() &&
        (!Name || Name->Code == OpenCLStd::printf))
      Visible.push_back(&F);
  FunctionSet Busy = findTransitiveCallers(Visible);
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"}) {
    GlobalVariable *List = C.M.getNamedGlobal(Name);
    if (!List || !List->hasInitializer() || !List->use_empty())
      continue;
    SmallSetVector<Function *, 2> Kernels;
    for (Value *Item : List->getInitializer()->operand_values())
      if (auto *Fields = dyn_cast<ConstantStruct>(Item))
        Kernels.insert(
            dyn_cast<Function>(Fields->getOperand(1)->stripPointerCasts()));
    if (any_of(Kernels, [&](Function *F) {
          return !F || !F->arg_empty() || F->isUsedByMetadata() ||
                 Busy.contains(F);
        }))
      continue;
    List->eraseFromParent();
    for (Function *F : Kernels)
      eraseIfUnused(*F);
    eraseUnusedFunctions(C);
    eraseUnusedVariables(C.M);
  }
}

/// The spaces of the pointers, other than null, that initializers hold.
static SpaceSet findSpacesInInitializers(Module &M) {
  SmallSetVector<Constant *, 16> Parts;
  for (GlobalVariable &G : M.globals())
    if (G.hasInitializer() && isProgramVariable(G))
      Parts.insert(G.getInitializer());
  SpaceSet Spaces;
  for (size_t I = 0; I < Parts.size(); ++I) {
    Constant *Part = Parts[I];
    if (isa<ConstantData>(Part))
      continue;
    if (Part->getType()->isPointerTy())
      Spaces.insert(Part->getType()->getPointerAddressSpace());
    else
      for (Value *Operand : Part->operand_values())
        Parts.insert(cast<Constant>(Operand));
  }
  return Spaces;
}

/// Other modules know a function by the spaces of its pointers, so each export
/// and import keeps them. The body of an export moves to an internal function.
static FixedFunctions fixLinkedSignatures(LoweringContext &C) {
  FixedFunctions Fixed;
  for (GlobalObject *G : findBoundary(C.M)) {
    auto *F = dyn_cast<Function>(G);
    // A cast cannot mend a pointer in an aggregate, whose bits are right as
    // they are.
    if (!F || !holdsPointer(F->getFunctionType(), C.WidenedSpaces) ||
        any_of(F->getFunctionType()->subtypes(), [&](Type *Ty) {
          return !Ty->isPointerTy() && holdsPointer(Ty, C.WidenedSpaces);
        }))
      continue;
    Fixed.insert(F->isDeclaration() ? F : &moveExportToWrapper(*F));
  }
  return Fixed;
}

/// A prefetch is a hint, and takes only a global pointer.
static void erasePrefetches(LoweringContext &C) {
  forEachBuiltinCall(
      C,
      [](Opcode Code, const Function &F) {
        return Code == OpenCLStd::prefetch && F.getReturnType()->isVoidTy();
      },
      [](CallInst &Call, const FriendlyName &) { Call.eraseFromParent(); });
}

void moveVariablesToConstantMemory(LoweringContext &C) {
  if (!C.Features.device() || C.Features.device()->HasGlobalVariables)
    return;
  eraseListsOfUsedSymbols(C.M);
  eraseUnusedFunctions(C);
  eraseUnusedVariables(C.M);
  WriteFinder(C).run();
  if (C.Diags.failed())
    return;
  eraseIdleConstructors(C);

  SpaceSet Widened;
  // Only a tagged pointer is a plain number, and it needs 64 bits.
  if (C.Features.avoids(Quirk::AddressInitializers) &&
      C.Builtins.sizeType()->isIntegerTy(64))
    Widened = findSpacesInInitializers(C.M);
  for (GlobalVariable &G : C.M.globals())
    if (isInGlobalMemory(G)) {
      Widened.insert(G.getAddressSpace());
      G.setConstant(true);
      // LLVM has no constant of that linkage.
      if (G.hasCommonLinkage())
        G.setLinkage(GlobalValue::WeakAnyLinkage);
      G.setExternallyInitialized(false);
    }
  Widened.erase(GenericSpace);
  if (Widened.empty() || !checkNesting(C))
    return;
  C.WidenedSpaces = Widened;
  lowerSpaceQueries(C);
  erasePrefetches(C);
  makePointersGeneric(C, Widened, fixLinkedSignatures(C),
                      [](const GlobalVariable &G) {
                        return isInGlobalMemory(G) ? unsigned(ConstantSpace)
                                                   : G.getAddressSpace();
                      });
}

} // namespace spirv
