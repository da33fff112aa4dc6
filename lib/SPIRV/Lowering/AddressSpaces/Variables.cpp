// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Moves variables between address spaces: out of those where SPIR-V cannot have
// them, and into constant memory where that is safe.
//
//   @table = addrspace(4) global ...   =>   @table = addrspace(1) global ...
//
// Each use gets a cast of the new address to the old space, and PointerFlow
// then removes the casts that it can.

#include "IR/Replace.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"

namespace spirv {

bool isInGlobalMemory(const GlobalVariable &G) {
  return GlobalSpaces.contains(G.getAddressSpace()) && isProgramVariable(G) &&
         !decodeBuiltin(G);
}

/// Half of the constant memory that every device has. The rest is left to the
/// program's own use of it.
constexpr uint64_t MaxPromotedBytes = 32768;

GlobalVariable &copyVariable(GlobalVariable &G, unsigned Space) {
  assert(G.getAddressSpace() != Space && "a variable moves to another space");
  auto *New = new GlobalVariable(
      *G.getParent(), G.getValueType(), G.isConstant(), G.getLinkage(),
      G.hasInitializer() ? G.getInitializer() : nullptr, "", &G,
      GlobalValue::NotThreadLocal, Space);
  New->copyAttributesFrom(&G);
  New->copyMetadata(&G, 0);
  New->takeName(&G);
  return *New;
}

SmallVector<GlobalVariable *>
moveVariables(ArrayRef<GlobalVariable *> Variables, unsigned Space) {
  SmallVector<GlobalVariable *> Moved;
  SmallVector<Replacement> Casts;
  for (GlobalVariable *G : Variables) {
    Moved.push_back(&copyVariable(*G, Space));
    Casts.push_back(
        {G, ConstantExpr::getAddrSpaceCast(Moved.back(), G->getType())});
  }
  replaceSymbols(Casts);
  for (GlobalVariable *G : Variables)
    G->eraseFromParent();
  return Moved;
}

/// A generic pointer may point to a variable, but no variable is in that space.
void makeGenericVariablesGlobal(LoweringContext &C) {
  SmallVector<GlobalVariable *> Generic;
  for (GlobalVariable &G : C.M.globals())
    if (G.getAddressSpace() == GenericSpace &&
        G.getSection() != "llvm.metadata")
      Generic.push_back(&G);
  moveVariables(Generic, GlobalSpace);
}

/// Moves each group of variables in \p From that \p Wants, with its pointers.
static void moveGroups(LoweringContext &C, unsigned From, unsigned To,
                       function_ref<bool(const PointerFlow::Group &)> Wants) {
  SmallVector<GlobalVariable *> Wanted;
  for (const PointerFlow::Group &Together : PointerFlow(C, From).findGroups())
    if (Together.IsClosed && Wants(Together))
      append_range(Wanted, Together.Variables);
  if (Wanted.empty())
    return;
  moveVariables(Wanted, To);
  PointerFlow(C, From).narrow();
}

void promoteConstants(LoweringContext &C,
                      ArrayRef<GlobalVariable *> Constants) {
  // Another module, or the host, expects a variable where it was.
  SmallPtrSet<GlobalVariable *, 16> Movable;
  for (GlobalVariable *G : Constants)
    if (G->hasLocalLinkage() && !G->isExternallyInitialized() &&
        G->getValueType()->isSized() &&
        allocSize(C.Types.sourceLayout(), G->getValueType()) <=
            MaxPromotedBytes &&
        findVariables(G->getInitializer()).empty())
      Movable.insert(G);
  if (Movable.empty())
    return;
  uint64_t Room = MaxPromotedBytes;
  moveGroups(C, GlobalSpace, ConstantSpace,
             [&](const PointerFlow::Group &Together) {
               uint64_t Bytes = 0;
               for (GlobalVariable *G : Together.Variables) {
                 if (!Movable.erase(G))
                   return false;
                 Bytes = SaturatingAdd(Bytes, allocSize(C.Types.sourceLayout(),
                                                        G->getValueType()));
               }
               if (Together.IsCast || Together.IsWritten || Bytes > Room)
                 return false;
               Room -= Bytes;
               return true;
             });
}

/// Whether the address of a variable in constant memory may be cast. This looks
/// only at what the addresses reach, so most modules pay little for it.
static bool mayCastConstant(Module &M) {
  ValueFollower Addresses;
  for (GlobalVariable &G : M.globals())
    if (G.getAddressSpace() == ConstantSpace && isProgramVariable(G))
      Addresses.add(G);
  while (Value *Address = Addresses.next())
    for (Use &U : Address->uses()) {
      if (isa<AddrSpaceCastOperator>(U.getUser()))
        return true;
      if (isa<GEPOperator, BitCastOperator>(U.getUser()))
        Addresses.add(*U.getUser());
      else
        Addresses.followForwards(U);
    }
  return false;
}

/// A generic pointer cannot point to constant memory, so a variable there whose
/// address is cast to one moves to global memory.
void moveConstantsCastToGeneric(LoweringContext &C) {
  if (mayCastConstant(C.M))
    moveGroups(C, ConstantSpace, GlobalSpace,
               [](const PointerFlow::Group &Together) {
                 return Together.IsCast &&
                        all_of(make_pointee_range(Together.Variables),
                               isProgramVariable);
               });
}

} // namespace spirv
