// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decides what address space 0 means. To OpenCL C, SYCL and HIP it is private
// memory. To most other languages it is flat: the one space that everything is
// in. A flat module is rewritten in OpenCL's address spaces, and each pointer
// then gets the narrowest space that it can have.
//
//   @count = global i32 0           @count = addrspace(1) global i32 0
//   spir_kernel void @k(ptr %p) =>  spir_kernel void @k(ptr addrspace(1) %p)
//
// To take a private space for flat only costs time, and the reverse gives wrong
// results. So proof that it is flat overrules what the metadata says, which
// after llvm-link may speak for only a part of the module.

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"
#include "Lowering/Calls/Passes.h"
#include "Mapping/Metadata.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

using Meaning = SPIRV::AddressSpaceZero;

/// The module flag with which a front end says "flat" or "private".
constexpr StringLiteral MeaningFlag = "spirv.AddressSpaceZero";

/// What the module or its language says. Modules of one language get the same
/// answer whatever is in them.
static Meaning findStatedMeaning(LoweringContext &C) {
  if (Metadata *Flag = C.M.getModuleFlag(MeaningFlag)) {
    const auto *Text = dyn_cast<MDString>(Flag);
    if (Text && Text->getString() == "flat")
      return Meaning::Flat;
    if (!Text || Text->getString() != "private")
      C.Diags.error(ErrorKind::InvalidLlvmModule,
                    "the module flag " + MeaningFlag + " has an unknown value",
                    "make it !\"flat\" or !\"private\"");
    return Meaning::Private;
  }
  // Only a front end that knows OpenCL's address spaces writes these, and so
  // does the reader.
  for (const NamedMDNode &Named : C.M.named_metadata())
    if (Named.getName().starts_with("opencl.") ||
        Named.getName() == "spirv.Source")
      return Meaning::Private;
  return C.M.getNamedMetadata("llvm.ident") ||
                 tripleOf(C.M).getArchName().starts_with("spirv")
             ? Meaning::Flat
             : Meaning::Auto;
}

bool holdsPointer(Type *Ty, SpaceSet Spaces) {
  SmallSetVector<Type *, 8> Parts;
  Parts.insert(Ty);
  for (size_t I = 0; I < Parts.size(); ++I) {
    if (Parts[I]->isPointerTy() &&
        Spaces.contains(Parts[I]->getPointerAddressSpace()))
      return true;
    if (!Parts[I]->isTargetExtTy())
      Parts.insert(Parts[I]->subtype_begin(), Parts[I]->subtype_end());
  }
  return false;
}

/// Whether the host gives \p Kernel a pointer in space 0, which cannot be to a
/// work-item's private memory.
static bool takesFlatPointer(LoweringContext &C, const Function &Kernel) {
  return any_of(Kernel.args(), [&](const Argument &A) {
    // No result can depend on a pointer that nothing uses.
    if (A.use_empty())
      return false;
    Type *Ty = A.hasByValAttr() ? A.getParamByValType() : A.getType();
    if (Ty->isPointerTy() ? Ty->getPointerAddressSpace()
                          : !Ty->isAggregateType() || hasFunctionPointers(C) ||
                                !holdsPointer(Ty, {PrivateSpace}))
      return false;
    // Older front ends pass a queue or an event as such a pointer.
    return !stringAt(Kernel.getMetadata("kernel_arg_base_type"), A.getArgNo())
                .ends_with("_t");
  });
}

/// Whether \p V casts a pointer to shared memory to space 0, or \p EitherWay.
static bool isFlatCast(const Value *V, bool EitherWay) {
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(V);
  if (!Cast || isa<ConstantData, Function>(Cast->getPointerOperand()))
    return false;
  auto IsShared = [](unsigned Space) {
    return Space == GlobalSpace || Space == ConstantSpace ||
           Space == LocalSpace;
  };
  unsigned From = Cast->getSrcAddressSpace(), To = Cast->getDestAddressSpace();
  if (From == PrivateSpace)
    return EitherWay && IsShared(To);
  // The optimiser makes such a cast to compare two generic pointers.
  return To == PrivateSpace && IsShared(From) &&
         (EitherWay || !all_of(Cast->users(), IsaPred<ICmpInst>));
}

/// Whether a constant casts the address of a variable to space 0.
static bool castsVariableToSpaceZero(const Module &M) {
  SmallVector<const Value *> Addresses(make_pointer_range(M.globals()));
  while (!Addresses.empty())
    for (const User *By : Addresses.pop_back_val()->users())
      if (isa<ConstantExpr>(By) && By->getType()->isPointerTy()) {
        if (isFlatCast(By, /*EitherWay=*/true))
          return true;
        Addresses.push_back(By);
      }
  return false;
}

