// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns a module for nvptx64 or amdgcn into one for spirv64 with flat pointers.
// Those targets number their address spaces otherwise than SPIR, and let a
// program mix them more freely: constant memory can be reached through a flat
// pointer, and HIP stores a global pointer and loads it as a flat one. So every
// space but shared memory becomes the flat one.
//
//   @table = addrspace(4) constant ...         @table = constant ...
//   %x = alloca ptr, addrspace(5)              %x = alloca ptr
//   store ptr addrspace(1) %p,           =>    store ptr %p, ptr %x
//         ptr addrspace(5) %x
//
// The pass "space-0" later places the variables, and infers each pointer's
// space again.

#include "IR/Retyper.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/Sources/Passes.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace spirv {

const GpuTarget *findGpuTarget(const Module &M) {
  Triple T = tripleOf(M);
  for (const GpuTarget *Target : {&NvptxTarget, &AmdgcnTarget})
    if (T.getArch() == Target->Arch)
      return Target;
  // `opt -mtriple=spirv64` leaves amdgcn's layout, with its stack in space 5.
  const DataLayout &Layout = M.getDataLayout();
  bool WasAmdgcn = Layout.getAllocaAddrSpace() == 5 &&
                   Layout.getPointerSizeInBits(5) == 32 &&
                   T.getArch() == Triple::spirv64;
  return WasAmdgcn ? &AmdgcnTarget : nullptr;
}

/// \p Layout without what it says of address spaces: their pointers' sizes,
/// which are not integral, and which has the stack.
static std::string dropAddressSpaces(StringRef Layout) {
  SmallVector<StringRef> Parts;
  SplitString(Layout, Parts, "-");
  erase_if(Parts, [](StringRef Part) {
    return Part.starts_with("p") || Part.starts_with("ni") ||
           Part.starts_with("A");
  });
  return join(Parts, "-");
}

/// Erases the variables that would only keep a driver from building the module:
/// the markers for the GPU's own runtime, and unused imports such as threadIdx.
static void eraseNeedlessVariables(Module &M, const GpuTarget &Gpu) {
  auto IsMarker = [&](const Constant *Symbol) {
    return Gpu.MarkerPrefix && Symbol->getName().starts_with(*Gpu.MarkerPrefix);
  };
  if (any_of(make_pointer_range(M.globals()), IsMarker))
    removeFromUsedLists(M, IsMarker);
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.isDeclaration() || IsMarker(&G))
      eraseIfUnused(G);
}

namespace {

class SpaceMerger final : Retyper {
public:
  SpaceMerger(LoweringContext &C, const GpuTarget &Gpu)
      : Retyper(/*TakesNames=*/false), C(C), IR(C.IR), Gpu(Gpu) {}

  void run() {
    for (Function &F : C.M)
      for (Instruction &I : instructions(F))
        if (exposesShortPointer(I)) {
          refuseShortPointer();
          return locateError(C.Diags, I);
        }
    SmallVector<GlobalVariable *> Movers;
    for (GlobalVariable &G : C.M.globals())
      if (isProgramVariable(G) && mapType(G.getType()) != G.getType())
        Movers.push_back(&G);
    moveVariables(Movers, FlatSpace);
    for (GlobalVariable &G : C.M.globals())
      if (isProgramVariable(G))
        retypeVariable(G);
    for (Function &F : make_early_inc_range(C.M))
      if (!F.isIntrinsic())
        retypeDeclaration(F);
    for (Function &F : C.M)
      if (!F.isDeclaration() && !C.Diags.failed()) {
        retypeBody(F);
        C.Diags.locate("in function '" + F.getName() + "'");
      }
    if (hasMetDeepType())
      refuseDeepType(C);
  }

private:
  static constexpr unsigned FlatSpace = 0;

  /// Whether the program could tell at \p I that a pointer of 32 bits, as
  /// amdgcn has for shared and private memory, has become one of 64.
  bool exposesShortPointer(Instruction &I) {
    if (isa<IntToPtrInst>(I))
      return C.Types.hasNarrowPointer(I.getType());
    if (!isa<LoadInst, StoreInst>(I) ||
        !C.Types.hasNarrowPointer(getLoadStoreType(&I)))
      return false;
    // A variable of the pointer's own type grows with it.
    auto *Variable =
        dyn_cast<AllocaInst>(withoutCasts(getLoadStorePointerOperand(&I)));
    return !Variable || Variable->getAllocatedType() != getLoadStoreType(&I);
  }

