// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What address space 0 means. To OpenCL C, SYCL and HIP it is private memory.
// To most other languages it is flat: the one space that everything is in.

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {

using Meaning = SPIRV::AddressSpaceZero;

/// The module flag with which a front end says "flat" or "private".
constexpr StringLiteral MeaningFlag = "spirv.AddressSpaceZero";

/// What the user, the module or its language says. Modules of one language get
/// the same answer whatever is in them, so that their signatures agree.
static Meaning findStatedMeaning(LoweringContext &C) {
  if (C.Opts.getAddressSpaceZero() != Meaning::Auto)
    return C.Opts.getAddressSpaceZero();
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

/// Whether \p V casts between address space 0 and memory that is not private.
static bool isFlatCast(const Value *V) {
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(V);
  if (!Cast || isa<ConstantData, Function>(Cast->getPointerOperand()))
    return false;
  unsigned From = Cast->getSrcAddressSpace(), To = Cast->getDestAddressSpace();
  unsigned Other = From == PrivateSpace ? To : From;
  return (From == PrivateSpace || To == PrivateSpace) &&
         (Other == GlobalSpace || Other == ConstantSpace ||
          Other == LocalSpace);
}

/// Whether the module does something that makes no sense for private pointers.
static bool usesFlatPointers(const Module &M) {
  SmallVector<const User *> Work;
  SmallPtrSet<const Value *, 16> Seen;
  auto HasFlatCast = [&](const User &Root) {
    for (Work.push_back(&Root); !Work.empty();) {
      const User *Next = Work.pop_back_val();
      if (isFlatCast(Next))
        return true;
      for (const Value *Operand : Next->operand_values())
        if (isa<ConstantExpr, ConstantAggregate>(Operand) &&
            Seen.insert(Operand).second)
          Work.push_back(cast<User>(Operand));
    }
    return false;
  };
  for (const GlobalVariable &G : M.globals())
    if (isProgramVariable(G) && HasFlatCast(G))
      return true;
  return any_of(M, [&](const Function &F) {
    return any_of(instructions(F), HasFlatCast);
  });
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
  SmallVector<GlobalVariable *> Constants;
  for (GlobalVariable *G : Strays)
    if (GlobalVariable &Moved = moveVariable(*G, GlobalSpace);
        Moved.isConstant())
      Constants.push_back(&Moved);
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

void settleSpaceZero(LoweringContext &C) {
  if (any_of(C.Families, [&](const LoweringFamily *Family) {
        return Family->HasPrivateVariables && Family->HasPrivateVariables(C);
      }))
    return;
  Meaning Is = findStatedMeaning(C);
  SmallVector<GlobalVariable *> Strays = findStrayVariables(C);
  if (C.Diags.failed())
    return;
  if (Is == Meaning::Auto)
    Is = !Strays.empty() || usesFlatPointers(C.M) ? Meaning::Flat
                                                  : Meaning::Private;
  if (Is == Meaning::Private) {
    if (!Strays.empty())
      moveStrayVariables(C, Strays);
    return;
  }
  SmallVector<GlobalVariable *> Constants = makeFlatPointersGeneric(C);
  if (C.Diags.failed())
    return;
  PointerFlow(C, GenericSpace).narrow();
  promoteConstants(C, Constants);
}

void narrowGenericPointers(LoweringContext &C) {
  if (!C.Features.allows(Capability::GenericPointer))
    PointerFlow(C, GenericSpace).narrow();
}

} // namespace spirv