/// Whether an instruction or an initializer has an isFlatCast().
static bool hasFlatCast(LoweringContext &C, bool EitherWay) {
  if (!C.census().HasCastOfSpaceZero && !castsVariableToSpaceZero(C.M))
    return false;
  SmallSetVector<const User *, 16> Constants;
  auto AddConstants = [&](ArrayRef<Use> Operands) {
    for (const Value *Operand : Operands)
      if (isa<ConstantExpr, ConstantAggregate>(Operand))
        Constants.insert(cast<User>(Operand));
  };
  for (const GlobalVariable &G : C.M.globals())
    if (isProgramVariable(G))
      AddConstants({G.op_begin(), G.op_end()});
  for (Function &F : C.M)
    for (Instruction &I : instructions(F)) {
      if (isFlatCast(&I, EitherWay))
        return true;
      AddConstants(findComputedOperands(I));
    }
  for (size_t I = 0; I < Constants.size(); ++I) {
    if (isFlatCast(Constants[I], EitherWay))
      return true;
    AddConstants({Constants[I]->op_begin(), Constants[I]->op_end()});
  }
  return false;
}

/// \p HasStrays says whether a variable is in space 0.
static bool isSpaceZeroFlat(LoweringContext &C, bool HasStrays) {
  if (C.Opts.getAddressSpaceZero() != Meaning::Auto)
    return C.Opts.getAddressSpaceZero() == Meaning::Flat;
  Meaning Stated = C.Gpu ? Meaning::Flat : findStatedMeaning(C);
  // Where nothing is stated, what makes little sense for private memory is
  // evidence enough.
  bool IsUnstated = Stated == Meaning::Auto;
  return Stated == Meaning::Flat || (IsUnstated && HasStrays) ||
         any_of(C.M,
                [&](const Function &F) {
                  return isEntryPoint(F) && takesFlatPointer(C, F);
                }) ||
         hasFlatCast(C, /*EitherWay=*/IsUnstated);
}

/// Whether all that uses \p G is annotations, for its text.
static bool isAnnotationText(const GlobalVariable &G) {
  return G.isConstant() && G.hasLocalLinkage() && !G.use_empty() &&
         all_of(G.uses(), [](const Use &U) {
           auto *I = dyn_cast<IntrinsicInst>(U.getUser());
           return I && U.getOperandNo() >= findComputedOperands(*I).size();
         });
}

/// The variables that SPIR-V cannot declare as they are: it has none of private
/// storage outside a function.
static SmallVector<GlobalVariable *> findStrayVariables(LoweringContext &C) {
  SmallVector<GlobalVariable *> Strays;
  for (GlobalVariable &G : C.M.globals()) {
    if (G.getAddressSpace() != PrivateSpace || !isProgramVariable(G))
      continue;
    if (isAnnotationText(G))
      G.setSection("llvm.metadata");
    else
      Strays.push_back(&G);
  }
  return Strays;
}

/// Where space 0 is private, a variable there can still move, if its address
/// goes only where it can be followed.
static void moveStrayVariables(LoweringContext &C,
                               ArrayRef<GlobalVariable *> Strays) {
  SmallVector<GlobalVariable *> Constants = moveVariables(Strays, GlobalSpace);
  erase_if(Constants, [](GlobalVariable *G) { return !G->isConstant(); });
  if (Instruction *Stuck = PointerFlow(C, PrivateSpace).narrow()) {
    C.Diags.error(
        ErrorKind::InvalidInstruction,
        "the address of a variable in address space 0 goes where this module's "
        "language expects a pointer to private memory",
        "put the variable in address space 1, or say that space 0 is flat with "
        "--spirv-address-space-0=flat");
    return locateError(C.Diags, *Stuck);
  }
  promoteConstants(C, Constants);
}

bool hasPrivateVariables(const LoweringContext &C) {
  return any_of(C.Families, [&](const LoweringFamily *Family) {
    return Family->HasPrivateVariables && Family->HasPrivateVariables(C);
  });
}

void settleSpaceZero(LoweringContext &C) {
  if (hasPrivateVariables(C))
    return;
  SmallVector<GlobalVariable *> Strays = findStrayVariables(C);
  bool IsFlat = isSpaceZeroFlat(C, !Strays.empty());
  if (!IsFlat && !Strays.empty() && !C.Diags.failed())
    moveStrayVariables(C, Strays);
  if (!IsFlat || !checkNesting(C))
    return;
  SmallVector<GlobalVariable *> Constants =
      makePointersGeneric(C, {PrivateSpace}, splitLinkedFunctions(C),
                          [](const GlobalVariable &G) -> unsigned {
                            if (G.getAddressSpace() != PrivateSpace)
                              return G.getAddressSpace();
                            return decodeBuiltin(G) ? InputSpace : GlobalSpace;
                          });
  if (C.Diags.failed())
    return;
  PointerFlow(C, GenericSpace).narrow();
  promoteConstants(C, Constants);
}

} // namespace spirv