  void refuseShortPointer() {
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "a pointer of 32 bits is kept in memory or made from an "
                  "integer, and on an OpenCL device it needs 64",
                  "cast it to a flat pointer first");
  }

  void noteAggregate(Type *Old, Type *) override {
    if (C.Types.hasNarrowPointer(Old))
      refuseShortPointer();
  }

  Type *mapScalarType(Type *Ty) override {
    if (!Ty->isPointerTy() || Ty->getPointerAddressSpace() == LocalSpace)
      return Ty;
    if (!is_contained(Gpu.FlatSpaces, Ty->getPointerAddressSpace()))
      C.Diags.error(ErrorKind::InvalidLlvmModule,
                    "OpenCL has no memory like address space " +
                        Twine(Ty->getPointerAddressSpace()) + " of " + Gpu.Name,
                    "use global or shared memory, through ordinary pointers");
    return IR.getPtrTy(FlatSpace);
  }

  Constant *mapSpecialConstant(Constant *V) override {
    if (!isa<AddrSpaceCastOperator>(V))
      return nullptr;
    auto *Source = cast<Constant>(V->getOperand(0));
    Type *Ty = mapType(V->getType());
    return isa<ConstantPointerNull>(Source)
               ? getZero(Ty)
               : ConstantExpr::getPointerBitCastOrAddrSpaceCast(
                     mapConstant(Source), Ty);
  }

  void retypeBody(Function &F) {
    SmallVector<Instruction *> Casts;
    SmallVector<CallInst *> Intrinsics;
    for (Instruction &I : instructions(F)) {
      retypeInstruction(I);
      if (isa<AddrSpaceCastInst>(I))
        Casts.push_back(&I);
      else if (auto *Call = dyn_cast<CallInst>(&I))
        if (auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
            Callee && Callee->isIntrinsic())
          Intrinsics.push_back(Call);
    }
    for (Instruction *Cast : Casts)
      if (Cast->getType() == Cast->getOperand(0)->getType())
        replaceInstruction(*Cast, Cast->getOperand(0));
    for (CallInst *Call : Intrinsics)
      retypeIntrinsicCall(*Call);
  }

  void retypeIntrinsicCall(CallInst &Call) {
    auto &Callee = *cast<Function>(Call.getCalledOperand());
    IR.SetInsertPoint(&Call);
    // A mask is as wide as its pointer.
    if (Callee.getIntrinsicID() == Intrinsic::ptrmask) {
      Value *Mask = Call.getArgOperand(1);
      Call.setArgOperand(
          1, IR.CreateSExt(Mask, Mask->getType()->getWithNewBitWidth(64)));
    } else if (Call.getFunctionType() == Callee.getFunctionType()) {
      return;
    }
    if (!Callee.getIntrinsicID() || !selectOverload(Call, Call.getType()))
      castToSignature(Call, Callee.getFunctionType(), Call.getType());
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  const GpuTarget &Gpu;
};

} // namespace

void adoptGpuSpaces(LoweringContext &C) {
  C.Gpu = findGpuTarget(C.M);
  if (!C.Gpu || !checkNesting(C))
    return;
  if (C.Opts.getAddressSpaceZero() == SPIRV::AddressSpaceZero::Private)
    return C.Diags.error(ErrorKind::InvalidOption,
                         "address space 0 of " + C.Gpu->Name + " is flat",
                         "leave out --spirv-address-space-0");
  resolveAliases(C);
  eraseNeedlessVariables(C.M, *C.Gpu);
  SpaceMerger(C, *C.Gpu).run();
  if (!tripleOf(C.M).isSPIRV())
    setTriple(C.M, "spirv64-unknown-unknown");
  C.M.setDataLayout(dropAddressSpaces(C.M.getDataLayoutStr()));
  C.Types = Legality(C.M, C.Features, C.Families);
}

} // namespace spirv
